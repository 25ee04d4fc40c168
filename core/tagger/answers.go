package tagger

import (
	"math"
	"slices"

	"nerprobe/core/corpus"
)

// unknownType stands for a type that no training sentence has.
const unknownType corpus.Type = math.MaxUint16

// answers gives a corpus's entities in a model's terms: flat, and numbered among the training sentences' types alone.
type answers struct {
	corpus *corpus.Corpus
	types  []string
	moved  []corpus.Type // by the corpus's type
}

func newAnswers(c *corpus.Corpus, train []int) *answers {
	used := make([]bool, len(c.Entities.Types))
	for _, sentence := range train {
		for _, span := range flat(c.Entities.Of(sentence)) {
			used[span.Type] = true
		}
	}
	a := &answers{corpus: c, moved: make([]corpus.Type, len(used))}
	for old, name := range c.Entities.Types {
		a.moved[old] = unknownType
		if used[old] {
			a.moved[old], a.types = corpus.Type(len(a.types)), append(a.types, name)
		}
	}
	return a
}

// appendSpans adds a sentence's entities to a list.
func (a *answers) appendSpans(spans []corpus.Span, sentence int) []corpus.Span {
	for _, span := range flat(a.corpus.Entities.Of(sentence)) {
		spans = append(spans, corpus.Span{Start: span.Start, End: span.End, Type: a.moved[span.Type]})
	}
	return spans
}

// flat is [corpus.Flatten] without the copy, where that would change nothing.
func flat(spans []corpus.Span) []corpus.Span {
	reach := int32(0)
	for _, span := range spans {
		if span.Start < reach || span.Len() == 0 {
			return corpus.Flatten(spans)
		}
		reach = span.End
	}
	return spans
}

// canScore reports whether a model could get anything right in some sentences.
func (a *answers) canScore(sentences []int) bool {
	known := func(span corpus.Span) bool { return span.Type != unknownType }
	return slices.ContainsFunc(sentences, func(sentence int) bool {
		return slices.ContainsFunc(a.appendSpans(nil, sentence), known)
	})
}

// f1 scores a model, in millionths.
func (a *answers) f1(m *Model, sentences []int, work *meter) (int64, error) {
	var right, all int64
	var want []corpus.Span
	p := newPredictor(m)
	err := work.each(sentences, func(sentence int) {
		want = a.appendSpans(want[:0], sentence)
		found := p.find(a.corpus, sentence)
		for _, span := range found {
			if _, ok := slices.BinarySearchFunc(want, span, corpus.Span.Compare); ok {
				right++
			}
		}
		all += int64(len(found) + len(want))
	})
	return 2e6 * right / max(1, all), err
}
