package corpus

import (
	"slices"

	"nerprobe/core/notice"
)

// A Repair is what becomes of entities whose labels break their scheme's rules.
type Repair string

// The repairs. The empty one is Conlleval.
const (
	Conlleval Repair = "conlleval" // keep them
	Discard   Repair = "discard"   // drop them, as seqeval's strict mode does
	NoRepair  Repair = "none"      // refuse the file
)

// Repairs lists every repair, the default first.
var Repairs = []Repair{Conlleval, Discard, NoRepair}

// A Position is a token of a sentence.
type Position struct{ Sentence, Token int }

// IllFormed lists where the ill-formed entities start.
func (e Entities) IllFormed() []Position {
	if !slices.ContainsFunc(e.spans, func(span Span) bool { return span.IllFormed }) {
		return nil
	}
	var found []Position
	for sentence := range e.ends {
		for _, span := range e.Of(sentence) {
			if span.IllFormed {
				found = append(found, Position{sentence, int(span.Start)})
			}
		}
	}
	return found
}

// Apply gives the entities that the repair leaves. [Repair.Check] comes first.
func (r Repair) Apply(e Entities) Entities {
	if r != Discard {
		return e
	}
	return e.Filter(func(span Span) bool { return !span.IllFormed })
}

// Check counts and locates a corpus's ill-formed entities: as a warning, nil if there are none, or under NoRepair as
// an error. whose is "gold" or "predicted".
func (r Repair) Check(c *Corpus, whose string) (*notice.Notice, error) {
	found := c.Entities.IllFormed()
	if len(found) == 0 {
		return nil, nil
	}
	first := found[0]
	file, line := c.Place(first.Sentence, first.Token)
	n := notice.At(file, line, "%s with ill-formed labels, the first at token %d of sentence %d",
		notice.Count(len(found), whose+" entity"), first.Token+1, first.Sentence+1).
		Quoting("%s", notice.Excerpt(c.Token(first.Sentence, first.Token)))
	switch r {
	case NoRepair:
		return nil, n.Fix("Correct the labels, name their --scheme, or choose --repair conlleval or discard")
	case Discard:
		return n.Fix("Repair: dropped; --repair conlleval would keep them"), nil
	default:
		return n.Fix("Repair: kept, as conlleval does; --repair discard would drop them"), nil
	}
}
