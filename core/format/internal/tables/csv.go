// Package tables reads what spreadsheets and data frames save as CSV or TSV.
package tables

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// Format is what spreadsheets and data frames save, with commas, semicolons or tabs: a row for each token, or for each
// sentence.
var Format = reader.Format{Name: "csv", Recognise: recogniseCSV, Read: readCSV}

// recogniseCSV leaves to the column reader a TSV file that needs nothing more than it does.
func recogniseCSV(f *reader.File) bool {
	s := findLayout(f)
	if s == nil || s.separator != '\t' {
		return s != nil
	}
	if s.headed && (max(s.sentence, s.position, s.document, s.source, s.split) != noColumn || len(s.entities) > 0 && s.entities[0] < s.token) {
		return true
	}
	return s.quoted || s.lists || s.sentence != noColumn && (f.Ext == ".tsv" || f.Ext == ".csv")
}

// A csvParser reads the rows of a sheet by its layout.
type csvParser struct {
	*collect.Collector
	line     int
	sentence string // the id of the open one
	layout   *layout
	column   int    // of the labels, or noColumn
	scores   int    // of their confidences, likewise
	position string // of the last token
}

func readCSV(f *reader.File) (*reader.Contents, error) {
	s := findLayout(f)
	if s == nil {
		return nil, reader.Marked(notice.New("no columns of tokens and labels were found").
			Fix("Give the file a header such as sentence,token,label"), reader.ErrNotData)
	}
	if f.Options.Unlabelled {
		return s.parse(f, noColumn)
	}
	offer := choose.Offer{
		Read: func(f *reader.File, c choose.Column) (*reader.Contents, error) { return s.parse(f, c.Number-1) },
		Find: func(asked string) (choose.Column, error) {
			column, err := choose.Position(asked, s.width, s.token, s.headings)
			return s.describe(column), err
		},
	}
	for _, column := range s.entities {
		offer.Columns = append(offer.Columns, s.describe(column))
	}
	for _, column := range s.free(func(column int) bool { return column != s.position && !slices.Contains(s.entities, column) }) {
		if c := s.describe(column); column > s.token && c.MayHoldUnread(&s.sampled[column]) {
			offer.Unread = append(offer.Unread, c)
		}
	}
	return choose.Read(f, offer)
}

// parse reads the file with the labels of one column.
func (s *layout) parse(f *reader.File, column int) (*reader.Contents, error) {
	p := &csvParser{Collector: collect.New(f), layout: s, column: column, scores: s.scoresOf(f, column)}
	p.LabelsOnly = s.token == noColumn
	if !s.headed && s.preamble > 0 {
		f.Warn(notice.At(f.Name, s.preamble, "the rows down to this one have no label, and are left out as a header").
			Fix("Head the columns token and label to make that plain"))
	}
	for rows := s.newReader(f.Lines()); ; {
		err := rows.next()
		if p.line = rows.line; err == nil && p.line > s.preamble {
			err = p.addRow(rows.cells)
		}
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return nil, err
		}
	}
	const longestSentence = 200
	if p.Corpus.Length() == p.Tokens && p.Tokens > longestSentence {
		f.Warn(notice.At(f.Name, 0, "nothing marks where sentences end, so the file is read as one").
			Fix("Add a column headed sentence, or an empty row after each"))
	}
	return p.Finish()
}

func (p *csvParser) addRow(cells []string) error {
	s := p.layout
	if isEmptyRow(cells) {
		if p.sentence == "" && s.position == noColumn {
			p.Corpus.EndSentence()
		}
		return nil
	}
	p.enterSentence(cells)
	if s.lists {
		return p.addLists(cells)
	}
	token := cellAt(cells, s.token)
	if scan.MayHaveMargin(token) {
		token = cmp.Or(strings.Trim(token, " \t"), token)
	}
	switch {
	case p.LabelsOnly:
		token = reader.Placeholder
	case token == scan.DocumentMarker:
		p.Corpus.StartDocument("")
		return nil
	case strings.Contains(token, "\n") && strings.TrimSpace(token) != "":
		return unclosedQuote(p.line)
	}
	if len(cells) > s.width && labels.IsLabel(cells[s.width]) {
		return notice.At("", p.line, "the row has more cells than the others").
			Fix("Put quotation marks around a token that holds %q", s.separator)
	}
	label := scan.Trim(cellAt(cells, p.column))
	if label == "" && p.column != noColumn {
		return notice.At("", p.line, "the row has no label in column %d", p.column+1).Quoting("%s", notice.Excerpt(token)).
			Fix("Give each token its label, which is O outside entities, and check that the file is whole")
	}
	if err := p.AddToken(token, p.line, label); err != nil || p.scores == noColumn {
		return err
	}
	p.ScoreCell([]byte(cellAt(cells, p.scores)))
	return nil
}

// enterSentence follows the ids, each of which may be written on its first row alone.
func (p *csvParser) enterSentence(cells []string) {
	s := p.layout
	cell := func(column int) string { return scan.Trim(cellAt(cells, column)) }
	id := cell(s.sentence)
	if id != "" && id != p.sentence || s.sentence == noColumn && restarts(p.position, cell(s.position)) {
		p.Corpus.EndSentence()
		p.sentence = id
	}
	if p.position = cell(s.position); max(s.document, s.source, s.split) == noColumn {
		return
	}
	if id := cell(s.document); id != "" {
		p.EnterDocument(id)
	}
	if source, split := cell(s.source), cell(s.split); source+split != "" && p.Corpus.Length() == 0 {
		p.SetOrigin(source, split)
	}
}

func (p *csvParser) addLists(cells []string) error {
	var lists [][]string
	for _, column := range []int{p.layout.token, p.column} {
		if spansCell.MatchString(cellAt(cells, column)) {
			return notice.At("", p.line, "column %d holds spans, which are not read from CSV", column+1).
				Fix("Export the data as JSON, or save the table as JSON Lines")
		}
		list, ok := parseList(cellAt(cells, column))
		if !ok {
			return notice.At("", p.line, "column %d does not hold a list of tokens or labels", column+1).
				Fix("Write each like ['Mira', 'left'], or save the table as JSON Lines")
		}
		lists = append(lists, list)
	}
	if p.LabelsOnly {
		lists[0] = nil
	} else if p.column == noColumn {
		lists[1] = lists[0]
	}
	var scores any
	if cell := cellAt(cells, p.scores); cell != "" {
		scores = parseScores(cell)
	}
	return p.AddSentence(lists[0], p.line, lists[1], scores)
}

var (
	listCell  = lazy.Regexp(`(?s)^\[(['"].*['"]|[\s\d,-]*)\]$`)
	spansCell = lazy.Regexp(`^\s*\[\s*(\{\s*["']|[\[(]\s*(\d+\s*,|["']))`)
	listItem  = lazy.Regexp(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,\[\]]+`)
)

// parseScores also takes numbers as NumPy writes them, such as [0.9 1.], and bare ones between spaces.
func parseScores(cell string) []any {
	scores, ok := jsonrows.Parse(cell).([]any)
	if !ok {
		for _, number := range listItem().FindAllString(cell, -1) {
			scores = append(scores, number)
		}
	}
	return scores
}

// parseList reads a list as JSON, Python or NumPy writes it, the last without commas; or else words between spaces.
func parseList(cell string) ([]string, bool) {
	cell = strings.TrimSpace(cell)
	if !listCell.MatchString(cell) {
		return append([]string{}, strings.Fields(cell)...), true
	}
	return jsonrows.Scalars(jsonrows.Parse("[" + strings.Join(listItem().FindAllString(cell, -1), ",") + "]"))
}
