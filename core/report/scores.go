package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
)

// Scores is the report on systems and one test set. It holds no corpus text.
// A brief one has the paper's Tables 2 to 5 alone.
func Scores(r *evaluation.Result, brief bool) *Document {
	d := &Document{Title: "Scores", Lead: ScoresLead(r), Warnings: r.Warnings, Signature: r.Signature, Data: r}
	if brief {
		d.Sections = standardSections(standingsOf(r), r.Pairs)
	} else {
		d.Sections = append(ScoreSections(r), MistakeSections(r)...)
	}
	return d
}

// ScoresLead says what was scored.
func ScoresLead(r *evaluation.Result) string {
	return fmt.Sprintf("%s on %s with %s.", notice.Count(len(r.Systems), "system"),
		notice.Count(r.TestSet.Sentences, "sentence"), notice.Count(r.TestSet.Entities, "gold entity"))
}

// ScoreSections say how well the systems do, and where.
func ScoreSections(r *evaluation.Result) []Section {
	return append(standardSections(standingsOf(r), r.Pairs), memorySection(r), bucketSection(r), conventionSection(r))
}

func standingsOf(r *evaluation.Result) []standing {
	var systems []standing
	for _, s := range r.Systems {
		systems = append(systems, standing{s.Name, s.Breakdown, s.Reported, s.Runs})
	}
	return systems
}

// standardSections hold the paper's Tables 2 to 5.
func standardSections(systems []standing, pairs []evaluation.Pair) []Section {
	overall := Section{
		ID: "overall", Title: "Overall", Text: []string{verdict(ranked(systems), pairs)},
		Tables: []*Table{rankingTable(systems, pairs)},
	}
	types := byType.section(systems)
	if systems[0].Micro.Support() > 0 {
		types.Figures = []*Figure{supportFigure(systems)}
	}
	if t := frequentAndRareTable(systems); t != nil {
		types.Tables = append(types.Tables, t)
	}
	if len(systems) > 1 {
		overall.Figures = []*Figure{rankingFigure(systems)}
	}
	if len(pairs) > 0 {
		overall.Tables = append(overall.Tables, pairTable(ranked(systems), pairs))
	}
	sections := []Section{overall, types, bySource.section(systems)}
	if first := systems[0]; !slices.Equal(slices.Sorted(maps.Keys(first.ByGenre)), slices.Sorted(maps.Keys(first.BySource))) {
		sections = append(sections, byGenre.section(systems))
	}
	return sections
}

// verdict says who leads, and whether the lead is real. The systems must be ranked.
func verdict(systems []standing, pairs []evaluation.Pair) string {
	best := systems[0]
	if !best.Micro.F1.Defined() {
		return "F1 is undefined, because neither the gold nor the predictions have an entity."
	}
	f1 := percent(best.Micro.F1).within(best.Micro.Interval)
	text := fmt.Sprintf("%s scores F1 %s", best.Name, f1.Text)
	if f1.Low != "" {
		text += fmt.Sprintf(", and another test set like this one could well give %s to %s", f1.Low, f1.High)
	}
	if len(pairs) == 0 {
		return text + "."
	}
	var level []string
	for _, other := range systems[1:] {
		if p, tested := evaluation.Between(pairs, best.Name, other.Name); tested && !p.Real() {
			level = append(level, other.Name)
		}
	}
	if len(level) == 0 {
		return fmt.Sprintf("%s. Its lead of %s points over %s is significant.", text,
			percent(best.Micro.F1-systems[1].Micro.F1).Text, systems[1].Name)
	}
	return fmt.Sprintf("%s. It ranks first, but this test set cannot tell it from %s.", text, notice.List(level))
}

func pairTable(systems []standing, pairs []evaluation.Pair) *Table {
	t := &Table{
		ID: "pairs", Title: "Paired tests", Columns: []string{"Higher", "Lower", "Difference", "p", "Holm's p", "Verdict"},
		Caption: "The difference in F1 with its paired 95% interval, and two-sided approximate randomisation.",
		Minor:   len(systems) > 4,
	}
	for i, a := range systems {
		for _, b := range systems[i+1:] {
			p, tested := evaluation.Between(pairs, a.Name, b.Name)
			if !tested {
				continue
			}
			difference := points(p.Difference).within(p.Interval).opening(diagnose.Filter{System: b.Name, Right: a.Name})
			t.Add(label(a.Name), label(b.Name), difference, pValue(p.P), pValue(p.Holm), significance(p.Real()))
		}
	}
	return t
}

// bySystem starts a table with a column for each system, the best first, after the given columns.
func bySystem(r *evaluation.Result, t *Table) (*Table, []evaluation.System) {
	systems := rankedSystems(r)
	for _, s := range systems {
		t.Columns = append(t.Columns, s.Name)
	}
	return t, systems
}

func rankedSystems(r *evaluation.Result) []evaluation.System {
	systems := slices.Clone(r.Systems)
	slices.SortStableFunc(systems, func(a, b evaluation.System) int { return cmp.Compare(b.Micro.F1, a.Micro.F1) })
	return systems
}

// across appends one cell for each system to the start of a row.
func across(systems []evaluation.System, cell func(evaluation.System) Cell, first ...Cell) []Cell {
	for _, s := range systems {
		first = append(first, cell(s))
	}
	return first
}
