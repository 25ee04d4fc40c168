// Package random gives named streams of random numbers that are the same on every platform and in every release.
//
// Recipes depend on these exact numbers. math/rand/v2 pins its generators but not how it reduces them to a range or
// shuffles with them, so those two steps are here.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// A Stream is one sequence of draws.
type Stream struct{ source rand.PCG }

// New derives a stream from a seed and the names of its purpose, so that one purpose's draws never move another's.
func New(seed uint64, names ...string) *Stream {
	key := binary.LittleEndian.AppendUint64(nil, seed)
	for _, name := range names {
		key = append(binary.AppendUvarint(key, uint64(len(name))), name...)
	}
	sum := sha256.Sum256(key)
	var s Stream
	s.source.Seed(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
	return &s
}

// Uint64 draws 64 random bits.
func (s *Stream) Uint64() uint64 { return s.source.Uint64() }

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
