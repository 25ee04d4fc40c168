package stats

import (
	"encoding/json"
	"slices"

	"nerprobe/core/random"
	"nerprobe/core/score"
)

const (
	// Resamples is the number of bootstrap resamples behind an interval.
	Resamples = 1000
	// Trials is the number of shuffles behind a randomisation test.
	Trials = 10000
)

// An Interval is the low and high end of a 95% interval. In JSON an undefined one is null.
type Interval [2]score.Ratio

// NoInterval is the interval of an undefined ratio.
var NoInterval = Interval{score.Undefined, score.Undefined}

// Defined reports whether the interval has ends.
func (i Interval) Defined() bool { return i[0].Defined() && i[1].Defined() }

// ExcludesZero reports whether both ends lie on one side of zero.
func (i Interval) ExcludesZero() bool { return i[0] > 0 || i[1] < 0 }

// MarshalJSON writes both ends, or null.
func (i Interval) MarshalJSON() ([]byte, error) {
	if !i.Defined() {
		return []byte("null"), nil
	}
	return json.Marshal([2]score.Ratio(i))
}

// UnmarshalJSON reads null as undefined.
func (i *Interval) UnmarshalJSON(text []byte) error {
	*i = NoInterval
	return json.Unmarshal(text, (*[2]score.Ratio)(i))
}

// The standard normal distribution's 97.5th and 80th percentiles.
const (
	z975 = 1.959963984540054
	z80  = 0.841621233572914
)

// Detectable takes the interval of a difference, and gives the smallest true difference that a test at the 5% level
// would find four times in five. It is undefined where the interval has no width.
func (i Interval) Detectable() score.Ratio {
	if i[0] == i[1] {
		return score.Undefined
	}
	standardError := (i[1] - i[0]) / (2 * z975)
	return (z975 + z80) * standardError
}

// F1Interval is the percentile bootstrap interval of micro F1 over n units. Units without any entity may be left out.
// Where there is no error, or nothing right, every resample would give the same F1, and Wilson's interval stands in.
func F1Interval(units []score.Counts, n int, s *random.Stream) Interval {
	p := findPatterns(len(units), 1, n, func(row, _ int) tally { return tallyOf(units[row]) })
	return p.f1Interval(s, func(picks []int) score.Ratio { return p.total(0, picks).f1() })
}

// f1Interval gives none where the units are too few or too alike to vary, since one of no width would claim certainty.
func (p patterns) f1Interval(s *random.Stream, f1 func(picks []int) score.Ratio) Interval {
	i, atEdge := p.edgeInterval()
	if !atEdge {
		i = bootstrap(p, s, f1)
	}
	if p.single() || i[0] == i[1] {
		return NoInterval
	}
	return i
}

// single reports whether there is only one unit, which resampling cannot vary.
func (p patterns) single() bool { return slices.Equal(p.units, []int{1}) }

// edgeInterval is for counts with no error, or nothing right. Wilson's interval bounds the share of units that could go
// the other way, and each end is the furthest that such units could move F1. Units are counted, and not entities, since
// those of one unit tend to share their fate.
func (p patterns) edgeInterval() (i Interval, atEdge bool) {
	var all tally
	counted := 0
	for pattern, units := range p.units {
		before := all
		for _, column := range p.columns {
			all = all.plus(column[pattern], 1)
		}
		if all != before {
			counted += units
		}
	}
	if (all.right == 0) == (all.wrong == 0) {
		return NoInterval, false
	}
	share := z975 * z975 / (score.Ratio(counted) + z975*z975)
	if all.wrong == 0 {
		return Interval{1 - share, 1}, true
	}
	return Interval{0, 2 * share / (1 + share)}, true
}

func bootstrap(p patterns, s *random.Stream, statistic func(picks []int) score.Ratio) Interval {
	r, d := newResampler(p), &dice{stream: s}
	return p.percentiles(func(int) score.Ratio { return statistic(r.draw(d)) })
}

// percentiles leaves out the resamples on which the statistic is undefined, as when they miss every rare entity.
func (p patterns) percentiles(statistic func(resample int) score.Ratio) Interval {
	var lowest, highest extremes
	defined := 0
	for i := range Resamples {
		if value := statistic(i); value.Defined() {
			lowest, highest, defined = lowest.with(value), highest.with(-value), defined+1
		}
	}
	if defined == 0 || p.single() {
		return NoInterval
	}
	tail := max(0, defined/oneIn-1) // the 25th of 1,000 from each end
	return Interval{lowest[tail], -highest[tail]}
}

// oneIn is the share of the resamples that lie beyond each end of an interval.
const oneIn = 40

// extremes are the lowest values so far, in order, and as many as an interval can need. Sorting all would take longer
// than resampling does for a small slice.
type extremes []score.Ratio

func (e extremes) with(value score.Ratio) extremes {
	if len(e) < Resamples/oneIn {
		e = append(e, value)
	} else if value >= e[len(e)-1] {
		return e
	}
	at := len(e) - 1
	for ; at > 0 && e[at-1] > value; at-- {
		e[at] = e[at-1]
	}
	e[at] = value
	return e
}
