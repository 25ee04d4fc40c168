package seqeval

import (
	"cmp"
	"slices"
	"strings"
)

// A pair is two neighbouring labels: their letters, and whether they have one type.
type pair struct {
	before, now rune
	same        bool
}

// A Scheme says, of a pair, whether an entity opens at its second label, goes on through it, or may close before it.
type Scheme struct {
	letters               string
	opens, goesOn, closes func(pair) bool
}

// allLetters are those that some scheme has.
const allLetters = "IOBESUL"

// Schemes are those of strict mode. IOB1 and IOE1 lose some well-formed entities, as they do in seqeval.
var Schemes = map[string]Scheme{
	"IOB1": {
		"IOB",
		func(p pair) bool {
			return p.now == 'I' && (p.before != 'I' || !p.same) || p.now == 'B' && p.before != 'O' && p.same
		},
		goesOn("BI", "I"),
		func(p pair) bool { return p.before == 'I' || p.now != 'B' || p.same },
	},
	"IOE1": {
		"IOE",
		func(p pair) bool {
			return p.now == 'I' && (p.before != 'I' || !p.same) || p.now == 'E' && p.before == 'E' && p.same
		},
		goesOn("I", "IE"),
		func(p pair) bool { return p.before == 'I' || p.now != 'O' && p.same },
	},
	"IOB2": {"IOB", opensAt("B"), goesOn("BI", "I"), closesAfter("BI")},
	"IOE2": {
		"IOE",
		func(p pair) bool { return p.now != 'O' && (p.before != 'I' || !p.same) },
		goesOn("I", "IE"),
		closesAfter("E"),
	},
	"IOBES": {"IOBES", opensAt("BS"), goesOn("BI", "IE"), closesAfter("ES")},
	"BILOU": {"BILOU", opensAt("BU"), goesOn("BI", "IL"), closesAfter("LU")},
}

func opensAt(letters string) func(pair) bool {
	return func(p pair) bool { return among(p.now, letters) }
}

func goesOn(before, now string) func(pair) bool {
	return func(p pair) bool { return p.same && among(p.before, before) && among(p.now, now) }
}

func closesAfter(letters string) func(pair) bool {
	return func(p pair) bool { return among(p.before, letters) }
}

// A Boundary is what a scheme says of two neighbouring labels by themselves.
type Boundary struct{ Start, Inside, End bool }

// Between takes the two labels' letters, and whether they have one type.
func (s Scheme) Between(before, now rune, same bool) Boundary {
	p := pair{before, now, same}
	return Boundary{s.opens(p), s.goesOn(p), before != 'O' && !s.goesOn(p) && s.closes(p)}
}

// Strict is seqeval's strict mode. Any of the delimiter's characters may stand round a type.
func (v *Vocabulary) Strict(text Text, scheme Scheme, suffix bool, delimiter string) Decoded {
	labels, foreign := make([]label, len(v.Names)), make([]bool, len(v.Names))
	for i, name := range v.Names {
		letter, rest := cutLetter(name, suffix)
		labels[i], foreign[i] = label{letter, cmp.Or(strings.Trim(rest, delimiter), untyped)}, !among(letter, scheme.letters)
	}
	var d Decoded
	for i, sentence := range text {
		if at := slices.IndexFunc(sentence, func(n int32) bool { return foreign[n] }); at >= 0 {
			// A letter of no scheme is found first, wherever it stands in the sentence.
			unknown := slices.IndexFunc(sentence, func(n int32) bool { return !among(labels[n].letter, allLetters) })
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
		if now.letter != 'O' {
			d.Labelled++
		} else if start < 0 {
			before = now
			continue
		}
		if p := (pair{before.letter, now.letter, before.kind == now.kind}); start < 0 || !scheme.goesOn(p) {
			if start >= 0 && scheme.closes(p) {
				d.Entities = append(d.Entities, Entity{before.kind, number, start, at})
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
	seen := make([]bool, len(v.Names))
	for i, sentence := range text {
		for position, number := range sentence {
			if seen[number] {
				continue
			}
			seen[number] = true
			switch letter, _ := cutLetter(v.Names[number], suffix); {
			case !among(letter, allLetters):
				return Detected{Fault: &Fault{i, position}}
			case !among(letter, d.Letters):
				d.Letters += string(letter)
			}
		}
	}
	for _, sign := range []struct{ scheme, needs, alone string }{
		{"IOB2", "B", "B"}, {"IOE2", "E", "E"}, {"IOBES", "BE", "S"}, {"BILOU", "BL", "U"},
	} {
		if d.Letters == sign.alone || within(sign.needs, d.Letters) && within(d.Letters, Schemes[sign.scheme].letters) {
			d.Scheme = sign.scheme
		}
	}
	return d
}

func within(some, all string) bool { return strings.Trim(some, all) == "" }
