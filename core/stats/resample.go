package stats

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"nerprobe/core/random"
	"nerprobe/core/score"
)

// A tally is all that F1 needs of some counts.
type tally struct{ right, wrong int }

func tallyOf(c score.Counts) tally { return tally{c.TP, c.FP + c.FN} }

func (t tally) plus(other tally, times int) tally {
	return tally{t.right + other.right*times, t.wrong + other.wrong*times}
}

func (t tally) f1() score.Ratio { return score.Share(2*t.right, 2*t.right+t.wrong) }

// patterns are the distinct rows of a table with a row for each unit and a column for each system. They are sorted,
// so that no result depends on the order of the units.
type patterns struct {
	columns [][]tally // by column, then by pattern
	units   []int     // how many units have each pattern
}

// findPatterns reads the given rows, and takes the rest of the n units to be zero.
func findPatterns(rows, width, n int, cell func(row, column int) tally) patterns {
	seen := map[string]*int{}
	if rest := n - rows; rest > 0 {
		seen[string(make([]byte, 2*width))] = &rest
	}
	var key []byte
	for row := range rows {
		key = key[:0]
		for column := range width {
			t := cell(row, column)
			key = binary.AppendVarint(binary.AppendVarint(key, int64(t.right)), int64(t.wrong))
		}
		count := seen[string(key)]
		if count == nil {
			count = new(int)
			seen[string(key)] = count
		}
		*count++
	}
	p := patterns{columns: make([][]tally, width)}
	for _, text := range slices.Sorted(maps.Keys(seen)) {
		p.units = append(p.units, *seen[text])
		key = append(key[:0], text...)
		for column, rest := 0, key; column < width; column++ {
			right, i := binary.Varint(rest)
			wrong, j := binary.Varint(rest[i:])
			rest = rest[i+j:]
			p.columns[column] = append(p.columns[column], tally{int(right), int(wrong)})
		}
	}
	return p
}

// total sums a column, taking each pattern as many times as picks says.
func (p patterns) total(column int, picks []int) (total tally) {
	for i, t := range p.columns[column] {
		total = total.plus(t, picks[i])
	}
	return total
}

// samplers gives each pattern the distribution that goes with its number of units.
func (p patterns) samplers(build func(units int) *sampler) []*sampler {
	built := map[int]*sampler{}
	samplers := make([]*sampler, len(p.units))
	for i, units := range p.units {
		if built[units] == nil {
			built[units] = build(units)
		}
		samplers[i] = built[units]
	}
	return samplers
}

// A resampler draws n units with replacement, at a cost of about one step for each pattern and √n more.
//
// Independent Poisson counts are multinomial given their sum. So it draws such counts with a sum that mostly falls a
// little short of n, starts again if it goes over, and draws the few missing units one by one.
type resampler struct {
	samplers  []*sampler
	patternOf []int32 // for each unit
	picks     []int
}

func newResampler(p patterns) *resampler {
	r := &resampler{picks: make([]int, len(p.units))}
	n := 0
	for _, units := range p.units {
		n += units
	}
	r.patternOf, n = make([]int32, n), 0
	for pattern, units := range p.units {
		for range units {
			r.patternOf[n] = int32(pattern)
			n++
		}
	}
	rate := 1 - 1/math.Sqrt(float64(len(r.patternOf)+1))
	r.samplers = p.samplers(func(units int) *sampler { return poisson(float64(rate * float64(units))) })
	return r
}

// draw says how often each pattern was picked. The next draw overwrites the answer.
func (r *resampler) draw(s *random.Stream) []int {
	n, picks := uint64(len(r.patternOf)), r.picks
	missing := -1
	for missing < 0 {
		missing = int(n)
		for i, sampler := range r.samplers {
			picks[i] = sampler.draw(s.Uint64())
			missing -= picks[i]
		}
	}
	for ; missing > 0; missing -= 2 {
		bits := s.Uint64()
		picks[r.patternOf[(bits>>32)*n>>32]]++
		if missing > 1 {
			picks[r.patternOf[(bits&math.MaxUint32)*n>>32]]++
		}
	}
	return picks
}
