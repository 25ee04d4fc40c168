package evaluation

import (
	"nerprobe/core/diagnose"
	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// A Comparison is what one system does otherwise than another, such as a new model than the old.
type Comparison struct {
	From string `json:"from"`
	To   string `json:"to"`
	diagnose.Flips
	ByType map[string]TypeChange `json:"by_type"` // of the types that the gold has
}

// A TypeChange is a change on one type, by counts summed over runs.
type TypeChange struct {
	Difference score.Ratio `json:"difference"` // the new F1 less the old
	diagnose.Flips
	Holm stats.P `json:"p_holm"` // approximate randomisation, corrected for the number of types
}

// A Finding is one system's weakness.
type Finding struct {
	System string `json:"system"`
	diagnose.Weakness
}

// change takes the places of two systems.
func (e *Evaluation) change(from, to int) Comparison {
	gold, a, b := e.test.Entities, e.entrants[from], e.entrants[to]
	was, is := a.fates.Always(), b.fates.Always()
	flips := was.FlipsByType(is, gold)
	c := Comparison{From: e.Systems[from].Name, To: e.Systems[to].Name, Flips: was.Flips(is), ByType: map[string]TypeChange{}}
	before, after := typeSlices(score.Pool(a.Runs...), e.units), typeSlices(score.Pool(b.Runs...), e.units)
	ps := make([]stats.P, len(gold.Types))
	for id, support := range gold.CountByType() {
		if ps[id] = stats.NoP; support > 0 {
			name := gold.Types[id]
			x, y := side{before[name].cells, len(a.Runs)}, side{after[name].cells, len(b.Runs)}
			if byMerit(x.cells, y.cells) > 0 {
				x, y = y, x
			}
			sums := evened(e.units, x, y)
			ps[id] = stats.Randomise(sums[0], sums[1], random.New(e.Settings.Seed, "pair", name))
		}
	}
	for id, p := range stats.Holm(ps) {
		if name := gold.Types[id]; p.Defined() {
			c.ByType[name] = TypeChange{e.Systems[to].ByType[name].F1 - e.Systems[from].ByType[name].F1, flips[id], p}
		}
	}
	return c
}
