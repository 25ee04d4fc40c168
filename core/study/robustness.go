package study

import (
	"slices"

	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// Robustness is one system's row of Table 6.
type Robustness struct {
	Name      string      `json:"name"`
	Types     []string    `json:"types"`
	All       Drop        `json:"all"`
	Target    Drop        `json:"target"`  // on Types alone
	Changed   score.Found `json:"changed"` // summed over the draws
	Unchanged score.Found `json:"unchanged"`
	Draws     []DrawScore `json:"draws"` // those that the system has tagged
	// Flips is nil without the standard test set, or where the counts come from results that lack them.
	Flips *Flips `json:"flips"`
}

// A Drop compares the mean F1 of a set's draws with the F1 on the standard test set.
type Drop struct {
	Original  score.Ratio    `json:"original"`
	Perturbed stats.Spread   `json:"f1"`
	Value     score.Ratio    `json:"drop"` // Original less the mean
	Interval  stats.Interval `json:"interval"`
}

// A DrawScore is the score on one draw.
type DrawScore struct {
	Name   string `json:"name"`
	All    Plain  `json:"all"`
	Target Plain  `json:"target"`
}

func (r *Results) robustness(system string) []Robustness {
	rows, e := []Robustness{}, r.systems[system]
	for _, p := range r.Design.Perturbations {
		var names []string
		from := []*counts{e.counts[standardTest]}
		for _, set := range p.Draws {
			if c := e.counts[Test{StandardJob, set}]; c != nil {
				names, from = append(names, set), append(from, c)
			}
		}
		if len(names) > 0 {
			row := remember(r, "drop/"+p.Name+"/"+system, from, func() Robustness {
				return r.compareDraws(p, names, from[0], from[1:])
			})
			if flips := e.flips[p.Name]; flips.fits(row.Changed) {
				row.Flips = flips
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// compareDraws takes a nil original for a system that has not tagged the standard test set.
func (r *Results) compareDraws(p Perturbation, names []string, original *counts, draws []*counts) Robustness {
	target := cellsOf(p.Types)
	row := Robustness{Name: p.Name, Types: p.Types}
	row.All, row.Target = r.drop(original, draws, allCells), r.drop(original, draws, target)
	for i, c := range draws {
		total := c.tally.Total()
		row.Draws = append(row.Draws, DrawScore{names[i], plain(total), plain(score.Tally{Cells: target(c)}.Total())})
		row.Changed.Gold += c.changed.Gold
		row.Changed.Found += c.changed.Found
		row.Unchanged.Gold += total.Support() - c.changed.Gold
		row.Unchanged.Found += total.TP - c.changed.Found
	}
	return row
}

// A cellChoice picks the cells of some types.
type cellChoice func(*counts) []score.Cell

func allCells(c *counts) []score.Cell { return c.tally.Cells }

func cellsOf(types []string) cellChoice {
	return func(c *counts) []score.Cell {
		chosen := make([]bool, len(c.tally.Types))
		for id, name := range c.tally.Types {
			chosen[id] = slices.Contains(types, name)
		}
		return slices.DeleteFunc(slices.Clone(c.tally.Cells), func(cell score.Cell) bool { return !chosen[cell.Type] })
	}
}

// byUnit adds cells up for every unit of the standard test set or a perturbed one, and gives their F1.
func byUnit(units score.Units, cells []score.Cell) (sums []score.Counts, f1 score.Ratio) {
	sums = make([]score.Counts, units.Count)
	for _, cell := range cells {
		sums[units.Of(cell.Sentence)] = sums[units.Of(cell.Sentence)].Plus(cell.Counts())
	}
	return sums, score.Tally{Cells: cells}.Total().F1()
}

func (r *Results) drop(original *counts, draws []*counts, cells cellChoice) Drop {
	units := r.Design.Sets[StandardSet].frame().Units()
	perturbed, scores := make([][]score.Counts, len(draws)), make([]score.Ratio, len(draws))
	for i, c := range draws {
		perturbed[i], scores[i] = byUnit(units, cells(c))
	}
	d := Drop{score.Undefined, stats.SpreadOf(scores), score.Undefined, stats.NoInterval}
	if original != nil {
		var before []score.Counts
		before, d.Original = byUnit(units, cells(original))
		d.Value = d.Original - d.Perturbed.Mean
		d.Interval = stats.DropInterval(before, perturbed, random.New(r.Recipe.Seed, "drop"))
	}
	return d
}

// A DropPair is the paired test of two systems' drops on one perturbed set: on the types that it changes, or on all
// where it changes the whole text.
type DropPair struct {
	Set        string         `json:"set"`
	A          string         `json:"a"`
	B          string         `json:"b"`
	Difference score.Ratio    `json:"difference"` // A's drop less B's
	Interval   stats.Interval `json:"interval"`
	P          stats.P        `json:"p"`
	Holm       stats.P        `json:"p_holm"` // over the set's pairs
}

func (r *Results) dropPairs() []DropPair {
	pairs := []DropPair{}
	for _, p := range r.Design.Perturbations {
		var systems []string
		var from []*counts
		for _, name := range r.names() {
			if e := r.systems[name]; e.counts[standardTest] != nil {
				systems, from = append(systems, name), append(from, e.counts[standardTest])
				for _, draw := range p.Draws {
					from = append(from, e.counts[Test{StandardJob, draw}])
				}
			}
		}
		pairs = append(pairs, remember(r, "drop pairs/"+p.Name, from, func() []DropPair {
			return r.compareDrops(p, systems, slices.Collect(slices.Chunk(from, 1+len(p.Draws))))
		})...)
	}
	return pairs
}

// compareDrops takes, for each system, its counts on the standard test set and then on each draw, or nil. It tests
// every two systems that have tagged the same draws.
func (r *Results) compareDrops(p Perturbation, systems []string, all [][]*counts) (pairs []DropPair) {
	units, cells := r.Design.Sets[StandardSet].frame().Units(), cellsOf(p.Types)
	if len(p.Types) == 0 {
		cells = allCells
	}
	perturbed := make([]stats.Perturbed, len(systems))
	for i, own := range all {
		perturbed[i].Original, _ = byUnit(units, cells(own[0]))
		for _, c := range own[1:] {
			if c != nil {
				draw, _ := byUnit(units, cells(c))
				perturbed[i].Draws = append(perturbed[i].Draws, draw)
			}
		}
	}
	var family []stats.P
	for a := range systems {
		for b := a + 1; b < len(systems) && len(perturbed[a].Draws) > 0; b++ {
			if slices.EqualFunc(all[a], all[b], func(x, y *counts) bool { return (x == nil) == (y == nil) }) {
				d := stats.CompareDrops(perturbed[a], perturbed[b], units.Count)
				pairs, family = append(pairs, DropPair{p.Name, systems[a], systems[b], d.Value, d.Interval, d.P, 0}), append(family, d.P)
			}
		}
	}
	for i, corrected := range stats.Holm(family) {
		pairs[i].Holm = corrected
	}
	return pairs
}
