package score

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
)

// A Tally is one system's counts for each sentence and type. It holds no text, and every slice, interval and test is
// worked out from it.
type Tally struct {
	Types []string
	Cells []Cell // by sentence and then type; none is all zero
}

// A Cell is the counts of one type in one sentence.
type Cell struct {
	Sentence   int32
	Type       corpus.Type
	TP, FP, FN int32
}

// Counts widens a cell's counts.
func (c Cell) Counts() Counts { return Counts{int(c.TP), int(c.FP), int(c.FN)} }

// Count matches predictions with the gold. Both must have the same sentences and the same list of types.
func Count(gold, predicted corpus.Entities) Tally {
	t := Tally{Types: gold.Types, Cells: make([]Cell, 0, gold.Count())}
	for sentence := range gold.Len() {
		first := len(t.Cells)
		Match(gold.Of(sentence), predicted.Of(sentence), func(span corpus.Span, c Counts) {
			at := first
			for at < len(t.Cells) && t.Cells[at].Type < span.Type {
				at++
			}
			if at == len(t.Cells) || t.Cells[at].Type != span.Type {
				t.Cells = append(t.Cells, Cell{})
				for i := len(t.Cells) - 1; i > at; i-- {
					t.Cells[i] = t.Cells[i-1]
				}
				t.Cells[at] = Cell{Sentence: int32(sentence), Type: span.Type}
			}
			cell := &t.Cells[at]
			cell.TP, cell.FP, cell.FN = cell.TP+int32(c.TP), cell.FP+int32(c.FP), cell.FN+int32(c.FN)
		})
	}
	return t
}

// Match visits every span of one sentence with its single count. A true positive is visited once.
func Match(gold, predicted []corpus.Span, visit func(corpus.Span, Counts)) {
	for len(gold) > 0 || len(predicted) > 0 {
		order := len(predicted) - len(gold)
		if len(gold) > 0 && len(predicted) > 0 {
			if order = 0; gold[0] != predicted[0] {
				order = gold[0].Compare(predicted[0])
			}
		}
		switch {
		case order == 0:
			visit(gold[0], Counts{TP: 1})
			gold, predicted = gold[1:], predicted[1:]
		case order < 0:
			visit(gold[0], Counts{FN: 1})
			gold = gold[1:]
		default:
			visit(predicted[0], Counts{FP: 1})
			predicted = predicted[1:]
		}
	}
}

// merge sorts cells in place, and adds up those of one sentence and type.
func merge(cells []Cell) []Cell {
	slices.SortFunc(cells, func(a, b Cell) int {
		if a.Sentence != b.Sentence {
			return cmp.Compare(a.Sentence, b.Sentence)
		}
		return int(a.Type) - int(b.Type)
	})
	merged := cells[:0]
	for _, c := range cells {
		if n := len(merged) - 1; n >= 0 && merged[n].Sentence == c.Sentence && merged[n].Type == c.Type {
			merged[n].TP, merged[n].FP, merged[n].FN = merged[n].TP+c.TP, merged[n].FP+c.FP, merged[n].FN+c.FN
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

// Pool adds up tallies with the same sentences, such as the runs of one system.
func Pool(tallies ...Tally) Tally {
	if len(tallies) == 1 {
		return tallies[0]
	}
	var pooled Tally
	for _, t := range tallies {
		pooled.Types = append(pooled.Types, t.Types...)
	}
	pooled.Types = slices.Compact(slices.Sorted(slices.Values(pooled.Types)))
	for _, t := range tallies {
		moved := make([]corpus.Type, len(t.Types))
		for id, name := range t.Types {
			at, _ := slices.BinarySearch(pooled.Types, name)
			moved[id] = corpus.Type(at)
		}
		for _, c := range t.Cells {
			c.Type = moved[c.Type]
			pooled.Cells = append(pooled.Cells, c)
		}
	}
	pooled.Cells = merge(pooled.Cells)
	return pooled
}

// Total is the micro counts.
func (t Tally) Total() Counts {
	var tp, fp, fn int
	for i := range t.Cells {
		c := &t.Cells[i]
		tp, fp, fn = tp+int(c.TP), fp+int(c.FP), fn+int(c.FN)
	}
	return Counts{tp, fp, fn}
}

// ByType gives the counts of each of Types.
func (t Tally) ByType() []Counts {
	counts := make([]Counts, len(t.Types))
	for _, c := range t.Cells {
		counts[c.Type] = counts[c.Type].Plus(c.Counts())
	}
	return counts
}

// An Average is a mean of the types' ratios.
type Average struct {
	Precision Ratio `json:"precision"`
	Recall    Ratio `json:"recall"`
	F1        Ratio `json:"f1"`
}

// Macro is the plain mean over the types that the gold or the predictions have.
func Macro(byType []Counts) Average {
	return average(byType, func(c Counts) int { return min(1, c.TP+c.FP+c.FN) })
}

// Weighted is the mean by gold support.
func Weighted(byType []Counts) Average { return average(byType, Counts.Support) }

func average(byType []Counts, weight func(Counts) int) Average {
	mean := func(ratio func(Counts) Ratio) Ratio {
		sum, weights := 0.0, 0
		for _, c := range byType {
			sum += float64(float64(weight(c)) * ratio(c).OrZero()) // the conversion forbids a fused multiply-add
			weights += weight(c)
		}
		if weights == 0 {
			return Undefined
		}
		return Ratio(sum) / Ratio(weights)
	}
	return Average{mean(Counts.Precision), mean(Counts.Recall), mean(Counts.F1)}
}
