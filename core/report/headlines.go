package report

import (
	"fmt"

	"nerprobe/core/evaluation"
)

// A Headline is one large figure.
type Headline struct{ Name, Value, Detail string }

// Headlines gives the best system's F1, and the worst of what it hides.
func Headlines(r *evaluation.Result) []Headline {
	best, mentions := ranked(standingsOf(r))[0], rankedSystems(r)[0].Mentions
	f1 := best.overall().cell()
	headlines := []Headline{{"F1 of " + best.Name, f1.Text, ""}}
	if f1.Low != "" {
		headlines[0].Detail = fmt.Sprintf("95%% interval %s to %s", f1.Low, f1.High)
	}
	if f1.SD != "" {
		headlines[0].Detail = fmt.Sprintf("± %s over %d runs; %s", f1.SD, len(best.Runs.F1), headlines[0].Detail)
	}
	for _, by := range []slicing{byType, bySource} {
		if lowest, highest := by.extremes(best); lowest != highest {
			headlines = append(headlines, Headline{
				"On its weakest " + by.noun + ", " + lowest, percent(by.estimate(best, lowest).f1).Text,
				fmt.Sprintf("against %s on %s", percent(by.estimate(best, highest).f1).Text, highest),
			})
		}
	}
	if mentions != nil && mentions.Seen.Gold > 0 && mentions.UnseenTokens.Gold > 0 {
		headlines = append(headlines, Headline{
			"Its recall on unseen names", percent(mentions.UnseenTokens.Recall()).Text,
			fmt.Sprintf("against %s on those seen in training", percent(mentions.Seen.Recall()).Text),
		})
	}
	return headlines
}
