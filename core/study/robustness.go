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
			rows = append(rows, remember(r, "drop/"+p.Name+"/"+system, from, func() Robustness {
				return r.compareDraws(p, names, from[0], from[1:])
			}))
		}
	}
	return rows
}

// compareDraws takes a nil original for a system that has not tagged the standard test set.
func (r *Results) compareDraws(p Perturbation, names []string, original *counts, draws []*counts) Robustness {
	all := func(c *counts) []score.Cell { return c.tally.Cells }
	target := func(c *counts) []score.Cell {
		changes := make([]bool, len(c.tally.Types))
		for id, name := range c.tally.Types {
			changes[id] = slices.Contains(p.Types, name)
		}
		return slices.DeleteFunc(slices.Clone(c.tally.Cells), func(cell score.Cell) bool { return !changes[cell.Type] })
	}
	row := Robustness{Name: p.Name, Types: p.Types}
	row.All, row.Target = r.drop(original, draws, all), r.drop(original, draws, target)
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

func (r *Results) drop(original *counts, draws []*counts, cells func(*counts) []score.Cell) Drop {
	set := r.Design.Sets[StandardSet]
	units := set.frame().Units()
	byUnit := func(c *counts) (sums []score.Counts, f1 score.Ratio) {
		sums, kept := make([]score.Counts, units.Count), cells(c)
		for _, cell := range kept {
			sums[units.Of(cell.Sentence)] = sums[units.Of(cell.Sentence)].Plus(cell.Counts())
		}
		return sums, score.Tally{Cells: kept}.Total().F1()
	}
	perturbed, scores := make([][]score.Counts, len(draws)), make([]score.Ratio, len(draws))
	for i, c := range draws {
		perturbed[i], scores[i] = byUnit(c)
	}
	d := Drop{score.Undefined, stats.SpreadOf(scores), score.Undefined, stats.NoInterval}
	if original != nil {
		var before []score.Counts
		before, d.Original = byUnit(original)
		d.Value = d.Original - d.Perturbed.Mean
		d.Interval = stats.DropInterval(before, perturbed, random.New(r.Recipe.Seed, "drop"))
	}
	return d
}
