package corpus

import (
	"cmp"
	"math"
	"slices"
)

// A Detail is what only some files say of a span. Details are kept beside the spans, so that entities without any
// take no more room, and a predicted span still equals the gold's.
type Detail struct {
	Confidence float64 // finite, but not always from 0 to 1
	Scored     bool    // it has a confidence

	// Before and After are how much of its first and last token the entity leaves out, in bytes other than white space.
	// After is negative where the span runs that far past the end of its sentence.
	Before, After int32

	Unplaced uint64 // the [UnplacedKey] of a span without tokens
}

// Confident is the detail of a span with a score. One that is not finite counts as none.
func Confident(score float64) Detail {
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return Detail{}
	}
	return Detail{Confidence: score, Scored: true}
}

// Passes is the highest threshold that keeps the span. Every threshold keeps one without a confidence.
func (d Detail) Passes() float64 {
	if !d.Scored {
		return math.Inf(1)
	}
	return d.Confidence
}

// Detail is that of the ith span of [Entities.Of].
func (e *Entities) Detail(sentence, i int) Detail {
	if e.details == nil {
		return Detail{}
	}
	return e.details[int(e.start(sentence))+i]
}

// DetailOf finds a span among a sentence's own. Of equal spans it takes the most confident.
func (e Entities) DetailOf(sentence int, span Span) Detail {
	if i, found := slices.BinarySearchFunc(e.Of(sentence), span, Span.Compare); found {
		return e.Detail(sentence, i)
	}
	return Detail{}
}

// Scored counts the spans that have a confidence.
func (e Entities) Scored() int {
	count := 0
	for _, d := range e.details {
		if d.Scored {
			count++
		}
	}
	return count
}

// Bare is the spans alone, without details or probabilities.
func (e Entities) Bare() Entities { return Entities{Types: e.Types, spans: e.spans, ends: e.ends} }

// A TokenScore is the confidence of one token's label. Tokens are counted through the whole text.
type TokenScore struct {
	Token int
	Score float64
}

// WithTokenScores gives each span the mean of its tokens' scores, which come in order. Tokens without one are left out,
// since some tools score an entity on its first alone.
func (e Entities) WithTokenScores(text Lengths, scores []TokenScore) Entities {
	if len(scores) == 0 {
		return e
	}
	e.details = make([]Detail, 0, len(e.spans))
	before := 0
	for sentence := range e.ends {
		for _, span := range e.Of(sentence) {
			for len(scores) > 0 && scores[0].Token < before+int(span.Start) {
				scores = scores[1:]
			}
			var mean Mean
			for i := 0; i < len(scores) && scores[i].Token < before+int(span.End); i++ {
				mean.Add(Confident(scores[i].Score))
			}
			e.details = append(e.details, mean.Detail)
		}
		before += text.Length(sentence)
	}
	return e
}

// A Mean is the confidence of a span, from those of its words.
type Mean struct {
	Detail
	count float64
}

// Add takes a word. A running mean gives equal scores back exactly, so a threshold of that very value keeps the span.
func (m *Mean) Add(word Detail) {
	if word.Scored {
		m.count++
		m.Detail = Confident(m.Confidence + (word.Confidence-m.Confidence)/m.count)
	}
}

// sortWithDetails orders one sentence. Of equal spans the most confident comes first, and so takes the gold entity.
func sortWithDetails(spans []Span, details []Detail) {
	type detailed struct {
		span   Span
		detail Detail
	}
	both := make([]detailed, len(spans))
	for i := range spans {
		both[i] = detailed{spans[i], details[i]}
	}
	slices.SortStableFunc(both, func(a, b detailed) int {
		return cmp.Or(a.span.Compare(b.span), cmp.Compare(b.detail.Passes(), a.detail.Passes()))
	})
	for i := range both {
		spans[i], details[i] = both[i].span, both[i].detail
	}
}
