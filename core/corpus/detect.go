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

func (r *Runs) weigh() (e evidence) {
	for i, own := range r.edges[:len(r.edges)-1] {
		switch {
		case own.first != Begin && own.first != Single:
			e.openedPlain++
		case !own.touches:
			e.openedMarked++
		}
		switch {
		case own.last != End && own.last != Single:
			e.closedPlain++
		case !r.edges[i+1].touches:
			e.closedMarked++
		}
	}
	return e
}

// detect chooses the scheme that most entities follow.
func (r *Runs) detect(gold Scheme) Scheme {
	if len(r.distinct) == 0 {
		return cmp.Or(gold, IOB2)
	}
	e := r.weigh()
	opens := e.openedMarked > 0 && e.openedMarked >= e.openedPlain
	closes := e.closedMarked > 0 && e.closedMarked >= e.closedPlain
	switch {
	case !slices.ContainsFunc(r.distinct, func(label Label) bool { return !label.Bare() }):
		return IO
	case closes && r.uses("BSUW"):
		return r.schemeWithBothEdges()
	case closes:
		return IOE2
	case opens:
		return IOB2
	case gold == IOB2 && e.couldBeStrays():
		return IOB2
	case r.uses("B"):
		return IOB1
	case r.uses("E"):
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

func (r *Runs) schemeWithBothEdges() Scheme {
	switch {
	case r.uses("LU"):
		return BILOU
	case r.uses("W"):
		return BMEOW
	case r.uses("M"):
		return BMES
	}
	return BIOES
}

func (r *Runs) uses(letters string) bool {
	return slices.ContainsFunc(r.distinct, func(label Label) bool { return slices.Contains([]byte(letters), label.Letter) })
}
