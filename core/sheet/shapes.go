package sheet

import (
	"math"
	"slices"
	"strings"

	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
	"nerprobe/core/score"
)

var (
	numberedSplit = lazy.Regexp(`(?i)^((random|cv)[ _-]?)?(split|fold|run|seed|trial)[ _#-]*\d+$`)
	systemHeading = lazy.Regexp(`(?i)^(system|model|method|tagger|approach)s?$`)
	digits        = lazy.Regexp(`\d+`)
)

// upright turns a table that has a row for each system, so that it has a column for each.
func (s *sheet) upright(rows []row) []row {
	at := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) > 2 })
	if at < 0 || at == len(rows)-1 || len(rows)-at > 2*maxSystems || !namesSplits(rows[at]) {
		return rows
	}
	rows = rows[at:]
	if slices.ContainsFunc(rows[1:], func(r row) bool {
		return isScore(r.cells[0]) || numberedSplit.MatchString(r.cells[0]) || len(r.cells) > len(rows[0].cells)
	}) {
		return rows
	}
	s.warn(rows[0].line, "the columns are read as the splits, and the rows as the systems")
	turned := make([]row, len(rows[0].cells))
	for column := range turned {
		turned[column].line = rows[0].line
		for _, r := range rows {
			turned[column].cells, turned[column].lines = append(turned[column].cells, r.cell(column)), append(turned[column].lines, r.line)
		}
	}
	turned[0].cells[0] = "split"
	return turned
}

// namesSplits recognises a header such as "system,1,2,3" or ",fold 1,fold 2".
func namesSplits(header row) bool {
	corner, first, second := header.cells[0], header.cells[1], header.cells[2]
	counts := first == "0" && second == "1" || first == "1" && second == "2"
	return !isScore(corner) && (systemHeading.MatchString(corner) || numberedSplit.MatchString(first) && numberedSplit.MatchString(second) ||
		counts && (corner == "" || !splitHeading.MatchString(corner)))
}

// dropMeanRow knows a summary in any language: it comes last, its name breaks the pattern of the others' names, and
// it holds their means. Any rows under it, such as a standard deviation, go too.
func (s *sheet) dropMeanRow() {
	if len(s.rows) < 3 {
		return
	}
	names := slices.IndexFunc(s.rows[len(s.rows)-1].cells, func(cell string) bool { return isFilled(cell) && !isScore(cell) })
	if names < 0 || !digits.MatchString(s.rows[0].cell(names)) {
		return
	}
	pattern := func(r row) string { return digits().ReplaceAllString(r.cell(names), "0") }
	breaks := func(r row) bool { return pattern(r) != pattern(s.rows[0]) }
	at := slices.IndexFunc(s.rows, breaks)
	if at < 2 || slices.ContainsFunc(s.rows[at:], func(r row) bool { return !breaks(r) || r.cell(names) == "" || isScore(r.cell(names)) }) {
		return
	}
	if !holdsMeans(s.rows[at], s.rows[:at]) {
		return
	}
	s.warn(s.rows[at].line, "the row %q is left out, as it is the mean of those above it", s.rows[at].cell(names))
	for _, r := range s.rows[at+1:] {
		s.warn(r.line, "the row %q is left out, as it stands under that mean", r.cell(names))
	}
	s.rows = s.rows[:at]
}

// holdsMeans allows for rounding to the digits that are written.
func holdsMeans(last row, others []row) bool {
	compared := 0
	for column, cell := range last.cells {
		written, ok := number(cell)
		if !ok {
			continue
		}
		var sum score.Ratio
		for _, r := range others {
			value, _ := number(r.cell(column))
			sum += value
		}
		_, decimals, _ := strings.Cut(strings.ReplaceAll(strings.TrimRight(cell, " %"), ",", "."), ".")
		if compared++; math.Abs(float64(written-sum/score.Ratio(len(others)))) > math.Pow10(-min(len(decimals), 6)) {
			return false
		}
	}
	return compared > 0
}

// checkUnit refuses a fraction among percentages, or the reverse. A per cent sign settles it.
func (s *sheet) checkUnit(column int, scores []score.Ratio) error {
	const plainlyPerCent = 10
	sorted := slices.Sorted(slices.Values(scores))
	usual := sorted[len(sorted)/2]
	for i, value := range scores {
		cell := s.rows[i].cell(column)
		odd := usual >= plainlyPerCent && 0 < value && value <= 1 || usual <= 1 && value >= plainlyPerCent
		if odd && !strings.HasSuffix(cell, "%") {
			return notice.At(s.file, s.rows[i].lineOf(column), "the score %s of %s seems to be in another unit than its others, such as %g",
				cell, notice.Excerpt(s.header.cells[column]), usual).
				Fix("Write all as per cent or all as fractions; if it is right, put a per cent sign after it")
		}
	}
	return nil
}
