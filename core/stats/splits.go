package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"nerprobe/core/score"
)

// A Spread sums up one system's scores over several splits or draws, in the unit of those scores.
type Spread struct {
	Mean         score.Ratio `json:"mean"`
	SD           score.Ratio `json:"sd"`
	PopulationSD score.Ratio `json:"sd_population"`
	Min          score.Ratio `json:"min"`
	Max          score.Ratio `json:"max"`
}

// SpreadOf leaves out undefined scores.
func SpreadOf(scores []score.Ratio) Spread {
	var values []float64
	for _, s := range scores {
		if s.Defined() {
			values = append(values, float64(s))
		}
	}
	if len(values) == 0 {
		return Spread{score.Undefined, score.Undefined, score.Undefined, score.Undefined, score.Undefined}
	}
	mean, squares := moments(values)
	n := float64(len(values))
	return Spread{
		Mean:         score.Ratio(mean),
		SD:           score.Ratio(math.Sqrt(squares / (n - 1))),
		PopulationSD: score.Ratio(math.Sqrt(squares / n)),
		Min:          score.Ratio(slices.Min(values)),
		Max:          score.Ratio(slices.Max(values)),
	}
}

// moments gives the mean, and the sum of squared distances from it.
func moments(values []float64) (mean, squares float64) {
	mean = sum(values) / float64(len(values))
	for _, value := range values {
		squares += float64((value - mean) * (value - mean))
	}
	return mean, squares
}

// A Series is one system's score on each split. An undefined score stands for a split that it has not done.
type Series struct {
	Name   string
	Scores []score.Ratio
}

// A SplitTest compares two systems over the splits that both have done.
// A t is undefined where the difference is the same on every split; its p is then 0, or 1 if that difference is 0.
type SplitTest struct {
	A          string      `json:"a"`
	B          string      `json:"b"`
	Splits     int         `json:"splits"`
	Wins       int         `json:"wins"` // splits on which A is ahead
	Losses     int         `json:"losses"`
	Difference score.Ratio `json:"difference"` // the mean of A less B
	T          score.Ratio `json:"t"`
	P          P           `json:"p"`
	Wilcoxon   P           `json:"p_wilcoxon"`
	CorrectedT score.Ratio `json:"t_corrected"` // Nadeau and Bengio's
	CorrectedP P           `json:"p_corrected"`
	Holm       P           `json:"p_holm"` // the verdict: from CorrectedP where the sizes are known, and otherwise from P
}

// CompareSplits tests every pair of systems. testToTrain is the size of a test part over that of a training part, or 0
// where it is unknown.
func CompareSplits(systems []Series, testToTrain float64) []SplitTest {
	tests := []SplitTest{}
	var family []P
	for i, a := range systems {
		for _, b := range systems[i+1:] {
			test := testPair(a, b, testToTrain)
			tests = append(tests, test)
			if testToTrain > 0 {
				family = append(family, test.CorrectedP)
			} else {
				family = append(family, test.P)
			}
		}
	}
	for i, p := range Holm(family) {
		tests[i].Holm = p
	}
	return tests
}

func testPair(a, b Series, testToTrain float64) SplitTest {
	test := SplitTest{
		A: a.Name, B: b.Name, T: score.Undefined, P: NoP, Wilcoxon: NoP, CorrectedT: score.Undefined, CorrectedP: NoP,
	}
	gaps := differences(a.Scores, b.Scores)
	for _, gap := range gaps {
		if gap > 0 {
			test.Wins++
		} else if gap < 0 {
			test.Losses++
		}
	}
	mean, squares := moments(gaps)
	test.Splits, test.Difference = len(gaps), score.Ratio(mean/gapsPerUnit)
	if len(gaps) < 2 {
		return test
	}
	n := float64(len(gaps))
	test.T, test.P = student(mean, squares/(n-1)/n, n-1)
	test.Wilcoxon = wilcoxon(gaps)
	if testToTrain > 0 {
		test.CorrectedT, test.CorrectedP = student(mean, squares/(n-1)*(1/n+testToTrain), n-1)
	}
	return test
}

// gapsPerUnit makes differences whole numbers, so that 90.3 - 90.1 ties with 88.5 - 88.3 as it does on paper.
const gapsPerUnit = 1e12

func differences(a, b []score.Ratio) []float64 {
	var gaps []float64
	for i := range a {
		if gap := a[i] - b[i]; gap.Defined() {
			gaps = append(gaps, math.Round(float64(gap)*gapsPerUnit))
		}
	}
	return gaps
}

// student is the two-tailed t-test of a mean with the given variance.
func student(mean, variance, freedom float64) (score.Ratio, P) {
	switch {
	case variance > 0:
		t := mean / math.Sqrt(variance)
		return score.Ratio(t), P(mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+float64(t*t))))
	case mean == 0:
		return score.Undefined, 1
	}
	return score.Undefined, 0
}

// maxExactRanks bounds the exact test, whose cost grows with the cube of the splits.
const maxExactRanks = 200

// wilcoxon is the exact two-sided signed-rank test. Zeros are dropped, and ties share the mean of their ranks.
func wilcoxon(gaps []float64) P {
	if len(gaps) > maxExactRanks {
		return NoP
	}
	gaps = slices.DeleteFunc(slices.Clone(gaps), func(gap float64) bool { return gap == 0 })
	slices.SortFunc(gaps, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	var ranks []int // doubled, so that mean ranks are whole
	var ahead, behind int
	for first, end := 0, 0; first < len(gaps); first = end {
		for end < len(gaps) && math.Abs(gaps[end]) == math.Abs(gaps[first]) {
			end++
		}
		rank := first + end + 1
		for _, gap := range gaps[first:end] {
			ranks = append(ranks, rank)
			if gap > 0 {
				ahead += rank
			} else {
				behind += rank
			}
		}
	}
	chance := make([]float64, min(ahead, behind)+1) // of each rank sum up to the one observed, under random signs
	chance[0] = 1
	for _, rank := range ranks {
		for total := len(chance) - 1; total >= 0; total-- {
			if total >= rank {
				chance[total] += chance[total-rank]
			}
			chance[total] /= 2
		}
	}
	return P(min(1, 2*sum(chance)))
}
