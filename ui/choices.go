package ui

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/session"
	"nerprobe/core/split"
	"nerprobe/core/study"
	"nerprobe/ui/view"
)

func init() {
	maps.Copy(steps, map[string]action{
		"undo":            (*App).undo,
		"redo":            (*App).redo,
		"edit-system":     withRun((*App).editSystem),
		"remove-system":   withRun((*App).removeSystem),
		"answer-replaces": answering(session.Replaces, "replace "),
		"answer-another":  answering(session.AnotherSystem, "keep "),
		"answer-run":      answering(session.AnotherRun, "join "),
		"choose":          (*App).choose,
		"accept-proposal": (*App).acceptProposal,
		"plan-sets":       (*App).planSets,
		"plan-splits":     (*App).planSplits,
		"list-type":       withFile((*App).setListType),
	})
}

func (a *App) undo(Event) error {
	if what := a.history.Undoes(); what != "" {
		a.stopRun() // or its next job would take the place of what Redo brings back
		a.history.Undo()
		a.say("Undone: " + notice.Printable(what) + ".")
	}
	return nil
}

func (a *App) redo(Event) error {
	if what := a.history.Redoes(); what != "" {
		a.history.Redo()
		a.say("Done again: " + notice.Printable(what) + ".")
	}
	return nil
}

// withRun does nothing for a run that has gone, as after a double click.
func withRun(handle func(*App, *session.Run, Fields) error) action {
	return func(a *App, e Event) error {
		for _, r := range a.session().Store().Runs {
			if strconv.Itoa(r.ID) == e.Value {
				return handle(a, r, e.Fields)
			}
		}
		return nil
	}
}

func (a *App) editSystem(r *session.Run, form Fields) error {
	what := "rename " + r.System
	if form.Get("name") == r.System {
		what = "change the reported F1 of " + r.System
	}
	next, err := a.session().Describe(r.ID, form.Get("name"), form.Get("reported"))
	return a.take(what, next, err)
}

func (a *App) removeSystem(r *session.Run, _ Fields) error {
	next, err := a.session().RemoveRun(r.ID)
	return a.take("remove "+r.Label, next, err)
}

func answering(answer session.Answer, verb string) action {
	return withRun(func(a *App, r *session.Run, _ Fields) error {
		next, err := a.session().Answer(r.ID, answer)
		return a.take(verb+cmp.Or(r.Rival, r).System, next, err)
	})
}

func (a *App) choose(e Event) error {
	f := e.Fields
	next, err := a.session().Choose(session.Settings{
		Map: f.Get("map"), OnlyTypes: f.Get("only-types"), Genres: f.Get("genres"), Repair: f.Get("repair"), Seed: f.Get("seed"),
	})
	return a.take("change the settings", next, err)
}

func (a *App) acceptProposal(e Event) error {
	proposal := view.Proposal(a.session(), e.Value)
	if proposal == nil {
		return nil
	}
	next, err := a.session().Accept(proposal)
	return a.take("accept the type map", next, err)
}

// wholeNumber is 0, which means the default, for an empty field.
func wholeNumber(form Fields, field string, most int) (int, error) {
	text := form.Get(field)
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 1 || n > most) {
		return 0, &session.FieldError{Field: field, Err: notice.New("%q will not do", text).Fix("Write a whole number from 1 to %d", most)}
	}
	return n, nil
}

func (a *App) planSets(e Event) (err error) {
	plan, form := a.session().Plan, e.Fields
	plan.Sets, plan.Types = append([]string{}, form["set"]...), map[perturb.Target][]string{}
	plan.Each = perturb.Spec{
		Style: perturb.Style(form.Get("style")), Unseen: form.Get("unseen") != "", Names: perturb.Names(form.Get("names")),
	}
	for _, set := range perturb.Sets() {
		if types := evaluation.ParseList(form[string(set.Target)]); len(types) > 0 {
			plan.Types[set.Target] = types
		}
	}
	if plan.Draws, err = wholeNumber(form, "draws", perturb.MaxDraws); err != nil {
		return err
	}
	next, err := a.session().Replan(plan)
	return a.take("change the test sets", next, err)
}

func (a *App) planSplits(e Event) (err error) {
	plan, form := a.session().Plan, e.Fields
	plan.Splits = split.Spec{Mode: split.Mode(form.Get("mode")), Unit: split.Unit(form.Get("unit"))}
	plan.CrossGenre.Tuning, plan.CrossGenre.TrainGenre = split.Tuning(form.Get("tuning")), form.Get("train-genre")
	plan.Skip = slices.DeleteFunc(slices.Clone(plan.Skip), func(e study.Experiment) bool { return e != study.Perturbations })
	if plan.Splits.N, err = wholeNumber(form, "n", split.MaxN); err != nil {
		return err
	}
	next, err := a.session().Replan(plan)
	return a.take("change the splits", next, err)
}

func (a *App) setListType(f *session.File, form Fields) error {
	next, err := a.session().SetListTypes(f, form.Get("type"))
	return a.take("change the type of "+f.Name, next, err)
}
