// Package stats says how far a score can be trusted: bootstrap intervals and paired tests from counts for each unit
// of a test set, and summaries and tests of scores over several splits.
//
// Draws are the same on every platform. Products are wrapped in float64(), which forbids fused multiply-add, and the
// samplers use only the operations that IEEE 754 rounds exactly: no math.Exp, math.Log or math.Pow.
package stats

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Alpha is the level below which a p-value is called significant.
const Alpha = 0.05

// A P is a p-value, or NaN where there is nothing to test. In JSON it has six significant digits, or is null.
type P float64

// NoP is the p-value of a test that cannot be made.
var NoP = P(math.NaN())

// Defined reports whether the test could be made.
func (p P) Defined() bool { return !math.IsNaN(float64(p)) }

// Significant reports whether p is below Alpha.
func (p P) Significant() bool { return p < Alpha }

// MarshalJSON rounds to six significant digits.
func (p P) MarshalJSON() ([]byte, error) {
	if !p.Defined() {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(p), 'g', 6, 64), nil
}

// UnmarshalJSON reads null as undefined.
func (p *P) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		*p = NoP
		return nil
	}
	value, err := strconv.ParseFloat(string(text), 64)
	*p = P(value)
	return err
}

// Holm corrects a family of p-values for their number, keeping their order. Undefined ones are not of the family.
func Holm(family []P) []P {
	var order []int
	for i, p := range family {
		if p.Defined() {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(family[a], family[b]) })
	corrected := slices.Clone(family)
	var floor P
	for rank, i := range order {
		floor = max(floor, min(1, P(len(order)-rank)*family[i]))
		corrected[i] = floor
	}
	return corrected
}
