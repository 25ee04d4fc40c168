package study

import (
	"slices"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/score"
)

// Results gives the counts so far. They follow the study as predictions are added.
func (s *Study) Results() *Results {
	if s.results == nil {
		s.results = newResults(s.Recipe, s.design())
		for _, jobs := range s.predictions {
			for _, p := range jobs {
				s.count(p.System, p)
			}
		}
	}
	return s.results
}

// count takes a prediction that the study holds.
func (s *Study) count(system System, p *Prediction) {
	entry := s.results.entry(system.Name)
	entry.descriptions[p.Job] = system.Description
	for set, l := range p.sets {
		t, order := Test{p.Job, set}, s.sets.Order(set)
		gold, predicted := s.Scored(t, system.Name)
		entry.counts[t] = &counts{
			tally: score.Count(gold.Subset(order), predicted[0].Subset(order)), repairs: l.repairs,
			equalsGold: align.SameEntities(s.sets.Gold(set), l.entities),
		}
	}
	_, newOriginal := p.sets[StandardSet]
	for _, set := range s.results.Design.Perturbations {
		if newOriginal || slices.ContainsFunc(set.Draws, func(draw string) bool { _, has := p.sets[draw]; return has }) {
			s.countChanges(system.Name, set, entry)
		}
	}
}

func (s *Study) countChanges(system string, set Perturbation, e *entry) {
	var draws [][]Change
	for _, draw := range set.Draws {
		if c := e.counts[Test{StandardJob, draw}]; c != nil {
			changes := s.Changes(system, draw)
			draws = append(draws, changes)
			if c.changed.Gold == 0 { // counts that have been used never change
				c.changed = foundAfter(changes)
			}
		}
	}
	if e.counts[standardTest] != nil && len(draws) > 0 {
		e.flips[set.Name] = new(CountFlips(draws...))
	}
}

// Scored gives a set's gold and some systems' entities for it as they are scored: in the order of [Study.Set], renamed
// and chosen by the recipe, and with one list of types. The systems must have tagged it.
func (s *Study) Scored(t Test, systems ...string) (gold corpus.Entities, predicted []corpus.Entities) {
	for _, system := range systems {
		entities, _ := s.Predicted(system, t)
		predicted = append(predicted, s.withoutQuotedTypes(t.Set, entities))
	}
	gold = s.sets.Gold(t.Set)
	// Letter case is settled against all the corpus's types, so that every set spells a type alike.
	gold = gold.Retype(s.corpus.Entities.Types, func(name string) string { return name })
	return s.Recipe.Settings().Prepare(gold, predicted...)
}
