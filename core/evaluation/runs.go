package evaluation

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// Runs sums up several predictions of one system, on the whole test set or on one slice of it.
type Runs struct {
	F1       []score.Ratio  `json:"f1"`
	Mean     score.Ratio    `json:"mean"`
	SD       score.Ratio    `json:"sd"`
	Interval stats.Interval `json:"interval"` // of the mean, from resampling the test set

	// Those of the whole test set also have:
	ByType   map[string]*Runs `json:"by_type,omitempty"`
	BySource map[string]*Runs `json:"by_source,omitempty"`
	ByGenre  map[string]*Runs `json:"by_genre,omitempty"`
	Systems  []System         `json:"-"` // each run scored alone, without intervals
}

// runsOf takes the tallies of two runs or more.
func runsOf(tallies []score.Tally, f score.Frame, genres corpus.Genres, seed uint64) *Runs {
	bySlice := func(cut func(score.Tally) map[string]slice) map[string]*Runs {
		cells, units := map[string][][]score.Cell{}, map[string]score.Units{}
		for run, t := range tallies {
			for name, s := range cut(t) {
				if cells[name] == nil {
					cells[name], units[name] = make([][]score.Cell, len(tallies)), s.units
				}
				cells[name][run] = s.cells
			}
		}
		all := map[string]*Runs{}
		for name := range cells {
			all[name] = runsOnSlice(cells[name], units[name], seed)
		}
		return all
	}
	units := f.Units()
	r := runsOnSlice(cellsOf(tallies), units, seed)
	r.ByType = bySlice(func(t score.Tally) map[string]slice { return typeSlices(t, units) })
	r.BySource = bySlice(func(t score.Tally) map[string]slice { return sourceSlices(t, f, nil) })
	if r.ByGenre = r.BySource; len(genres) > 0 {
		r.ByGenre = bySlice(func(t score.Tally) map[string]slice { return sourceSlices(t, f, genres) })
	}
	return r
}

func runsOnSlice(runs [][]score.Cell, units score.Units, seed uint64) *Runs {
	f1 := f1OfEach(runs)
	spread := stats.SpreadOf(slices.Sorted(slices.Values(f1)))
	return &Runs{
		F1: f1, Mean: spread.Mean, SD: spread.SD,
		Interval: stats.MeanF1Interval(units.SumEach(inOwnOrder(runs)...), units.Count, random.New(seed, "interval")),
	}
}

func cellsOf(tallies []score.Tally) [][]score.Cell {
	cells := make([][]score.Cell, len(tallies))
	for i, t := range tallies {
		cells[i] = t.Cells
	}
	return cells
}

func f1OfEach(runs [][]score.Cell) []score.Ratio {
	f1 := make([]score.Ratio, len(runs))
	for i, cells := range runs {
		f1[i] = score.Tally{Cells: cells}.Total().F1()
	}
	return f1
}

// Each undoes the pooling of runs, for a count of gold entities. r is nil for a single run.
func (r *Runs) Each(pooled int) int {
	if r == nil {
		return pooled
	}
	return pooled / len(r.F1)
}

// F1 is the one figure that people are shown: the micro F1, or its mean over the system's runs.
func (s System) F1() score.Ratio {
	if s.Runs != nil {
		return s.Runs.Mean
	}
	return s.Micro.F1
}

// OverRuns sums up a figure over the system's runs. For a single run the mean is the figure, and the SD is undefined.
func (s System) OverRuns(figure func(run System) score.Ratio) stats.Spread {
	runs := []System{s}
	if s.Runs != nil && len(s.Runs.Systems) > 0 {
		runs = s.Runs.Systems
	}
	figures := make([]score.Ratio, len(runs))
	for i, run := range runs {
		figures[i] = figure(run)
	}
	return stats.SpreadOf(figures)
}
