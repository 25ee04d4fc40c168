// Package diagnose says what kind of mistakes a system makes, and finds the sentences behind a number.
package diagnose

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/score"
)

// A Class is a kind of match between gold and predicted entities (Ortmann 2022).
type Class uint8

// The classes.
const (
	Correct          Class = iota
	Spurious               // overlaps no gold entity
	Missed                 // overlapped by no prediction
	WrongType              // the same span
	TooShort               // the same type, inside the gold
	TooLong                // the same type, around the gold
	Shifted                // the same type, across one edge
	WrongTypeAndSpan       // overlaps the gold
)

// Classes lists every class.
var Classes = []Class{Correct, Spurious, Missed, WrongType, TooShort, TooLong, Shifted, WrongTypeAndSpan}

// Code is the class's usual short name.
func (c Class) Code() string {
	return [...]string{"tp", "fp", "fn", "le", "bes", "bel", "beo", "lbe"}[c]
}

func (c Class) String() string {
	return [...]string{"correct", "spurious", "missed", "wrong type", "too short", "too long", "shifted", "wrong type and span"}[c]
}

// A Match is a gold entity, a prediction or both, with their class. One span may be in several matches.
type Match struct {
	Sentence        int32
	Class           Class
	Gold, Predicted corpus.Span
}

// HasGold reports whether Gold is set.
func (m Match) HasGold() bool { return m.Class != Spurious }

// HasPredicted reports whether Predicted is set.
func (m Match) HasPredicted() bool { return m.Class != Missed }

// Span is the gold entity, or else the prediction.
func (m Match) Span() corpus.Span {
	if m.HasGold() {
		return m.Gold
	}
	return m.Predicted
}

// Errors counts the matches of each class.
type Errors struct {
	TP  int `json:"tp"`
	FP  int `json:"fp"`
	FN  int `json:"fn"`
	LE  int `json:"le"`
	BES int `json:"bes"`
	BEL int `json:"bel"`
	BEO int `json:"beo"`
	LBE int `json:"lbe"`
}

// Of points to one class's count.
func (e *Errors) Of(c Class) *int {
	return [...]*int{&e.TP, &e.FP, &e.FN, &e.LE, &e.BES, &e.BEL, &e.BEO, &e.LBE}[c]
}

// Fair counts a near miss as half a false positive and half a false negative, where plain F1 counts one of each.
func (e Errors) Fair() score.Average {
	near := e.LE + e.BES + e.BEL + e.BEO + e.LBE
	doubled := score.Counts{TP: 2 * e.TP, FP: 2*e.FP + near, FN: 2*e.FN + near}
	return score.Average{Precision: doubled.Precision(), Recall: doubled.Recall(), F1: doubled.F1()}
}

// classify visits every match of a sentence's spans.
func (s *sentence) classify(visit func(Match)) {
	for _, p := range s.exact {
		class := WrongType
		if p.gold.Type == p.predicted.Type {
			class = Correct
		}
		visit(Match{Class: class, Gold: p.gold, Predicted: p.predicted})
	}
	if len(s.gold)+len(s.predicted) == 0 {
		return
	}
	for _, side := range [][]*rest{s.gold, s.predicted} {
		slices.SortStableFunc(side, func(a, b *rest) int { return a.Len() - b.Len() })
	}
	for _, sameType := range []bool{true, false} {
		pairUp(s.gold, sameType, false, visit)
		pairUp(s.gold, sameType, true, visit)
		pairUp(s.predicted, sameType, true, visit)
	}
	for _, r := range s.gold {
		if !r.matched {
			visit(Match{Class: Missed, Gold: r.Span})
		}
	}
	for _, r := range s.predicted {
		if !r.matched {
			visit(Match{Class: Spurious, Predicted: r.Span})
		}
	}
}

// pairUp gives each unmatched span its best partner among those that are, or are not, matched already.
func pairUp(spans []*rest, sameType, withMatched bool, visit func(Match)) {
	for _, r := range spans {
		if r.matched {
			continue
		}
		var best *rest
		most := 0
		for _, other := range r.overlaps {
			if other.matched != withMatched || (other.Type == r.Type) != sameType {
				continue
			}
			shared := r.unshared(other, false)
			if shared > most || shared == most && best != nil && cmp.Or(other.left-best.left, other.Len()-best.Len()) < 0 {
				best, most = other, shared
			}
		}
		if best != nil {
			r.unshared(best, true)
			r.matched, best.matched = true, true
			visit(nearMiss(r, best))
		}
	}
}

func nearMiss(gold, predicted *rest) Match {
	if !gold.isGold {
		gold, predicted = predicted, gold
	}
	m := Match{Class: Shifted, Gold: gold.Span, Predicted: predicted.Span}
	switch shared := gold.Shared(predicted.Span); {
	case gold.Type != predicted.Type:
		m.Class = WrongTypeAndSpan
	case shared == predicted.Len():
		m.Class = TooShort
	case shared == gold.Len():
		m.Class = TooLong
	}
	return m
}
