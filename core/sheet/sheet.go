// Package sheet reads a table of scores, a row for each split and a column for each system, as a spreadsheet saves it.
package sheet

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nerprobe/core/notice"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// The most that a sheet may hold.
const (
	maxBytes   = 4 << 20
	maxSystems = 50
)

const layout = "Save the sheet as CSV, with the systems' names in one row and then a row of scores for each split"

type sheet struct {
	file     string
	header   row
	rows     []row
	warnings []*notice.Notice
}

// Read gives each system's scores in the file's own unit, and warns of the rows and columns that it leaves out.
func Read(file string, r io.Reader) ([]stats.Series, []*notice.Notice, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxBytes+1))
	switch {
	case err != nil:
		return nil, nil, notice.At(file, 0, "the file cannot be read: %v", err)
	case len(text) > maxBytes:
		return nil, nil, notice.At(file, 0, "the file passes the limit of %d MB", maxBytes>>20).Fix(layout)
	case bytes.IndexByte(text, 0) >= 0:
		return nil, nil, notice.At(file, 0, "the file is not CSV text").Fix(layout)
	}
	s := sheet{file: file}
	if err := s.findHeader(s.upright(splitRows(text))); err != nil {
		return nil, nil, err
	}
	s.dropSummaryRows()
	s.dropMeanRow()
	systems, err := s.systems()
	return systems, s.warnings, err
}

// findHeader takes the fullest row above the first scores, so that titles are passed over.
func (s *sheet) findHeader(rows []row) error {
	header := -1
	for i, r := range rows {
		filled, scores := r.count(isFilled), r.count(isScore)
		switch {
		case header >= 0 && scores > 0 && (scores == filled || rows[header].count(isFilled) >= max(2, filled-1)):
			s.header, s.rows = rows[header], rows[header+1:]
			return nil
		case scores == filled:
			return notice.At(s.file, r.line, "the scores have no row of names above them").Fix(layout)
		case header < 0 || filled >= rows[header].count(isFilled):
			header = i
		}
	}
	return notice.At(s.file, 0, "the file holds no scores").Fix(layout)
}

func (s *sheet) dropSummaryRows() {
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool {
		at := slices.IndexFunc(r.cells, summaryName.MatchString)
		if at >= 0 {
			s.warn(r.line, "the row %q is left out, as it is not a split", r.cells[at])
		}
		return at >= 0
	})
}

func (s *sheet) warn(line int, format string, args ...any) {
	s.warnings = append(s.warnings, notice.At(s.file, line, format, args...))
}

func (s *sheet) systems() ([]stats.Series, error) {
	if len(s.rows) < 2 {
		return nil, notice.At(s.file, 0, "the file has scores for %s", notice.Count(len(s.rows), "split")).
			Fix("Give a row for each of at least two splits")
	}
	for _, r := range s.rows {
		if len(r.cells) > len(s.header.cells) {
			return nil, notice.At(s.file, r.line, "the row has %d cells, but the names in line %d cover only %d",
				len(r.cells), s.header.line, len(s.header.cells)).
				Fix("Name every column, and quote any score that has a decimal comma")
		}
	}
	if len(s.header.cells) > 2*maxSystems {
		return nil, s.tooWide()
	}
	var systems []stats.Series
	for column, name := range s.header.cells {
		isSystem, err := s.holdsSystem(column, len(systems) == 0)
		if err != nil {
			return nil, err
		}
		if !isSystem {
			continue
		}
		if name == "" || slices.ContainsFunc(systems, func(other stats.Series) bool { return other.Name == name }) {
			return nil, notice.At(s.file, s.header.line, "column %d has no name of its own", column+1).
				Fix("Give each system a different name")
		}
		scores, err := s.scores(column)
		if err != nil {
			return nil, err
		}
		systems = append(systems, stats.Series{Name: name, Scores: scores})
	}
	return systems, s.check(systems)
}

// holdsSystem tells a system's column from one that names the splits, is empty, or holds notes or a summary.
func (s *sheet) holdsSystem(column int, leading bool) (bool, error) {
	name, filled, scores := s.header.cell(column), 0, 0
	for _, r := range s.rows {
		if isFilled(r.cell(column)) {
			filled++
		}
		if isScore(r.cell(column)) {
			scores++
		}
	}
	switch {
	case filled == 0:
		return name != "" && !splitHeading.MatchString(name), nil
	case leading && (scores == 0 || s.counts(column) || splitHeading.MatchString(name) && (name != "" || s.whole(column))):
		if last := s.rows[len(s.rows)-1]; filled == len(s.rows)-1 && last.cell(column) == "" {
			return false, notice.At(s.file, last.line, "the last row has no name, so it may be a split or a mean").
				Fix(`Name it as the other splits are named, or call it "mean"`)
		}
		return false, nil
	case scores == 0 || summaryName.MatchString(name) || name != "" && splitHeading.MatchString(name):
		s.warn(s.header.line, "the column %s is left out, as it holds no system's scores", notice.Excerpt(name))
		return false, nil
	}
	return true, nil
}

// counts reports whether a column numbers the rows from 0 or 1.
func (s *sheet) counts(column int) bool {
	first, _ := number(s.rows[0].cell(column))
	for i, r := range s.rows {
		if value, ok := number(r.cell(column)); !ok || value != first+score.Ratio(i) {
			return false
		}
	}
	return first == 0 || first == 1
}

// whole reports whether a column has no number with a fraction.
func (s *sheet) whole(column int) bool {
	return !slices.ContainsFunc(s.rows, func(r row) bool {
		value, ok := number(r.cell(column))
		return ok && value != score.Ratio(int(value))
	})
}

func (s *sheet) scores(column int) ([]score.Ratio, error) {
	scores, name := make([]score.Ratio, len(s.rows)), notice.Excerpt(s.header.cells[column])
	for i, r := range s.rows {
		var ok bool
		if scores[i], ok = number(r.cell(column)); ok {
			continue
		}
		n := notice.At(s.file, r.lineOf(column), "the score of %s is missing", name)
		if cell := r.cell(column); cell != "" {
			n = notice.At(s.file, r.lineOf(column), "the score of %s is not a number", name).Quoting("%s", notice.Excerpt(cell))
		}
		return nil, n.Fix("Paired tests need every system's score on every split: fill the cell or delete the row")
	}
	return scores, s.checkUnit(column, scores)
}

func (s *sheet) check(systems []stats.Series) error {
	switch {
	case len(systems) == 0:
		return notice.At(s.file, s.header.line, "no column holds a system's scores").Fix(layout)
	case len(systems) > maxSystems:
		return s.tooWide()
	}
	fractions := func(system stats.Series) bool { return slices.Max(system.Scores) <= 1 }
	percentages := func(system stats.Series) bool { return slices.Min(system.Scores) > 1 }
	if a, b := slices.IndexFunc(systems, fractions), slices.IndexFunc(systems, percentages); a >= 0 && b >= 0 {
		s.warn(0, "%s seems to be in fractions and %s in per cent; they are compared as they stand",
			notice.Excerpt(systems[a].Name), notice.Excerpt(systems[b].Name))
	}
	return nil
}

func (s *sheet) tooWide() error {
	return notice.At(s.file, s.header.line, "the file passes the limit of %d systems", maxSystems).Fix(layout)
}
