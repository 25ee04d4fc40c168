package tables

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"

	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// A dialect is how a sheet's lines are cut into cells.
type dialect struct {
	separator rune
	quoted    bool
}

var (
	quotedCell = lazy.Regexp(`(?m)(^|\t)(""""|"O"|"[BI]-[^"\t]+"|"\[.*\]")[\t\r\n]`)
	bareQuote  = lazy.Regexp(`(?m)(^|\t)"\t`)
)

// quotesCells tells a spreadsheet's TSV from a column file, in which a quotation mark is a token.
func quotesCells(head []byte) bool {
	var quoting []byte // the few lines that are worth a regular expression's time
	for line := range bytes.Lines(head) {
		if bytes.IndexByte(line, '"') >= 0 && bytes.IndexByte(line, '\t') >= 0 {
			if bareQuote.Match(line) {
				return false
			}
			quoting = append(quoting, line...)
		}
	}
	return quotedCell.Match(quoting)
}

type tableRow struct {
	cells    []string
	line     int
	afterGap bool // an empty row comes before it
}

// sampleRows gives the first rows that are not empty.
func (d dialect) sampleRows(f *reader.File) []tableRow {
	const mostRows = 200
	var rows []tableRow
	for r, gap := d.newReader(f.HeadLines()), false; len(rows) < mostRows; {
		if r.next() != nil {
			break
		}
		if !isEmptyRow(r.cells) {
			rows = append(rows, tableRow{slices.Clone(r.cells), r.line, gap})
		}
		gap = isEmptyRow(r.cells)
	}
	return rows
}

func isEmptyRow(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return scan.Trim(cell) != "" })
}

func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// A rowReader gives a file's rows, empty ones included, which encoding/csv would pass over.
type rowReader struct {
	dialect
	lines   *scan.Lines
	csv     *csv.Reader
	pending []byte   // of the line that csv is reading
	held    bool     // the scanner's line is for csv to read next
	cells   []string // of the row, until the next
	line    int      // on which it starts
	taken   int      // the bytes of the row so far
}

func (d dialect) newReader(lines *scan.Lines) *rowReader {
	r := &rowReader{dialect: d, lines: lines}
	r.csv = csv.NewReader(r)
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.LazyQuotes, r.csv.ReuseRecord = d.separator, -1, true, true
	return r
}

// Read gives csv no more than one line at a time, so that the scanner's line is always the row's last.
func (r *rowReader) Read(p []byte) (int, error) {
	if len(r.pending) == 0 {
		if !r.held && !r.lines.Next() {
			return 0, io.EOF
		}
		r.held = false
		if r.taken += len(r.lines.Line) + 1; r.taken > scan.MaxLine {
			return 0, io.ErrShortBuffer
		}
		if r.pending = append(r.pending[:0], r.lines.Line...); len(r.pending) == 0 {
			r.pending = append(r.pending, ' ')
		}
		r.pending = append(r.pending, '\n')
	}
	n := copy(p, r.pending)
	r.pending = r.pending[n:]
	return n, nil
}

// next gives io.EOF after the last row.
func (r *rowReader) next() (err error) {
	if r.line, r.taken = r.lines.Number+1, 0; !r.lines.Next() {
		err = io.EOF
	} else if r.held = !r.split(r.lines.Text()); r.held {
		r.cells, err = r.csv.Read()
	}
	switch {
	case r.lines.Err != nil:
		return r.lines.Err
	case r.taken > scan.MaxLine:
		return unclosedQuote(r.line)
	}
	return err
}

// split cuts a line into cells, unless it may have a quoted one.
func (r *rowReader) split(line string) bool {
	cells, start, separator := r.cells[:0], 0, byte(r.separator)
	for at := range len(line) {
		if line[at] == separator {
			cells, start = append(cells, line[start:at]), at+1
		} else if line[at] == '"' && r.quoted {
			return false
		}
	}
	cells = append(cells, line[start:])
	r.cells = cells
	return true
}

func unclosedQuote(line int) error {
	return notice.At("", line, "a quotation mark opens a cell that does not close on its line").
		Fix(`Write a token that is a quotation mark as """", as spreadsheets do`)
}
