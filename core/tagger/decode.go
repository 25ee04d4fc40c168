package tagger

import (
	"math"
	"slices"

	"nerprobe/core/corpus"
)

// A label's score is that of its role's column plus that of its type's.
const (
	outside = iota
	begin
	inside
	end
	single
	firstType // the column of type 0
)

const impossible = math.MinInt64 / 2

// A decoder finds the entities with the highest total score, by Viterbi's method.
//
// A label can follow only the few that BIOES allows, so it is enough to keep the best path that is between entities and,
// for each type, the best that is inside one. Work is linear in the number of types, and memory is tokens plus types.
type decoder struct {
	scores []int64 // of the next token, by column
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
	d := &decoder{scores: make([]int64, firstType+types), open: make([]openPath, types)}
	d.finish()
	return d
}

// step takes in the scores of one token, and clears them.
func (d *decoder) step() {
	at, scores := int32(len(d.last)), d.scores
	best, last := d.closed+scores[outside], corpus.Span{}
	begins, alone := d.closed+scores[begin], d.closed+scores[single]
	for t, score := range scores[firstType:] {
		open := &d.open[t]
		if alone+score > best {
			best, last = alone+score, corpus.Span{Start: at, End: at + 1, Type: corpus.Type(t)}
		}
		if ends := open.score + scores[end] + score; ends > best {
			best, last = ends, corpus.Span{Start: open.start, End: at + 1, Type: corpus.Type(t)}
		}
		if open.score += scores[inside]; begins > open.score {
			*open = openPath{begins, at}
		}
		open.score += score
	}
	d.closed, d.last = best, append(d.last, last)
	clear(scores)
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
