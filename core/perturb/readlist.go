package perturb

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nerprobe/core/internal/delimiter"
	"nerprobe/core/notice"
)

// MaxListBytes is the most that a file of names may hold.
const MaxListBytes = 16 << 20

// ReadList reads a text file with a name on each line, or a table as a spreadsheet saves it. Blanks separate a name's
// tokens. column is the heading or number of the column of names, and may be empty where that is plain.
func ReadList(file string, r io.Reader, column string) (*List, []*notice.Notice, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, utf.BOMOverride(utf.UTF8.NewDecoder())), MaxListBytes+1))
	if err != nil {
		return nil, nil, notice.At(file, 0, "cannot be read: %v", err)
	}
	if len(text) > MaxListBytes {
		return nil, nil, notice.At(file, 0, "the list passes the limit of %d MB", MaxListBytes>>20).Fix("Use a part of it")
	}
	t, err := readTable(file, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	if err != nil {
		return nil, nil, err
	}
	columns, notes, err := t.findNames(column)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for _, row := range t.rows {
		var tokens []string
		for _, at := range columns {
			tokens = append(tokens, strings.Fields(row.cell(at))...)
		}
		if len(tokens) > 0 {
			names = append(names, strings.Join(tokens, " "))
		}
	}
	if len(names) == 0 {
		return nil, nil, notice.At(file, 0, "the list has no names").Fix("Write one name on each line")
	}
	return newList(names), notes, nil
}

// A table is the rows of a file, but for the empty ones.
type table struct {
	file        string
	spreadsheet bool
	rows        []row
}

type row struct {
	line  int
	cells []string // up to the last that is filled
}

func (r row) cell(at int) string {
	if at >= len(r.cells) {
		return ""
	}
	return r.cells[at]
}

func (t *table) add(line int, cells []string) {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > 0 {
		t.rows = append(t.rows, row{line, cells})
	}
}

func readTable(file, text string) (*table, error) {
	if at := strings.IndexFunc(text, unreadable); at >= 0 {
		return nil, notice.At(file, 1+strings.Count(text[:at], "\n"), "this is not UTF-8 text, or has control characters").
			Fix(`Save the list as UTF-8 text, or from a spreadsheet as "CSV UTF-8"`)
	}
	extension := strings.ToLower(path.Ext(file))
	t := &table{file: file, spreadsheet: extension == ".csv" || extension == ".tsv" || strings.Contains(text, "\t")}
	if !t.spreadsheet {
		for i, line := range strings.Split(text, "\n") {
			t.add(i+1, []string{line})
		}
		return t, nil
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator(text, extension), -1, true
	reader.TrimLeadingSpace = reader.Comma != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return nil, notice.At(file, 0, "cannot be read as a table: %v", err)
		}
		line, _ := reader.FieldPos(0)
		if line == 1 && strings.HasPrefix(cells[0], "sep=") { // Excel's hint
			continue
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.Count(cell, "\n") > 1 }) {
			return nil, notice.At(file, line, "a cell runs on over several lines").Fix("Close its quotation mark")
		}
		t.add(line, cells)
	}
}

func unreadable(r rune) bool {
	return r == unicode.ReplacementChar || unicode.IsControl(r) && r != '\n' && r != '\t'
}

// separator is a tab but in a .csv file.
func separator(text, extension string) rune {
	if extension != ".csv" {
		return '\t'
	}
	return cmp.Or(delimiter.Find([]byte(text)), ',')
}

// Headings, as [plain] leaves them.
var (
	firstNameHeadings = []string{"first", "firstname", "givenname", "forename"}
	lastNameHeadings  = []string{"last", "lastname", "familyname", "surname"}
	nameHeadings      = []string{"name", "names", "fullname", "entity", "entities", "mention", "text"}
	kindHeadings      = []string{
		"person", "people", "place", "places", "location", "locations", "city", "cities", "town", "towns", "country",
		"countries", "company", "companies", "organisation", "organisations", "organization", "organizations", "product",
		"products",
	}
)

// titleRows is how many rows may stand above a header.
const titleRows = 3

// findNames gives the columns that make up a name, and drops the header and any title above it.
func (t *table) findNames(column string) (columns []int, notes []*notice.Notice, err error) {
	number, _ := strconv.Atoi(column)
	if number > 0 {
		column = ""
	}
	for i, header := range t.rows[:min(len(t.rows), titleRows+1)] {
		if columns = header.nameColumns(column); columns == nil {
			continue
		}
		if i+1 < len(t.rows) && t.rows[i+1].nameColumns(column) != nil {
			if len(header.cells) > 1 {
				break // rows such as "Oslo,city" only look like headers
			}
			continue // a title such as "Names"
		}
		if number > 0 {
			columns = []int{number - 1}
		}
		if i > 0 {
			notes = append(notes, notice.At(t.file, header.line, "this is read as the header, and what is above it as a title"))
		}
		t.rows = t.rows[i+1:]
		return columns, notes, t.noWiderThan(len(header.cells), "the row has more cells than the header",
			"Put quotation marks around a name that holds a comma")
	}
	switch {
	case number > 0:
		columns = []int{number - 1}
	case column != "":
		return nil, nil, notice.At(t.file, 0, "no column is headed %q", column).Fix("Give a column's heading or number")
	default:
		columns, err = []int{0}, t.noWiderThan(1, "there are several columns, and none is headed as the names",
			`Head that column "name", or choose it with --pool-column`)
	}
	if t.spreadsheet && len(t.rows) > 0 {
		notes = append(notes, notice.At(t.file, t.rows[0].line, "the first row is read as a name").
			Quoting("%s", notice.Excerpt(t.rows[0].cell(columns[0]))).Fix(`If it is a heading, change it to "name"`))
	}
	return columns, notes, err
}

// nameColumns reads a row as a header. It is nil if the row is not one.
func (r row) nameColumns(wanted string) []int {
	find := func(headings ...string) int {
		return slices.IndexFunc(r.cells, func(cell string) bool { return slices.Contains(headings, plain(cell)) })
	}
	candidates := []int{find(plain(wanted))}
	if wanted == "" {
		first, last := find(firstNameHeadings...), find(lastNameHeadings...)
		if first >= 0 && last >= 0 {
			return []int{first, last}
		}
		candidates = []int{find(nameHeadings...), first, last, find(kindHeadings...)}
	}
	if at := slices.IndexFunc(candidates, func(column int) bool { return column >= 0 }); at >= 0 {
		return candidates[at : at+1]
	}
	return nil
}

func plain(heading string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool {
		return unicode.IsSpace(r) || r == '_' || r == '-'
	}), "")
}

func (t *table) noWiderThan(cells int, cause, remedy string) error {
	if at := slices.IndexFunc(t.rows, func(r row) bool { return len(r.cells) > cells }); at >= 0 {
		return notice.At(t.file, t.rows[at].line, "%s", cause).Fix("%s", remedy)
	}
	return nil
}
