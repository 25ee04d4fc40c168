package tagger

import "nerprobe/core/corpus"

// A label says what a token is. Its role has a 1 in each lane that applies, and so is also the correction towards it.
type label struct {
	role   triple
	column int
}

const (
	outside    triple = 0
	everyToken triple = 1
	firstToken triple = 1 << laneBits
	lastToken  triple = 1 << (2 * laneBits)
)

func labelsOf(labels []label, spans []corpus.Span, length int) []label {
	labels = append(labels[:0], make([]label, length)...)
	for _, span := range spans {
		for i := span.Start; i < span.End; i++ {
			labels[i] = label{everyToken, columnOf(span.Type)}
		}
		labels[span.Start].role += firstToken
		labels[span.End-1].role += lastToken
	}
	return labels
}

// How far the right label must lead each kind of wrong one, in corrections. Missing an entity costs most, because a
// model finds far fewer in new text than in its own. docs/tagger.md says how these were chosen.
const (
	missMargin     = 100
	spuriousMargin = 20
	typeMargin     = 60
	edgeMargin     = 30
)

// handicap favours a token's wrong labels, so that learning goes on until the right one wins by a margin.
func (want label) handicap(sums *scores) {
	if want.role == outside {
		sums[anyType] += spuriousMargin * everyToken
		return
	}
	sums[anyType] += (typeMargin - missMargin) * everyToken
	sums[want.column] -= typeMargin * everyToken
	_, first, last := want.role.unpack()
	sums[anyType] += edgeMargin * pack(first+last, 1-2*first, 1-2*last)
}
