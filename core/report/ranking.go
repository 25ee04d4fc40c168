package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/score"
)

// A standing is one system's scores on the standard test set: all that the paper's Tables 2 to 5 need.
type standing struct {
	Name string
	evaluation.Breakdown
	Reported *score.Ratio
	Runs     *evaluation.Runs // nil for one run
}

// support is a slice's number of gold entities, which pooled runs count several times.
func (s standing) support(slice evaluation.Scored) int { return s.Runs.Each(slice.Support()) }

func ranked(systems []standing) []standing {
	sorted := slices.Clone(systems)
	slices.SortStableFunc(sorted, func(a, b standing) int { return cmp.Compare(b.Micro.F1, a.Micro.F1) })
	return sorted
}

func systemNames(systems []standing) []string {
	names := make([]string, len(systems))
	for i, s := range systems {
		names[i] = s.Name
	}
	return names
}

// rankingTable is the paper's Table 2. pairs may be empty.
func rankingTable(systems []standing, pairs []evaluation.Pair) *Table {
	systems = ranked(systems)
	t := &Table{
		ID:      "ranking",
		Title:   "Table 2: Overall scores",
		Columns: []string{"System", "F1", "Precision", "Recall", "Macro F1", "Weighted F1", "TP", "FP", "FN"},
		Caption: "Entity-level micro F1 in per cent, with its 95% interval.",
		Notes: []string{fmt.Sprintf("Intervals resample the test set by %s. Training with another seed adds more variance.",
			systems[0].Micro.Unit)},
	}
	for i, s := range systems {
		open := func(c Cell, class string) Cell { return c.opening(diagnose.Filter{System: s.Name, Class: class}) }
		t.Add(label(s.Name), open(percent(s.Micro.F1).within(s.Micro.Interval).bold(i == 0), ""),
			open(percent(s.Micro.Precision), diagnose.WrongPredictions), open(percent(s.Micro.Recall), diagnose.NotFound),
			open(percent(s.Macro.F1), ""), open(percent(s.Weighted.F1), ""), open(count(s.Micro.TP), diagnose.Correct.Code()),
			open(count(s.Micro.FP), diagnose.WrongPredictions), open(count(s.Micro.FN), diagnose.NotFound))
	}
	addRuns(t, systems)
	addReported(t, systems)
	if len(pairs) > 0 {
		addColumn(t, "Level with", func(row int) Cell { return label(levelWith(systems, row, pairs)) })
		addRanks(t)
		t.Notes = append(t.Notes, "Level with: the ranks that a paired test cannot tell from this one, after Holm's correction.")
	}
	return t
}

func addRanks(t *Table) {
	t.Columns = slices.Insert(t.Columns, len(t.Columns)-1, "Rank")
	for row, cells := range t.Rows {
		t.Rows[row] = slices.Insert(cells, len(cells)-1, count(row+1))
	}
}

func addRuns(t *Table, systems []standing) {
	if !slices.ContainsFunc(systems, func(s standing) bool { return s.Runs != nil }) {
		return
	}
	runs := func(row int) evaluation.Runs {
		f1 := systems[row].Micro.F1
		return *cmp.Or(systems[row].Runs, &evaluation.Runs{F1: []score.Ratio{f1}, Mean: f1, SD: score.Undefined})
	}
	addColumn(t, "Runs", func(row int) Cell { return count(len(runs(row).F1)) })
	addColumn(t, "Mean F1", func(row int) Cell { return percent(runs(row).Mean) })
	addColumn(t, "SD", func(row int) Cell { return percent(runs(row).SD) })
	t.Notes = append(t.Notes, "Mean and sample SD are over a system's runs. Its other figures come from their summed counts.")
}

func addReported(t *Table, systems []standing) {
	if !slices.ContainsFunc(systems, func(s standing) bool { return s.Reported != nil }) {
		return
	}
	reported := func(row int) score.Ratio { return *cmp.Or(systems[row].Reported, &score.Undefined) }
	addColumn(t, "Reported", func(row int) Cell { return percent(reported(row)) })
	addColumn(t, "Delta", func(row int) Cell { return points(reported(row) - systems[row].Micro.F1) })
	t.Notes = append(t.Notes, "Delta is the reported F1 less the one obtained here, as in the paper.")
}

func levelWith(systems []standing, row int, pairs []evaluation.Pair) string {
	var ranks []string
	for other, s := range systems {
		if p, tested := evaluation.Between(pairs, systems[row].Name, s.Name); tested && !p.Real() {
			ranks = append(ranks, strconv.Itoa(other+1))
		}
	}
	return cmp.Or(strings.Join(ranks, ", "), "none")
}
