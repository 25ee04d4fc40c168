package ui

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/split"
	"nerprobe/core/study"
)

// A plan is the experiments that the user has chosen. Its zero value is the paper's study.
type plan struct {
	sets, splits Fields // nil until their form is changed
	lists        []ownList
	recipe       *study.Recipe // if set, it is replayed as it is, and the forms only describe it
}

// An ownList is the user's names for some types.
type ownList struct {
	file  string
	types string
	names *perturb.List
}

func (p plan) hasSet(name string) bool {
	if p.sets == nil {
		return slices.ContainsFunc(perturb.Paper(), func(s perturb.Set) bool { return s.Name == name })
	}
	return slices.Contains(p.sets["set"], name)
}

func (p plan) nameLists() []*perturb.List {
	var lists []*perturb.List
	for _, l := range p.lists {
		lists = append(lists, l.names)
	}
	return lists
}

func (p plan) options(settings evaluation.Settings) (study.Options, error) {
	f := p.splits
	o := study.Options{
		Settings: settings, Lists: p.nameLists(),
		Splits:     split.Spec{Mode: split.Mode(f.Get("mode")), Unit: split.Unit(f.Get("unit"))},
		CrossGenre: split.Spec{Tuning: split.Tuning(f.Get("tuning")), TrainGenre: f.Get("train-genre")},
	}
	add := func(spec perturb.Spec) {
		spec.Style, spec.Unseen = perturb.Style(p.sets.Get("style")), p.sets.Get("unseen") != ""
		o.Perturbations = append(o.Perturbations, spec)
	}
	for _, set := range perturb.Sets() {
		if p.hasSet(set.Name) {
			add(perturb.Spec{Set: set.Name, Types: evaluation.ParseList(p.sets[string(set.Target)])})
		}
	}
	for _, l := range p.lists {
		add(l.names.Spec(evaluation.ParseList([]string{l.types})...))
	}
	if len(o.Perturbations) == 0 {
		o.Skip = append(o.Skip, study.Perturbations)
	}
	var drawsErr, splitsErr error
	o.Draws, drawsErr = wholeNumber(p.sets.Get("draws"), "draws")
	o.Splits.N, splitsErr = wholeNumber(f.Get("n"), "splits")
	return o, cmp.Or(drawsErr, splitsErr)
}

// wholeNumber is 0, which means the default, for an empty field.
func wholeNumber(text, what string) (int, error) {
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 1) {
		return 0, notice.New("%q is not a number of %s", text, what).Fix("Write a whole number from 1 up")
	}
	return n, nil
}

// planOf fills the forms from a recipe.
func planOf(r *study.Recipe, lists []*perturb.List) plan {
	p := plan{sets: Fields{}, splits: Fields{}, recipe: r}
	for _, list := range lists {
		if at := slices.IndexFunc(r.Perturbations, func(s perturb.Spec) bool { return s.List == list.Hash }); at >= 0 {
			p.lists = append(p.lists, ownList{"The recipe's list", strings.Join(r.Perturbations[at].Types, ","), list})
		}
	}
	draws := 1
	for _, spec := range r.Perturbations {
		p.sets["set"], draws = append(p.sets["set"], spec.Set), max(draws, spec.Draw)
		if set, err := perturb.Find(spec.Set); err == nil && spec.Style != set.Style {
			p.sets["style"] = []string{string(spec.Style)}
		}
		if spec.Unseen {
			p.sets["unseen"] = []string{"on"}
		}
	}
	p.sets["draws"] = []string{strconv.Itoa(draws)}
	if s := r.Splits; s != nil {
		p.splits["mode"], p.splits["unit"], p.splits["n"] = []string{
			string(s.Mode),
		}, []string{
			string(s.Unit),
		}, []string{
			strconv.Itoa(s.N),
		}
	}
	if s := r.CrossGenre; s != nil {
		p.splits["tuning"], p.splits["train-genre"] = []string{string(s.Tuning)}, []string{s.TrainGenre}
	}
	return p
}

// replan asks for a new study, which will take over the predictions that still fit.
func (a *App) replan() {
	a.stopRun()
	a.plan.recipe, a.studyState = nil, studyState{}
	a.changed()
}

func (a *App) planSets(e Event) error {
	a.plan.sets = e.Fields
	a.replan()
	return nil
}

func (a *App) planSplits(e Event) error {
	a.plan.splits = e.Fields
	a.replan()
	return nil
}

// addList gives a list to the commonest type. The form beside it names another.
func (a *App) addList(e Event) error {
	if a.corpus == nil || len(a.corpus.inventory.Types) == 0 {
		return nil
	}
	for _, in := range e.Files {
		var list *perturb.List
		err := withReader(in, func(r *io.SectionReader) (err error) {
			var notes []*notice.Notice
			list, notes, err = perturb.ReadList(in.Name, r, "")
			a.warn(notes...)
			return err
		})
		if err != nil {
			return err
		}
		entities := a.corpus.gold.Test.Entities
		counts := entities.CountByType()
		a.plan.lists = append(
			slices.Clip(a.plan.lists),
			ownList{in.Name, entities.Types[slices.Index(counts, slices.Max(counts))], list},
		)
	}
	recipe := a.plan.recipe // an opened recipe may have been waiting for this list
	a.replan()
	if recipe != nil && slices.ContainsFunc(recipe.Perturbations, func(s perturb.Spec) bool { return s.List != "" }) {
		a.plan.recipe = recipe
	}
	return nil
}

func (a *App) setListType(e Event) error {
	if at, err := strconv.Atoi(e.Value); err == nil && at < len(a.plan.lists) {
		a.plan.lists = slices.Clone(a.plan.lists)
		a.plan.lists[at].types = e.Fields.Get("type")
		a.replan()
	}
	return nil
}

func (a *App) removeList(e Event) error {
	if at, err := strconv.Atoi(e.Value); err == nil && at < len(a.plan.lists) {
		a.plan.lists = slices.Delete(slices.Clone(a.plan.lists), at, at+1)
		a.replan()
	}
	return nil
}
