package ui

import (
	"encoding/json"
	"strconv"

	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/report"
)

const sentencesOnPage = 20

// exploring is the state of the Errors screen.
type exploring struct {
	tab    string
	filter diagnose.Filter
	page   int
	focus  int // the sentence on the page that takes the focus, counted from 1
	found  cached[found]
}

// found is what a filter chose.
type found struct {
	sentences [][]diagnose.Finding
	tally     string
	commonest *report.Table
}

func (a *App) findings(e *evaluation.Evaluation) (found, error) {
	return a.explore.found.get(func() (found, error) {
		x, filter := e.Explorer(), a.explore.filter
		findings, err := x.Find(filter)
		const listed = 40
		f := found{diagnose.BySentence(findings), report.Tally(findings, filter), nil}
		if a.explore.tab == "commonest" {
			f.commonest = report.CommonestTable(x.Commonest(findings, listed), filter)
		}
		return f, err
	})
}

// onPage gives the sentences to show, and the number of the first.
func (x *exploring) onPage(f found) (sentences [][]diagnose.Finding, first int) {
	x.page = max(0, min(x.page, (len(f.sentences)-1)/sentencesOnPage))
	first = x.page * sentencesOnPage
	return f.sentences[first:min(first+sentencesOnPage, len(f.sentences))], first
}

// open shows the sentences behind a cell or a mark.
func (a *App) open(e Event) error {
	var filter diagnose.Filter
	if err := json.Unmarshal([]byte(e.Value), &filter); err != nil {
		return err
	}
	a.explore = exploring{filter: filter}
	a.problems = nil
	a.turnTo("errors")
	// A perfect score has no errors to show, so show what earned it.
	if scores, _ := a.evaluation(); scores != nil && filter.Class == "" && filter.Right == "" {
		if f, err := a.findings(scores); err == nil && len(f.sentences) == 0 {
			filter.Class = diagnose.AllClasses
			a.explore = exploring{filter: filter}
		}
	}
	return nil
}

// filter takes the form's fields. What only a cell can set stays until it is removed.
func (a *App) filter(e Event) error {
	f, form := a.explore.filter, e.Fields
	f.System, f.Class, f.Type, f.Source = form.Get("system"), form.Get("class"), form.Get("type"), form.Get("source")
	f.Mention, f.Right, f.Text, f.Unanimous = form.Get("mention"), form.Get("right"), form.Get("text"), form.Get("unanimous") != ""
	a.explore = exploring{tab: a.explore.tab, filter: f}
	return nil
}

// A chip is a condition that has no field in the form, and the filter without it.
type chip struct {
	text    string
	without diagnose.Filter
}

func chips(f diagnose.Filter) []chip {
	var all []chip
	for _, c := range []struct {
		name  string
		field func(*diagnose.Filter) *string
	}{
		{"Gold type", func(f *diagnose.Filter) *string { return &f.GoldType }},
		{"Predicted type", func(f *diagnose.Filter) *string { return &f.PredictedType }},
		{"Genre", func(f *diagnose.Filter) *string { return &f.Genre }},
		{"Bucket", func(f *diagnose.Filter) *string { return &f.Bucket }},
		{"Entity", func(f *diagnose.Filter) *string { return &f.Phrase }},
	} {
		if without := f; *c.field(&f) != "" {
			*c.field(&without) = ""
			all = append(all, chip{c.name + ": " + *c.field(&f), without})
		}
	}
	return all
}

func (a *App) errorsTab(e Event) error {
	a.explore = exploring{tab: e.Value, filter: a.explore.filter}
	return nil
}

func (a *App) turnPage(e Event) error {
	step, _ := strconv.Atoi(e.Value)
	a.explore.page, a.explore.focus = a.explore.page+step, 1
	if step < 0 {
		a.explore.focus = sentencesOnPage
	}
	a.visit++
	return nil
}

func (a *App) goldFaults(e *evaluation.Evaluation) *report.Document {
	d, _ := a.faults.get(func() (*report.Document, error) { return report.Faults(e), nil })
	return d
}
