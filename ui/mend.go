package ui

import (
	"io"
	"maps"
	"slices"

	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/session"
	"nerprobe/ui/view"
)

func init() {
	moves["augment"] = (*App).saveAugmented
	maps.Copy(steps, map[string]action{
		"hold-names-out": replanning("hold names out", func(_ *App, plan *session.Plan, _ string) {
			plan.Each.Names = perturb.HeldOutNames
		}),
		"add-set":         replanning("add a test set", addSet),
		"add-alike-types": replanning("change more types", addAlikeTypes),
	})
}

// replanning makes a step of a change to a copy of the plan, given the event's value.
func replanning(what string, change func(a *App, plan *session.Plan, value string)) action {
	return func(a *App, e Event) error {
		plan := a.session().Plan
		change(a, &plan, e.Value)
		next, err := a.session().Replan(plan)
		return a.take(what, next, err)
	}
}

func addSet(_ *App, plan *session.Plan, name string) {
	var sets []string
	for _, set := range perturb.Sets() {
		if set.Name == name || plan.Has(set.Name) {
			sets = append(sets, set.Name)
		}
	}
	plan.Sets = sets
}

func addAlikeTypes(a *App, plan *session.Plan, target string) {
	s, _ := a.session().Study()
	if s == nil {
		return
	}
	if at := slices.IndexFunc(s.Draws(), func(d perturb.Summary) bool { return string(d.Set.Target) == target }); at >= 0 {
		draw, types := s.Draws()[at], map[perturb.Target][]string{}
		maps.Copy(types, plan.Types)
		types[draw.Set.Target] = slices.Concat(draw.Types, draw.AlikeTypes())
		plan.Types = types
	}
}

func (a *App) saveAugmented(e Event) error {
	*stateOf[view.AugmentChoices](a) = view.AugmentChoices{
		Sets: e.Fields["set"], Copies: e.Fields.Get("copies"), Format: e.Fields.Get("to"),
	}
	copies, err := wholeNumber(e.Fields, "copies", perturb.MaxDraws)
	if err != nil {
		return err
	}
	encoding, known := bundle.Encodings[format.Name(e.Fields.Get("to"))]
	if !known {
		return notice.New("no format is chosen")
	}
	made, err := a.session().Augmented(e.Fields["set"], copies, a.progress("Making the copies"))
	if err != nil {
		return err
	}
	a.messages = nil // so that saving again does not repeat the warnings
	a.warn(made.Warnings...)
	if lost := perturb.LostNesting(made.Text, format.Name(e.Fields.Get("to"))); lost != nil {
		a.warn(lost)
	}
	return a.save("augmented"+holdsText+encoding.Extension, func(w io.Writer) error { return made.Write(w, encoding) })
}
