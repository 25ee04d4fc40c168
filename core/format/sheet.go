package format

import (
	"bytes"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nerprobe/core/notice"
)

// A sheet says how a CSV or TSV file is laid out. Columns are counted from 0, and any but label may be noColumn.
type sheet struct {
	separator rune
	quoted    bool
	header    int // its line, or 0

	token, label, predicted           int
	sentence, position                int // the sentence's id, and the token's number in its sentence
	document, source, split, headings int
	lists                             bool // each row is a sentence, with lists in its cells
}

// Headings are compared in lower case and by their letters alone, so "Sentence #" is sentence.
var (
	sheetTokens    = strings.Fields("token tokens word words form wordform text sentence")
	sheetLabels    = strings.Fields("nertag nertags nerlabel nerlabels ner netag ne entitytag entitylabel biotag iobtag bio iob gold goldlabel goldlabels goldtag goldtags true truelabel truelabels truetag ytrue label labels tag tags entity entities class")
	sheetPredicted = strings.Fields("prediction predictions predicted pred preds predlabel predlabels predtag predtags predictedlabel predictedlabels predictedtag predictedtags ypred")
	sheetSentences = strings.Fields("sentenceid sentid sentenceidx sentidx sentenceindex sentencenumber sentenceno sentencenum sentno sid sent sentence")
	sheetDocuments = strings.Fields("documentid docid docidx document doc articleid")
)

type sheetRow struct {
	cells []string
	line  int
}

// findSheet works out the layout from the file's head. It gives nil for a file that is no sheet of labels.
func findSheet(f *file) *sheet {
	for _, separator := range "\t,;" {
		s := &sheet{separator: separator, quoted: separator != '\t' || quotesCells(f.head)}
		rows := s.sampleRows(f)
		if s.readHeader(rows) || s.guessColumns(rows) {
			return s
		}
	}
	return nil
}

var (
	quotedCell = regexp.MustCompile(`(?m)(^|\t)(""""|"O"|"[BI]-[^"\t]+"|"\[.*\]")[\t\r\n]`)
	bareQuote  = regexp.MustCompile(`(?m)(^|\t)"\t`)
)

// quotesCells tells a spreadsheet's TSV from a column file, in which a quotation mark is a token.
func quotesCells(head []byte) bool {
	return bytes.IndexByte(head, '\t') >= 0 && bytes.IndexByte(head, '"') >= 0 && !bytes.Contains(head, []byte("\n\"\t")) &&
		quotedCell.Match(head) && !bareQuote.Match(head)
}

// sampleRows gives the first rows that are not empty.
func (s *sheet) sampleRows(f *file) []sheetRow {
	const mostRows = 200
	var rows []sheetRow
	for r := s.newReader(f.headLines()); len(rows) < mostRows; {
		row, err := r.next()
		if err != nil {
			break
		}
		if !isEmptyRow(row.cells) {
			rows = append(rows, sheetRow{slices.Clone(row.cells), row.line})
		}
	}
	return rows
}

func isEmptyRow(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// readHeader looks for a row of known headings, under any title.
func (s *sheet) readHeader(rows []sheetRow) bool {
	const mostTitleRows = 8
	for i, row := range rows[:min(len(rows), mostTitleRows+1)] {
		headings := make([]string, len(row.cells))
		for column, cell := range row.cells {
			if holdsLabel(cell) {
				return false
			}
			headings[column] = strings.ToLower(strings.Join(strings.FieldsFunc(cell, isNotLetter), ""))
		}
		take := func(names ...string) int {
			for _, name := range names {
				if column := slices.Index(headings, name); column >= 0 && !(name == "sentence" && strings.Contains(row.cells[column], "#") && len(names) == len(sheetTokens)) {
					headings[column] = ""
					return column
				}
			}
			return noColumn
		}
		s.token, s.label, s.predicted = take(sheetTokens...), take(sheetLabels...), take(sheetPredicted...)
		s.sentence, s.document, s.source, s.split = take(sheetSentences...), take(sheetDocuments...), take("source"), take("split")
		if s.label == noColumn {
			s.label, s.predicted = s.predicted, noColumn
		}
		if s.label != noColumn && (s.token != noColumn || s.predicted != noColumn) {
			s.header, s.headings = row.line, len(row.cells)
			s.inspect(rows[i+1:])
			return true
		}
	}
	return false
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

func holdsLabel(cell string) bool {
	cell = strings.ToUpper(strings.TrimSpace(cell))
	return isPlainLabel([]byte(cell)) && !strings.ContainsAny(cell, " \t,;")
}

// guessColumns serves a sheet whose header, if it has one, is in other words: the last columns of labels are the labels,
// and the first that does not number the rows holds the tokens.
func (s *sheet) guessColumns(rows []sheetRow) bool {
	first := slices.IndexFunc(rows, func(row sheetRow) bool { return len(row.cells) > 1 && slices.ContainsFunc(row.cells[1:], holdsLabel) })
	if first < 0 || first > 8 {
		return false
	}
	*s = sheet{s.separator, s.quoted, 0, 0, noColumn, noColumn, noColumn, noColumn, noColumn, noColumn, noColumn, 0, false}
	// A row just above, as wide as the others, is a header unless it could be a token with a faulty label.
	if first > 0 {
		s.header = rows[first-1].line
	}
	all := len(rows)
	rows = rows[first:]
	for column := len(rows[0].cells) - 1; column > 0 && s.label == noColumn; column-- {
		if 5*countCells(rows, column, holdsLabel) >= 4*len(rows) && 2*len(rows) >= all {
			s.label = column
		}
	}
	for s.token+1 < s.label && countCells(rows, s.token, numbersRow.MatchString) == len(rows) {
		s.token++
	}
	if s.label == noColumn || countCells(rows, s.token, holdsLabel) == len(rows) {
		return false
	}
	s.inspect(rows)
	return true
}

var numbersRow = regexp.MustCompile(`(?i)^\s*((sentence|sent|s)[ :_-]*)?\d*(\.0)?\s*$`)

func countCells(rows []sheetRow, column int, test func(cell string) bool) int {
	count := 0
	for _, row := range rows {
		if test(cellAt(row.cells, column)) {
			count++
		}
	}
	return count
}

// inspect finds what no heading said: lists in the cells, and columns before the token that show where sentences end.
func (s *sheet) inspect(rows []sheetRow) {
	s.position = noColumn
	s.lists = len(rows) > 0 && 2*countCells(rows, s.label, func(cell string) bool {
		return strings.HasPrefix(cell, "[") || strings.Contains(strings.TrimSpace(cell), " ") && isLabelOrID(strings.Fields(cell)[0])
	}) >= len(rows)
	for column := range max(s.token, 0) {
		if column == s.document || countCells(rows, column, numbersRow.MatchString) < len(rows) {
			continue
		}
		repeats, falls := 0, 0
		for i := 1; i < len(rows); i++ {
			last, cell := cellAt(rows[i-1].cells, column), cellAt(rows[i].cells, column)
			if cell == "" || cell == last {
				repeats++
			} else if restarts(last, cell) {
				falls++
			}
		}
		switch filled := cellAt(rows[0:min(1, len(rows))][0].cells, column) != ""; {
		case filled && s.sentence == noColumn && 3*repeats > len(rows) && falls == 0:
			s.sentence = column
		case falls > 0 && column != s.sentence:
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

// A sheetReader gives a file's rows, empty ones included, which encoding/csv would pass over.
type sheetReader struct {
	*sheet
	lines   *lineScanner
	csv     *csv.Reader
	pending []byte // of the line that csv is reading
	taken   int    // the bytes of the row so far
}

func (s *sheet) newReader(lines *lineScanner) *sheetReader {
	r := &sheetReader{sheet: s, lines: lines}
	r.csv = csv.NewReader(r)
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.LazyQuotes, r.csv.ReuseRecord = s.separator, -1, true, true
	return r
}

// Read gives csv no more than one line at a time, so that the scanner's line is always the row's last.
func (r *sheetReader) Read(p []byte) (int, error) {
	if len(r.pending) == 0 {
		if !r.lines.next() {
			return 0, io.EOF
		}
		if r.taken += len(r.lines.line) + 1; r.taken > maxLine {
			return 0, errUnclosed
		}
		if r.pending = append(r.pending[:0], r.lines.line...); len(r.pending) == 0 {
			r.pending = append(r.pending, ' ')
		}
		r.pending = append(r.pending, '\n')
	}
	n := copy(p, r.pending)
	r.pending = r.pending[n:]
	return n, nil
}

var errUnclosed = io.ErrShortBuffer

// next gives io.EOF after the last row.
func (r *sheetReader) next() (sheetRow, error) {
	row := sheetRow{line: r.lines.number + 1}
	var err error
	if r.taken = 0; r.quoted {
		row.cells, err = r.csv.Read()
	} else if r.lines.next() {
		row.cells = strings.Split(string(r.lines.line), string(r.separator))
	} else {
		err = io.EOF
	}
	switch {
	case r.lines.err != nil:
		return row, r.lines.err
	case r.taken > maxLine:
		return row, unclosedQuote(row.line)
	}
	return row, err
}

func unclosedQuote(line int) error {
	return notice.At("", line, "a quotation mark opens a cell that does not close on its line").
		Fix(`Write a token that is a quotation mark as """", as spreadsheets do`)
}
