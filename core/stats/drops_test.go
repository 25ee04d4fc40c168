package stats

import (
	"math"
	"testing"

	"nerprobe/core/random"
	"nerprobe/core/score"
)

// simulateDrops gives the share of trials called significant. Each system finds a percentage of the entities before,
// and another after; the two have the same luck with half of them.
func simulateDrops(draws int, a, b [2]int) float64 {
	const trials, units = 400, 300
	s, significant := random.New(1, "drops"), 0
	tag := func(rateA, rateB int) (both [2][]score.Counts) {
		for range units {
			luck := s.Below(100)
			for i, rate := range []int{rateA, rateB} {
				if s.Below(2) == 0 {
					luck = s.Below(100)
				}
				c := score.Counts{FN: 1}
				if luck < rate {
					c = score.Counts{TP: 1}
				}
				both[i] = append(both[i], c)
			}
		}
		return both
	}
	for range trials {
		before := tag(a[0], b[0])
		first, second := Perturbed{Original: before[0]}, Perturbed{Original: before[1]}
		for range draws {
			after := tag(a[1], b[1])
			first.Draws, second.Draws = append(first.Draws, after[0]), append(second.Draws, after[1])
		}
		d := CompareDrops(first, second, units)
		if d.P.Significant() != d.Interval.ExcludesZero() {
			return math.NaN()
		}
		if d.P.Significant() {
			significant++
		}
	}
	return float64(significant) / trials
}

func TestEqualDropsAreRarelySignificant(t *testing.T) {
	// With F1 = 2r/(1+r), recall from 100 to 60 and from 60 to 33 both lose 25 points.
	for _, draws := range []int{1, 3} {
		for _, b := range [][2]int{{100, 60}, {60, 33}} {
			if share := simulateDrops(draws, [2]int{100, 60}, b); !(share > 0.005 && share < 0.075) {
				t.Errorf("%d draws against %v: %.3f are significant", draws, b, share)
			}
		}
	}
	if power := simulateDrops(3, [2]int{90, 60}, [2]int{90, 75}); !(power > 0.9) {
		t.Errorf("a gap of 11 points is found in %.2f of the trials", power)
	}
}

func TestASystemDropsAsMuchAsItself(t *testing.T) {
	one := Perturbed{[]score.Counts{{TP: 2}, {TP: 1, FP: 1}}, [][]score.Counts{{{TP: 1, FN: 1}, {FN: 1}}}}
	if d := CompareDrops(one, one, 2); d.Value != 0 || d.P != 1 {
		t.Errorf("got %+v", d)
	}
}

// The expected values are those of scipy.stats.binomtest(k, n).proportion_ci().
func TestShareInterval(t *testing.T) {
	for given, want := range map[[2]int]Interval{{1, 1}: {0.025, 1}, {4, 10}: {0.121552, 0.737622}, {0, 5}: {0, 0.521824}} {
		if got := ShareInterval(given[0], given[1]); math.Abs(float64(got[0]-want[0]))+math.Abs(float64(got[1]-want[1])) > 2e-6 {
			t.Errorf("%v: got %v, want %v", given, got, want)
		}
	}
}
