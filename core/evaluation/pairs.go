package evaluation

import (
	"cmp"
	"slices"

	"nerprobe/core/diagnose"
	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// MostToTellApart is how many systems can have a significant difference. With more pairs, Holm's correction lifts even
// the smallest p-value that the trials can give above the level.
const MostToTellApart = 32

// A Pair is the tests of two systems on one test set.
type Pair struct {
	A          string         `json:"a"`
	B          string         `json:"b"`
	Difference score.Ratio    `json:"difference"` // A's micro F1 less B's, from counts summed over runs
	Interval   stats.Interval `json:"interval"`
	P          stats.P        `json:"p"` // the larger of PTestSet and PRuns, or the first where the second is undefined
	Holm       stats.P        `json:"p_holm"`
	PTestSet   stats.P        `json:"p_test_set"`      // approximate randomisation
	PRuns      stats.P        `json:"p_runs"`          // Welch's test
	Detectable score.Ratio    `json:"detectable"`      // the smallest difference found at 80% power and the 5% level
	Means      *Gap           `json:"means,omitempty"` // where either system has several runs

	*diagnose.Flips // from A to B; a study has none, since it keeps only counts
}

// A Gap is one system's mean F1 less another's, with its paired interval.
type Gap struct {
	Difference score.Ratio    `json:"difference"`
	Interval   stats.Interval `json:"interval"`
}

func (g Gap) reversed() Gap {
	return Gap{0 - g.Difference, stats.Interval{0 - g.Interval[1], 0 - g.Interval[0]}} // negating would give -0
}

func (p Pair) reversed() Pair {
	summed := Gap{p.Difference, p.Interval}.reversed()
	p.A, p.B, p.Difference, p.Interval = p.B, p.A, summed.Difference, summed.Interval
	if p.Flips != nil {
		p.Flips = &diagnose.Flips{Broke: p.Fixed, Fixed: p.Broke}
	}
	if p.Means != nil {
		p.Means = new(p.Means.reversed())
	}
	return p
}

// Gap is the difference of the two figures that [System.F1] gives.
func (p Pair) Gap() Gap { return *cmp.Or(p.Means, &Gap{p.Difference, p.Interval}) }

// Real reports whether the difference is significant after Holm's correction: over the test set, and over the runs
// where both systems have several.
func (p Pair) Real() bool { return p.Holm.Significant() }

// An Entrant is a system in a comparison.
type Entrant struct {
	Name string
	Runs []score.Tally

	fates diagnose.Fates // nil where only counts are kept
}

// A contender is an entrant's counts in an order of their own, so that no random draw depends on the order of files.
type contender struct {
	name  string
	whole side
	runs  [][]score.Cell
	found diagnose.Found
}

// A side is some of a system's counts, summed over its runs.
type side struct {
	cells []score.Cell
	runs  int
}

// byMerit orders counts by what they hold, the best first.
func byMerit(a, b []score.Cell) int {
	x, y := score.Tally{Cells: a}.Total(), score.Tally{Cells: b}.Total()
	if order := cmp.Or(cmp.Compare(y.F1().OrZero(), x.F1().OrZero()), y.TP-x.TP, x.FP-y.FP); order != 0 {
		return order
	}
	return cmp.Compare(unevenness(a), unevenness(b))
}

// unevenness tells apart counts of equal sums, by a figure that no order of sentences changes.
func unevenness(cells []score.Cell) (sum int) {
	for _, c := range (score.Units{}).Sum(cells) {
		sum += (1 + c.TP + 7*c.FP + 31*c.FN) * (1 + c.TP + 7*c.FP + 31*c.FN)
	}
	return sum
}

func inOwnOrder(runs [][]score.Cell) [][]score.Cell {
	return slices.SortedStableFunc(slices.Values(runs), byMerit)
}

// Pairs tests every two systems, in the order given. Another order gives the same figures, with their signs turned.
func Pairs(systems []Entrant, f score.Frame, seed uint64) []Pair {
	pairs, units := []Pair{}, f.Units()
	if len(systems) < 2 {
		return pairs
	}
	var ranked []*contender
	for _, e := range systems {
		ranked = append(ranked, &contender{e.Name, side{score.Pool(e.Runs...).Cells, len(e.Runs)}, inOwnOrder(cellsOf(e.Runs)), e.fates.Always()})
	}
	given := slices.Clone(ranked)
	slices.SortStableFunc(ranked, func(a, b *contender) int { return byMerit(a.whole.cells, b.whole.cells) })
	compare := comparer(ranked, units, seed)
	var ps []stats.P
	for i, a := range given {
		for _, b := range given[i+1:] {
			x, y := slices.Index(ranked, a), slices.Index(ranked, b)
			better, worse := min(x, y), max(x, y)
			p := testPair(ranked[better], ranked[worse], compare(better, worse), units, seed)
			if x > y {
				p = p.reversed()
			}
			pairs, ps = append(pairs, p), append(ps, p.P)
		}
	}
	for i, p := range stats.Holm(ps) {
		pairs[i].Holm = p
	}
	return pairs
}

// comparer resamples each pair by itself, so that a further system moves no pair's figures. Systems too many to tell apart
// are resampled together, since the pairs grow as their square.
func comparer(all []*contender, units score.Units, seed uint64) func(a, b int) stats.Difference {
	compare := stats.Comparer(random.New(seed, "pair"))
	if len(all) <= MostToTellApart || slices.ContainsFunc(all, func(c *contender) bool { return c.whole.runs != all[0].whole.runs }) {
		return func(a, b int) stats.Difference {
			return compare(evened(units, all[a].whole, all[b].whole), units.Count)(0, 1)
		}
	}
	var lists [][]score.Cell
	for _, c := range all {
		lists = append(lists, c.whole.cells)
	}
	return compare(units.SumEach(lists...), units.Count)
}

func testPair(a, b *contender, d stats.Difference, units score.Units, seed uint64) Pair {
	p := Pair{A: a.name, B: b.name, Difference: d.Value, Interval: d.Interval, P: d.P, PTestSet: d.P, PRuns: stats.NoP}
	if runsA, runsB := a.runs, b.runs; len(runsA)+len(runsB) > 2 {
		f1A, f1B, sums := f1OfEach(runsA), f1OfEach(runsB), units.SumEach(slices.Concat(runsA, runsB)...)
		p.Means = &Gap{
			stats.SpreadOf(f1A).Mean - stats.SpreadOf(f1B).Mean,
			stats.MeanDifferenceInterval(sums[:len(runsA)], sums[len(runsA):], units.Count, random.New(seed, "pair")),
		}
		if p.PRuns = stats.Welch(f1A, f1B); p.PRuns.Defined() {
			p.P = max(p.P, p.PRuns)
		}
	}
	if a.found != nil {
		p.Flips = new(a.found.Flips(b.found))
	}
	p.Detectable = p.Gap().Interval.Detectable()
	return p
}

// evened gives two sides by unit. Each is scaled by the other's runs where these differ, so that a swap is a fair trial.
func evened(units score.Units, a, b side) [][]score.Counts {
	sums := units.SumEach(a.cells, b.cells)
	for i, times := range []int{b.runs, a.runs} {
		for unit := 0; a.runs != b.runs && unit < len(sums[i]); unit++ {
			c := sums[i][unit]
			sums[i][unit] = score.Counts{TP: c.TP * times, FP: c.FP * times, FN: c.FN * times}
		}
	}
	return sums
}

// Between finds the test of two systems, turned so that a is the first.
func Between(pairs []Pair, a, b string) (Pair, bool) {
	for _, p := range pairs {
		switch {
		case p.A == a && p.B == b:
			return p, true
		case p.A == b && p.B == a:
			return p.reversed(), true
		}
	}
	return Pair{}, false
}
