package seqeval

import (
	"slices"
	"strings"
)

// A pair is two neighbouring labels: their letters, and whether they have one type.
type pair struct {
	before, now letters
	same        bool
}

// A Scheme says, of a pair, whether an entity opens at its second label, goes on through it, or may close before it.
type Scheme struct {
	letters               letters
	opens, goesOn, closes func(pair) bool
}

// Schemes are those of strict mode. IOB1 and IOE1 lose some well-formed entities, as they do in seqeval.
var Schemes = map[string]Scheme{
	"IOB1": {
		letterI | letterO | letterB,
		func(p pair) bool {
			return p.now == letterI && (p.before != letterI || !p.same) || p.now == letterB && p.before != letterO && p.same
		},
		goesOn(letterB|letterI, letterI),
		func(p pair) bool { return p.before == letterI || p.now != letterB || p.same },
	},
	"IOE1": {
		letterI | letterO | letterE,
		func(p pair) bool {
			return p.now == letterI && (p.before != letterI || !p.same) || p.now == letterE && p.before == letterE && p.same
		},
		goesOn(letterI, letterI|letterE),
		func(p pair) bool { return p.before == letterI || p.now != letterO && p.same },
	},
	"IOB2": {letterI | letterO | letterB, opensAt(letterB), goesOn(letterB|letterI, letterI), closesAfter(ofSomeScheme)},
	"IOE2": {
		letterI | letterO | letterE,
		func(p pair) bool { return p.now != letterO && (p.before != letterI || !p.same) },
		goesOn(letterI, letterI|letterE),
		closesAfter(letterE),
	},
	"IOBES": withBothEnds(letterE, letterS),
	"BILOU": withBothEnds(letterL, letterU),
}

func withBothEnds(last, single letters) Scheme {
	const inner = letterB | letterI
	return Scheme{inner | letterO | last | single, opensAt(letterB | single), goesOn(inner, letterI|last), closesAfter(last | single)}
}

func opensAt(set letters) func(pair) bool {
	return func(p pair) bool { return p.now.in(set) }
}

func goesOn(before, now letters) func(pair) bool {
	return func(p pair) bool { return p.same && p.before.in(before) && p.now.in(now) }
}

func closesAfter(set letters) func(pair) bool {
	return func(p pair) bool { return p.before.in(set) }
}

// A Boundary is what a scheme says of two neighbouring labels by themselves.
type Boundary struct{ Start, Inside, End bool }

// Between takes the two labels' letters, and whether they have one type.
func (s Scheme) Between(before, now rune, same bool) Boundary {
	p := pair{letterOf(before), letterOf(now), same}
	return Boundary{s.opens(p), s.goesOn(p), p.before != letterO && !s.goesOn(p) && s.closes(p)}
}

// Strict is seqeval's strict mode. Any of the delimiter's characters may stand round a type.
func (v *Vocabulary) Strict(text Text, scheme Scheme, suffix bool, delimiter string) Decoded {
	labels, foreign := make([]label, len(v.Names)), make([]bool, len(v.Names))
	for i, name := range v.Names {
		letter, rest := cutLetter(name, suffix)
		labels[i] = v.label(letter, strings.Trim(rest, delimiter))
		foreign[i] = !labels[i].letter.in(scheme.letters)
	}
	var d Decoded
	for i, sentence := range text {
		if at := slices.IndexFunc(sentence, func(n int32) bool { return foreign[n] }); at >= 0 {
			// A letter of no scheme is found first, wherever it stands in the sentence.
			unknown := slices.IndexFunc(sentence, func(n int32) bool { return !labels[n].letter.in(ofSomeScheme) })
			return Decoded{Fault: &Fault{i, max(at, unknown)}}
		}
		d.addStrictly(i, sentence, labels, scheme)
	}
	return d
}

func (d *Decoded) addStrictly(number int, sentence []int32, labels []label, scheme Scheme) {
	start, before := -1, labels[outside]
	for at := range len(sentence) + 1 {
		now := labels[outside]
		if at < len(sentence) {
			now = labels[sentence[at]]
		}
		if now.letter != letterO {
			d.Labelled++
		} else if start < 0 {
			before = now
			continue
		}
		if p := (pair{before.letter, now.letter, before.kind == now.kind}); start < 0 || !scheme.goesOn(p) {
			if start >= 0 && scheme.closes(p) {
				d.Entities = append(d.Entities, Entity{before.kind, int32(number), int32(start), int32(at)})
				d.Kept += at - start
			}
			if start = -1; scheme.opens(p) {
				start = at
			}
		}
		before = now
	}
}

// Detected is the scheme that seqeval takes a text for, if any, and the letters from which it tells.
type Detected struct {
	Scheme  string `json:"scheme"`
	Letters string `json:"letters"` // in the order in which they first occur
	Fault   *Fault `json:"fault,omitempty"`
}

// Detect never answers IOB1 or IOE1.
func (v *Vocabulary) Detect(text Text, suffix bool) Detected {
	var d Detected
	var all letters
	for i, sentence := range text {
		for position, number := range sentence {
			character, _ := cutLetter(v.Names[number], suffix)
			switch letter := letterOf(character); {
			case !letter.in(ofSomeScheme):
				return Detected{Fault: &Fault{i, position}}
			case !letter.in(all):
				d.Letters, all = d.Letters+string(character), all|letter
			}
		}
	}
	for name, sign := range map[string]struct{ needs, alone letters }{
		"IOB2": {letterB, letterB}, "IOE2": {letterE, letterE},
		"IOBES": {letterB | letterE, letterS}, "BILOU": {letterB | letterL, letterU},
	} {
		if all == sign.alone || all&sign.needs == sign.needs && all&^Schemes[name].letters == 0 {
			d.Scheme = name
		}
	}
	return d
}
