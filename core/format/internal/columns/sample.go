package columns

import (
	"bytes"
	"slices"
	"strings"

	"nerprobe/core/format/internal/choose"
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
	header   []string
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
	s := &sample{rows: make([]sampleRow, 0, min(mostRows, len(f.Head)/4))}
	starts := true
	lines := f.HeadLines()
	for s.size = len(lines.Rest); len(s.rows) < mostRows && lines.Next(); {
		row := sampleRow{text: scan.TrimGapsRight(lines.Line), line: lines.Number, starts: starts}
		switch text := scan.TrimGaps(row.text); {
		case len(text) == 0, scan.StartsWith(text, scan.DocumentMarker), scan.StartsWith(text, scan.SentenceMarker):
			starts = true
		case text[0] == '#' && (!endsLikeRow(text) || scan.IsKeyedComment(text)):
			s.germEval = s.germEval || starts && bytes.HasPrefix(text, []byte("#\t"))
			if len(s.rows) == 0 && s.header == nil && !scan.IsKeyedComment(text) {
				s.header = headingsIn(scan.TrimGaps(text[1:]))
			} else if lines.Number == 1 {
				s.header = globalColumns(text)
			}
		default:
			s.rows, starts = append(s.rows, row), false
		}
	}
	s.size -= len(lines.Rest)
	s.dropHeader()
	s.divide()
	s.dropTitle()
	s.fitHeader()
	s.spaced = len(s.rows) > 1 && slices.ContainsFunc(s.rows[1:], func(row sampleRow) bool { return row.starts })
	return s
}

// endsLikeRow reports whether a line that starts with # has a label, or is a word's later piece.
func endsLikeRow(line []byte) bool {
	last := line[bytes.LastIndexAny(line, " \t")+1:]
	return labels.IsPlain(last) || bytes.HasPrefix(line, []byte("##")) && labels.IsFiller(last)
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
	widths, all := map[int]int{}, make([][]byte, 0, 2*len(s.rows))
	for i, row := range s.rows {
		if s.tabs && bytes.IndexByte(row.text, '\t') >= 0 {
			cells = scan.SplitOnTabs(cells, row.text)
		} else {
			cells = splitOnGaps(cells, row.text)
		}
		all = append(all, cells...)
		s.rows[i].cells = slices.Clip(all[len(all)-len(cells):])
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

var tokenHeadings = scan.SetOf("token tokens word words form text")

func isTokenHeading(cell string) bool { return tokenHeadings[strings.ToLower(cell)] }

// headingsIn gives a line's cells if they are the names of columns, and otherwise nil.
func headingsIn(line []byte) []string {
	cells := scan.SplitOnGaps(nil, line)
	if len(cells) == 0 || slices.ContainsFunc(cells, labels.IsPlain) {
		return nil
	}
	if bytes.IndexByte(line, '\t') >= 0 {
		cells = scan.SplitOnTabs(nil, line)
	}
	var headings []string
	for _, cell := range cells {
		headings = append(headings, string(cell))
	}
	hasLabels := slices.ContainsFunc(headings[min(1, len(headings)-1):], choose.NamesLabels)
	hasTokens := slices.ContainsFunc(headings, isTokenHeading)
	if hasLabels && (hasTokens || choose.NamesLabels(headings[0])) ||
		hasTokens && len(headings) > 2 && (isTokenHeading(headings[0]) || isTokenHeading(headings[1])) &&
			!slices.ContainsFunc(cells, isValue) {
		return headings
	}
	return nil
}

func isValue(cell []byte) bool {
	return labels.IsCommonType(cell) || scan.IsNumber(cell) || bytes.HasPrefix(cell, []byte(labels.Unnamed))
}

// dropHeader sets aside a row of column names, and any title above it.
func (s *sample) dropHeader() {
	const mostTitleLines = 4
	for i, row := range s.rows[:min(len(s.rows), mostTitleLines+1)] {
		if hasPlainLabel(row) {
			return
		}
		headings := headingsIn(row.text)
		if headings == nil || i+1 == len(s.rows) {
			continue
		}
		if slices.ContainsFunc(headings, choose.NamesLabels) || hasPlainLabel(s.rows[i+1]) && headingsIn(s.rows[i+1].text) == nil {
			s.preamble, s.header, s.rows = row.line, headings, s.rows[i+1:]
			s.rows[0].starts = true
			return
		}
	}
}

func hasPlainLabel(row sampleRow) bool {
	return slices.ContainsFunc(scan.SplitOnGaps(nil, row.text), labels.IsPlain)
}

// fitHeader forgets headings that do not stand one over each column. pandas leaves out that of its index.
func (s *sample) fitHeader() {
	if len(s.header) == s.width-1 && len(s.rows) > 0 && scan.IsNumber(s.rows[0].cells[0]) {
		s.header = slices.Insert(s.header, 0, "")
	}
	if len(s.header) != s.width {
		s.header = nil
	}
}

// splitOnGaps is [scan.SplitOnGaps] that keeps whole a label with spaces, as Label Studio writes one after "-X- _".
func splitOnGaps(cells [][]byte, line []byte) [][]byte {
	cells = scan.SplitOnGaps(cells, line)
	if len(cells) < 5 || string(cells[1]) != scan.SentenceMarker || string(cells[2]) != "_" {
		return cells
	}
	kept := cells[:4]
	for _, cell := range cells[4:] {
		last := &kept[len(kept)-1]
		if len(*last) > 2 && labels.IsPlain(*last) && !labels.IsPlain(cell) && !bytes.HasPrefix(cell, []byte("0.")) {
			*last = (*last)[:cap(*last)-cap(cell)+len(cell)] // both lie in line
		} else {
			kept = append(kept, cell)
		}
	}
	return kept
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
