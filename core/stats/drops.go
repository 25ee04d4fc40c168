package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"nerprobe/core/score"
)

// Perturbed is one system's counts for each unit of a test set, and of each draw of a perturbed copy.
type Perturbed struct {
	Original []score.Counts
	Draws    [][]score.Counts
}

// CompareDrops tests whether two systems lose the same F1, on the same draws of n units. The value is a's drop less b's.
//
// It is a paired t-test on how much each unit moves that difference (the delta method), with the variance between
// draws added. Swapping the systems, as [Compare] does, would ask whether they are alike, and not only their drops.
func CompareDrops(a, b Perturbed, n int) Difference {
	influence, draws := make([]float64, len(a.Original)), float64(len(a.Draws))
	before := addInfluence(influence, a.Original, 1) - addInfluence(influence, b.Original, -1)
	gaps := make([]float64, len(a.Draws))
	for i := range gaps {
		gaps[i] = before - (addInfluence(influence, a.Draws[i], -1/draws) - addInfluence(influence, b.Draws[i], 1/draws))
	}
	gap, between := moments(gaps)
	if math.IsNaN(gap) || n < 2 {
		return Difference{score.Ratio(gap), NoInterval, NoP}
	}
	var variance float64
	for _, value := range influence {
		variance += float64(value * value)
	}
	freedom := float64(n - 1)
	if variance *= float64(n) / freedom; draws > 1 {
		variance += between / (draws - 1) / draws
	}
	const rounding = 1e-12 // two systems that lose the same must not differ by it
	if math.Abs(gap) < rounding {
		gap = 0
	}
	_, p := student(gap, variance, freedom)
	critical := math.Sqrt(freedom * (1/mathext.InvRegIncBeta(freedom/2, 0.5, Alpha) - 1))
	margin := float64(critical * math.Sqrt(variance))
	return Difference{score.Ratio(gap), Interval{score.Ratio(gap - margin), score.Ratio(gap + margin)}, p}
}

// addInfluence gives the F1 of some units, and adds each unit's pull on it, times a weight, to influence.
func addInfluence(influence []float64, units []score.Counts, weight float64) float64 {
	var total tally
	for _, unit := range units {
		total = total.plus(tallyOf(unit), 1)
	}
	f1, size := float64(total.f1()), float64(2*total.right+total.wrong)
	for i, unit := range units {
		t := tallyOf(unit)
		influence[i] += float64(weight*(float64(2*t.right)-float64(f1*float64(2*t.right+t.wrong)))) / size
	}
	return f1
}

// ShareInterval is the exact 95% interval of a share of trials (Clopper and Pearson 1934).
func ShareInterval(hits, trials int) Interval {
	low := func(hits int) score.Ratio {
		if hits == 0 {
			return 0
		}
		return score.Ratio(mathext.InvRegIncBeta(float64(hits), float64(trials-hits+1), Alpha/2))
	}
	if trials == 0 {
		return NoInterval
	}
	return Interval{low(hits), 1 - low(trials-hits)}
}
