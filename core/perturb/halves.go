package perturb

import (
	"crypto/sha256"
	"strings"
	"unicode"
)

// Names says which half of every pool a set draws from. The halves are fixed, so that names which a system was trained
// on never come back in the set that tests it.
type Names string

// The choices of names.
const (
	AllNames      Names = ""
	HeldOutNames  Names = "held-out" // for test sets
	TrainingNames Names = "training" // for [Augment]
)

// HalfOf places a name by a hash of its lower-cased letters and digits. So it lies in the same half in every pool,
// however it is capitalised, spaced or punctuated, and with or without a possessive. Recipes depend on this.
func HalfOf(name string) Names {
	name, _ = cutPossessive(name)
	plain := strings.Map(func(r rune) rune {
		if !unicode.In(r, unicode.L, unicode.N) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r)) // a style may write it in capitals, where ı and i are one letter
	}, name)
	if sha256.Sum256([]byte(plain))[0]%2 == 0 {
		return TrainingNames
	}
	return HeldOutNames
}

func (n Names) allow(name string) bool { return n == AllNames || HalfOf(name) == n }

// HasPool reports whether a set draws names, and so has halves.
func (s Set) HasPool() bool { return s.Random && s.inserts != nothing }
