package corpus

import (
	"cmp"
	"slices"
)

// evidence counts how a file's entities open and close. Entities that touch one of their own type are left out,
// since every scheme marks that boundary.
type evidence struct {
	openedMarked, openedPlain int
	closedMarked, closedPlain int
}

func (l *Labels) weigh(text Lengths, entities Entities) evidence {
	var e evidence
	l.eachSentence(text, entities, func(spans []Span, ids []uint16) {
		for i, span := range spans {
			first, last := l.distinct[ids[span.Start]-1].Role, l.distinct[ids[span.End-1]-1].Role
			switch {
			case first != Begin && first != Single:
				e.openedPlain++
			case i == 0 || !touch(spans[i-1], span):
				e.openedMarked++
			}
			switch {
			case last != End && last != Single:
				e.closedPlain++
			case i == len(spans)-1 || !touch(span, spans[i+1]):
				e.closedMarked++
			}
		}
	})
	return e
}

// detect chooses the scheme that most entities follow.
func (l *Labels) detect(text Lengths, entities Entities, gold Scheme) Scheme {
	if len(l.distinct) == 0 {
		return cmp.Or(gold, IOB2)
	}
	e := l.weigh(text, entities)
	opens := e.openedMarked > 0 && e.openedMarked >= e.openedPlain
	closes := e.closedMarked > 0 && e.closedMarked >= e.closedPlain
	switch {
	case !slices.ContainsFunc(l.distinct, func(label Label) bool { return !label.Bare() }):
		return IO
	case closes && l.uses("BSUW"):
		return l.schemeWithBothEdges()
	case closes:
		return IOE2
	case opens:
		return IOB2
	case gold == IOB2 && e.couldBeStrays():
		return IOB2
	case l.uses("B"):
		return IOB1
	case l.uses("E"):
		return IOE1
	case gold == IOB1 || gold == IOE1:
		return gold
	}
	return IO
}

// couldBeStrays reports whether the entities that open with I- are too few, or the others too many, to rule out a
// faulty IOB2 tagger.
func (e evidence) couldBeStrays() bool {
	const fewest, forEachMarked = 3, 20
	return e.openedPlain < fewest+forEachMarked*e.openedMarked
}

func (l *Labels) schemeWithBothEdges() Scheme {
	switch {
	case l.uses("LU"):
		return BILOU
	case l.uses("W"):
		return BMEOW
	case l.uses("M"):
		return BMES
	}
	return BIOES
}

func (l *Labels) uses(letters string) bool {
	return slices.ContainsFunc(l.distinct, func(label Label) bool { return slices.Contains([]byte(letters), label.Letter) })
}
