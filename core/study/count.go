package study

import (
	"fmt"
	"slices"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/predict"
	"nerprobe/core/score"
)

// Results gives the counts of every system whose types are not in doubt.
func (k *Kit) Results() *Results { return k.results() }

func (k *Kit) count() *Results {
	r := newResults(k.Recipe, k.Design(), k.memory)
	r.fromKit, r.proposal = true, k.Proposal
	for _, p := range k.Predictions() {
		if !k.Proposal.Doubts(p.System) {
			e := r.entry(p.Label())
			e.descriptions[p.Job], e.counts[p.Test] = k.description(p.Label(), p.Job), k.countsOf(p)
		}
	}
	for label, e := range r.runs {
		for _, set := range r.Design.Perturbations {
			if flips := k.flips(label, e, set); flips != nil {
				e.flips[set.Name] = flips
			}
		}
	}
	for _, s := range r.systems() {
		s.runs[0].probes = k.probe(s)
	}
	return r
}

func (s *Study) countsOf(p *predict.Prediction) *counts {
	return remember(s.memory, fmt.Sprint("counts/", p.Serial(), p.Test), nil, func() *counts {
		order := s.sets.Order(p.Set)
		gold, predicted := s.Scored(p.Set, p)
		c := &counts{
			tally: score.Count(gold.Subset(order), predicted[0].Subset(order)), repairs: p.Repairs.Count,
			equalsGold: align.SameEntities(s.sets.Gold(p.Set), p.Entities),
		}
		c.tally.Cells = slices.Clone(c.tally.Cells) // without their spare room, since a study keeps hundreds of these
		if p.Job == predict.StandardJob && p.Set != predict.StandardSet {
			changes := s.Changes(p, nil)
			c.changed, c.echoes = foundAfter(changes), CountEchoes(changes)
		}
		return c
	})
}

// flips is nil for a run that has not tagged both the standard test set and a draw.
func (k *Kit) flips(label string, e *entry, set Perturbation) *Flips {
	names, from := e.draws(set)
	if from[0] == nil || len(names) == 0 {
		return nil
	}
	return remember(k.memory, "flips/"+set.Name+"/"+label, from, func() *Flips {
		var draws [][]Change
		for _, draw := range names {
			draws = append(draws, k.Changes(k.Predicted(label, drawTest(draw)), k.Predicted(label, predict.Standard)))
		}
		return new(CountFlips(draws...))
	})
}

func drawTest(draw string) predict.Test { return predict.Test{Job: predict.StandardJob, Set: draw} }

// Scored gives a set's gold and some predictions for it as they are scored: in the order of [Study.Set], renamed and
// chosen by the recipe, and with one list of types.
func (s *Study) Scored(set string, predictions ...*predict.Prediction) (gold corpus.Entities, predicted []corpus.Entities) {
	for _, p := range predictions {
		predicted = append(predicted, s.withoutQuotedTypes(set, p.Entities))
	}
	return s.Recipe.Settings().Prepare(s.sets.Gold(set), predicted...)
}
