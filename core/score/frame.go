package score

import (
	"math"
	"slices"

	"nerprobe/core/corpus"
)

// A Frame is what slicing and resampling need to know of a test set: each sentence's document and source, and no text.
type Frame struct {
	Documents []int32  // by sentence; numbered from 0, in any order
	Sources   []uint16 // by sentence; an index into Names
	Names     []string // of the sources; "" stands for an unknown one
}

// FrameOf describes a corpus.
func FrameOf(c *corpus.Corpus) Frame {
	f := Frame{Documents: make([]int32, c.Len()), Sources: make([]uint16, c.Len()), Names: c.Sources}
	for sentence, s := range c.Sentences {
		f.Documents[sentence], f.Sources[sentence] = s.Document, s.Source
	}
	return f
}

// fewestDocuments is how many a slice needs before they, and not its sentences, are resampled.
const fewestDocuments = 30

// Units are what is resampled in one slice of a test set.
type Units struct {
	Count      int
	ByDocument bool
	documents  []int32
}

// Of numbers the unit that holds a sentence. The numbers stay below the number of sentences.
func (u Units) Of(sentence int32) int32 {
	if u.ByDocument {
		return u.documents[sentence]
	}
	return sentence
}

// Name is "document" or "sentence".
func (u Units) Name() string {
	if u.ByDocument {
		return "document"
	}
	return "sentence"
}

// Units chooses the units of the whole test set.
func (f Frame) Units() Units {
	return f.UnitsBy(1, func(int32) int { return 0 })[0]
}

// UnitsBy chooses the units of each of n slices, given the slice that each sentence is in.
func (f Frame) UnitsBy(n int, sliceOf func(sentence int32) int) []Units {
	sentences, documents := make([]int, n), make([]int, n)
	var met []uint64
	for sentence, document := range f.Documents {
		slice := sliceOf(int32(sentence))
		sentences[slice]++
		if key := uint64(slice)<<32 | uint64(document); len(met) == 0 || met[len(met)-1] != key {
			met = append(met, key)
		}
	}
	slices.Sort(met)
	for _, key := range slices.Compact(met) {
		documents[key>>32]++
	}
	units := make([]Units, n)
	for slice := range units {
		units[slice] = Units{Count: sentences[slice]}
		if documents[slice] >= fewestDocuments {
			units[slice] = Units{Count: documents[slice], ByDocument: true, documents: f.Documents}
		}
	}
	return units
}

// inOrder sorts cells by unit, which they mostly are already.
func (u Units) inOrder(cells []Cell) []Cell {
	for i := 1; u.ByDocument && i < len(cells); i++ {
		if u.documents[cells[i].Sentence] < u.documents[cells[i-1].Sentence] {
			return slices.SortedFunc(slices.Values(cells), func(a, b Cell) int { return int(u.Of(a.Sentence) - u.Of(b.Sentence)) })
		}
	}
	return cells
}

// Sum gives the counts of each unit that has a cell.
func (u Units) Sum(cells []Cell) []Counts { return u.SumEach(cells)[0] }

// SumEach adds up several lists of cells by unit, giving each the same units in the same order. Units where no list has
// a cell are left out.
func (u Units) SumEach(lists ...[]Cell) [][]Counts {
	rests, sums := make([][]Cell, len(lists)), make([][]Counts, len(lists))
	for i, cells := range lists {
		rests[i], sums[i] = u.inOrder(cells), make([]Counts, 0, min(len(cells), u.Count))
	}
	for {
		unit := int32(math.MaxInt32)
		for _, rest := range rests {
			if len(rest) > 0 {
				unit = min(unit, u.Of(rest[0].Sentence))
			}
		}
		if unit == math.MaxInt32 {
			return sums
		}
		for i, rest := range rests {
			var sum Counts
			for ; len(rest) > 0 && u.Of(rest[0].Sentence) == unit; rest = rest[1:] {
				sum = sum.Plus(rest[0].Counts())
			}
			rests[i], sums[i] = rest, append(sums[i], sum)
		}
	}
}

// Group sorts cells into n groups, keeping their order within each.
func Group(cells []Cell, n int, groupOf func(Cell) int) [][]Cell {
	if n == 1 {
		return [][]Cell{cells}
	}
	sizes := make([]int, n)
	for _, c := range cells {
		sizes[groupOf(c)]++
	}
	groups, room := make([][]Cell, n), make([]Cell, len(cells))
	for group, size := range sizes {
		groups[group], room = room[:0:size], room[size:]
	}
	for _, c := range cells {
		group := groupOf(c)
		groups[group] = append(groups[group], c)
	}
	return groups
}
