package seqeval

import (
	"cmp"
	"maps"
	"slices"
)

// Counts has an item for each type, in the order of their names.
type Counts struct {
	Types     []string `json:"types"`
	Right     []int    `json:"right"`
	Predicted []int    `json:"predicted"`
	Gold      []int    `json:"gold"`
}

// Count matches two decoded texts' entities.
func Count(gold, predicted []Entity) Counts {
	type row struct{ right, predicted, gold int }
	rows := map[string]*row{}
	rowOf := func(e Entity) *row {
		r := rows[e.Type]
		if r == nil {
			r = new(row)
			rows[e.Type] = r
		}
		return r
	}
	for _, e := range predicted {
		rowOf(e).predicted++
	}
	for _, e := range gold {
		for len(predicted) > 0 && cmp.Or(predicted[0].Sentence-e.Sentence, predicted[0].End-e.End) < 0 {
			predicted = predicted[1:]
		}
		r := rowOf(e)
		if r.gold++; len(predicted) > 0 && predicted[0] == e {
			r.right++
		}
	}
	n := len(rows)
	c := Counts{slices.AppendSeq([]string{}, maps.Keys(rows)), make([]int, n), make([]int, n), make([]int, n)}
	slices.Sort(c.Types)
	for i, name := range c.Types {
		c.Right[i], c.Predicted[i], c.Gold[i] = rows[name].right, rows[name].predicted, rows[name].gold
	}
	return c
}

// Tokens are the counts of seqeval's performance_measure. A wrong label other than O is a false positive alone.
type Tokens struct{ TP, FP, FN, TN int }

// CompareTokens pairs labels with no regard to sentences, until the shorter text ends.
func CompareTokens(gold, predicted Text) Tokens {
	var t Tokens
	a, b := slices.Concat(gold...), slices.Concat(predicted...)
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i] && a[i] == outside:
			t.TN++
		case a[i] == b[i]:
			t.TP++
		case b[i] == outside:
			t.FN++
		default:
			t.FP++
		}
	}
	return t
}
