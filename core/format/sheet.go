package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A sheet says how a CSV or TSV file is laid out. Columns are counted from 0, and any may be noColumn.
type sheet struct {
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
	sheetTokens = strings.Fields("token tokens word words form wordform text sentence")
	sheetLabels = strings.Fields("nertag nertags nerlabel nerlabels ner netag ne entitytag entitylabel biotag " +
		"iobtag bio iob gold goldlabel goldlabels goldtag goldtags true truelabel truelabels truetag ytrue " +
		"label labels tag tags entity")
	sheetPredicted = strings.Fields("prediction predictions predicted pred preds predlabel predlabels predtag " +
		"predtags predictedlabel predictedlabels predictedtag predictedtags ypred")
	sheetSentences = strings.Fields("sentenceid sentid sentenceidx sentidx sentenceindex sentencenumber sentenceno " +
		"sentencenum sentno sid sent sentence")
	sheetDocuments = strings.Fields("documentid docid docidx document doc articleid")
)

const mostTitleRows = 8

// findSheet works out the layout from the file's head. It gives nil for a file that is no sheet of labels.
func findSheet(f *file) *sheet {
	for _, separator := range "\t,;" {
		d := dialect{separator, separator != '\t' || quotesCells(f.head)}
		rows := d.sampleRows(f)
		if s := d.sheetByHeader(rows, f.options.Unlabelled); s != nil {
			return s
		}
		if s := d.sheetByValues(rows); s != nil {
			return s
		}
	}
	return nil
}

// sheetByHeader looks for a row of known headings, under any title.
func (d dialect) sheetByHeader(rows []sheetRow, unlabelled bool) *sheet {
	for i, row := range rows[:min(len(rows), mostTitleRows+1)] {
		if slices.ContainsFunc(row.cells, holdsLabel) {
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
		if !s.lists && (countCells(body, s.label, isLabelOrID) == 0 && countCells(body, s.label, holdsType) == 0 ||
			s.token != noColumn && len(body) > 3 && numbersRows(body, s.token)) {
			break
		}
		s.findNumbering(body)
		return s
	}
	return nil
}

func (d dialect) readHeadings(row sheetRow) *sheet {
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
	s := &sheet{
		dialect: d, preamble: row.line, headed: true, width: len(row.cells), position: noColumn,
		token: take(sheetTokens...), label: take(sheetLabels...), predicted: take(sheetPredicted...),
		sentence: take(sheetSentences...), document: take(sheetDocuments...),
		source: take("source"), split: take("split"),
	}
	if s.label == noColumn {
		s.label, s.predicted = s.predicted, noColumn
	}
	return s
}

func holdsLabel(cell string) bool {
	cell = strings.ToUpper(strings.TrimSpace(cell))
	return isPlainLabel([]byte(cell)) && !strings.ContainsAny(cell, " \t,;")
}

func holdsType(cell string) bool { return holdsLabel(cell) || commonTypes[strings.TrimSpace(cell)] }

func holdsList(cell string) bool {
	words := strings.Fields(cell)
	return strings.HasPrefix(cell, "[") || len(words) > 1 && isLabelOrID(words[0]) && isLabelOrID(words[1])
}

// sheetByValues serves a sheet whose header, if it has one, is in other words. Its labels are in the last columns that
// look so, and its tokens in the first that does not number the rows.
func (d dialect) sheetByValues(rows []sheetRow) *sheet {
	first := slices.IndexFunc(rows, func(row sheetRow) bool { return slices.ContainsFunc(row.cells[1:], holdsType) })
	if first < 0 || first > mostTitleRows+1 || 2*first > len(rows) || looksLikeJSON(rows[first]) {
		return nil
	}
	if d.separator != '\t' && endsInSpacedType(rows[first]) && slices.ContainsFunc(rows, isColumnLine) {
		return nil // the commas or semicolons are tokens
	}
	s := &sheet{
		dialect: d, width: len(rows[first].cells), label: noColumn, predicted: noColumn,
		sentence: noColumn, position: noColumn, document: noColumn, source: noColumn, split: noColumn,
	}
	if first > 0 {
		s.preamble, rows = rows[first-1].line, rows[first:]
	}
	labelled := func(column int) bool { return 3*countCells(rows, column, holdsType) >= 2*len(rows) }
	for s.label = s.width - 1; s.label > 0 && !labelled(s.label); {
		s.label--
	}
	if s.label > 1 && labelled(s.label-1) && !holdsChunks(rows, s.label-1) {
		s.label, s.predicted = s.label-1, s.label
	}
	for s.token+1 < s.label && numbersRows(rows, s.token) {
		s.token++
	}
	if s.label == 0 || countCells(rows, s.token, holdsLabel) == len(rows) {
		return nil
	}
	s.findNumbering(rows)
	return s
}

func endsInSpacedType(row sheetRow) bool {
	last := strings.TrimRightFunc(row.cells[len(row.cells)-1], unicode.IsSpace)
	space := strings.LastIndexAny(last, " \t")
	return space >= 0 && holdsType(last[space:])
}

// isColumnLine recognises a row such as "Mira B-PER" or ", O", which as a sheet's would have no token.
func isColumnLine(row sheetRow) bool {
	return endsInSpacedType(row) && isEmptyRow(row.cells[:len(row.cells)-1])
}

// looksLikeJSON keeps rows under a title from being cut at their commas.
func looksLikeJSON(row sheetRow) bool {
	return strings.HasPrefix(row.cells[0], `{"`) || strings.HasPrefix(row.cells[0], `["`)
}

func holdsChunks(rows []sheetRow, column int) bool {
	var c census
	for _, row := range rows {
		c.add([]byte(cellAt(row.cells, column)))
	}
	return c.holdsChunks()
}

var rowNumber = regexp.MustCompile(`(?i)^\s*(\pL+[ :_-]*\d+|\d*(\.0)?)\s*$`)

// numbersRows recognises a column of cells such as 7 and "Sentence: 7", some of which may be empty.
func numbersRows(rows []sheetRow, column int) bool {
	return countCells(rows, column, rowNumber.MatchString) == len(rows)
}

func countCells(rows []sheetRow, column int, test func(cell string) bool) int {
	count := 0
	for _, row := range rows {
		if test(cellAt(row.cells, column)) {
			count++
		}
	}
	return count
}

// findNumbering looks before the token for columns that no heading explained, and that show where sentences end.
func (s *sheet) findNumbering(rows []sheetRow) {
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
