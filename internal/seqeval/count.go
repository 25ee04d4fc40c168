package seqeval

import (
	"cmp"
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
func (v *Vocabulary) Count(gold, predicted []Entity) Counts {
	rows := make([]struct{ right, predicted, gold int }, len(v.Types))
	for _, e := range predicted {
		rows[e.Type].predicted++
	}
	for _, e := range gold {
		for len(predicted) > 0 && cmp.Or(predicted[0].Sentence-e.Sentence, predicted[0].End-e.End) < 0 {
			predicted = predicted[1:]
		}
		if rows[e.Type].gold++; len(predicted) > 0 && predicted[0] == e {
			rows[e.Type].right++
		}
	}
	c := Counts{[]string{}, []int{}, []int{}, []int{}}
	for _, name := range slices.Sorted(slices.Values(v.Types)) {
		if row := rows[v.types[name]]; row.gold+row.predicted > 0 {
			c = Counts{append(c.Types, name), append(c.Right, row.right), append(c.Predicted, row.predicted), append(c.Gold, row.gold)}
		}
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
		case a[i] == outside && b[i] == outside:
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
