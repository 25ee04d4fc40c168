package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/notice"
	"nerprobe/core/report/internal/render"
	"nerprobe/core/score"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
)

type studyErrorList struct {
	Format    int               `json:"format"`
	Notice    string            `json:"notice"`
	Signature string            `json:"signature"`
	Warnings  []string          `json:"warnings"`
	Scope     explain.Scope     `json:"scope"`
	Filter    diagnose.Filter   `json:"filter"`
	Total     int               `json:"total"`
	Errors    []explain.Example `json:"errors"`
	Flips     study.FlipCounts  `json:"flips"`
	Became    study.Became      `json:"became"`
	Survived  score.Found       `json:"survived"`
	Echoes    int               `json:"echoes"`
	Names     []explain.Name    `json:"names"`
}

// StudyErrors lists what a filter chooses in some of a study's sets, up to a limit unless that is 0. Where the filter
// names a system and the sets are perturbed, it adds what broke and the names that fail most. It holds corpus text.
// The list may be very long, so it is made only for the format that it will be written in; "" makes it for all.
func StudyErrors(
	recipe *study.Recipe, v *explain.View, filter diagnose.Filter, limit int, format Format, warnings []*notice.Notice,
) (*Document, error) {
	findings, err := v.Find(filter)
	if err != nil {
		return nil, err
	}
	flips := v.Flips(filter.System)
	data := &studyErrorList{
		Format: 1, Notice: HoldsTextNotice, Signature: recipe.Signature(), Warnings: []string{}, Scope: v.Scope,
		Filter: filter, Total: len(findings), Errors: []explain.Example{},
		Flips: flips.FlipCounts, Became: flips.Became, Survived: flips.Survived, Echoes: v.Echoes(filter.System), Names: v.Names(filter.System),
	}
	for _, n := range warnings {
		data.Warnings = append(data.Warnings, n.Shareable())
	}
	d := &Document{
		Title: "Errors", Lead: CountFoundInStudy(v, findings, filter) + filterNote(filter), HoldsText: true, Signature: data.Signature, Data: data,
		Warnings: data.Warnings, Sections: []Section{{ID: "list"}, {ID: "summary"}},
	}
	if limit > 0 && limit < len(findings) {
		findings, d.Lead = findings[:limit], fmt.Sprintf("%s The first %s follow.", d.Lead, notice.Number(limit))
	}
	d.errors = func(yield func(any) bool) {
		for _, f := range findings {
			if !yield(f.Example()) {
				return
			}
		}
	}
	if format != Text && format != CSV && format != JSON {
		d.Sections[0].Tables = []*Table{studyExampleTable(examplesOf(findings, explain.Finding.Example), v.HasPairs())}
	}
	for _, t := range []*Table{FlipTable(v, filter.System), NameTable(v, filter.System)} {
		if t != nil {
			d.Sections[1].Tables = append(d.Sections[1].Tables, t)
		}
	}
	d.listing = func(p textPrinter) {
		for _, sentence := range explain.BySentence(findings) {
			p.studyExamples(examplesOf(sentence, explain.Finding.Short))
		}
	}
	if format == CSV {
		d.listed, d.listing = CSV, func(p textPrinter) { p.studyExamplesCSV(findings, v.HasPairs()) }
	}
	return d, nil
}

// studyExamplesCSV writes the table of examples a few rows at a time, so that it is never held whole.
func (p textPrinter) studyExamplesCSV(findings []explain.Finding, pairs bool) {
	const rowsAtOnce = 500
	written := func(some []explain.Finding) string {
		var text strings.Builder
		out := bufio.NewWriter(&text)
		render.NewCSV(out).Table(studyExampleTable(examplesOf(some, explain.Finding.Example), pairs).printed())
		_ = out.Flush() // a builder cannot fail
		return strings.TrimSuffix(text.String(), "\n")
	}
	heading := written(nil)
	fmt.Fprint(p.out, heading)
	for some := range slices.Chunk(findings, rowsAtOnce) {
		fmt.Fprint(p.out, strings.TrimPrefix(written(some), heading))
	}
	fmt.Fprintln(p.out)
}

func examplesOf(findings []explain.Finding, write func(explain.Finding) explain.Example) []explain.Example {
	examples := make([]explain.Example, len(findings))
	for i, f := range findings {
		examples[i] = write(f)
	}
	return examples
}

// CountFoundInStudy says how much a filter chose, and where.
func CountFoundInStudy(v *explain.View, findings []explain.Finding, filter diagnose.Filter) string {
	noun := "error"
	switch {
	case v.Scope.OfCues():
		noun = "name"
	case v.Scope.OfChanges():
		noun = "changed entity"
	case filter.Each == diagnose.PredictedEntity:
		noun = "predicted entity"
	case filter.Each != "":
		noun = "gold entity"
	case filter.Class == diagnose.AllClasses ||
		slices.ContainsFunc(findings, func(f explain.Finding) bool { return f.Class == diagnose.Correct }):
		noun = "case"
	}
	where := "of " + v.Parts[0].String()
	if n := len(v.Parts); n > 1 && v.Parts[0].Perturbation != nil && v.Scope.Set != explain.EveryPerturbation {
		where = fmt.Sprintf("over %d draws of %s", n, v.Scope.Set)
	} else if n > 1 {
		where = fmt.Sprintf("over %d tagged sets", n)
	}
	return fmt.Sprintf("%s in %s, %s.", notice.Count(len(findings), noun),
		notice.Count(len(explain.BySentence(findings)), "sentence"), where)
}

// FlipTable says what a view's perturbed sets did to one system's entities, or to every system's if the name is empty.
// It is nil for other sets.
func FlipTable(v *explain.View, system string) *Table {
	t := newFlipTable("flips", "What broke", "System")
	for _, name := range v.Systems() {
		if v.HasOriginal(name) && cmp.Or(system, name) == name {
			t.Add(flipRow(name, v.Flips(name), name, Place(v.Scope))...)
		}
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return t
}

// NameTable lists the names that a system fails on most. It is nil where it fails on none. It holds corpus text.
func NameTable(v *explain.View, system string) *Table {
	names := slices.DeleteFunc(v.Names(system), func(n explain.Name) bool { return n.Missed == 0 })
	if len(names) == 0 {
		return nil
	}
	t := &Table{
		ID: "names", Title: "The names that " + system + " fails on most", Columns: []string{"Name", "Tried", "Missed", "Share"},
		Caption: "The percentage of tries in which the name was not found, with its exact 95% interval. The list is in " +
			"the order of the interval's low end, so that one unlucky try does not lead it.",
	}
	if len(names) > longestList {
		t.Notes = []string{fmt.Sprintf("These are the first %d of %s that failed; JSON has them all.", longestList,
			notice.Count(len(names), "name"))}
	}
	if names[0].Missed == 1 {
		t.Notes = append(t.Notes, "No name stands out, since none near the top failed twice. More draws would tell more.")
	}
	for _, n := range names[:min(len(names), longestList)] {
		open := func(c Cell, only string) Cell {
			p := Place(v.Scope)
			p.Only = only
			return c.linked(diagnose.Filter{System: system, Phrase: n.Name, Each: diagnose.GoldEntity}, p)
		}
		t.Add(label(n.Name), open(count(n.Tried), explain.Changed), open(count(n.Missed), explain.NotFoundAfter),
			open(percent(score.Share(n.Missed, n.Tried)).within(n.Interval), explain.NotFoundAfter))
	}
	return t
}

func studyExampleTable(examples []explain.Example, pairs bool) *Table {
	plain := make([]diagnose.Example, len(examples))
	for i, e := range examples {
		plain[i] = e.Example
	}
	t := exampleTable(plain)
	keep := slices.Index(t.Columns, "File") // a kit has no files and lines
	t.Columns = t.Columns[:keep]
	for row := range t.Rows {
		t.Rows[row] = t.Rows[row][:keep]
	}
	addColumn(t, "Set", func(row int) Cell { return label(examples[row].String()) })
	addColumn(t, "Sentence", func(row int) Cell { return count(examples[row].Sentence) })
	if !pairs {
		return t
	}
	before := func(row int) *diagnose.Example { return cmp.Or(examples[row].Before, &diagnose.Example{}) }
	entity := func(e *diagnose.Entity) diagnose.Entity { return *cmp.Or(e, &diagnose.Entity{}) }
	addColumn(t, "Flip", func(row int) Cell { return label(string(examples[row].Flip)) })
	addColumn(t, "Gold before", func(row int) Cell { return label(entity(before(row).Gold).Text) })
	addColumn(t, "Predicted before", func(row int) Cell { return label(entity(before(row).Predicted).Text) })
	addColumn(t, "Predicted type before", func(row int) Cell { return label(entity(before(row).Predicted).Type) })
	addColumn(t, "Text before", func(row int) Cell { return label(before(row).Text) })
	return t
}

// studyExamples gives each sentence once, after its original if it has one, with the findings beneath each.
func (p textPrinter) studyExamples(examples []explain.Example) {
	for len(examples) > 0 {
		first := examples[0]
		n := slices.IndexFunc(examples, func(e explain.Example) bool {
			return e.Test != first.Test || e.Sentence != first.Sentence || e.Text != first.Text
		})
		if n < 0 {
			n = len(examples)
		}
		where := fmt.Sprintf("%s, sentence %d", first.Test, first.Sentence)
		if first.Source != "" {
			where += " · " + first.Source
		}
		fmt.Fprintln(p.out, notice.Printable(where))
		p.pair(examples[:n])
		fmt.Fprintln(p.out)
		examples = examples[n:]
	}
}

func (p textPrinter) pair(examples []explain.Example) {
	finding := func(e diagnose.Example, flip study.Flip) {
		fmt.Fprintf(p.out, "    %-19s  gold %s, predicted %s", className(e.Class), bracketed(e.Gold), bracketed(e.Predicted))
		if flip != "" {
			fmt.Fprintf(p.out, " (%s)", flip.Words())
		}
		fmt.Fprintln(p.out)
	}
	after := ""
	for _, e := range examples {
		if e.Before == nil || e.Before.Text == e.Text {
			continue
		}
		if after == "" {
			p.wrapped("  ", "Before: "+e.Before.Text)
		}
		finding(*e.Before, "")
		after = "After: "
	}
	p.wrapped("  ", after+examples[0].Text)
	for _, e := range examples {
		if finding(e.Example, e.Flip); e.Echo {
			fmt.Fprintln(p.out, "    echo: the system gave the original name")
		}
	}
}
