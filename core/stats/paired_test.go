package stats

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/internal/property"
)

// simulate draws documents of uneven length and difficulty, so that errors cluster, and two equally good systems.
func simulate(s *random.Stream, documents int) []Pair {
	units := make([]Pair, documents)
	for i := range units {
		entities, difficulty := s.Below(20), 0.5*s.Float()
		for _, c := range []*score.Counts{&units[i].A, &units[i].B} {
			missRate := difficulty * (0.5 + s.Float())
			for range entities {
				if s.Float() < missRate {
					*c = c.Plus(score.Counts{FP: 1, FN: 1})
				} else {
					c.TP++
				}
			}
		}
	}
	return units
}

const simulatedF1 = 0.75

func sides(units []Pair) (a, b []score.Counts) {
	for _, unit := range units {
		a, b = append(a, unit.A), append(b, unit.B)
	}
	return a, b
}

func gapOf(units []Pair) float64 {
	var a, b score.Counts
	for _, unit := range units {
		a, b = a.Plus(unit.A), b.Plus(unit.B)
	}
	return float64(a.F1() - b.F1())
}

func plainInterval(units []Pair, s *random.Stream, statistic func([]Pair) float64) Interval {
	values, sample := make([]float64, 4000), make([]Pair, len(units))
	for i := range values {
		for j := range sample {
			sample[j] = units[s.Below(len(units))]
		}
		values[i] = statistic(sample)
	}
	slices.Sort(values)
	return Interval{score.Ratio(values[100]), score.Ratio(values[3899])}
}

func plainP(units []Pair, s *random.Stream) P {
	observed, hits, shuffled := math.Abs(gapOf(units)), 0, slices.Clone(units)
	for range Trials {
		for i, unit := range shuffled {
			if s.Below(2) == 0 {
				shuffled[i] = Pair{unit.B, unit.A}
			}
		}
		if math.Abs(gapOf(shuffled)) >= observed-1e-12 {
			hits++
		}
	}
	return P(hits+1) / (Trials + 1)
}

func checkClose(t *testing.T, got, want Interval) {
	t.Helper()
	tolerance := 0.08 * float64(want[1]-want[0])
	if !(math.Abs(float64(got[0]-want[0])) < tolerance && math.Abs(float64(got[1]-want[1])) < tolerance) {
		t.Errorf("interval %v, but the plain resampler gives %v", got, want)
	}
}

func TestAgreesWithPlainResampling(t *testing.T) {
	for _, documents := range []int{12, 80, 600} {
		s := random.New(uint64(documents))
		units := simulate(s, documents)
		all := append(make([]Pair, documents), units...)
		a, _ := sides(units)
		checkClose(t, F1Interval(a, len(all), s), plainInterval(all, s, func(sample []Pair) float64 {
			var total score.Counts
			for _, unit := range sample {
				total = total.Plus(unit.A)
			}
			return float64(total.F1())
		}))
		got := Compare(units, len(all), s)
		checkClose(t, got.Interval, plainInterval(all, s, gapOf))
		if want := plainP(units, s); math.Abs(float64(got.P-want)) > 0.02 || float64(got.Value) != gapOf(units) {
			t.Errorf("%d documents: got %+v, want a difference of %v and p = %v", documents, got, gapOf(units), want)
		}
	}
}

func TestResamplesAreMultinomial(t *testing.T) {
	p := patterns{units: []int{1, 3, 40, 956}}
	r, s := newResampler(p), random.New(1)
	const rounds, n = 40000, 1000
	sums, squares := make([]float64, 4), make([]float64, 4)
	for range rounds {
		total := 0
		for i, picks := range r.draw(&dice{stream: s}) {
			total += picks
			sums[i] += float64(picks - p.units[i])
			squares[i] += float64((picks - p.units[i]) * (picks - p.units[i]))
		}
		if total != n {
			t.Fatalf("a resample has %d units, want %d", total, n)
		}
	}
	for i, units := range p.units {
		variance := float64(units) * (1 - float64(units)/n)
		if math.Abs(sums[i]) > 4*math.Sqrt(variance*rounds) || math.Abs(squares[i]/rounds/variance-1) > 0.04 {
			t.Errorf("%d units: bias %v and variance %v, want 0 and %v", units, sums[i]/rounds, squares[i]/rounds, variance)
		}
	}
}

func TestCoverageAndFalseAlarms(t *testing.T) {
	const experiments = 400
	s := random.New(7)
	var covered, alarms, dropAlarms int
	for range experiments {
		units := simulate(s, 60)
		a, b := sides(units)
		if i := F1Interval(a, len(a), s); i[0] <= simulatedF1 && simulatedF1 <= i[1] {
			covered++
		}
		if Compare(units, len(units), s).P.Significant() {
			alarms++
		}
		if DropInterval(a, [][]score.Counts{b}, s).ExcludesZero() {
			dropAlarms++
		}
	}
	t.Logf("of %d: %d covered, %d false alarms, %d false drops", experiments, covered, alarms, dropAlarms)
	if covered < 366 || covered > 392 || alarms < 9 || alarms > 32 || dropAlarms < 9 || dropAlarms > 36 {
		t.Error("want about 95% covered and 5% of each kind of false alarm")
	}
}

func TestDropIncludesVariationBetweenDraws(t *testing.T) {
	repeat := func(c score.Counts) []score.Counts { return slices.Repeat([]score.Counts{c}, 50) }
	perfect, half := repeat(score.Counts{TP: 2}), repeat(score.Counts{TP: 1, FP: 1, FN: 1})
	if got := DropInterval(perfect, [][]score.Counts{half, half}, random.New(1)); got != (Interval{0.5, 0.5}) {
		t.Errorf("equal draws give %v", got)
	}
	if got := DropInterval(perfect, [][]score.Counts{half, perfect}, random.New(1)); got != (Interval{0, 0.5}) {
		t.Errorf("unequal draws give %v", got)
	}
}

func TestOrderAndZerosDoNotMatter(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := random.New(rapid.Uint64().Draw(t, "seed"))
		units := simulate(s, rapid.IntRange(1, 12).Draw(t, "documents"))
		units[0].A.TP++
		units[0].B.FP++
		padded := append(make([]Pair, rapid.IntRange(0, 5).Draw(t, "zeros")), units...)
		random.Shuffle(s, padded)
		if a, b := Compare(units, len(padded), random.New(1)), Compare(padded, len(padded), random.New(1)); fmt.Sprint(a) != fmt.Sprint(b) {
			t.Fatalf("%v, but %v after shuffling", a, b)
		}
	})
}

// The tests also run as WebAssembly, so this shows that the page draws what the command line does.
func TestDrawsArePinned(t *testing.T) {
	units := simulate(random.New(3), 500)
	checkJSON(t, Compare(units, 900, random.New(1)), `{"difference":0.004381,"interval":[-0.015606,0.025859],"p":0.683232}`)
}

func TestIdenticalSystems(t *testing.T) {
	units := simulate(random.New(3), 40)
	for i := range units {
		units[i].B = units[i].A
	}
	if got := Compare(units, len(units), random.New(1)); got != (Difference{P: 1}) {
		t.Errorf("got %+v, want no difference and p = 1", got)
	}
}

func TestNothingToCount(t *testing.T) {
	for _, n := range []int{0, 1, 9} {
		if got := F1Interval(nil, n, random.New(1)); got.Defined() {
			t.Errorf("%d empty units give %v", n, got)
		}
		if got := Compare(nil, n, random.New(1)); got.Value.Defined() || got.Interval.Defined() || got.P.Defined() {
			t.Errorf("%d empty units give %+v", n, got)
		}
	}
}

func BenchmarkF1Interval(b *testing.B) {
	units, _ := sides(simulate(random.New(1), 3000))
	for b.Loop() {
		F1Interval(units, len(units), random.New(1))
	}
}

type Pair struct{ A, B score.Counts }

func Compare(units []Pair, n int, s *random.Stream) Difference {
	a, b := sides(units)
	return Comparer(s)([][]score.Counts{a, b}, n)(0, 1)
}

func TestSystemsResampledTogetherAgreeWithPlainResampling(t *testing.T) {
	s := random.New(5)
	first, second := simulate(s, 200), simulate(s, 200)
	a, b := sides(first)
	c, d := sides(second)
	systems := [][]score.Counts{a, b, c, d, slices.Clone(c)}
	together := Comparer(s)(systems, 200)
	for x := range 4 {
		for y := x + 1; y < 4; y++ {
			units := make([]Pair, 200)
			for i := range units {
				units[i] = Pair{systems[x][i], systems[y][i]}
			}
			got := together(x, y)
			checkClose(t, got.Interval, plainInterval(units, s, gapOf))
			if want := plainP(units, s); math.Abs(float64(got.P-want)) > 0.02 || float64(got.Value) != gapOf(units) {
				t.Errorf("%d and %d: got %+v, want a difference of %v and p = %v", x, y, got, gapOf(units), want)
			}
		}
	}
	if twins := together(2, 4); twins != (Difference{P: 1}) {
		t.Errorf("identical systems give %+v", twins)
	}
}
