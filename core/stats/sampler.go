package stats

import (
	"math"
	"slices"

	"nerprobe/core/random"
)

// dice give a stream's numbers in bulk.
type dice struct {
	stream  *random.Stream
	keeps   bool // numbers that have been used, so that they can be used again
	numbers []uint64
	used    int
}

// roll gives the next numbers, which are good until the next roll.
func (d *dice) roll(count int) []uint64 {
	if !d.keeps {
		d.numbers, d.used = d.numbers[:0], 0
	}
	if drawn := len(d.numbers); d.used+count > drawn {
		d.numbers = slices.Grow(d.numbers, d.used+count-drawn)[:d.used+count]
		d.stream.Fill(d.numbers[drawn:])
	}
	d.used += count
	return d.numbers[d.used-count : d.used]
}

// A sampler draws from a distribution over consecutive integers in constant time, by Walker's alias method.
type sampler struct {
	first int
	slots []slot
}

// A slot gives its own value when 32 random bits fall below keep, and otherwise that of the slot numbered alias.
type slot struct{ keep, alias uint32 }

func (s *sampler) draw(random uint64) int {
	i := uint32((random >> 32) * uint64(len(s.slots)) >> 32)
	slot := s.slots[i]
	kept := uint32((uint64(uint32(random)) - uint64(slot.keep)) >> 32) // all ones or none, since a branch could not be predicted
	return s.first + int(i&kept|slot.alias&^kept)
}

// drawEach fills counts from every so many of the numbers.
func (s sampler) drawEach(counts []int, numbers []uint64, step int) {
	for i := range counts {
		counts[i] = s.draw(numbers[i*step])
	}
}

func poisson(mean float64) *sampler {
	return unimodal(int(mean), func(k int) float64 { return mean / float64(k+1) })
}

// heads is the distribution of heads in n tosses of a fair coin.
func heads(n int) *sampler {
	return unimodal(n/2, func(k int) float64 { return float64(n-k) / float64(k+1) })
}

// unimodal tabulates a distribution from its mode and P(k+1)/P(k), which needs no exponential or factorial.
func unimodal(mode int, ratio func(k int) float64) *sampler {
	const negligible = 1e-10 // beyond what 32 bits can tell from zero
	weights := append(make([]float64, 0, 32+14*int(math.Sqrt(float64(mode)))), 1)
	first := mode
	for weight := 1.0; first > 0 && weight > negligible; first-- {
		weight /= ratio(first - 1)
		weights = append(weights, weight)
	}
	slices.Reverse(weights)
	for k, weight := mode, 1.0; weight > negligible; k++ {
		weight = float64(weight * ratio(k))
		weights = append(weights, weight)
	}
	return &sampler{first, aliasSlots(weights)}
}

func aliasSlots(weights []float64) []slot {
	scale := float64(len(weights)) / sum(weights)
	slots := make([]slot, len(weights))
	var light, heavy []uint32
	file := func(i uint32) {
		if weights[i] < 1 {
			light = append(light, i)
		} else {
			heavy = append(heavy, i)
		}
	}
	for i := range uint32(len(weights)) {
		weights[i] = float64(weights[i] * scale)
		slots[i] = slot{math.MaxUint32, i}
		file(i)
	}
	for len(light) > 0 && len(heavy) > 0 {
		l, h := light[len(light)-1], heavy[len(heavy)-1]
		light, heavy = light[:len(light)-1], heavy[:len(heavy)-1]
		slots[l] = slot{uint32(weights[l] * (1 << 32)), h}
		weights[h] -= 1 - weights[l]
		file(h)
	}
	return slots
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
