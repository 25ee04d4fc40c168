package diagnose

import (
	"slices"

	"nerprobe/core/score"
)

// SemEval is the four modes of SemEval 2013 task 9.1.
type SemEval struct {
	Strict  Credit `json:"strict"`  // span and type
	Exact   Credit `json:"exact"`   // span
	Partial Credit `json:"partial"` // span, with half credit for overlap
	Type    Credit `json:"type"`    // type, with any overlap
}

// Credit is the counts of one mode.
type Credit struct {
	Correct   int `json:"correct"`
	Incorrect int `json:"incorrect"`
	Partial   int `json:"partial"`
	Missed    int `json:"missed"`
	Spurious  int `json:"spurious"`
}

// Ratios gives a partial match half credit.
func (c Credit) Ratios() score.Average {
	paired, halves := c.Correct+c.Incorrect+c.Partial, 2*c.Correct+c.Partial
	return score.Average{
		Precision: score.Share(halves, 2*(paired+c.Spurious)),
		Recall:    score.Share(halves, 2*(paired+c.Missed)),
		F1:        score.Share(halves, 2*paired+c.Spurious+c.Missed),
	}
}

// pairings counts the one-to-one pairs that all four modes judge.
type pairings struct {
	sameSpan, overlapping [2]int // by whether the type agrees
	missed, spurious      int
}

func (p *pairings) add(s *sentence) {
	for _, e := range s.exact {
		p.sameSpan[agreement(e.gold.Type == e.predicted.Type)]++
	}
	p.missed += len(s.gold)
	for _, predicted := range s.predicted {
		at := slices.IndexFunc(predicted.overlaps, func(gold *rest) bool { return !gold.credited })
		if at < 0 {
			p.spurious++
			continue
		}
		gold := predicted.overlaps[at]
		gold.credited = true
		p.missed--
		p.overlapping[agreement(gold.Type == predicted.Type)]++
	}
}

const wrong, right = 0, 1

func agreement(agrees bool) int {
	if agrees {
		return right
	}
	return wrong
}

func (p *pairings) modes() SemEval {
	same, near := p.sameSpan[wrong]+p.sameSpan[right], p.overlapping[wrong]+p.overlapping[right]
	credit := func(correct, partial int) Credit {
		return Credit{correct, same + near - correct - partial, partial, p.missed, p.spurious}
	}
	return SemEval{
		Strict: credit(p.sameSpan[right], 0), Exact: credit(same, 0), Partial: credit(same, near),
		Type: credit(p.sameSpan[right]+p.overlapping[right], 0),
	}
}
