// Package random gives named streams of random numbers that are the same on every platform and in every release.
//
// Recipes depend on these exact numbers. They are those of math/rand/v2's PCG, which makes two calls for each, and that is
// slow in WebAssembly. Nor does that package pin how it reduces them to a range or shuffles with them.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
)

// A Stream is one sequence of draws.
type Stream struct{ high, low uint64 }

// New derives a stream from a seed and the names of its purpose, so that one purpose's draws never move another's.
func New(seed uint64, names ...string) *Stream {
	key := binary.LittleEndian.AppendUint64(nil, seed)
	for _, name := range names {
		key = append(binary.AppendUvarint(key, uint64(len(name))), name...)
	}
	sum := sha256.Sum256(key)
	return &Stream{binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])}
}

// Fill draws 64 random bits for each of the numbers.
func (s *Stream) Fill(numbers []uint64) {
	const (
		factorHigh, factorLow = 2549297995355413924, 4865540595714422341
		stepHigh, stepLow     = 6364136223846793005, 1442695040888963407
		mixer                 = 0xda942042e4dd58b5
	)
	high, low := s.high, s.low
	for i := range numbers {
		over, product := bits.Mul64(low, factorLow)
		sum, carry := bits.Add64(product, stepLow, 0)
		high, low = over+high*factorLow+low*factorHigh+stepHigh+carry, sum
		mixed := (high ^ high>>32) * mixer
		numbers[i] = (mixed ^ mixed>>48) * (low | 1)
	}
	s.high, s.low = high, low
}

// Uint64 draws 64 random bits.
func (s *Stream) Uint64() uint64 {
	var one [1]uint64
	s.Fill(one[:])
	return one[0]
}

// Below draws an integer from 0 to n-1. Its bias, n in 2⁶⁴, is too small to matter.
func (s *Stream) Below(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Float draws a number from [0, 1).
func (s *Stream) Float() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// Shuffle puts items in random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
