package report

import (
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// MistakeSections say what kinds of mistake the systems make.
func MistakeSections(r *evaluation.Result) []Section {
	best := rankedSystems(r)[0]
	if !best.Micro.F1.Defined() {
		return nil
	}
	classes := Section{ID: "classes", Title: "Kinds of error", Tables: []*Table{classTable(r), creditTable(r)}}
	commonest := slices.MaxFunc(
		diagnose.Classes[1:],
		func(a, b diagnose.Class) int { return *best.Errors.Of(a) - *best.Errors.Of(b) },
	)
	if n := *best.Errors.Of(commonest); n > 0 {
		cases := notice.Count(n, "case")
		if best.Runs != nil {
			cases = countPerRun(n, best.Runs).Text + " cases per run"
		}
		classes.Text = []string{fmt.Sprintf("The commonest kind of error for %s is %s, with %s.", best.Name, commonest, cases)}
	}
	confusion := Section{ID: "confusion", Title: "Confusion of types", Text: []string{
		"Which types are taken for which. Each row adds up to its type's gold entities, and the diagonal is what was right.",
	}}
	for i, s := range rankedSystems(r) {
		t := confusionTable(s)
		t.ID, t.Minor = fmt.Sprint("confusion-", i+1), i > 1
		confusion.Tables = append(confusion.Tables, t)
	}
	noteMeans(r, slices.Concat(classes.Tables, confusion.Tables)...)
	return []Section{classes, confusion}
}

// noteMeans says what tables show of systems with several runs, if there are any.
func noteMeans(r *evaluation.Result, tables ...*Table) {
	for _, t := range tables {
		if slices.ContainsFunc(r.Systems, func(s evaluation.System) bool { return s.Runs != nil }) {
			t.Notes = append(t.Notes, meansNote)
		}
	}
}

func classTable(r *evaluation.Result) *Table {
	t, systems := bySystem(r, &Table{
		ID:      "error-classes",
		Title:   "Error classes",
		Columns: []string{"Class"},
		Caption: "Plain F1 counts a near miss twice, as a false positive and a false negative. Fair F1 counts it once (Ortmann 2022).",
	})
	for _, class := range diagnose.Classes {
		t.Add(across(systems, func(s evaluation.System) Cell {
			return countPerRun(*s.Errors.Of(class), s.Runs).opening(diagnose.Filter{System: s.Name, Class: class.Code()})
		}, label(fmt.Sprintf("%s (%s)", capitalised(class.String()), class.Code())))...)
	}
	for i, name := range []string{"Fair precision", "Fair recall", "Fair F1"} {
		t.AddTotal(across(systems, func(s evaluation.System) Cell {
			return meanOverRuns(s, func(run evaluation.System) score.Ratio {
				return []score.Ratio{run.Fair.Precision, run.Fair.Recall, run.Fair.F1}[i]
			}).opening(diagnose.Filter{System: s.Name})
		}, label(name))...)
	}
	return t
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func creditTable(r *evaluation.Result) *Table {
	t := &Table{
		ID:      "semeval",
		Title:   "Partial credit",
		Caption: "The four modes of SemEval 2013 task 9.1.",
		Columns: []string{
			"System",
			"Mode",
			"F1",
			"Correct",
			"Incorrect",
			"Partial",
			"Missed",
			"Spurious",
		},
		Minor: len(r.Systems) > 3,
	}
	for _, s := range rankedSystems(r) {
		modes := func(s evaluation.System) []diagnose.Credit {
			return []diagnose.Credit{s.SemEval.Strict, s.SemEval.Exact, s.SemEval.Partial, s.SemEval.Type}
		}
		for i, c := range modes(s) {
			f1 := meanOverRuns(s, func(run evaluation.System) score.Ratio { return modes(run)[i].Ratios().F1 })
			row := []Cell{label(s.Name), label([]string{"strict", "exact", "partial", "type"}[i]), f1}
			for _, n := range []int{c.Correct, c.Incorrect, c.Partial, c.Missed, c.Spurious} {
				row = append(row, countPerRun(n, s.Runs))
			}
			t.Add(row...)
		}
	}
	return t
}

// mostInMatrix bounds a confusion matrix, which grows with the square of the types.
const mostInMatrix = 40

func confusionTable(s evaluation.System) *Table {
	types, _ := byType.supports([]standing{{Breakdown: s.Breakdown}})
	t := &Table{
		Title: "Confusion matrix of " + s.Name, Totals: 1,
		Caption: "Gold types in rows and predicted types in columns, for entities with exactly the same span.",
		Notes:   []string{"Missed and spurious entities have no partner with the same span, so they include near misses."},
	}
	if len(types) > mostInMatrix {
		t.Notes = append(
			t.Notes,
			fmt.Sprintf("Only the %d most frequent of %d types are shown. The JSON has all.", mostInMatrix, len(types)),
		)
		types = types[:mostInMatrix]
	}
	t.Columns = slices.Concat([]string{"Gold"}, types, []string{"Missed"})
	cell := func(n, of int, gold, predicted string) Cell {
		f := diagnose.Filter{System: s.Name, GoldType: gold, PredictedType: predicted, Class: diagnose.AllClasses}
		if n == 0 {
			return count(0)
		}
		return countPerRun(n, s.Runs).bold(gold == predicted).shaded(score.Share(n, of)).opening(f)
	}
	spurious := []Cell{label("Spurious")}
	for _, gold := range types {
		own := s.ByType[gold]
		spurious = append(spurious, cell(s.Confusion.Spurious[gold], own.TP+own.FP, diagnose.NoType, gold))
		if own.Support() == 0 {
			continue
		}
		row := []Cell{label(gold)}
		for _, predicted := range types {
			row = append(row, cell(s.Confusion.Pairs[gold][predicted], own.Support(), gold, predicted))
		}
		t.Add(append(row, cell(s.Confusion.Missed[gold], own.Support(), gold, diagnose.NoType))...)
	}
	t.Add(append(spurious, Cell{})...)
	return t
}
