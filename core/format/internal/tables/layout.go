package tables

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/delimiter"
	"nerprobe/core/internal/lazy"
)

// A layout says how a CSV or TSV file is laid out. Columns are counted from 0, and any may be noColumn.
type layout struct {
	dialect
	preamble int  // the line of its header, or else the last of a title
	headed   bool // by headings that are known
	width    int
	lists    bool // each row is a sentence, with lists in its cells

	headings []string
	sampled  []labels.Profile // of each column
	entities []int            // the columns of labels

	token                   int
	sentence, position      int // the sentence's id, and the token's number in its sentence
	document, source, split int
}

// Headings are compared in lower case and by their letters alone, so "Sentence #" is sentence.
var (
	tokenHeadings    = strings.Fields("token tokens word words form wordform text sentence")
	sentenceHeadings = strings.Fields("sentenceid sentid sentenceidx sentidx sentenceindex sentencenumber sentenceno " +
		"sentencenum sentno sid sent sentence")
	documentHeadings = strings.Fields("documentid docid docidx document doc articleid")
)

const (
	noColumn      = -1
	mostTitleRows = 8
)

// findLayout works out the layout from the file's head. It gives nil for a file that is no sheet of labels.
func findLayout(f *reader.File) *layout {
	separator := delimiter.Find(f.Head)
	if separator == 0 {
		return nil
	}
	d := dialect{separator, separator != '\t' || quotesCells(f.Head)}
	rows := d.sampleRows(f)
	if s := d.layoutByHeader(rows, f); s != nil {
		return s
	}
	return d.layoutByValues(rows, f)
}

// layoutByHeader looks for a row of known headings, under any title.
func (d dialect) layoutByHeader(rows []tableRow, f *reader.File) *layout {
	for i, row := range rows[:min(len(rows), mostTitleRows+1)] {
		if slices.ContainsFunc(row.cells, labels.IsLabel) {
			break
		}
		s, body := d.readHeadings(row), rows[i+1:]
		named := s.free(func(column int) bool { return choose.NamesLabels(s.headings[column]) })
		if f.Options.Unlabelled && named == nil && s.token != noColumn && s.sentence != noColumn {
			return s
		}
		if s.token == noColumn && len(named) < 2 {
			continue
		}
		s.lists = slices.ContainsFunc(named, func(column int) bool { return len(body) > 0 && 2*countCells(body, column, holdsList) >= len(body) })
		s.findEntities(body, f)
		// Headings such as text, sentence and tag also stand over other things.
		if len(s.entities) == 0 || !s.lists && s.token != noColumn && len(body) > 3 && numbersRows(body, s.token) {
			continue
		}
		s.findNumbering(body)
		return s
	}
	return nil
}

func (d dialect) readHeadings(row tableRow) *layout {
	s := &layout{dialect: d, preamble: row.line, headed: true, width: len(row.cells), position: noColumn}
	s.setHeadings(row)
	find := func(names ...string) int {
		for _, name := range names {
			for column, heading := range slices.Backward(s.headings) {
				if choose.Letters(heading) == name && column != s.token {
					return column
				}
			}
		}
		return noColumn
	}
	s.token = noColumn
	s.token = find(tokenHeadings...)
	s.sentence, s.document, s.source, s.split = find(sentenceHeadings...), find(documentHeadings...), find("source"), find("split")
	return s
}

func (s *layout) setHeadings(row tableRow) {
	for _, cell := range row.cells {
		s.headings = append(s.headings, strings.TrimSpace(cell))
	}
}

// free lists the columns that pass a test, of those that have no other use.
func (s *layout) free(test func(column int) bool) (columns []int) {
	for column := range s.width {
		if !slices.Contains([]int{s.token, s.sentence, s.document, s.source, s.split}, column) && test(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// findEntities asks little of a column whose heading promises labels, so that a faulty one is refused, not passed over.
func (s *layout) findEntities(rows []tableRow, f *reader.File) {
	s.sampled = make([]labels.Profile, s.width)
	for _, row := range rows {
		for column := range s.sampled {
			cells := []string{cellAt(row.cells, column)}
			if s.lists {
				cells, _ = parseList(cells[0])
			}
			for _, cell := range cells {
				s.sampled[column].Add([]byte(strings.TrimSpace(cell)))
			}
		}
	}
	s.entities = s.free(func(column int) bool {
		c, sampled := s.describe(column), &s.sampled[column]
		if s.headed && choose.NamesLabels(c.Name) {
			return s.lists || sampled.Outside+sampled.Prefixed+sampled.Common+sampled.Numbers+sampled.Unnamed > 0
		}
		return sampled.HoldsLabels() && !choose.NamesOtherData(c.Name) || column > s.token && c.MayHoldIDs(sampled, f)
	})
	isOtherLayer := func(column int) bool { // chunks, or types that are written only beside an entity's labels
		sampled := &s.sampled[column]
		return sampled.HoldsChunks() || sampled.Empty > 0 && sampled.Outside+sampled.Prefixed == 0 && !choose.NamesPrediction(s.describe(column).Name)
	}
	if others := slices.DeleteFunc(slices.Clone(s.entities), isOtherLayer); len(others) > 0 {
		s.entities = others
	}
}

func (s *layout) describe(column int) choose.Column {
	return choose.Headed(column+1, cellAt(s.headings, column)).Holding(&s.sampled[column])
}

// scoresOf finds the confidences of a column of labels.
func (s *layout) scoresOf(f *reader.File, own int) int {
	if own == noColumn {
		return noColumn
	}
	var entities, offered []choose.Column
	for _, column := range s.free(func(column int) bool { return column != own }) {
		if c := s.describe(column); slices.Contains(s.entities, column) {
			entities = append(entities, c)
		} else if c.MayHoldScores(&s.sampled[column]) {
			offered = append(offered, c)
		}
	}
	chosen, _ := choose.Scores(f, s.describe(own), entities, offered)
	return chosen.Number - 1
}

func holdsList(cell string) bool {
	words := strings.Fields(cell)
	return strings.HasPrefix(cell, "[") || len(words) > 1 && labels.IsLabelOrID(words[0]) && labels.IsLabelOrID(words[1])
}

// layoutByValues serves a sheet whose header, if it has one, is in other words. Its tokens are in the first column that
// does not number the rows.
func (d dialect) layoutByValues(rows []tableRow, f *reader.File) *layout {
	first := slices.IndexFunc(rows, func(row tableRow) bool { return slices.ContainsFunc(row.cells[1:], labels.IsLabelOrType) })
	if first < 0 || first > mostTitleRows+1 || 2*first > len(rows) || looksLikeJSON(rows[first]) {
		return nil
	}
	if d.separator != '\t' && endsInSpacedType(rows[first]) && slices.ContainsFunc(rows, isColumnLine) {
		return nil // the commas or semicolons are tokens
	}
	if d.separator == ';' && 2*countCells(rows, 0, endsInLabel) > len(rows) {
		return nil // the semicolons part stacked labels
	}
	s := &layout{
		dialect: d, width: len(rows[first].cells),
		sentence: noColumn, position: noColumn, document: noColumn, source: noColumn, split: noColumn,
	}
	if first > 0 {
		if s.preamble = rows[first-1].line; len(rows[first-1].cells) == s.width {
			s.setHeadings(rows[first-1])
		}
		rows = rows[first:]
	}
	labelled := func(column int) bool { return 3*countCells(rows, column, labels.IsLabelOrType) >= 2*len(rows) }
	last := s.width - 1
	for last > 0 && !labelled(last) {
		last--
	}
	for s.token+1 < last && !labelled(s.token+1) && numbersRows(rows, s.token) {
		s.token++
	}
	if last == 0 || countCells(rows, s.token, labels.IsLabel) == len(rows) {
		return nil
	}
	if s.findEntities(rows, f); len(s.entities) == 0 {
		s.entities = []int{last}
	}
	s.findNumbering(rows)
	return s
}

func endsInSpacedType(row tableRow) bool { return endsInLabel(row.cells[len(row.cells)-1]) }

func endsInLabel(cell string) bool {
	last := strings.TrimRightFunc(cell, unicode.IsSpace)
	space := strings.LastIndexAny(last, " \t")
	return space >= 0 && labels.IsLabelOrType(last[space:])
}

// isColumnLine recognises a row such as "Mira B-PER" or ", O", which as a sheet's would have no token.
func isColumnLine(row tableRow) bool {
	return endsInSpacedType(row) && isEmptyRow(row.cells[:len(row.cells)-1])
}

// looksLikeJSON keeps rows under a title from being cut at their commas.
func looksLikeJSON(row tableRow) bool {
	return strings.HasPrefix(row.cells[0], `{"`) || strings.HasPrefix(row.cells[0], `["`)
}

var rowNumber = lazy.Regexp(`(?i)^\s*(\pL+[ :_-]*\d+|\d*(\.0)?)\s*$`)

// numbersRows recognises a column of cells such as 7 and "Sentence: 7", some of which may be empty.
func numbersRows(rows []tableRow, column int) bool {
	return countCells(rows, column, rowNumber.MatchString) == len(rows)
}

func countCells(rows []tableRow, column int, test func(cell string) bool) int {
	count := 0
	for _, row := range rows {
		if test(cellAt(row.cells, column)) {
			count++
		}
	}
	return count
}

// findNumbering looks before the token for columns that no heading explained, and that show where sentences end.
func (s *layout) findNumbering(rows []tableRow) {
	for column := range max(s.token, 0) {
		if len(rows) == 0 || column == s.document || column == s.sentence || !numbersRows(rows, column) {
			continue
		}
		repeats, falls, gaps := 0, 0, 0
		for i, row := range rows[1:] {
			switch last, cell := cellAt(rows[i].cells, column), cellAt(row.cells, column); {
			case cell != "" && cell != last:
				if restarts(last, cell) {
					falls++
				}
			case row.afterGap:
				gaps++
			default:
				repeats++
			}
		}
		switch {
		case 3*repeats > len(rows) && gaps == 0 && cellAt(rows[0].cells, column) != "":
			if s.sentence == noColumn {
				s.sentence = column
			}
		case falls > 0:
			s.position = column
		}
	}
}

// restarts reports whether a token's number shows it to be the first of a sentence.
func restarts(last, cell string) bool {
	before, err := strconv.Atoi(strings.TrimSpace(last))
	now, errToo := strconv.Atoi(strings.TrimSpace(cell))
	return err == nil && errToo == nil && now <= before
}
