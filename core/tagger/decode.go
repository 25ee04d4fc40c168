package tagger

import (
	"math"
	"slices"

	"nerprobe/core/corpus"
)

const impossible = math.MinInt64 / 2

// A decoder finds the entities with the highest total score, by Viterbi's method over BIOES labels.
//
// Inside an entity a label can follow only one of its own type, so it is enough to keep the best path that is between
// entities and, for each type, the best that is inside one. Work is linear in the types, where it is usually quadratic.
type decoder struct {
	scores scores // of the next token
	closed int64
	open   []openPath    // by type
	last   []corpus.Span // by token: the entity that the best closed path ends in, if any
	spans  []corpus.Span
}

type openPath struct {
	score int64
	start int32
}

func newDecoder(types int) *decoder {
	d := &decoder{open: make([]openPath, types)}
	d.finish()
	return d
}

// step takes in the scores of one token, and clears them. Of paths that tie, the one outside an entity wins.
func (d *decoder) step() {
	at, closed, paths := int32(len(d.last)), d.closed, d.open
	anyEvery, anyFirst, anyLast := d.scores[anyType].unpack()
	best, bestType, own := closed, -1, d.scores[anyType+1:][:len(paths)]
	for t := range paths {
		every, first, last := own[t].unpack()
		path := &paths[t]
		if fresh := closed + anyFirst + first; fresh > path.score {
			path.score, path.start = fresh, at
		}
		path.score += anyEvery + every
		if ended := path.score + anyLast + last; ended > best {
			best, bestType = ended, t
		}
		own[t] = 0
	}
	var span corpus.Span
	if bestType >= 0 {
		span = corpus.Span{Start: paths[bestType].start, End: at + 1, Type: corpus.Type(bestType)}
	}
	d.closed, d.last, d.scores[anyType] = best, append(d.last, span), 0
}

// finish gives the best entities of the tokens so far, which last until the next call, and starts a new sentence.
func (d *decoder) finish() []corpus.Span {
	d.spans = d.spans[:0]
	for at := len(d.last) - 1; at >= 0; at-- {
		if span := d.last[at]; span.Len() > 0 {
			d.spans, at = append(d.spans, span), int(span.Start)
		}
	}
	slices.Reverse(d.spans)
	d.closed, d.last = 0, d.last[:0]
	for t := range d.open {
		d.open[t].score = impossible
	}
	return d.spans
}
