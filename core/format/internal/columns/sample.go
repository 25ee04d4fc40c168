package columns

import (
	"bytes"
	"slices"

	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// A sample is the first rows of a column file, from which its layout is worked out.
type sample struct {
	rows     []sampleRow // without comments, markers, title and header
	size     int         // the bytes that they were taken from
	tabs     bool
	width    int  // the commonest number of cells
	spaced   bool // some rows have blank lines between them
	germEval bool // it has GermEval's comments
	preamble int  // the last line of a title or header
	title    int  // the line of a title that has no header under it
	header   [][]byte
}

type sampleRow struct {
	text   []byte
	cells  [][]byte
	line   int
	starts bool // a sentence
}

// findSample looks as far as a line may be long, if the head has no rows.
func findSample(f *reader.File) (*sample, error) {
	s := takeSample(f)
	if len(s.rows) == 0 && !f.Whole {
		if err := f.Peek(f.Text.Size()); err != nil {
			return nil, err
		}
		s = takeSample(f)
	}
	switch {
	case len(s.rows) > 0:
		return s, nil
	case f.Whole:
		n := notice.New("the file is empty: it has no tokens").Fix("Check that it was saved in full")
		return nil, reader.Marked(n, reader.ErrNotData)
	case bytes.IndexByte(f.Head, scan.LineEnd(f.Head)) < 0:
		return nil, reader.Marked(scan.LineTooLong(1), reader.ErrNotData)
	}
	return nil, notice.New("the file has no token in its first %d MB, which is the limit", scan.MaxLine>>20).
		Fix("Remove the comments or blank lines at its start")
}

func takeSample(f *reader.File) *sample {
	const mostRows = 5000
	s := &sample{}
	starts := true
	lines := f.HeadLines()
	for s.size = len(lines.Rest); len(s.rows) < mostRows && lines.Next(); {
		row := sampleRow{text: scan.TrimGapsRight(lines.Line), line: lines.Number, starts: starts}
		switch text := scan.TrimGaps(row.text); {
		case len(text) == 0, scan.StartsWith(text, scan.DocumentMarker), scan.StartsWith(text, scan.SentenceMarker):
			starts = true
		case text[0] == '#' && (!labels.IsPlain(text[bytes.LastIndexAny(text, " \t")+1:]) || scan.IsKeyedComment(text)):
			s.germEval = s.germEval || starts && bytes.HasPrefix(text, []byte("#\t"))
		default:
			s.rows, starts = append(s.rows, row), false
		}
	}
	s.size -= len(lines.Rest)
	s.dropHeader()
	s.divide()
	s.dropTitle()
	s.spaced = len(s.rows) > 1 && slices.ContainsFunc(s.rows[1:], func(row sampleRow) bool { return row.starts })
	return s
}

// divide chooses the separator, and cuts the rows into cells.
func (s *sample) divide() {
	tabbed, pasted := 0, 0
	var cells [][]byte
	for _, row := range s.rows {
		if cells = scan.SplitOnTabs(cells, row.text); len(cells) > 1 {
			tabbed++
			if slices.ContainsFunc(cells, endsInLabel) {
				pasted++
			}
		}
	}
	s.tabs = 2*tabbed >= len(s.rows) && 2*pasted < tabbed
	widths := map[int]int{}
	for i, row := range s.rows {
		if s.tabs && bytes.IndexByte(row.text, '\t') >= 0 {
			cells = scan.SplitOnTabs(cells, row.text)
		} else {
			cells = scan.SplitOnGaps(cells, row.text)
		}
		s.rows[i].cells = slices.Clone(cells)
		widths[len(cells)]++
	}
	for width, rows := range widths {
		if best := widths[s.width]; rows > best || rows == best && width > s.width {
			s.width = width
		}
	}
}

// endsInLabel recognises a cell that is two, as when paste joins a file with spaces to one of labels.
func endsInLabel(cell []byte) bool {
	space := bytes.LastIndexByte(cell, ' ')
	return space > 0 && labels.IsPlain(cell[space+1:])
}

var (
	tokenHeadings = scan.SetOf("token tokens word words form text")
	labelHeadings = scan.SetOf("label labels tag tags ner ne ner_tag ner_tags ner-tag entity entities bio iob iob2 gold true " +
		"pred predicted prediction predictions y_true y_pred gold_label pred_label true_label predicted_label")
)

// dropHeader sets aside a row of column names, and any title above it.
func (s *sample) dropHeader() {
	const mostTitleLines = 4
	for i, row := range s.rows[:min(len(s.rows), mostTitleLines+1)] {
		cells := scan.SplitOnGaps(nil, bytes.ToLower(row.text))
		if slices.ContainsFunc(scan.SplitOnGaps(nil, row.text), labels.IsPlain) {
			return
		}
		later := cells[min(1, len(cells)-1):]
		hasLabels := slices.ContainsFunc(later, func(cell []byte) bool { return labelHeadings[string(cell)] })
		tokens := slices.ContainsFunc(cells, func(cell []byte) bool { return tokenHeadings[string(cell)] })
		if hasLabels && (tokens || labelHeadings[string(cells[0])]) && i+1 < len(s.rows) {
			s.preamble, s.header, s.rows = row.line, cells, s.rows[i+1:]
			s.rows[0].starts = true
			return
		}
	}
}

// dropTitle sets aside a first line of several words that could not be a token which has lost its label.
func (s *sample) dropTitle() {
	if s.preamble > 0 || len(s.rows) < 2 {
		return
	}
	first := s.rows[0]
	words := scan.SplitOnGaps(nil, first.text)
	tabbed := bytes.IndexByte(first.text, '\t') >= 0
	unlikeRows := s.tabs && !tabbed || !s.tabs && (len(words) > s.width || len(words) < s.width && s.rows[1].starts)
	if len(words) > 1 && unlikeRows && !slices.ContainsFunc(words, labels.IsPlain) && !labels.IsCommonType(words[len(words)-1]) {
		s.preamble, s.title, s.rows = first.line, first.line, s.rows[1:]
		s.rows[0].starts = true
		s.divide()
	}
}

// count profiles each column, over the rows of the usual width.
func (s *sample) count() []labels.Profile {
	columns := make([]labels.Profile, s.width)
	for _, row := range s.rows {
		if len(row.cells) == s.width || s.tabs && len(row.cells) > s.width {
			for i := range columns {
				columns[i].Add(row.cells[i])
			}
		}
	}
	return columns
}
