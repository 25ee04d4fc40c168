package evaluation

import (
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// Runs sums up several predictions of one system.
type Runs struct {
	F1   []score.Ratio `json:"f1"`
	Mean score.Ratio   `json:"mean"`
	SD   score.Ratio   `json:"sd"`
}

// runsOf is nil for a single run.
func runsOf(tallies []score.Tally) *Runs {
	if len(tallies) == 1 {
		return nil
	}
	var f1 []score.Ratio
	for _, t := range tallies {
		f1 = append(f1, t.Total().F1())
	}
	spread := stats.SpreadOf(f1)
	return &Runs{f1, spread.Mean, spread.SD}
}

// Each undoes the pooling of runs, for a count of gold entities. r is nil for a single run.
func (r *Runs) Each(pooled int) int {
	if r == nil {
		return pooled
	}
	return pooled / len(r.F1)
}
