package evaluation

import (
	"maps"
	"slices"

	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// A Pair is the paired test of two systems on one test set.
type Pair struct {
	A          string         `json:"a"`
	B          string         `json:"b"`
	Difference score.Ratio    `json:"difference"` // A's micro F1 less B's
	Interval   stats.Interval `json:"interval"`
	P          stats.P        `json:"p"`
	Holm       stats.P        `json:"p_holm"`
}

// Real reports whether the difference is significant after Holm's correction.
func (p Pair) Real() bool { return p.Holm.Significant() }

// An Entrant is a system in a comparison.
type Entrant struct {
	Name  string
	Tally score.Tally
	Runs  int // how many the tally pools; 0 means 1
}

// Pairs tests every two systems, in the order given.
func Pairs(systems []Entrant, f score.Frame, seed uint64) []Pair {
	pairs, units := []Pair{}, f.Units()
	var ps []stats.P
	for i, a := range systems {
		for _, b := range systems[i+1:] {
			d := stats.Compare(pairUnits(a, b, units), units.Count, random.New(seed, "pair"))
			pairs = append(pairs, Pair{A: a.Name, B: b.Name, Difference: d.Value, Interval: d.Interval, P: d.P})
			ps = append(ps, d.P)
		}
	}
	for i, p := range stats.Holm(ps) {
		pairs[i].Holm = p
	}
	return pairs
}

// pairUnits scales each side by the other's runs where these differ, so that swapping a unit's sides is a fair trial.
func pairUnits(a, b Entrant, units score.Units) []stats.Pair {
	timesA, timesB := max(b.Runs, 1), max(a.Runs, 1)
	if timesA == timesB {
		timesA, timesB = 1, 1
	}
	byUnit := map[int32]stats.Pair{}
	for _, c := range a.Tally.Cells {
		unit := units.Of(c.Sentence)
		byUnit[unit] = stats.Pair{A: byUnit[unit].A.Plus(scaled(c, timesA))}
	}
	for _, c := range b.Tally.Cells {
		unit := units.Of(c.Sentence)
		pair := byUnit[unit]
		pair.B = pair.B.Plus(scaled(c, timesB))
		byUnit[unit] = pair
	}
	return slices.Collect(maps.Values(byUnit))
}

func scaled(c score.Cell, times int) score.Counts {
	return score.Counts{TP: int(c.TP) * times, FP: int(c.FP) * times, FN: int(c.FN) * times}
}

// Between finds the test of two systems, turned so that a is the first.
func Between(pairs []Pair, a, b string) (Pair, bool) {
	for _, p := range pairs {
		switch {
		case p.A == a && p.B == b:
			return p, true
		case p.A == b && p.B == a:
			p.A, p.B, p.Difference, p.Interval = a, b, -p.Difference, stats.Interval{-p.Interval[1], -p.Interval[0]}
			return p, true
		}
	}
	return Pair{}, false
}
