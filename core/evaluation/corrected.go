package evaluation

import (
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/predict"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// Corrected is the gold with other entities in its test and training sets. It has the same text, and so the same predictions.
func (g *Gold) Corrected(test, train *corpus.Corpus, types []string) (*Gold, error) {
	out := *g
	out.SetTrain(train)
	out.Test, out.Types = test, slices.Compact(slices.Sorted(slices.Values(slices.Concat(g.Types, types))))
	if test != g.Test {
		out.repairs = predict.FindRepairs(test, "gold")
		out.fingerprint = sync.OnceValue(func() string { return textFingerprint(test) })
	}
	return &out, checkDepth(test)
}

// An Effect is what a patch does to the scores.
type Effect struct {
	Name      string  `json:"name"`
	Sentences int     `json:"sentences"` // that it changes in the test set
	Systems   []Shift `json:"systems"`
}

// A Shift is one system's F1 and rank, without a patch and with it. Systems that tie share a rank.
type Shift struct {
	System     string      `json:"system"`
	Before     score.Ratio `json:"f1_before"`
	After      score.Ratio `json:"f1_after"`
	RankBefore int         `json:"rank_before"`
	RankAfter  int         `json:"rank_after"`
}

// PatchField ends the signature of whatever was corrected by a patch of some name. With no name it is empty.
func PatchField(name string) string {
	if name == "" {
		return ""
	}
	return "|patch:" + name
}

// Signature is the [PatchField] of an effect, which may be nil.
func (e *Effect) Signature() string {
	if e == nil {
		return ""
	}
	return PatchField(e.Name)
}

// Shifts scores predictions against two versions of one gold.
func (s Settings) Shifts(before, after corpus.Entities, predictions []*predict.Prediction) []Shift {
	after, others := s.Prepare(after, append(entitiesOf(predictions), before)...)
	shifts := []Shift{}
	for _, name := range systemsOf(predictions) {
		f1 := func(gold corpus.Entities) score.Ratio {
			var runs []score.Ratio
			for i, p := range predictions {
				if p.System == name {
					runs = append(runs, score.Count(gold, others[i]).Total().F1())
				}
			}
			if slices.Sort(runs); len(runs) == 1 {
				return runs[0]
			}
			return stats.SpreadOf(runs).Mean
		}
		shifts = append(shifts, Shift{name, f1(others[len(predictions)]), f1(after), 1, 1})
	}
	for i := range shifts {
		for _, other := range shifts {
			if other.Before > shifts[i].Before {
				shifts[i].RankBefore++
			}
			if other.After > shifts[i].After {
				shifts[i].RankAfter++
			}
		}
	}
	return shifts
}
