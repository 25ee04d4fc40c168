package stats

import (
	"math"
	"slices"
	"testing"

	"nerprobe/core/random"
	"nerprobe/core/score"
)

// The values are those of scipy.stats.ttest_ind(a, b, equal_var=False) in SciPy 1.17.1.
func TestWelchEqualsSciPy(t *testing.T) {
	type runs = []score.Ratio
	for _, c := range []struct {
		a, b runs
		want float64
	}{
		{runs{.2631, .4078, .4186}, runs{.3998, .3835, .4042}, 0.5824317541744721},
		{runs{.91, .915, .905, .912, .909}, runs{.9, .893, .899}, 0.008059745308354786},
		{runs{.5, .6}, runs{.1, .15}, 0.03718398599716154},
		{runs{.7, .7, .7}, runs{.6, .65, .62}, 0.03409079119864177},
		{runs{.7, .7, .7}, runs{.6, .6}, 0},
	} {
		if got := Welch(c.a, c.b); !(math.Abs(float64(got)-c.want) < 1e-9) || got != Welch(c.b, c.a) {
			t.Errorf("%v against %v: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
	for _, c := range [][2]runs{{{.7, .7, .7}, {.7, .7}}, {{.5}, {.4, .6}}, {{.5, score.Undefined}, {.4, .6}}} {
		if got := Welch(c[0], c[1]); got.Defined() {
			t.Errorf("%v: got %v, want no test", c, got)
		}
	}
}

// Wilson's lower bound for 10 of 10 is 0.722467, as scipy.stats.binomtest(10, 10).proportion_ci(method="wilson") has it.
func TestIntervalsAtTheEdgeHaveWidth(t *testing.T) {
	s := random.New(1)
	perfect, hopeless := slices.Repeat([]score.Counts{{TP: 3}}, 10), slices.Repeat([]score.Counts{{FN: 1}}, 10)
	checkJSON(t, F1Interval(perfect, 500, s), `[0.722467,1]`)
	checkJSON(t, F1Interval(hopeless, 500, s), `[0,0.434482]`)
	checkJSON(t, MeanF1Interval([][]score.Counts{perfect, perfect, perfect}, 500, s), `[0.722467,1]`)
}

func TestMeanIntervalIsOfTheMean(t *testing.T) {
	good, _ := sides(simulate(random.New(5), 200))
	silent := make([]score.Counts, len(good))
	for i, c := range good {
		silent[i].FN = c.Support()
	}
	alone := F1Interval(good, len(good), random.New(1))
	half := Interval{alone[0] / 2, alone[1] / 2}
	checkClose(t, MeanF1Interval([][]score.Counts{good, silent}, len(good), random.New(2)), half)
	checkClose(t, MeanDifferenceInterval([][]score.Counts{good}, [][]score.Counts{silent, good}, len(good), random.New(2)), half)
}

func TestTheDetectableDifferenceIsFoundFourTimesInFive(t *testing.T) {
	const experiments, sentences = 200, 1500
	s := random.New(11)
	draw := func(gap float64) []Pair {
		units := make([]Pair, sentences)
		for i := range units {
			units[i] = Pair{score.Counts{FP: 1, FN: 1}, score.Counts{FP: 1, FN: 1}}
			if s.Float() < 0.7+gap/2 {
				units[i].A = score.Counts{TP: 1}
			}
			if s.Float() < 0.7-gap/2 {
				units[i].B = score.Counts{TP: 1}
			}
		}
		return units
	}
	gap, found := float64(Compare(draw(0), sentences, s).Interval.Detectable()), 0
	for range experiments {
		if Compare(draw(gap), sentences, s).P.Significant() {
			found++
		}
	}
	if t.Logf("a gap of %.4f was found %d times of %d", gap, found, experiments); found < 140 || found > 176 {
		t.Error("want about 80%")
	}
}
