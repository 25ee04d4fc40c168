package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
)

// Scores is the report on systems and one test set. It holds no corpus text.
// A brief one has the paper's Tables 2 to 5 alone.
func Scores(r *evaluation.Result, brief bool) *Document {
	d := &Document{Title: "Scores", Lead: ScoresLead(r), Warnings: r.Warnings, Signature: r.Signature, Data: r}
	if brief {
		d.Sections = append(standardSections(standingsOf(r), r.Pairs), answerSection(r))
	} else {
		d.Sections = append(ScoreSections(r), MistakeSections(r)...)
	}
	d.Sections = append(d.Sections, readingSection(r.Choices))
	return d
}

// ScoresLead says what was scored.
func ScoresLead(r *evaluation.Result) string {
	return fmt.Sprintf("%s on %s with %s.", notice.Count(len(r.Systems), "system"),
		notice.Count(r.TestSet.Sentences, "sentence"), notice.Count(r.TestSet.Entities, "gold entity"))
}

// ScoreSections say how well the systems do, and where.
func ScoreSections(r *evaluation.Result) []Section {
	return append(standardSections(standingsOf(r), r.Pairs), answerSection(r), memorySection(r), bucketSection(r), conventionSection(r))
}

// standardSections hold the paper's Tables 2 to 5.
func standardSections(systems []standing, pairs []evaluation.Pair) []Section {
	systems = ranked(systems)
	overall := Section{
		ID: "overall", Title: "Overall", Text: []string{verdict(systems, pairs)}, Tables: []*Table{rankingTable(systems, pairs)},
	}
	if caveats := strings.TrimSpace(detectable(systems, pairs) + " " + seedsSentence(systems)); caveats != "" {
		overall.Text = append(overall.Text, caveats)
	}
	types := byType.section(systems, pairs)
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
		overall.Tables = append(overall.Tables, pairTable(systems, pairs))
	}
	sections := []Section{overall, types, bySource.section(systems, pairs)}
	if first := systems[0]; !slices.Equal(slices.Sorted(maps.Keys(first.ByGenre)), slices.Sorted(maps.Keys(first.BySource))) {
		sections = append(sections, byGenre.section(systems, pairs))
	}
	return sections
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
	slices.SortStableFunc(systems, func(a, b evaluation.System) int { return cmp.Compare(b.F1(), a.F1()) })
	return systems
}

// across appends one cell for each system to the start of a row.
func across(systems []evaluation.System, cell func(evaluation.System) Cell, first ...Cell) []Cell {
	for _, s := range systems {
		first = append(first, cell(s))
	}
	return first
}
