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
	cells []cell
}

// A slot holds a row: count cells from first on, by column, with room up to the next power of two.
type slot struct {
	key          uint64
	first, count uint32
}

type cell struct {
	column, weight int32
	lag            int64 // see learner.average
}

func newTable() *table {
	const size = 10
	return &table{slots: make([]slot, 1<<size), shift: 64 - size}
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
	return t.cells[s.first : s.first+s.count]
}

// addRows adds the rows of some keys to scores, by column. Training spends most of its time here.
func (t *table) addRows(scores []int64, keys []uint64) {
	for _, key := range keys {
		for _, c := range t.row(key) {
			scores[c.column] += int64(c.weight)
		}
	}
}

// cell finds or makes a cell. The pointer lasts until the next call.
func (t *table) cell(key uint64, column int32) *cell {
	if 2*t.rows >= len(t.slots) {
		t.grow()
	}
	s := t.find(key)
	row, at := t.cells[s.first:s.first+s.count], 0
	for at < len(row) && row[at].column < column {
		at++
	}
	if at < len(row) && row[at].column == column {
		return &row[at]
	}
	if s.count == 0 {
		s.key = key
		t.rows++
	}
	if bits.OnesCount32(s.count) <= 1 {
		s.first = uint32(len(t.cells))
		t.cells = append(append(t.cells, row...), make([]cell, max(1, len(row)))...)
	}
	s.count++
	row = t.cells[s.first : s.first+s.count]
	copy(row[at+1:], row[at:])
	row[at] = cell{column: column}
	return &row[at]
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
