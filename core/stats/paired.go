package stats

import (
	"math"

	"nerprobe/core/random"
	"nerprobe/core/score"
)

// A Difference is one system's F1 less another's, with its paired bootstrap interval and its randomisation test.
type Difference struct {
	Value    score.Ratio `json:"difference"`
	Interval Interval    `json:"interval"`
	P        P           `json:"p"`
}

// Comparer tests every two of some systems, all on the same resamples and trials. They hold the same n units in the same
// order, and units with nothing to count may be left out. The answer is for a system and a later one.
//
// Each comparison starts from where the stream is now, so each random number is drawn only once.
func Comparer(s *random.Stream) func(systems [][]score.Counts, n int) func(a, b int) Difference {
	d := &dice{stream: s, keeps: true}
	return func(systems [][]score.Counts, n int) func(a, b int) Difference {
		d.used, d.keeps = 0, len(systems) == 2 // more need too many numbers to keep
		p := patternsOfColumns(systems, n)
		resampled, r := make([][Resamples]score.Ratio, len(systems)), newResampler(p)
		for i := range Resamples {
			picks := r.draw(d)
			for system := range systems {
				resampled[system][i] = p.total(system, picks).f1()
			}
		}
		ps := randomise(systems, d)
		return func(a, b int) Difference {
			value := p.total(a, p.units).f1() - p.total(b, p.units).f1()
			if !value.Defined() {
				return Difference{value, NoInterval, NoP}
			}
			return Difference{value, p.percentiles(func(i int) score.Ratio { return resampled[a][i] - resampled[b][i] }), ps[a][b]}
		}
	}
}

// Randomise swaps two systems on each unit with even odds, and counts the trials that differ at least as much as they do.
func Randomise(a, b []score.Counts, s *random.Stream) P {
	return randomise([][]score.Counts{a, b}, &dice{stream: s})[0][1]
}

// randomise gives the p-value of each system and each later one. A swap is known by how far it moves each system's counts
// from the first one's, and of the units that would move the same counts, only the number swapped matters.
func randomise(systems [][]score.Counts, d *dice) [][]P {
	totals, ps := make([]tally, len(systems)), make([][]P, len(systems))
	var differing []int
	for unit, first := range systems[0] {
		differs := false
		for system, counts := range systems {
			totals[system] = totals[system].plus(tallyOf(counts[unit]), 1)
			differs = differs || tallyOf(counts[unit]) != tallyOf(first)
		}
		if differs {
			differing = append(differing, unit)
		}
	}
	moves := findPatterns(len(differing), len(systems)-1, 0, func(row, column int) tally {
		return tallyOf(systems[column+1][differing[row]]).plus(tallyOf(systems[0][differing[row]]), -1)
	})
	for a := range ps {
		ps[a] = make([]P, len(systems))
	}
	samplers, moved := moves.samplers(heads), make([][batch]tally, len(systems))
	for range Trials / batch {
		swap(moves, samplers, d, moved[1:])
		for a := range systems {
			for b := a + 1; b < len(systems); b++ {
				ps[a][b] += P(hits(totals[a], totals[b], &moved[a], &moved[b]))
			}
		}
	}
	for _, row := range ps {
		for b := range row {
			row[b] = (row[b] + 1) / (Trials + 1)
		}
	}
	return ps
}

// batch is a number of trials whose numbers stay in the processor's cache.
const batch = 100

// swap adds up, for each column and trial, the moves of the units that are swapped.
func swap(moves patterns, samplers []*sampler, d *dice, moved [][batch]tally) {
	clear(moved)
	var counts [batch]int
	numbers := d.roll(batch * len(samplers))
	for i, s := range samplers {
		s.drawEach(counts[:], numbers[i:], len(samplers))
		for column := range moved {
			if move, sums := moves.columns[column][i], &moved[column]; move != (tally{}) {
				for trial := range counts {
					sums[trial] = sums[trial].plus(move, counts[trial])
				}
			}
		}
	}
}

// hits counts the trials that leave two systems at least as far apart as they are.
func hits(a, b tally, movedA, movedB *[batch]tally) (count int) {
	const rounding = 1e-14 // so that a tie reached by other fractions still counts
	f1 := func(t tally) float64 { return float64(2*t.right) / float64(max(1, 2*t.right+t.wrong)) }
	observed := math.Abs(f1(a)-f1(b)) - rounding
	for trial := range batch {
		if moved := movedB[trial].plus(movedA[trial], -1); math.Abs(f1(a.plus(moved, 1))-f1(b.plus(moved, -1))) >= observed {
			count++
		}
	}
	return count
}

// DropInterval is the paired bootstrap interval of the original's F1 less the mean F1 of several draws of a perturbed
// set. All hold the same units in the same order. Each resample picks draws as well as units, so the interval includes
// the variation between draws.
func DropInterval(original []score.Counts, draws [][]score.Counts, s *random.Stream) Interval {
	p := patternsOfColumns(append([][]score.Counts{original}, draws...), 0)
	return bootstrap(p, s, func(picks []int) score.Ratio {
		var total score.Ratio
		for range draws {
			total += p.total(1+s.Below(len(draws)), picks).f1()
		}
		return p.total(0, picks).f1() - total/score.Ratio(len(draws))
	})
}
