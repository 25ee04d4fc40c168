package tagger

import (
	"math/bits"
	"slices"
)

// A table is a sparse matrix whose rows are found by a hash. Only the cells that were asked for exist, so its size
// follows what was learnt and not the number of types.
type table struct {
	slots []slot // open addressing; at most half are in use
	shift uint8  // takes a key to its first slot
	rows  int

	cells   pages[cell]
	lags    pages[triple]            // one for each cell, in weights that are being trained; see table.average
	end     uint32                   // of the cells that have been given out
	vacated [columnBits + 1][]uint32 // places that rows have outgrown, by the logarithm of their size
}

// A slot holds a row: count cells from first on, with room up to the next power of two above 1.
type slot struct {
	key          uint64
	first, count uint32
}

func newTable() *table { return newTableFor(0) }

func newTableFor(rows int) *table {
	size := bits.Len(uint(2*rows + 1))
	t := &table{slots: make([]slot, 1<<size), shift: uint8(64 - size)}
	t.cells.cover(0)
	return t
}

// find gives a key's slot, or the empty one where it would go.
func (t *table) find(key uint64) *slot {
	for at := key >> (t.shift & 63); ; at++ {
		if s := &t.slots[at&uint64(len(t.slots)-1)]; s.key == key || s.count == 0 {
			return s
		}
	}
}

func (t *table) row(key uint64) []cell {
	s := t.find(key)
	return t.cells.run(s.first, s.count)
}

// at finds or makes a cell, and gives its place in cells. That lasts until the next call.
func (t *table) at(key uint64, column int) uint32 {
	if 2*t.rows >= len(t.slots) {
		t.grow()
	}
	s := t.find(key)
	for i, c := range t.cells.run(s.first, s.count) {
		if c.column() == column {
			return s.first + uint32(i)
		}
	}
	if s.count == 0 {
		s.key, s.first = key, t.room(2)
		t.rows++
	} else if s.count > 1 && bits.OnesCount32(s.count) == 1 {
		t.move(s)
	}
	at := s.first + s.count
	*t.cells.item(at) = cell(column)
	s.count++
	return at
}

// move takes a full row to where it has room for as many cells again.
func (t *table) move(s *slot) {
	to, vacated := t.room(2*s.count), &t.vacated[bits.TrailingZeros32(s.count)]
	copy(t.cells.run(to, s.count), t.cells.run(s.first, s.count))
	if t.lags != nil {
		copy(t.lags.run(to, s.count), t.lags.run(s.first, s.count))
		clear(t.lags.run(s.first, s.count))
	}
	*vacated, s.first = append(*vacated, s.first), to
}

// room finds a place for a power of two of cells.
func (t *table) room(size uint32) (first uint32) {
	vacated := &t.vacated[bits.TrailingZeros32(size)]
	if last := len(*vacated) - 1; last >= 0 {
		first, *vacated = (*vacated)[last], (*vacated)[:last]
		return first
	}
	return t.extend(size)
}

// extend gives out new cells, all in one page.
func (t *table) extend(count uint32) (first uint32) {
	if left := pageSize - t.end%pageSize; count > left {
		t.end += left
	}
	first, t.end = t.end, t.end+count
	t.cells.cover(first)
	if t.lags != nil {
		t.lags.cover(first)
	}
	return first
}

func (t *table) add(key uint64, column int, amount int64) {
	at := t.at(key, column)
	*t.cells.item(at) += cell(amount) << columnBits
}

func (t *table) grow() {
	old := t.slots
	t.slots, t.shift = make([]slot, 2*len(old)), t.shift-1
	for _, s := range old {
		if s.count > 0 {
			*t.find(s.key) = s
		}
	}
}

// copyFrom replaces the rows with another table's, in the same memory where they fit. It leaves them no room to grow.
func (t *table) copyFrom(other *table) {
	t.slots, t.shift, t.rows, t.end = append(t.slots[:0], other.slots...), other.shift, other.rows, 0
	for i, s := range t.slots {
		if s.count > 0 {
			t.slots[i].first = t.extend(s.count)
			copy(t.cells.run(t.slots[i].first, s.count), other.cells.run(s.first, s.count))
		}
	}
}

func (t *table) keys() []uint64 {
	keys := make([]uint64, 0, t.rows)
	for _, s := range t.slots {
		if s.count > 0 {
			keys = append(keys, s.key)
		}
	}
	slices.Sort(keys)
	return keys
}
