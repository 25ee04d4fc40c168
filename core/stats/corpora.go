package stats

import "nerprobe/core/score"

// Ranks gives each score its place, with 1 for the highest. Ties share the mean of their places, and an undefined
// score has none.
func Ranks(scores []score.Ratio) []score.Ratio {
	ranks := make([]score.Ratio, len(scores))
	for i, own := range scores {
		if ranks[i] = 0.5; !own.Defined() {
			ranks[i] = score.Undefined
		}
		for _, other := range scores {
			for _, gap := range differences([]score.Ratio{other}, []score.Ratio{own}) {
				if gap > 0 {
					ranks[i]++
				} else if gap == 0 {
					ranks[i] += 0.5
				}
			}
		}
	}
	return ranks
}

// FewestForWilcoxon is how many differences the signed-rank test needs to be significant even if all go one way, as
// the first of a family that Holm's correction covers. For a single test it is six.
func FewestForWilcoxon(family int) int {
	n := 1
	for smallest := P(family); !smallest.Significant(); smallest /= 2 {
		n++
	}
	return n
}
