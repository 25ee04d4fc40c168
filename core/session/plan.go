package session

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/split"
	"nerprobe/core/study"
)

// A Plan is the experiments that the user has chosen. Its zero value is the paper's study.
type Plan struct {
	Sets       []string                    `json:"sets"` // nil stands for the paper's six
	Each       perturb.Spec                `json:"each"` // the style and other choices that all sets share
	Draws      int                         `json:"draws,omitempty"`
	Types      map[perturb.Target][]string `json:"types,omitempty"`
	Splits     split.Spec                  `json:"splits"`
	CrossGenre split.Spec                  `json:"cross_genre"`
	Skip       []study.Experiment          `json:"skip,omitempty"`
}

// Has reports whether a set is chosen.
func (p Plan) Has(set string) bool {
	if p.Sets == nil {
		return slices.ContainsFunc(perturb.Paper(), func(s perturb.Set) bool { return s.Name == set })
	}
	return slices.Contains(p.Sets, set)
}

// Replan chooses other experiments. Predictions for sets that go wait until those come back.
func (s *Session) Replan(plan Plan) (*Session, error) {
	return s.step(func(draft *Session) error {
		draft.Plan = plan
		draft.leaveRecipe()
		return nil
	})
}

// studyOptions leaves out the type map, which changes no set.
func (s *Session) studyOptions(settings evaluation.Settings) study.Options {
	p := s.Plan
	settings.Map, settings.OnlyTypes = nil, nil
	o := study.Options{
		Settings: settings, Draws: p.Draws, Lists: s.lists(), Splits: p.Splits, CrossGenre: p.CrossGenre, Skip: slices.Clone(p.Skip),
	}
	add := func(own perturb.Spec) {
		spec := p.Each
		spec.Set, spec.Types, spec.List = own.Set, own.Types, own.List
		o.Perturbations = append(o.Perturbations, spec)
	}
	for _, set := range perturb.Sets() {
		if p.Has(set.Name) {
			add(perturb.Spec{Set: set.Name, Types: p.Types[set.Target]})
		}
	}
	for _, f := range s.Files(List) {
		if list, err := s.List(f); err == nil && s.checkListTypes(f) == nil {
			add(list.Spec(evaluation.ParseList([]string{s.ListTypes(f)})...))
		}
	}
	if len(o.Perturbations) == 0 {
		o.Skip = append(o.Skip, study.Perturbations)
	}
	return o
}

// planOf describes a recipe, so that changing one choice keeps the others.
func planOf(r *study.Recipe) Plan {
	p := Plan{Sets: []string{}, Types: map[perturb.Target][]string{}, Draws: 1}
	anyRandom := false
	for _, spec := range r.Perturbations {
		set, _ := perturb.Find(spec.Set) // a recipe that has been read names known sets
		if p.Draws, anyRandom = max(p.Draws, spec.Draw), anyRandom || set.Random; spec.List == "" && spec.Draw <= 1 {
			p.Sets, p.Types[set.Target] = append(p.Sets, set.Name), spec.Types
		}
		p.Each.Names = cmp.Or(p.Each.Names, spec.Names)
		if p.Each.Unseen = p.Each.Unseen || spec.Unseen; spec.Style != set.Style {
			p.Each.Style = spec.Style
		}
	}
	if !anyRandom {
		p.Draws = 0
	}
	leftOut := func(e study.Experiment) bool {
		return slices.ContainsFunc(r.LeftOut, func(o study.Omission) bool { return o.Experiment == e })
	}
	if r.Splits != nil {
		p.Splits = *r.Splits
	} else if !leftOut(study.RandomSplits) {
		p.Skip = append(p.Skip, study.RandomSplits)
	}
	if r.CrossGenre != nil {
		p.CrossGenre = *r.CrossGenre
	} else if !leftOut(study.CrossGenre) {
		p.Skip = append(p.Skip, study.CrossGenre)
	}
	return p
}

func (s *Session) recipe(f *File) (*study.Recipe, error) { return parsed(s, f, "", study.ReadRecipe) }

// checkRecipe says why a recipe cannot be replayed on the corpus.
func (s *Session) checkRecipe(f *File) error {
	recipe, err := s.recipe(f)
	if err != nil {
		return err
	}
	if s.Corpus() == nil {
		return notice.At(f.Name, 0, "the recipe has no corpus yet").Fix("Add its corpus, of %s, to rebuild its sets", recipe.Corpus.Whole())
	}
	_, err = Derive(s, f, s.replayKey(f), func() (bool, error) {
		_, err := s.replay(f)
		return err == nil, err
	})
	return err
}

// Followed is the recipe that the study replays, or nil if it is made from the plan.
func (s *Session) Followed() *File {
	for _, f := range s.Files(Recipe) {
		if f.Applied && s.checkRecipe(f) == nil {
			return f
		}
	}
	return nil
}

// applyRecipes takes the settings and the plan from a recipe when it first fits.
func (s *Session) applyRecipes() {
	for _, f := range s.Files(Recipe) {
		if f.Applied || s.checkRecipe(f) != nil {
			continue
		}
		recipe, _ := s.recipe(f) // it has been checked
		if b, _ := s.replay(f); b != nil {
			s.note(b.Warnings...)
		}
		s.leaveRecipe()
		s.edit(f, func(f *File) { f.Applied = true })
		s.Settings, s.Plan = SettingsOf(recipe.Settings()), planOf(recipe)
		for _, list := range s.Files(List) {
			if spec, used := s.specOf(list, recipe); used {
				s.edit(list, func(f *File) { f.Types = strings.Join(spec.Types, ",") })
			}
		}
	}
}

// leaveRecipe goes on from the plan that a recipe set, once the user has changed it.
func (s *Session) leaveRecipe() {
	s.forget(where(s.Files(Recipe), func(f *File) bool { return f.Applied })...)
}

// List reads a list of names.
func (s *Session) List(f *File) (*perturb.List, error) {
	list, err := s.readList(f)
	return list.List, err
}

type readList struct {
	*perturb.List
	notes []*notice.Notice
}

func (s *Session) readList(f *File) (readList, error) {
	return parsed(s, f, f.key(), func(name string, r io.Reader) (list readList, err error) {
		if f.Packed {
			list.List = new(perturb.List)
			return list, json.NewDecoder(r).Decode(list.List)
		}
		list.List, list.notes, err = perturb.ReadList(name, r, f.Reading.NameColumn)
		return list, err
	})
}

func (s *Session) lists() (lists []*perturb.List) {
	for _, f := range s.Files(List) {
		if list, err := s.List(f); err == nil {
			lists = append(lists, list)
		}
	}
	return lists
}

func (s *Session) specOf(f *File, recipe *study.Recipe) (spec perturb.Spec, used bool) {
	list, err := s.List(f)
	at := slices.IndexFunc(recipe.Perturbations, func(spec perturb.Spec) bool { return err == nil && spec.List == list.Hash })
	if at < 0 {
		return spec, false
	}
	return recipe.Perturbations[at], true
}

// inRecipe reports whether any recipe, followed or waiting, needs a list.
func (s *Session) inRecipe(list *File) bool {
	return slices.ContainsFunc(s.Files(Recipe), func(f *File) bool {
		recipe, err := s.recipe(f)
		if err != nil {
			return false
		}
		_, used := s.specOf(list, recipe)
		return used
	})
}

// planList makes room in the study for a new list.
func (s *Session) planList(f *File) {
	list, err := s.readList(f)
	if s.note(list.notes...); err == nil && !s.inRecipe(f) {
		s.leaveRecipe()
	}
}

// ListTypes are those that a list's names replace: the test part's commonest, until the user chooses.
func (s *Session) ListTypes(f *File) string {
	if c := s.Corpus(); f.Types == "" && c != nil {
		return c.commonestType()
	}
	return f.Types
}

func commonestType(c *corpus.Corpus) string {
	test, _ := corpus.ParseSplit(TestPart(c))
	counts := c.Entities.Subset(c.In(test)).CountByType()
	if len(counts) == 0 {
		return ""
	}
	return c.Entities.Types[slices.Index(counts, slices.Max(counts))]
}

// SetListTypes chooses the types that a list's names replace.
func (s *Session) SetListTypes(f *File, types string) (*Session, error) {
	return s.step(func(draft *Session) error {
		draft.edit(f, func(f *File) { f.Types = types })
		draft.leaveRecipe()
		return nil
	})
}

func (s *Session) checkList(f *File) error {
	if _, err := s.List(f); err != nil {
		return err
	}
	if s.Followed() != nil && !s.inRecipe(f) {
		return notice.At(f.Name, 0, "the recipe that is open does not use this list").Fix("Remove the recipe to add the list's set")
	}
	return s.checkListTypes(f)
}

func (s *Session) checkListTypes(f *File) error {
	c, err := s.corpus()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(evaluation.ParseList([]string{s.ListTypes(f)}), func(name string) bool {
		return slices.Contains(c.Loaded.Corpus.Entities.Types, name)
	}) {
		return notice.At(f.Name, 0, "the list is for %s, which the corpus does not have", s.ListTypes(f)).
			Fix("Choose another type on the Robustness screen")
	}
	return nil
}
