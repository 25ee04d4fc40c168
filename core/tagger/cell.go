package tagger

import "nerprobe/core/corpus"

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
