package perturb

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/internal/lazy"
)

var values = Set{
	Name: "values", Title: "Other values", Target: Value, Version: 1, Random: true, ByType: true,
	Description: "Dates, times, money, percentages, quantities and numbers become others of the same form.",
	find:        (*maker).entitiesInSentence,
	prepare:     func(mk *maker) (replacer, error) { return mk.otherValue, nil },
}

// A valueKind says how the numbers in an entity are to be read.
type valueKind int

const (
	amount valueKind = iota + 1
	date
	clock
	percentage
)

// valueKinds goes by a type's name in lower case.
var valueKinds = map[string]valueKind{
	"date": date, "time": clock, "percent": percentage, "percentage": percentage, "money": amount, "quantity": amount,
	"cardinal": amount, "ordinal": amount, "number": amount, "duration": amount, "age": amount,
}

// IsName reports whether a type's entities are names, and not dates, numbers or other values.
func IsName(typeName string) bool { return valueKinds[strings.ToLower(typeName)] == 0 }

// valuePiece cuts a token into numbers, words and what lies between them.
var valuePiece = lazy.Regexp(`\d{4}-\d\d-\d\d\b|\d\d?-\d\d?-\d{2,4}\b|\d+(?:[.,:/]\d+)*|\pL+|(?s:.)`)

// A value is an entity being rewritten.
type value struct {
	kind    valueKind
	pieces  []string // as they were written, between the two words before the entity and the one after
	token   []int    // that each piece is in; -1 outside the entity
	words   []int    // the pieces that are words or numbers
	d       *draws
	out     []string
	numbers []number
}

// A number is a size before and after the change. Those of one role in a sentence keep their order.
type number struct {
	role     string
	old, new float64
}

func newValue(m mention, d *draws) *value {
	v := &value{kind: cmp.Or(valueKinds[strings.ToLower(m.typeName)], amount), d: d}
	add := func(piece string, token int) {
		if token < 0 || strings.ContainsFunc(piece, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }) {
			v.words = append(v.words, len(v.pieces))
		}
		v.pieces, v.token = append(v.pieces, piece), append(v.token, token)
	}
	add(m.before.at(len(m.before)-2), -1)
	add(m.before.at(len(m.before)-1), -1)
	for at, token := range m.tokens {
		for _, piece := range valuePiece().FindAllString(token, -1) {
			add(piece, at)
		}
	}
	add(m.after.at(0), -1)
	return v
}

// word gives a word or number as it was, in lower case. Past either end it is empty.
func (v *value) word(i int) string {
	if i < 0 || i >= len(v.words) {
		return ""
	}
	return strings.ToLower(v.pieces[v.words[i]])
}

// put writes a word in the letter case of the one that it replaces.
func (v *value) put(i int, word string) {
	old := v.pieces[v.words[i]]
	if word = inShapeOf(old, word); len(old) > 1 && old == strings.ToUpper(old) {
		word = strings.ToUpper(word)
	}
	v.out[v.words[i]] = word
}

// otherValue draws until the new value fits its article and keeps its place among the sentence's other numbers.
func (mk *maker) otherValue(m mention, d *draws) []string {
	const attempts, mostTokens = 60, 30
	v := newValue(m, d)
	for attempt := 0; attempt < attempts && len(m.tokens) <= mostTokens; attempt++ {
		earlier := d.numbers[max(0, len(d.numbers)-mostTokens):]
		if attempt >= attempts*3/4 {
			earlier = nil
		}
		undrawn := *d.Stream
		if v.rewrite(); *d.Stream == undrawn && slices.Equal(v.out, v.pieces) {
			break // it has nothing to change
		}
		if slices.Equal(v.out, v.pieces) || !v.keepsArticles() || !keepOrder(v.numbers, earlier) {
			continue
		}
		d.numbers = append(d.numbers, v.numbers...)
		return v.tokens(len(m.tokens))
	}
	mk.leftAlone[noOtherValue]++
	return m.tokens
}

func (v *value) tokens(count int) []string {
	tokens := make([]string, count)
	for at, piece := range v.out {
		if v.token[at] >= 0 {
			tokens[v.token[at]] += piece
		}
	}
	return tokens
}

// rewrite changes the numbers and the calendar's names or, where there are none, a word such as "week".
func (v *value) rewrite() {
	v.out, v.numbers = slices.Clone(v.pieces), nil
	const first = 2 // of the entity's own words
	for i := first; i < len(v.words)-1; i++ {
		if word := v.word(i); word[0] >= '0' && word[0] <= '9' {
			v.rewriteDigits(i)
		} else {
			v.rewriteWord(i)
		}
	}
	v.agreeWeekday()
	for i := len(v.words) - 2; i >= first && slices.Equal(v.out, v.pieces); i-- {
		if v.word(i-1) != "new" { // New Year
			v.exchange(i, looseWords...)
		}
	}
}

func (v *value) keepsArticles() bool {
	for i, at := range v.words {
		if before := v.word(i - 1); (before == "a" || before == "an") && takesAn(v.out[at]) != takesAn(v.pieces[at]) {
			return false
		}
	}
	return true
}

func keepOrder(own, earlier []number) bool {
	for _, a := range own {
		for _, b := range slices.Concat(own, earlier) {
			if a.role == b.role && cmp.Compare(a.old, b.old) != cmp.Compare(a.new, b.new) {
				return false
			}
		}
	}
	return true
}

// takesAn guesses from its spelling whether a word or number starts with a vowel's sound.
func takesAn(word string) bool {
	word = strings.ToLower(word)
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
	}
	digits := len(word) - len(strings.TrimLeft(word, "0123456789"))
	return starts("a", "e", "i", "o", "u", "8", "hour") && !starts("one", "eu", "uni", "uk", "ut", "ug") ||
		starts("11", "18") && digits%2 == 0
}
