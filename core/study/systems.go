package study

import (
	"maps"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// Add takes a prediction into the study, in place of any that its system had for the same sets.
func (s *Study) Add(p *Prediction) error {
	name := p.System.Name
	switch {
	case p.kit != s.ID:
		return notice.New("the predictions of %s are for another study", notice.Excerpt(name))
	case s.predictions[name] == nil && len(s.predictions) == maxSystems:
		return tooManySystems()
	case s.predictions[name] == nil:
		s.predictions[name] = map[string]*Prediction{}
	}
	joined := &Prediction{System: p.System, Job: p.Job, kit: p.kit, sets: map[string]labelled{}}
	if old := s.predictions[name][p.Job]; old != nil {
		maps.Copy(joined.sets, old.sets)
		if p.System.key() == (Description{}).key() {
			joined.System = old.System
		}
	}
	maps.Copy(joined.sets, p.sets)
	s.predictions[name][p.Job] = joined
	if s.results != nil {
		s.count(joined.System, p)
	}
	return nil
}

func tooManySystems() error {
	return notice.New("a study may have at most %d systems", maxSystems).Fix("Compare fewer at a time")
}

// Remove drops all of a system's predictions.
func (s *Study) Remove(system string) {
	delete(s.predictions, system)
	if s.results != nil {
		delete(s.results.systems, system)
	}
}

// Rename gives a system's predictions, with their descriptions, to another name, which may have some already.
func (s *Study) Rename(old, name string) error {
	if err := (System{Name: name}).check(); err != nil {
		return err
	}
	jobs := s.predictions[old]
	s.Remove(old)
	for _, p := range jobs {
		p.System.Name = name
		if err := s.Add(p); err != nil {
			return err
		}
	}
	return nil
}

// Systems lists, in alphabetical order, the systems that have a prediction.
func (s *Study) Systems() []string { return slices.Sorted(maps.Keys(s.predictions)) }

// Entrants lists [Study.Systems] and the recipe's built-in systems, whether or not those have started.
func (s *Study) Entrants() []string {
	names := slices.AppendSeq(s.Systems(), maps.Keys(s.taggers))
	slices.Sort(names)
	return slices.Compact(names)
}

// Done counts the sets of a job that a system has tagged.
func (s *Study) Done(system, job string) int {
	if p := s.predictions[system][job]; p != nil {
		return len(p.sets)
	}
	return 0
}

// Predictions lists what the study holds of a system, in the order of the jobs.
func (s *Study) Predictions(system string) []*Prediction {
	var all []*Prediction
	for _, job := range s.Jobs {
		if p := s.predictions[system][job.Name]; p != nil {
			all = append(all, p)
		}
	}
	return all
}

// Predicted gives a system's entities for a test, in the order of [Study.Set] and with their own types.
func (s *Study) Predicted(system string, t Test) (entities corpus.Entities, found bool) {
	if p := s.predictions[system][t.Job]; p != nil {
		l, found := p.sets[t.Set]
		return l.entities, found
	}
	return corpus.Entities{}, false
}

// Aligned makes a prediction of entities that are already in the order of the test's set.
func (s *Study) Aligned(system string, t Test, entities corpus.Entities) (*Prediction, error) {
	job, err := s.job(t.Job)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(job.Tag, t.Set):
		return nil, notice.New("job %s has no set %s", job.Name, notice.Excerpt(t.Set))
	case entities.Len() != len(s.sets.Numbers(t.Set)):
		return nil, wrongLength(entities.Len(), s.sets.Lengths(t.Set))
	}
	p := &Prediction{System: System{Name: system}, Job: t.Job, kit: s.ID, sets: map[string]labelled{}}
	if p.sets[t.Set], err = s.repair(entities); err != nil {
		return nil, err
	}
	return p, p.System.check()
}

// Retype scores with another type map and choice of types from now on. The sets, and so the predictions, stay valid.
func (s *Study) Retype(renamed map[string]string, onlyTypes []string) error {
	recipe := s.Recipe.retyped(renamed, onlyTypes)
	if _, err := recipe.Settings().CheckTypes(s.corpus.Entities.Types, nil); err != nil {
		return err
	}
	s.Recipe, s.results = recipe, nil
	return nil
}

// SystemsOn lists, in alphabetical order, the systems that have tagged a test.
func (s *Study) SystemsOn(t Test) []string {
	return slices.DeleteFunc(s.Systems(), func(system string) bool { _, tagged := s.Predicted(system, t); return !tagged })
}
