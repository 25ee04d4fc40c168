package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/internal/delimiter"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/score"
)

// A row is a line of the sheet that is not empty, without its empty last cells.
type row struct {
	line  int
	cells []string
	lines []int // of each cell, where the table was turned
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) count(test func(string) bool) (n int) {
	for _, cell := range r.cells {
		if test(cell) {
			n++
		}
	}
	return n
}

// lineOf is the line of a cell.
func (r row) lineOf(column int) int {
	if column < len(r.lines) {
		return r.lines[column]
	}
	return r.line
}

// splitRows takes a file without a separator for one column, in which a comma is a decimal one.
func splitRows(text []byte) (rows []row) {
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	separator := cmp.Or(delimiter.Find(text), ';')
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		cells, err := reader.Read()
		if err != nil { // with these settings, only io.EOF
			return rows
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line: line, cells: cells})
		}
	}
}

const largestScore = 1e6

// number reads a score, with a decimal point or comma and perhaps a per cent sign.
func number(cell string) (score.Ratio, bool) {
	cell = strings.TrimSpace(strings.TrimSuffix(cell, "%"))
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return score.Ratio(value), err == nil && math.Abs(value) <= largestScore && !strings.ContainsAny(cell, "xX_")
}

func isNumber(cell string) bool {
	_, ok := number(cell)
	return ok
}

func isFilled(cell string) bool { return cell != "" }

// isScore reports whether a cell holds a score or a spreadsheet's mark for a missing one.
func isScore(cell string) bool {
	marks := []string{"-", "–", "—", "?", "na", "n/a", "nan", "null", "none", "#n/a", "#div/0!", "#value!", "#ref!"}
	return isNumber(cell) || slices.Contains(marks, strings.ToLower(cell))
}

var (
	// splitHeading matches what stands over the splits' own names or numbers.
	splitHeading = lazy.Regexp(`(?i)^((random|cv)[ _-]?)?(splits?|folds?|runs?|seeds?|trial|iteration|` +
		`experiment)?[ _-]?(id|index|idx|no\.?|nr\.?|num|number|name|#)?$|^unnamed: \d+$`)
	// summaryName matches the name of a row or column that is worked out from the others.
	summaryName = lazy.Regexp(`(?i)^(mean|avg|average|median|sd|std|s(t|td|tandard)?\.? ?dev(iation)?|variance|` +
		`min(imum)?|max(imum)?|total|sum|overall)\.?( f1?| score)?:?$`)
)
