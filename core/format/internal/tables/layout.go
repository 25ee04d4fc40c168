package tables

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
)

// A layout says how a CSV or TSV file is laid out. Columns are counted from 0, and any may be noColumn.
type layout struct {
	dialect
	preamble int  // the line of its header, or else the last of a title
	headed   bool // by headings that are known
	width    int
	lists    bool // each row is a sentence, with lists in its cells

	token, label, predicted int
	sentence, position      int // the sentence's id, and the token's number in its sentence
	document, source, split int
}

// Headings are compared in lower case and by their letters alone, so "Sentence #" is sentence.
var (
	tokenHeadings = strings.Fields("token tokens word words form wordform text sentence")
	labelHeadings = strings.Fields("nertag nertags nerlabel nerlabels ner netag ne entitytag entitylabel biotag " +
		"iobtag bio iob gold goldlabel goldlabels goldtag goldtags true truelabel truelabels truetag ytrue " +
		"label labels tag tags entity")
	predictedHeadings = strings.Fields("prediction predictions predicted pred preds predlabel predlabels predtag " +
		"predtags predictedlabel predictedlabels predictedtag predictedtags ypred")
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
	for _, separator := range "\t,;" {
		d := dialect{separator, separator != '\t' || quotesCells(f.Head)}
		rows := d.sampleRows(f)
		if s := d.layoutByHeader(rows, f.Options.Unlabelled); s != nil {
			return s
		}
		if s := d.layoutByValues(rows); s != nil {
			return s
		}
	}
	return nil
}

// layoutByHeader looks for a row of known headings, under any title.
func (d dialect) layoutByHeader(rows []tableRow, unlabelled bool) *layout {
	for i, row := range rows[:min(len(rows), mostTitleRows+1)] {
		if slices.ContainsFunc(row.cells, labels.IsLabel) {
			break
		}
		s, body := d.readHeadings(row), rows[i+1:]
		if unlabelled && s.label == noColumn && s.token != noColumn && s.sentence != noColumn {
			return s
		}
		if s.label == noColumn || s.token == noColumn && s.predicted == noColumn {
			continue
		}
		s.lists = len(body) > 0 && 2*countCells(body, s.label, holdsList) >= len(body)
		// Headings such as text, sentence and tag also stand over other things.
		if !s.lists && (countCells(body, s.label, labels.IsLabelOrID) == 0 && countCells(body, s.label, labels.IsLabelOrType) == 0 ||
			s.token != noColumn && len(body) > 3 && numbersRows(body, s.token)) {
			break
		}
		s.findNumbering(body)
		return s
	}
	return nil
}

func (d dialect) readHeadings(row tableRow) *layout {
	headings := make([]string, len(row.cells))
	for column, cell := range row.cells {
		words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
		headings[column] = strings.Join(words, "")
	}
	take := func(names ...string) int {
		for _, name := range names {
			for column, heading := range slices.Backward(headings) {
				if heading == name {
					headings[column] = ""
					return column
				}
			}
		}
		return noColumn
	}
	s := &layout{
		dialect: d, preamble: row.line, headed: true, width: len(row.cells), position: noColumn,
		token: take(tokenHeadings...), label: take(labelHeadings...), predicted: take(predictedHeadings...),
		sentence: take(sentenceHeadings...), document: take(documentHeadings...),
		source: take("source"), split: take("split"),
	}
	if s.label == noColumn {
		s.label, s.predicted = s.predicted, noColumn
	}
	return s
}

func holdsList(cell string) bool {
	words := strings.Fields(cell)
	return strings.HasPrefix(cell, "[") || len(words) > 1 && labels.IsLabelOrID(words[0]) && labels.IsLabelOrID(words[1])
}

// layoutByValues serves a sheet whose header, if it has one, is in other words. Its labels are in the last columns that
// look so, and its tokens in the first that does not number the rows.
func (d dialect) layoutByValues(rows []tableRow) *layout {
	first := slices.IndexFunc(rows, func(row tableRow) bool { return slices.ContainsFunc(row.cells[1:], labels.IsLabelOrType) })
	if first < 0 || first > mostTitleRows+1 || 2*first > len(rows) || looksLikeJSON(rows[first]) {
		return nil
	}
	if d.separator != '\t' && endsInSpacedType(rows[first]) && slices.ContainsFunc(rows, isColumnLine) {
		return nil // the commas or semicolons are tokens
	}
	s := &layout{
		dialect: d, width: len(rows[first].cells), label: noColumn, predicted: noColumn,
		sentence: noColumn, position: noColumn, document: noColumn, source: noColumn, split: noColumn,
	}
	if first > 0 {
		s.preamble, rows = rows[first-1].line, rows[first:]
	}
	labelled := func(column int) bool { return 3*countCells(rows, column, labels.IsLabelOrType) >= 2*len(rows) }
	for s.label = s.width - 1; s.label > 0 && !labelled(s.label); {
		s.label--
	}
	if s.label > 1 && labelled(s.label-1) && !holdsChunks(rows, s.label-1) {
		s.label, s.predicted = s.label-1, s.label
	}
	for s.token+1 < s.label && numbersRows(rows, s.token) {
		s.token++
	}
	if s.label == 0 || countCells(rows, s.token, labels.IsLabel) == len(rows) {
		return nil
	}
	s.findNumbering(rows)
	return s
}

func endsInSpacedType(row tableRow) bool {
	last := strings.TrimRightFunc(row.cells[len(row.cells)-1], unicode.IsSpace)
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

func holdsChunks(rows []tableRow, column int) bool {
	var c labels.Profile
	for _, row := range rows {
		c.Add([]byte(cellAt(row.cells, column)))
	}
	return c.HoldsChunks()
}

var rowNumber = regexp.MustCompile(`(?i)^\s*(\pL+[ :_-]*\d+|\d*(\.0)?)\s*$`)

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
