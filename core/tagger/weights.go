package tagger

import "math/bits"

// The perceptron's table has a row for each feature. A token's score is 0 outside an entity. Inside one it is the sum of
// its features' cells in two columns: the one that all types share, and the type's own.
const anyType = 0

// A cell's value is a triple: a weight for every token of an entity, one more for its first token and one for its last.
// The three lie side by side in one integer, so that one addition sums them all.
type triple int64

const (
	laneBits  = (64 - columnBits) / 3
	precision = 8 // averaged weights count in eighths of a correction
	// maxWeight keeps the sum over a token's features inside its lane.
	maxWeight = (1<<(laneBits-1) - 1) / featureCount / precision
)

func pack(every, first, last int64) triple {
	return triple(every + first<<laneBits + last<<(2*laneBits))
}

func (t triple) unpack() (every, first, last int64) {
	const half, mask = 1 << (laneBits - 1), 1<<laneBits - 1
	raised := int64(t) + half + half<<laneBits // so that a negative lane borrows nothing from the next
	return raised&mask - half, raised>>laneBits&mask - half, raised >> (2 * laneBits)
}

// scores holds a token's sums by column. Its size is fixed so that indexing it needs no check.
type scores [maxColumns]triple

// score adds up the rows of a token's features. Training spends most of its time here.
func (t *table) score(sums *scores, f *features) {
	for on := f.on; on != 0; on &= on - 1 {
		for _, c := range t.row(f.keys[bits.TrailingZeros64(on)]) {
			sums[c.column()] += triple(c.value())
		}
	}
}

func newWeights() *table {
	t := newTable()
	t.lags = pages[triple]{}
	return t
}

// correct changes one column of a token's features, after some number of ticks.
func (t *table) correct(f *features, column int, by triple, ticks int) {
	if by == 0 {
		return
	}
	for on := f.on; on != 0; on &= on - 1 {
		at := t.at(f.keys[bits.TrailingZeros64(on)], column)
		a, b, c := (triple(t.cells.item(at).value()) + by).unpack()
		if max(a, b, c) <= maxWeight && min(a, b, c) >= -maxWeight {
			*t.cells.item(at) += cell(by) << columnBits
			*t.lags.item(at) += by * triple(ticks)
		}
	}
}

// average gives the mean of the weights as they stood at each tick. A cell's lag is the sum of its changes, each times
// the ticks that it missed, so the total over all ticks needs no more than that and the cell.
// The result borrows the table's slots, and so lasts only until the next correction.
func (t *table) average(ticks int, into *table) {
	mean := func(total int64) int64 { return int64(int32(total*precision) / int32(ticks)) }
	into.slots, into.shift, into.rows = t.slots, t.shift, t.rows
	into.cells.cover(t.end)
	for at := range t.end {
		c := *t.cells.item(at)
		every, first, last := (triple(c.value())*triple(ticks) - *t.lags.item(at)).unpack()
		*into.cells.item(at) = cell(pack(mean(every), mean(first), mean(last)))<<columnBits + cell(c.column())
	}
}
