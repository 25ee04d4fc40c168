package seqeval

import "strings"

// lenientLabel takes any character for the letter, so that PER is a P of the type ER.
func (v *Vocabulary) lenientLabel(name string, suffix bool) (l label, odd bool) {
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
	l = v.label(letter, kind)
	usual := name == "O" || l.letter.in(letterB|letterI|letterE|letterS) && (parted || rest == "")
	return l, !usual
}

// Lenient is seqeval's default mode. It reads all sentences as one, with an O after each, and counts positions so.
func (v *Vocabulary) Lenient(text Text, suffix bool) Decoded {
	labels, odd := make([]label, len(v.Names)), make([]bool, len(v.Names))
	for i, name := range v.Names {
		labels[i], odd[i] = v.lenientLabel(name, suffix)
	}
	d := Decoded{Entities: make([]Entity, 0, 2*len(text))}
	var first, start, before int32
	step := func(now, at int32) {
		if ends(labels[before], labels[now]) {
			d.Entities = append(d.Entities, Entity{Type: labels[before].kind, Start: start, End: at})
		}
		if starts(labels[before], labels[now]) {
			start = at
		}
		before = now
	}
	for i, sentence := range text {
		for position, now := range sentence {
			if now == outside && before == outside {
				continue
			}
			if odd[now] {
				if d.Odd = append(d.Odd, v.Names[now]); v.Names[now] == "" {
					return Decoded{Odd: d.Odd, Fault: &Fault{i, position}}
				}
			}
			step(now, first+int32(position))
		}
		first += int32(len(sentence)) + 1
		step(outside, first-1)
	}
	return d
}

func (l label) inEntity() bool { return !l.letter.in(letterO | fullStop) }

func ends(before, now label) bool {
	return before.letter.in(letterE|letterS) ||
		before.letter.in(letterB|letterI) && now.letter.in(letterB|letterS|letterO) ||
		before.inEntity() && before.kind != now.kind
}

func starts(before, now label) bool {
	return now.letter.in(letterB|letterS) ||
		now.letter.in(letterI|letterE) && before.letter.in(letterE|letterS|letterO) ||
		now.inEntity() && before.kind != now.kind
}
