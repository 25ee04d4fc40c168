package report

import (
	"cmp"
	"fmt"
	"slices"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// Suite is the report on systems and several corpora. It holds no corpus text.
func Suite(s *evaluation.Suite) *Document {
	systems := slices.Clone(s.Systems)
	slices.SortStableFunc(systems, func(a, b evaluation.SuiteSystem) int { return cmp.Compare(b.MeanF1, a.MeanF1) })
	d := &Document{
		Title: "Several corpora", Warnings: s.Warnings, Signature: s.Signature, Data: s,
		Lead: fmt.Sprintf("%s on %s.", notice.Count(len(systems), "system"), countCorpora(len(s.Corpora))),
	}
	scores := Section{ID: "suite", Title: "F1 on each corpus", Tables: []*Table{suiteTable(s, systems)}}
	if f := suiteFigure(s, systems); len(f.Marks) > 0 {
		scores.Figures = []*Figure{f}
	}
	across := Section{ID: "across-corpora", Title: "Across the corpora"}
	if len(s.Pairs) > 0 {
		across.Tables = []*Table{suiteTests(s, systems)}
	}
	d.Sections = []Section{scores, across}
	return d
}

func countCorpora(n int) string {
	if n == 1 {
		return "1 corpus"
	}
	return notice.Number(n) + " corpora"
}

func suiteTable(s *evaluation.Suite, systems []evaluation.SuiteSystem) *Table {
	t := &Table{
		ID: "suite", Title: "Micro F1 by corpus and system", Columns: []string{"Corpus"},
		Caption: "In per cent. Each corpus is scored alone, on its own types.",
	}
	for _, system := range systems {
		t.Columns = append(t.Columns, system.Name)
	}
	var runs []int
	var pairs []evaluation.Pair
	for _, c := range s.Corpora {
		t.Add(suiteRow(c, systems)...)
		for _, system := range standingsOf(c.Result) {
			runs = append(runs, len(system.runs().F1))
		}
		pairs = append(pairs, c.Pairs...)
	}
	if slices.ContainsFunc(runs, func(n int) bool { return n > 1 }) {
		t.Notes = append(t.Notes, meansCaption(runs))
	}
	if len(pairs) > 0 {
		t.Notes = append(t.Notes, Dagger+" Significantly below the best on that corpus (p < 0.05 after Holm's correction) "+testsCaption(pairs))
	}
	if len(runs) < len(systems)*len(s.Corpora) {
		t.Notes = append(t.Notes, "A dash: the predictions are missing.")
	}
	if len(systems) > 0 {
		addSuiteMeans(t, s, systems)
	}
	return t
}

func suiteRow(c evaluation.SuiteCorpus, systems []evaluation.SuiteSystem) []Cell {
	row, scored := []Cell{{Text: c.Name, Corpus: c.Name}}, ranked(standingsOf(c.Result))
	var cells []Cell
	if len(scored) > 0 {
		cells = overallCells(scored, c.Pairs)
	}
	for _, system := range systems {
		cell := number(Dash)
		if at := slices.Index(systemNames(scored), system.Name); at >= 0 {
			cell = cells[at]
			cell.Low, cell.High, cell.Opens, cell.Corpus = "", "", nil, c.Name
		}
		row = append(row, cell)
	}
	return row
}

func addSuiteMeans(t *Table, s *evaluation.Suite, systems []evaluation.SuiteSystem) {
	f1, ranks, covered := []Cell{label("Mean F1")}, []Cell{label("Mean rank")}, []Cell{label("Corpora in the means")}
	best := slices.MinFunc(systems, func(a, b evaluation.SuiteSystem) int { return cmp.Compare(a.MeanRank, b.MeanRank) }).MeanRank
	contest := s.Comparable && len(systems) > 1
	var means []score.Ratio
	for _, system := range systems {
		f1, means = append(f1, percent(system.MeanF1)), append(means, system.MeanF1)
		ranks = append(ranks, decimal(float64(system.MeanRank), 2).bold(contest && system.MeanRank == best))
		covered = append(covered, count(len(system.Covers)))
	}
	if contest {
		boldBest(f1[1:], means)
	}
	t.AddTotal(f1...)
	t.AddTotal(ranks...)
	switch covers := systems[0].Covers; {
	case !s.Comparable:
		t.AddTotal(covered...)
		t.Notes = append(t.Notes, "No corpus has every system, so each system's means cover its own corpora, and cannot be compared.")
	case len(covers) < len(s.Corpora):
		t.AddTotal(covered...)
		t.Notes = append(t.Notes, fmt.Sprintf("The means cover the %d of %s on which every system was scored: %s.",
			len(covers), countCorpora(len(s.Corpora)), notice.List(covers)))
	default:
		t.Notes = append(t.Notes, "The means cover every corpus, with equal weight.")
	}
}

func suiteFigure(s *evaluation.Suite, systems []evaluation.SuiteSystem) *Figure {
	f := &Figure{ID: "suite-chart", Title: "F1 by corpus, with intervals", Caption: "Micro F1 and its 95% interval.", Kind: Dots, Axis: "F1"}
	for _, c := range s.Corpora {
		f.Groups = append(f.Groups, c.Name)
	}
	for series, system := range systems {
		f.Series = append(f.Series, system.Name)
		for group, c := range s.Corpora {
			if scored, has := c.System(system.Name); has && scored.F1().Defined() {
				f.Marks = append(f.Marks, estimateOf(scored.Micro, scored.Runs).mark(Mark{Group: group, Series: series}))
			}
		}
	}
	return f
}

func suiteTests(s *evaluation.Suite, systems []evaluation.SuiteSystem) *Table {
	t := &Table{
		ID: "suite-tests", Title: "Tests across corpora",
		Caption: "Wilcoxon's exact signed-rank test over the corpora that both systems have, with Holm's correction (Demšar 2006).",
		Columns: []string{"System", "Against", "Corpora", "Wins", "Losses", "p", "Holm's p", "Verdict"},
	}
	tests := map[[2]string]evaluation.SuitePair{}
	for _, p := range s.Pairs {
		tests[[2]string{p.A, p.B}] = p
		p.Wins, p.Losses = p.Losses, p.Wins
		tests[[2]string{p.B, p.A}] = p
	}
	for i, a := range systems {
		for _, b := range systems[i+1:] {
			p := tests[[2]string{a.Name, b.Name}]
			verdict := significance(p.Holm.Significant())
			if verdict.InCSV = nil; p.TooFew() {
				verdict = label("too few corpora")
				t.Notes = []string{"Fewer than six corpora are too few for this test to be significant."}
			}
			t.Add(label(a.Name), label(b.Name), count(p.Corpora), count(p.Wins), count(p.Losses), pValue(p.P), pValue(p.Holm), verdict)
		}
	}
	return t
}
