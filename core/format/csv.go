package format

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/notice"
)

// CSV is what spreadsheets and data frames save, with commas, semicolons or tabs: a row for each token, or for each
// sentence.
const CSV Name = "csv"

var csvReader = reader{name: CSV, recognise: recogniseCSV, read: readCSV}

// recogniseCSV leaves to the column reader a TSV file that needs nothing more than it does.
func recogniseCSV(f *file) bool {
	s := findSheet(f)
	if s == nil || s.separator != '\t' {
		return s != nil
	}
	if s.headed && (max(s.sentence, s.position, s.document, s.source, s.split) != noColumn || s.label < s.token) {
		return true
	}
	return s.quoted || s.lists || s.sentence != noColumn && (f.ext == ".tsv" || f.ext == ".csv")
}

// A csvParser reads the rows of a sheet by its layout.
type csvParser struct {
	*rowReader
	sheet    *sheet
	columns  []int  // of the labels to read
	position string // of the last token
}

func readCSV(f *file) (*piece, error) {
	s := findSheet(f)
	if s == nil {
		return nil, marked(notice.New("no columns of tokens and labels were found").
			Fix("Give the file a header such as sentence,token,label"), ErrNotData)
	}
	p := &csvParser{rowReader: newRowReader(f), sheet: s, columns: s.labelColumns(f)}
	p.labelsOnly = s.token == noColumn
	if !s.headed && s.preamble > 0 {
		f.warn(notice.At(f.name, s.preamble, "the rows down to this one have no label, and are left out as a header").
			Fix("Head the columns token and label to make that plain"))
	}
	for rows := s.newReader(f.lines()); ; {
		row, err := rows.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if p.line = row.line; err == nil && row.line > s.preamble {
			err = p.addRow(row.cells)
		}
		if err != nil {
			return nil, err
		}
	}
	const longestSentence = 200
	if p.b.Length() == p.added && p.added > longestSentence {
		f.warn(notice.At(f.name, 0, "nothing marks where sentences end, so the file is read as one").
			Fix("Add a column headed sentence, or an empty row after each"))
	}
	out, err := p.finish()
	if err == nil && s.predicted != noColumn {
		out.labelColumns = 2
	}
	return out, err
}

func (s *sheet) labelColumns(f *file) []int {
	switch chosen := f.options.LabelColumn; {
	case f.role == asPair && s.predicted != noColumn:
		return []int{s.label, s.predicted}
	case chosen > 0:
		return []int{chosen - 1}
	case chosen < 0:
		return []int{s.width + chosen}
	case f.role == asPrediction && s.predicted != noColumn:
		return []int{s.predicted}
	}
	return []int{s.label}
}

func (p *csvParser) addRow(cells []string) error {
	s := p.sheet
	if isEmptyRow(cells) {
		if p.sentence == "" && s.position == noColumn {
			p.b.EndSentence()
		}
		return nil
	}
	p.enterSentence(cells)
	if s.lists {
		return p.addLists(cells)
	}
	token := cellAt(cells, s.token)
	if trimmed := string(trimGaps([]byte(token))); trimmed != "" {
		token = trimmed
	}
	switch {
	case p.labelsOnly:
		token = Placeholder
	case token == documentMarker:
		p.b.StartDocument("")
		return nil
	case strings.Contains(token, "\n") && strings.TrimSpace(token) != "":
		return unclosedQuote(p.line)
	}
	if holdsLabel(cellAt(cells, s.width)) {
		return p.refuse("the row has more cells than the others").
			Fix("Put quotation marks around a token that holds %q", s.separator)
	}
	labels := make([]string, 0, 2)
	for _, column := range p.columns {
		label := strings.TrimSpace(cellAt(cells, column))
		if labels = append(labels, label); label == "" && !p.options.Unlabelled {
			return p.refuse("the row has no label in column %d", column+1).Quoting("%s", notice.Excerpt(token)).
				Fix("Give each token its label, which is O outside entities")
		}
	}
	return p.addToken(token, p.line, labels...)
}

// enterSentence follows the ids, each of which may be written on its first row alone.
func (p *csvParser) enterSentence(cells []string) {
	s := p.sheet
	cell := func(column int) string { return strings.TrimSpace(cellAt(cells, column)) }
	id := cell(s.sentence)
	if id != "" && id != p.sentence || s.sentence == noColumn && restarts(p.position, cell(s.position)) {
		p.b.EndSentence()
		p.sentence = id
	}
	p.position = cell(s.position)
	if id := cell(s.document); id != "" {
		p.enterDocument(id)
	}
	if source, split := cell(s.source), cell(s.split); source+split != "" && p.b.Length() == 0 {
		p.setOrigin(source, split)
	}
}

func (p *csvParser) addLists(cells []string) error {
	var lists [][]string
	for _, column := range append([]int{p.sheet.token}, p.columns...) {
		list, ok := parseList(cellAt(cells, column))
		if !ok {
			return p.refuse("column %d does not hold a list of tokens or labels", column+1).
				Fix("Write each like ['Mira', 'left'], or save the table as JSON Lines")
		}
		lists = append(lists, list)
	}
	if p.labelsOnly {
		lists[0] = nil
	}
	return p.addLabelled(lists[0], lists[1:]...)
}

var (
	listCell = regexp.MustCompile(`(?s)^\[(['"].*['"]|[\s\d,-]*)\]$`)
	listItem = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,\[\]]+`)
)

// parseList reads a list as JSON, Python or NumPy writes it, the last without commas; or else words between spaces.
func parseList(cell string) ([]string, bool) {
	cell = strings.TrimSpace(cell)
	if !listCell.MatchString(cell) {
		return append([]string{}, strings.Fields(cell)...), true
	}
	return scalars(jsonrows.Parse("[" + strings.Join(listItem.FindAllString(cell, -1), ",") + "]"))
}
