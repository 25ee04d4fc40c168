package random_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"

	"nerprobe/core/random"
)

// Recipes rebuild their sets from these very numbers.
func TestDrawsNeverChange(t *testing.T) {
	s := random.New(1, "perturb", "2")
	items := []int{0, 1, 2, 3, 4, 5}
	first, below := s.Uint64(), s.Below(1000)
	random.Shuffle(s, items)
	if got, want := fmt.Sprint(first, below, items), "8875967122582140611 250 [1 5 2 3 4 0]"; got != want {
		t.Errorf("drew %s, want %s", got, want)
	}
}

func TestTheNumbersAreThoseOfPCG(t *testing.T) {
	sum := sha256.Sum256([]byte{7, 0, 0, 0, 0, 0, 0, 0})
	theirs := rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
	s := random.New(7)
	for size := range 100 {
		numbers := make([]uint64, size)
		s.Fill(numbers)
		for i, ours := range append(numbers, s.Uint64()) {
			if want := theirs.Uint64(); ours != want {
				t.Fatalf("number %d of %d is %d, want %d", i, size, ours, want)
			}
		}
	}
}

func TestEachPurposeHasItsOwnStream(t *testing.T) {
	firsts := map[uint64]bool{}
	for _, s := range []*random.Stream{random.New(1, "ab", "c"), random.New(1, "a", "bc"), random.New(1, "abc"), random.New(2, "abc")} {
		firsts[s.Uint64()] = true
	}
	if len(firsts) != 4 {
		t.Errorf("four purposes gave %d streams", len(firsts))
	}
}

func TestShuffleFavoursNoOrder(t *testing.T) {
	s, orders := random.New(7), map[[3]int]int{}
	for range 6000 {
		order := [3]int{1, 2, 3}
		random.Shuffle(s, order[:])
		orders[order]++
	}
	for order, times := range orders {
		if len(orders) != 6 || times < 880 || times > 1120 {
			t.Errorf("%v came %d times in 6,000, among %d orders", order, times, len(orders))
		}
	}
}
