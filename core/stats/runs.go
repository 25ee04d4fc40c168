package stats

import (
	"slices"

	"nerprobe/core/random"
	"nerprobe/core/score"
)

// Welch is the two-tailed t-test of two systems' runs, which need not vary alike. It is undefined where a system has
// fewer than two scores, or all scores are the same.
func Welch(a, b []score.Ratio) P {
	var means, variances [2]float64 // of each side's mean
	var shares float64
	for i, scores := range [][]score.Ratio{a, b} {
		values := differences(scores, make([]score.Ratio, len(scores))) // whole numbers, so that equal runs do not vary
		if len(values) < 2 {
			return NoP
		}
		n := float64(len(values))
		mean, squares := moments(values)
		means[i], variances[i] = mean, squares/(n-1)/n
		shares += float64(variances[i]*variances[i]) / (n - 1)
	}
	variance := variances[0] + variances[1]
	if variance == 0 && means[0] == means[1] {
		return NoP
	}
	_, p := student(means[0]-means[1], variance, float64(variance*variance)/shares)
	return p
}

// MeanF1Interval is the bootstrap interval of the mean F1 of several runs, over n units. Every run holds the same units
// in the same order, and units where none has an entity may be left out.
func MeanF1Interval(runs [][]score.Counts, n int, s *random.Stream) Interval {
	p := patternsOfColumns(runs, n)
	return p.f1Interval(s, func(picks []int) score.Ratio { return p.meanF1(0, len(runs), picks) })
}

// MeanDifferenceInterval is the paired bootstrap interval of one system's mean F1 less another's. The runs are as in
// [MeanF1Interval].
func MeanDifferenceInterval(a, b [][]score.Counts, n int, s *random.Stream) Interval {
	p := patternsOfColumns(slices.Concat(a, b), n)
	return bootstrap(p, s, func(picks []int) score.Ratio {
		return p.meanF1(0, len(a), picks) - p.meanF1(len(a), len(a)+len(b), picks)
	})
}

func patternsOfColumns(columns [][]score.Counts, n int) patterns {
	return findPatterns(len(columns[0]), len(columns), n, func(row, column int) tally { return tallyOf(columns[column][row]) })
}

// meanF1 is over the columns from first to before end. It leaves out those whose F1 is undefined.
func (p patterns) meanF1(first, end int, picks []int) score.Ratio {
	var total, defined score.Ratio
	for column := first; column < end; column++ {
		if f1 := p.total(column, picks).f1(); f1.Defined() {
			total, defined = total+f1, defined+1
		}
	}
	return total / defined
}
