package study

import (
	"bytes"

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

func (s *Study) count(system System, p *Prediction) {
	entry := s.results.entry(system.Name)
	entry.descriptions[p.Job] = system.Description
	for set, l := range p.sets {
		order := s.sets.Order(set)
		gold, changed := s.gold(set, order)
		predicted := l.entities.Subset(order)
		entry.counts[Test{p.Job, set}] = &counts{
			tally: s.tally(gold, predicted), changed: s.found(changed, gold, predicted), repairs: l.repairs,
		}
	}
}

func (s *Study) tally(gold, predicted corpus.Entities) score.Tally {
	gold, prepared := s.Recipe.Settings().Prepare(gold, predicted)
	return score.Count(gold, prepared[0])
}

// found counts how many of some of the gold's entities were predicted.
func (s *Study) found(some, gold, predicted corpus.Entities) score.Found {
	if some.Count() == 0 {
		return score.Found{}
	}
	_, prepared := s.Recipe.Settings().Prepare(gold, some, predicted)
	total := score.Count(prepared[0], prepared[1]).Total()
	return score.Found{Gold: total.Support(), Found: total.TP}
}

// gold gives a set's entities in the given order, and apart those whose tokens a perturbation changed.
func (s *Study) gold(set string, order []int) (all, changed corpus.Entities) {
	var every, some corpus.EntitiesBuilder
	for _, at := range order {
		number := s.sets.Numbers(set)[at]
		from, sentence := s.sets.Locate(number)
		origin := s.sets.Origin(number)
		for i, span := range from.Entities.Of(sentence) {
			every.AddSpan(int(span.Start), int(span.End), from.Entities.Types[span.Type])
			if !bytes.Equal(from.SpanKey(sentence, span), s.corpus.SpanKey(origin, s.corpus.Entities.Of(origin)[i])) {
				some.AddSpan(int(span.Start), int(span.End), from.Entities.Types[span.Type])
			}
		}
		every.EndSentence()
		some.EndSentence()
	}
	all, _ = every.Entities() // these fail only on more types than a corpus can have
	changed, _ = some.Entities()
	return all, changed
}
