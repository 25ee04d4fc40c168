package tagger

import (
	"math/bits"
	"slices"

	"nerprobe/core/corpus"
)

// A table is a sparse matrix whose rows are found by a hash. Only the cells that were asked for exist, so its size
// follows what was learnt and not the number of types.
type table struct {
	slots []slot // open addressing; at most half are in use
	shift uint8  // takes a key to its first slot
	rows  int
	cells []cell
	lags  []triple // one for each cell, in weights that are being trained; see table.average
}

// A slot holds a row: count cells from first on, with room up to the next power of two above 1.
type slot struct {
	key          uint64
	first, count uint32
}

// A cell is a column in its low bits, and a value in the rest.
type cell int64

const (
	columnBits = 10
	maxColumns = 1 << columnBits
)

func (c cell) column() int  { return int(c & (maxColumns - 1)) }
func (c cell) value() int64 { return int64(c >> columnBits) }

// In every table column 0 has a meaning of its own, and the types follow.
func columnOf(t corpus.Type) int    { return int(t) + 1 }
func typeOf(column int) corpus.Type { return corpus.Type(column - 1) }

func newTable() *table { return newTableFor(0) }

func newTableFor(rows int) *table {
	size := bits.Len(uint(2*rows + 1))
	return &table{slots: make([]slot, 1<<size), shift: uint8(64 - size)}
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

// at finds or makes a cell, and gives its index in cells. That lasts until the next call.
func (t *table) at(key uint64, column int) int {
	if 2*t.rows >= len(t.slots) {
		t.grow()
	}
	s := t.find(key)
	for i, c := range t.cells[s.first : s.first+s.count] {
		if c.column() == column {
			return int(s.first) + i
		}
	}
	if s.count == 0 {
		s.key = key
		t.rows++
	}
	if s.count != 1 && bits.OnesCount32(s.count) <= 1 {
		first := uint32(len(t.cells))
		t.cells = moveToEnd(t.cells, s)
		if t.lags != nil {
			t.lags = moveToEnd(t.lags, s)
		}
		s.first = first
	}
	at := int(s.first + s.count)
	t.cells[at] = cell(column)
	s.count++
	return at
}

// moveToEnd copies a full row to where it has room for as many cells again.
func moveToEnd[T any](items []T, s *slot) []T {
	end, room := len(items), max(2, 2*int(s.count))
	if end+room > cap(items) {
		items = slices.Grow(items, max(room, end)) // append's smaller steps would copy a large table many times
	}
	items = items[:end+room]
	copy(items[end:], items[s.first:s.first+s.count])
	return items
}

func (t *table) add(key uint64, column int, amount int64) {
	at := t.at(key, column)
	t.cells[at] += cell(amount) << columnBits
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

// commonestType gives the column of the type with the highest count, of equals the first, or 0 if none has any.
func commonestType(row []cell) int {
	var best cell
	for _, c := range row {
		if c.column() == 0 || c.column() > corpus.MaxTypes {
			continue
		}
		if c.value() > best.value() || c.value() == best.value() && c < best {
			best = c
		}
	}
	return best.column()
}
