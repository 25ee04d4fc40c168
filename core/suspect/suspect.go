// Package suspect ranks the gold's sentences by how likely they are to be wrong.
//
// The witnesses are any systems, the built-in perceptron cross-validated on the gold, and the gold's own labels for the
// same phrase elsewhere. How far each can be trusted is learnt from the gold itself, which is mostly right.
package suspect

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/patch"
	"nerprobe/core/score"
)

// A System is one run's entities for the sentences that are judged.
type System struct {
	Name     string
	Entities corpus.Entities
}

// A Case is what is known. All its entities have one list of types.
type Case struct {
	Gold      *corpus.Corpus
	Sentences []int // to judge; the others are only learnt from
	Systems   []System
	Seed      uint64

	Progress func(done, total int) error // may be nil; an error from it cancels
}

// The stages of ranking, and about where each starts, in hundredths of the work.
type stage struct{ from, to int }

var counting, learning, hearing, accusing = stage{0, 10}, stage{10, 50}, stage{50, 90}, stage{90, 100}

// report says how far a stage has come.
func (c Case) report(s stage, done, total int) error {
	if c.Progress == nil {
		return nil
	}
	return c.Progress(s.from+(s.to-s.from)*done/max(total, 1), accusing.to)
}

// A Suspect is a sentence that some witness reads otherwise than the gold.
type Suspect struct {
	Sentence       int         // among those judged, counted from 0
	Score          score.Ratio // from 0 to 1: how far the evidence is against the gold
	Gold, Proposed patch.Labels
	Reasons        []string // they quote the sentence
}

// slipOdds is how much likelier an annotator is to overlook an entity than to mark any one wrong span or type.
const slipOdds = 10

// mostLessonWork bounds the learning, which for each passage grows with the square of the number of systems.
const mostLessonWork = 4 << 20

// Rank lists the suspects, the likeliest first.
func Rank(given Case) ([]Suspect, error) {
	c, err := open(given)
	if err != nil {
		return nil, err
	}
	prior, ids := c.prior(), c.Gold.TextIdentities()
	own := make([]corpus.Identity, len(c.Sentences))
	for at, sentence := range c.Sentences {
		own[at] = ids[sentence]
	}
	var disputes [][]passage
	var lessons [][][]float64
	for done, at := range corpus.OrderOf(own) { // which every copy of the corpus shares
		if err := c.report(hearing, done, len(own)); err != nil {
			return nil, err
		}
		passages := c.hear(at)
		for _, p := range passages {
			// A reading that is on offer only because the gold has it would teach that those are always right.
			if (len(p.readings[0]) == 0 || slices.Contains(p.said, 0)) && len(lessons)*len(prior)*len(prior) < mostLessonWork {
				lessons = append(lessons, p.evidence)
			}
		}
		if passages = slices.DeleteFunc(passages, func(p passage) bool { return slices.Max(p.said) == 0 }); len(passages) > 0 {
			disputes = append(disputes, passages)
		}
	}
	weights, suspects := fit(prior, lessons), []Suspect{}
	for done, passages := range disputes {
		if err := c.report(accusing, done, len(disputes)); err != nil {
			return nil, err
		}
		if s := c.accuse(passages, weights); s.Reasons != nil {
			suspects = append(suspects, s)
		}
	}
	slices.SortStableFunc(suspects, func(a, b Suspect) int { return cmp.Compare(b.Score, a.Score) })
	return suspects, nil
}

func open(given Case) (*court, error) {
	phrases, err := newPhrasebook(given)
	if err != nil {
		return nil, err
	}
	c := &court{Case: given, phrases: phrases}
	for _, n := range c.Gold.Entities.CountByType() {
		c.known = append(c.known, n > 0)
	}
	for _, system := range c.Systems {
		var columns []int
		if p := system.Entities.Probabilities; p != nil {
			for _, label := range p.Labels {
				at, found := slices.BinarySearch(c.Gold.Entities.Types, label.Type)
				if label.Role == corpus.Outside || !found || !c.known[at] {
					at = plain
				}
				columns = append(columns, at)
			}
		}
		c.columns = append(c.columns, columns)
	}
	c.panel, err = newPanel(given)
	return c, err
}

// A charge is the likeliest other reading of a passage.
type charge struct {
	passage
	reading int
	chance  float64 // that the gold is wrong there
}

func chargeOf(p passage, weights []float64) charge {
	all, c := shares(weights, p.evidence), charge{passage: p}
	for i, share := range all[1:] {
		if c.chance += share; slices.Contains(p.said, i+1) && (c.reading == 0 || share > all[c.reading]) {
			c.reading = i + 1
		}
	}
	if len(p.readings[0]) > 0 {
		c.chance /= slipOdds
	}
	c.chance /= c.chance + all[0]
	return c
}

// mostReasons is how far back a reason is looked for before it is given again, since a sentence may be a whole document.
const mostReasons = 20

// accuse proposes to change a sentence's most doubtful passage, and any other that is more likely wrong than right.
func (c *court) accuse(passages []passage, weights []float64) Suspect {
	types, at := c.Gold.Entities.Types, passages[0].sentence
	s := Suspect{Sentence: at, Gold: patch.LabelsOf(c.Gold.Entities, c.Sentences[at])}
	charges := make([]charge, len(passages))
	for i, p := range passages {
		charges[i] = chargeOf(p, weights)
	}
	slices.SortStableFunc(charges, func(a, b charge) int { return cmp.Compare(b.chance, a.chance) })
	var dropped, added patch.Labels
	for _, charge := range charges {
		if s.Reasons != nil && charge.chance <= 0.5 {
			break
		}
		if reasons := c.reasons(charge); reasons != nil {
			reasons = slices.DeleteFunc(reasons, func(reason string) bool {
				return slices.Contains(s.Reasons[max(0, len(s.Reasons)-mostReasons):], reason)
			})
			s.Score, s.Reasons = max(s.Score, score.Ratio(charge.chance)), append(s.Reasons, reasons...)
			dropped = append(dropped, patch.Named(types, charge.readings[0])...)
			added = append(added, patch.Named(types, charge.readings[charge.reading])...)
		}
	}
	s.Proposed = s.Gold.Without(dropped.With()).With(added...)
	return s
}
