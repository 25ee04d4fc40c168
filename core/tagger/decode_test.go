package tagger

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/internal/property"
)

func TestTriplesAddLaneByLane(t *testing.T) {
	const most = maxWeight * precision
	property.Check(t, func(t *rapid.T) {
		weight := rapid.OneOf(rapid.SampledFrom([]int64{-most, most}), rapid.Int64Range(-most, most))
		a, b, c := weight.Draw(t, "every"), weight.Draw(t, "first"), weight.Draw(t, "last")
		stored := cell(pack(a, b, c))<<columnBits + corpus.MaxTypes
		x, y, z := (triple(stored.value()) * featureCount).unpack()
		if x != a*featureCount || y != b*featureCount || z != c*featureCount || stored.column() != corpus.MaxTypes {
			t.Fatalf("got %d, %d, %d in column %d", x, y, z, stored.column())
		}
	})
}

func TestAveragesAreMeansOverTicksEvenAtTheLimit(t *testing.T) {
	weights, f := newWeights(), &features{on: 1}
	const ticks = ticksPerPass * mostPasses
	for tick := range ticks {
		for range 2 * maxWeight {
			weights.correct(f, 1, -firstToken, tick)
		}
		if tick == ticks/3 {
			weights.correct(f, 1, 30*lastToken, tick)
		}
	}
	var mean table
	weights.average(ticks, &mean)
	every, first, last := triple(mean.row(0)[0].value()).unpack()
	if every != 0 || first != -maxWeight*precision || last != 20*precision {
		t.Errorf("got %d, %d, %d", every, first, last)
	}
}

// total is the score of some entities, by the definition.
func total(tokens [][]triple, spans []corpus.Span) (sum int64) {
	for i, l := range labelsOf(nil, spans, len(tokens)) {
		every, first, last := (tokens[i][anyType] + tokens[i][l.column]).unpack()
		isIn, isFirst, isLast := l.role.unpack()
		sum += isIn*every + isFirst*first + isLast*last
	}
	return sum
}

// highestTotal tries every way to add entities from a token on.
func highestTotal(tokens [][]triple, spans []corpus.Span, from int) int64 {
	best := total(tokens, spans)
	for start := from; start < len(tokens); start++ {
		for end := start + 1; end <= len(tokens); end++ {
			for column := 1; column < len(tokens[0]); column++ {
				span := corpus.Span{Start: int32(start), End: int32(end), Type: typeOf(column)}
				best = max(best, highestTotal(tokens, append(slices.Clip(spans), span), end))
			}
		}
	}
	return best
}

func TestDecodingFindsTheHighestTotal(t *testing.T) {
	const types = 2
	weight := rapid.Int64Range(-9, 9)
	column := rapid.Custom(func(t *rapid.T) triple {
		return pack(weight.Draw(t, "every"), weight.Draw(t, "first"), weight.Draw(t, "last"))
	})
	d := newDecoder(types)
	property.Check(t, func(t *rapid.T) {
		tokens := rapid.SliceOfN(rapid.SliceOfN(column, 1+types, 1+types), 1, 5).Draw(t, "tokens")
		for _, sums := range tokens {
			copy(d.scores[:], sums)
			d.step()
		}
		spans := d.finish()
		if got, want := total(tokens, spans), highestTotal(tokens, nil, 0); got != want || corpus.Overlap(spans) {
			t.Fatalf("%v scores %d, and the best %d", spans, got, want)
		}
	})
}
