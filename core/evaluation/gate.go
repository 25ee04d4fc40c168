package evaluation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// A Gate is what systems must reach for a build to pass.
type Gate struct {
	MinF1    *score.Ratio
	Baseline string // no other system may be significantly worse than this one; it need not reach MinF1 itself
}

// A GateError lists the ways in which systems fell short.
type GateError struct{ Failures []string }

func (e GateError) Error() string { return strings.Join(e.Failures, "; ") }

// Fits refuses a gate that the named systems could never fail or pass.
func (g Gate) Fits(names []string) error {
	switch {
	case g.Baseline == "":
		return nil
	case !slices.Contains(names, g.Baseline):
		return notice.New("no system is named %q", g.Baseline).Fix("Choose from %s", notice.List(names))
	case !slices.ContainsFunc(names, func(name string) bool { return name != g.Baseline }):
		return notice.New("there is no system to compare with %q", g.Baseline).Fix("Add another --pred")
	}
	return nil
}

// Check returns a [GateError] if any system falls short. F1 is compared as it is printed, to two decimals of a per cent.
//
// Runs count by their summed counts, and the test over the test set alone decides. One run that collapses adds so much
// variance that the test over runs would let it pass.
func (g Gate) Check(r *Result) error {
	const halfLastDigit = 0.00005
	var failures []string
	pairs := overTestSet(r.Pairs)
	for _, s := range r.Systems {
		if s.Name == g.Baseline {
			continue
		}
		switch f1 := s.Micro.F1; {
		case g.MinF1 == nil:
		case !f1.Defined():
			failures = append(failures, s.Name+" has no F1, since there are no entities")
		case f1+halfLastDigit < *g.MinF1:
			failure := fmt.Sprintf("%s has F1 %.2f, below the minimum of %.2f", s.Name, 100*f1, 100**g.MinF1)
			if s.Runs != nil {
				failure += ", by the summed counts of its runs"
			}
			failures = append(failures, failure)
		}
		if p, tested := Between(pairs, s.Name, g.Baseline); tested && p.Real() && p.Difference < 0 {
			failures = append(failures, worseThan(p))
		}
	}
	if len(failures) > 0 {
		return GateError{failures}
	}
	return nil
}

func worseThan(p Pair) string {
	text := fmt.Sprintf("%s is %.2f points worse than %s (corrected p = %.4f)", p.A, -100*p.Difference, p.B, p.Holm)
	switch {
	case p.Means == nil:
		return text
	case !p.PRuns.Defined():
		return text + " over the test set, by the summed counts of the runs; seeds were not tested"
	}
	return text + fmt.Sprintf(" over the test set, by the summed counts of the runs; over the runs, Welch's p = %.4f, "+
		"which need not be significant for the gate to fail", p.PRuns)
}

// ParseF1 reads an F1 as people write it: 89.97 or 89.97% in per cent, and up to 1 as a fraction.
func ParseF1(text string) (score.Ratio, error) {
	digits, inPerCent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if err != nil || !(value >= 0 && value <= 100) {
		return 0, notice.New("%q is not an F1", text).Fix("Write a percentage such as 89.97, or a fraction such as 0.8997")
	}
	if inPerCent || value > 1 {
		value /= 100
	}
	return score.Ratio(value), nil
}
