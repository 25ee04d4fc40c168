package report

import (
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
	"nerprobe/core/report/internal/render"
	"nerprobe/core/score"
)

// A Rerun gives the start of a nerprobe errors command for the same files, as pieces that a line may end after. It needs
// only the named systems.
type Rerun func(systems ...string) []string

// Verdict is the short report on systems and one test set. It holds no corpus text. rerun may be nil.
func Verdict(r *evaluation.Result, rerun Rerun) *Document {
	d := &Document{Title: "Scores", Lead: ScoresLead(r), Warnings: r.Warnings, Signature: r.Signature, Data: r, Sections: VerdictSections(r)}
	d.Sections[0].Records = unnumbered([]Section{{Tables: []*Table{rankingTable(standingsOf(r), r.Pairs)}}})[0].Tables
	if len(r.Changes) > 0 {
		d.Sections[0].Records = append(d.Sections[0].Records, changeTable(r))
	}
	d.next = func(p render.Text) {
		p.Tight = true
		const more = "Add --full for every table."
		if what, systems, flags := firstLink(r, d.Sections); rerun == nil || what == "" {
			p.Paragraph(more)
		} else {
			p.Paragraph(more + " For the sentences " + what + ":")
			p.Command(append(rerun(systems...), flags...))
		}
		p.End(nil, d.Signature)
	}
	return d
}

// firstLink chooses the sentences that a reader of the verdict most likely wants.
func firstLink(r *evaluation.Result, sections []Section) (what string, systems, flags []string) {
	if len(r.Changes) > 0 {
		c := slices.MaxFunc(r.Changes, func(a, b evaluation.Comparison) int { return a.Broke - b.Broke })
		if c.Broke > 0 {
			return "that broke (swap the names for those fixed)", []string{c.From, c.To},
				[]string{"--system " + ShellWord(c.To), "--right " + ShellWord(c.From), "--each gold"}
		}
	}
	for _, s := range sections {
		if at := slices.IndexFunc(s.Items, func(item Item) bool { return item.flags != "" }); at >= 0 {
			return "of a finding", []string{s.Items[at].Opens.System}, []string{"--each gold", s.Items[at].flags}
		}
	}
	best := rankedSystems(r)[0]
	if best.Micro.FP+best.Micro.FN == 0 {
		return "", nil, nil
	}
	return "with errors", []string{best.Name}, nil
}

// VerdictSections say who leads, where the systems are weak, what changed and whether the gate passes.
func VerdictSections(r *evaluation.Result) []Section {
	systems := ranked(standingsOf(r))
	ranking := Section{ID: "verdict", Title: "Verdict", Text: []string{verdict(systems, r.Pairs)}}
	if systems[0].overall().f1.Defined() {
		ranking.Tables = []*Table{glanceTable(systems, r.Pairs)}
	}
	ranking.Items = slices.Concat(furtherTypes(r), unusableAnswers(r), confidenceLines(r))
	sections := []Section{ranking, gateSection(r), weaknessSection(r), changeSection(r), PatchSection(r.Patch)}
	for i := range sections {
		sections[i].Upfront = true
	}
	return sections
}

// glanceTable takes ranked systems.
func glanceTable(systems []standing, pairs []evaluation.Pair) *Table {
	t := &Table{ID: "verdict", Title: "Systems ranked", Columns: []string{"System", "F1", "95% interval", "Precision", "Recall"}, Glance: true}
	low, high := 1.0, 0.0
	ends := func(e estimate) (float64, float64) {
		if !e.interval.Defined() {
			return e.f1.OrZero(), e.f1.OrZero()
		}
		return min(e.interval[0], e.f1).OrZero(), max(e.interval[1], e.f1).OrZero()
	}
	for _, s := range systems {
		from, to := ends(s.overall())
		low, high = min(low, from), max(high, to)
	}
	if len(systems) == 1 || low == high { // with nothing to compare, the axis is all that F1 can be
		low, high, t.Columns[2] = 0, 1, "From 0 to 100"
	}
	for _, s := range systems {
		all, place := diagnose.Filter{System: s.Name}, func(f1 float64) float64 { return (f1 - low) / (high - low) }
		from, to := ends(s.overall())
		plot := &Plot{Low: place(from), Value: place(s.overall().f1.OrZero()), High: place(to), Tip: "F1 of " + s.Name + " " + s.overall().cell().Text}
		if !s.overall().f1.Defined() {
			plot = nil
		}
		details := s.details(func(b evaluation.Breakdown) evaluation.Scored { return b.Micro }, all)
		t.Add(label(s.Name), s.overall().cell().bold(true).opening(all),
			Cell{Plot: plot}, details[0], details[1])
	}
	if len(systems) > 2 && len(systems) <= evaluation.MostToTellApart {
		tests := indexPairs(pairs)
		addColumn(t, "Significantly above", func(row int) Cell { return label(beaten(systems, row, tests)) })
	}
	if addReported(t, systems); anyAveraged(systems) {
		t.Notes = append(t.Notes, meansNote)
	}
	return t
}

// beaten names the systems that one is significantly above.
func beaten(systems []standing, row int, tests pairIndex) string {
	var names []string
	gaps := false
	for _, other := range systems[row+1:] {
		if p, tested := tests.between(systems[row].Name, other.Name); tested && p.Real() {
			names = append(names, other.Name)
		} else if len(names) > 0 {
			gaps = true
		}
	}
	switch n := len(names); {
	case n == 0:
		return "none"
	case gaps && n <= 2:
		return strings.Join(names, ", ")
	case gaps:
		return fmt.Sprintf("%d of those below", n)
	case n == 1:
		return "the last"
	default:
		return fmt.Sprintf("the last %d", n)
	}
}

// furtherTypes gives F1 without the types that the gold lacks, for the first few systems that predict any.
func furtherTypes(r *evaluation.Result) []Item {
	const most = 3
	var figures, types []string
	for _, s := range rankedSystems(r) {
		without := s.OverRuns(func(run evaluation.System) score.Ratio {
			counts := run.Micro.Counts
			for name, own := range run.ByType {
				if own.Support() == 0 {
					counts.FP, types = counts.FP-own.FP, append(types, name)
				}
			}
			return counts.F1()
		}).Mean
		if without.Defined() && percent(without).Text != percent(s.F1()).Text && len(figures) < most {
			figures = append(figures, s.Name+" scores "+percent(without).Text)
		}
	}
	if len(figures) == 0 {
		return nil
	}
	types = slices.Compact(slices.Sorted(slices.Values(types)))
	which := notice.Count(len(types), "type")
	if len(types) <= most {
		which = notice.List(types) + ","
		return []Item{{Text: fmt.Sprintf("Without %s which the gold lacks, %s.", which, notice.List(figures))}}
	}
	return []Item{{Text: fmt.Sprintf("Without the %s that the gold lacks, %s.", which, notice.List(figures))}}
}

func unusableAnswers(r *evaluation.Result) (items []Item) {
	for _, s := range rankedSystems(r) {
		if a := s.Answers; a != nil && a.Unusable+a.Invented > 0 {
			items = append(items, Item{Text: fmt.Sprintf("%s: %s of %s unusable, and %s of %s not in the text.", s.Name,
				notice.Number(a.Unusable), notice.Count(a.Total, "answer"), notice.Number(a.Invented), notice.Count(a.Mentions, "mention"))})
		}
	}
	return items
}

// gateSection has a line for each limit, and one for each system that is held to the reference.
func gateSection(r *evaluation.Result) Section {
	s, j := Section{ID: "gate", Title: "Gate"}, r.Gate
	if j == nil {
		return s
	}
	t := &Table{ID: "gate", Title: "Checks of the gate", Columns: []string{"System", "Check", "Value", "Limit", "p", "Outcome"}}
	for _, c := range j.Checks {
		p, outcome := Cell{}, map[bool]Tone{true: Good, false: Bad}[c.Passed].Outcome()
		if c.P != nil {
			p = pValue(*c.P)
		}
		t.Add(label(c.System), label(c.Name), percent(c.Value), percent(c.Limit), p, label(outcome))
	}
	for _, r := range j.Rulings() {
		check := map[bool]Check{true: Passed, false: Failed}[r.Passed]
		s.Items = append(s.Items, Item{Lead: r.System, Text: r.Words + ".", Check: check, Opens: checkFilter(j, r.Check)})
	}
	s.Records = []*Table{t}
	return s
}

func checkFilter(j *evaluation.Judgement, c evaluation.Check) *diagnose.Filter {
	f := &diagnose.Filter{System: c.System, Type: c.Type}
	if f.Class = checkedClasses[c.Measure]; c.Measure == evaluation.NoWorse {
		f.Right = j.Reference
	}
	return f
}

var checkedClasses = map[string]string{
	"precision": diagnose.WrongPredictions, "recall": diagnose.NotFound, evaluation.Exposed: diagnose.Exposed,
}

var plainWord = lazy.Regexp(`^[\pL\pN_@%+=:,./-]+$`)

// ShellWord quotes a word where a shell would otherwise read something into it.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
