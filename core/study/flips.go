package study

import (
	"bytes"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/score"
)

// An Outcome is what a system made of one gold entity.
type Outcome string

// The outcomes.
const (
	Found     Outcome = "found"
	Missed    Outcome = "missed"     // no prediction overlaps it
	OtherType Outcome = "other-type" // one has its span
	OtherSpan Outcome = "other-span" // one overlaps it, of any type
)

// A Flip compares the outcomes before and after a perturbation.
type Flip string

// The flips.
const (
	Broke Flip = "broke" // found before, and not after
	Fixed Flip = "fixed" // found after, and not before
	Right Flip = "right" // found in both
	Wrong Flip = "wrong" // found in neither
)

// Words says a flip for people.
func (f Flip) Words() string {
	if f == Right || f == Wrong {
		return "stayed " + string(f)
	}
	return string(f)
}

// A GoldEntity is the same one in the standard test set and in every perturbed set.
type GoldEntity struct {
	Sentence int // in the order of [Study.Set]
	Index    int // among the sentence's entities, as [Study.Scored] gives them
}

// A Change is a gold entity whose tokens or, in a set of changed context, neighbours a perturbation changed, and what one system made of it.
type Change struct {
	GoldEntity
	Before, After Outcome // Before is empty if the system has not tagged the standard test set
	Echo          bool    // the system gave the entity's original words, which the sentence no longer holds
}

// Flip is empty where there is no outcome from before.
func (c Change) Flip() Flip {
	switch {
	case c.Before == "":
		return ""
	case c.Before == Found && c.After == Found:
		return Right
	case c.Before == Found:
		return Broke
	case c.After == Found:
		return Fixed
	}
	return Wrong
}

// Changes lists the entities that one draw of a perturbed set changed. original is the same run's prediction for the
// standard test set, and may be nil.
func (s *Study) Changes(draw, original *predict.Prediction) []Change {
	gold, predicted := s.Scored(draw.Set, draw)
	var originals []*predict.Prediction
	if original != nil {
		originals = append(originals, original)
	}
	oldGold, oldPredicted := s.Scored(predict.StandardSet, originals...)
	p := s.Design().Perturbation(draw.Set)
	set := p.Set()
	echoes, reach := echoesIn(draw, set), 0
	if set.Target == perturb.Context {
		reach = perturb.Reach
	}
	withNeighbours := func(c *corpus.Corpus, sentence int, span corpus.Span) []byte {
		return c.Key(sentence, max(0, int(span.Start)-reach), min(c.Length(sentence), int(span.End)+reach))
	}
	var changes []Change
	var before, after []Outcome
	for at, number := range s.sets.Numbers(draw.Set) {
		// These two sets give a verdict on every entity, even one that stood alone or has no letter to change.
		origin, everyOne := s.sets.Origin(number), set.Name == perturb.NamesOnly || set.Name == perturb.ContextOnly
		if origin == number && !everyOne || len(gold.Of(at)) == 0 {
			continue
		}
		from, sentence := s.sets.Locate(number)
		if after = outcomes(after[:0], gold.Of(at), predicted[0].Of(at)); original != nil {
			before = outcomes(before[:0], oldGold.Of(at), oldPredicted[0].Of(at))
		} else {
			before = slices.Grow(before[:0], len(after))[:len(after)] // all empty
		}
		for i, span := range gold.Of(at) {
			old := oldGold.Of(at)[i]
			if everyOne && (len(p.Types) == 0 || slices.Contains(p.Types, gold.Types[span.Type])) ||
				!bytes.Equal(withNeighbours(from, sentence, span), withNeighbours(s.corpus, origin, old)) {
				echo := echoes.take(from.SentenceKey(sentence), s.corpus.SpanKey(origin, old))
				changes = append(changes, Change{GoldEntity{at, i}, before[i], after[i], echo})
			}
		}
	}
	return changes
}

// outcomes appends one for each of a sentence's gold entities.
func outcomes(all []Outcome, gold, predicted []corpus.Span) []Outcome {
	near := predicted // those that do not end before the entity in hand, as far as one sweep can tell
	score.Match(gold, predicted, func(span corpus.Span, c score.Counts) {
		switch {
		case c.TP > 0:
			all = append(all, Found)
		case c.FN > 0:
			for len(near) > 0 && near[0].End <= span.Start {
				near = near[1:]
			}
			all = append(all, failure(span, near))
		}
	})
	return all
}

func failure(gold corpus.Span, predicted []corpus.Span) Outcome {
	outcome := Missed
	for _, p := range predicted {
		switch {
		case p.Start >= gold.End:
			return outcome
		case p.SameExtent(gold):
			return OtherType
		case p.Shared(gold) > 0:
			outcome = OtherSpan
		}
	}
	return outcome
}

func foundAfter(changes []Change) score.Found {
	found := score.Found{Gold: len(changes)}
	for _, c := range changes {
		if c.After == Found {
			found.Found++
		}
	}
	return found
}

// FlipCounts add up to the changed entities.
type FlipCounts struct {
	Broke int `json:"broke"`
	Fixed int `json:"fixed"`
	Right int `json:"right"`
	Wrong int `json:"wrong"`
}

// Before is the recall on the changed entities in their original sentences.
func (f FlipCounts) Before() score.Found {
	return score.Found{Gold: f.Changed(), Found: f.Right + f.Broke}
}

// After is the recall on them in the changed sentences.
func (f FlipCounts) After() score.Found {
	return score.Found{Gold: f.Changed(), Found: f.Right + f.Fixed}
}

// Changed is the sum of the four counts.
func (f FlipCounts) Changed() int { return f.Broke + f.Fixed + f.Right + f.Wrong }

// Became adds up to the entities that broke.
type Became struct {
	Missed    int `json:"missed"`
	OtherType int `json:"other_type"`
	OtherSpan int `json:"other_span"`
}

// Flips say what a perturbed set did to one system's entities, summed over the draws.
type Flips struct {
	FlipCounts
	Became Became `json:"became"`
	// Survived counts each changed entity once: of those found in the original, those found in every draw too.
	Survived score.Found `json:"survived"`
}

// Plus adds up the flips of two runs.
func (f Flips) Plus(g Flips) Flips {
	return Flips{
		FlipCounts{f.Broke + g.Broke, f.Fixed + g.Fixed, f.Right + g.Right, f.Wrong + g.Wrong},
		Became{f.Became.Missed + g.Became.Missed, f.Became.OtherType + g.Became.OtherType, f.Became.OtherSpan + g.Became.OtherSpan},
		score.Found{Gold: f.Survived.Gold + g.Survived.Gold, Found: f.Survived.Found + g.Survived.Found},
	}
}

// CountFlips takes the changes of each draw of a set.
func CountFlips(draws ...[]Change) Flips {
	var f Flips
	flips := map[Flip]*int{Broke: &f.Broke, Fixed: &f.Fixed, Right: &f.Right, Wrong: &f.Wrong, "": new(int)}
	became := map[Outcome]*int{Missed: &f.Became.Missed, OtherType: &f.Became.OtherType, OtherSpan: &f.Became.OtherSpan}
	for _, changes := range draws {
		for _, c := range changes {
			if *flips[c.Flip()]++; c.Flip() == Broke {
				*became[c.After]++
			}
		}
	}
	for _, survived := range Survival(draws...) {
		if f.Survived.Gold++; survived {
			f.Survived.Found++
		}
	}
	return f
}

// Survival says, of each changed entity that was found in the original, whether it was found in every draw too.
func Survival(draws ...[]Change) map[GoldEntity]bool {
	survived := map[GoldEntity]bool{}
	for _, changes := range draws {
		for _, c := range changes {
			if soFar, met := survived[c.GoldEntity]; c.Before == Found {
				survived[c.GoldEntity] = (soFar || !met) && c.After == Found
			}
		}
	}
	return survived
}

// fits reports whether flips, which may be nil or come from a file, are sound and cover just the changed entities.
func (f *Flips) fits(changed score.Found) bool {
	if f == nil {
		return false
	}
	b, s := f.Became, f.Survived
	return min(f.Broke, f.Fixed, f.Right, f.Wrong, b.Missed, b.OtherType, b.OtherSpan, s.Found, s.Gold-s.Found) >= 0 &&
		f.After() == changed && b.Missed+b.OtherType+b.OtherSpan == f.Broke && s.Gold <= f.Before().Found
}
