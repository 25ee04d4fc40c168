package seqeval

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// untyped is the type of O, and of B and I alone.
const untyped = "_"

// cutLetter parts a label's first character, or its last, from the rest.
func cutLetter(name string, suffix bool) (letter rune, rest string) {
	if name == "" {
		return 0, ""
	}
	if suffix {
		letter, size := utf8.DecodeLastRuneInString(name)
		return letter, name[:len(name)-size]
	}
	letter, size := utf8.DecodeRuneInString(name)
	return letter, name[size:]
}

// lenientLabel takes any character for the letter, so that PER is a P of the type ER.
func lenientLabel(name string, suffix bool) (l label, odd bool) {
	letter, rest := cutLetter(name, suffix)
	kind, parted := rest, strings.HasPrefix(rest, "-")
	if suffix {
		parted = strings.HasSuffix(rest, "-")
		if at := strings.LastIndexByte(rest, '-'); at >= 0 {
			kind = rest[:at]
		}
	} else if _, after, found := strings.Cut(rest, "-"); found {
		kind = after
	}
	usual := name == "O" || among(letter, "BIES") && (parted || rest == "")
	return label{letter, cmp.Or(kind, untyped)}, !usual
}

func among(letter rune, letters string) bool { return strings.ContainsRune(letters, letter) }

// Lenient is seqeval's default mode. It reads all sentences as one, with an O after each, and counts positions so.
func (v *Vocabulary) Lenient(text Text, suffix bool) Decoded {
	labels, odd := make([]label, len(v.Names)), make([]bool, len(v.Names))
	for i, name := range v.Names {
		labels[i], odd[i] = lenientLabel(name, suffix)
	}
	var d Decoded
	at, start, before := 0, 0, int32(outside)
	step := func(now int32) {
		if before != outside || now != outside {
			if ends(labels[before], labels[now]) {
				d.Entities = append(d.Entities, Entity{Type: labels[before].kind, Start: start, End: at})
			}
			if starts(labels[before], labels[now]) {
				start = at
			}
		}
		at, before = at+1, now
	}
	for i, sentence := range text {
		for position, now := range sentence {
			if odd[now] {
				if d.Odd = append(d.Odd, v.Names[now]); labels[now].letter == 0 {
					return Decoded{Odd: d.Odd, Fault: &Fault{i, position}}
				}
			}
			step(now)
		}
		step(outside)
	}
	return d
}

func (l label) inEntity() bool { return l.letter != 'O' && l.letter != '.' }

func ends(before, now label) bool {
	return among(before.letter, "ES") ||
		among(before.letter, "BI") && among(now.letter, "BSO") ||
		before.inEntity() && before.kind != now.kind
}

func starts(before, now label) bool {
	return among(now.letter, "BS") ||
		among(now.letter, "IE") && among(before.letter, "ESO") ||
		now.inEntity() && before.kind != now.kind
}
