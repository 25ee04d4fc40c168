package study

import (
	"bytes"
	"cmp"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/perturb"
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
		order := s.order(set)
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
		number := s.sets[set][at]
		from, sentence := s.locate(number)
		origin := s.origin(number)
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

// order lists a set's positions so that every copy of the corpus gives the same series of sentences. A perturbed set
// takes the order of the sentences that it was made from.
func (s *Study) order(name string) []int {
	if order, known := s.orders[name]; known {
		return order
	}
	set, ids, documents := s.sets[name], s.corpus.Identities(), s.documents()
	order := positions(len(set))
	slices.SortFunc(order, func(i, j int) int {
		a, b := s.origin(set[i]), s.origin(set[j])
		if byText := ids[a].Compare(&ids[b]); byText != 0 {
			return byText
		}
		return cmp.Or(s.compareVariants(name, set[i], set[j]), cmp.Compare(s.corpus.Source(a), s.corpus.Source(b)),
			documents[s.corpus.Sentences[a].Document].Compare(&documents[s.corpus.Sentences[b].Document]), i-j)
	})
	s.orders[name] = order
	return order
}

// compareVariants orders what a perturbation made of two twins. Unless it works by document, which twin gets which
// names depends on the order of the files, and either will do.
func (s *Study) compareVariants(set string, a, b int) int {
	byDocument := func(draw perturb.Summary) bool { return draw.Name == set && draw.Spec.Style.ByDocument() }
	if slices.ContainsFunc(s.draws, byDocument) {
		return 0
	}
	return new(s.identity(a)).Compare(new(s.identity(b)))
}
