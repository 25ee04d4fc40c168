package tagger

import (
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

// The lengths of prefixes and suffixes, in characters.
const (
	shortestAffix = 2
	affixCount    = 3
)

// A word is what a token's spelling tells, as hashes. All but the shape ignore letter case.
type word struct {
	lower    uint64
	shape    uint64 // the classes of its characters, without repeats: Xx for Oslo, d.d for 3.14
	prefixes [affixCount]uint64
	suffixes [affixCount]uint64
	affixes  uint8 // how many of each are shorter than the word
	initial  uint8 // the class of its first character, if that is a letter
}

const (
	capital = 'X'
	small   = 'x' // or a letter that has no case
	digit   = 'd'
)

func describe(token []byte) word {
	w := word{lower: hashStart, shape: hashStart}
	length, last := 0, rune(-1)
	for _, r := range string(token) {
		length++
		w.lower = extend(w.lower, unicode.ToLower(r))
		if n := length - shortestAffix; n >= 0 && n < affixCount {
			w.prefixes[n] = w.lower
		}
		if class := classOf(r); class != last {
			w.shape, last = extend(w.shape, class), class
		}
		if length == 1 && (last == capital || last == small) {
			w.initial = uint8(last)
		}
	}
	w.lower *= golden // it is a key by itself, and tables use a key's high bits
	w.affixes = uint8(min(max(length-shortestAffix, 0), affixCount))
	suffix := uint64(hashStart)
	for n := 1 - shortestAffix; n < int(w.affixes); n++ {
		r, size := utf8.DecodeLastRune(token)
		suffix, token = extend(suffix, unicode.ToLower(r)), token[:len(token)-size]
		w.suffixes[max(n, 0)] = suffix
	}
	return w
}

func classOf(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return capital
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return small
	case unicode.IsDigit(r):
		return digit
	}
	return r
}

// A text is a corpus with each distinct token described once.
type text struct {
	words  []word
	tokens []int32 // into words
	starts []int32 // into tokens, by sentence, and one more for the end
}

func newText(c *corpus.Corpus) *text {
	t := &text{tokens: make([]int32, 0, c.TokenCount()), starts: make([]int32, 1, c.Len()+1)}
	ids := map[string]int32{}
	for sentence := range c.Len() {
		for i := range c.Length(sentence) {
			token := c.Token(sentence, i)
			id, known := ids[string(token)]
			if !known {
				id = int32(len(t.words))
				ids[string(token)], t.words = id, append(t.words, describe(token))
			}
			t.tokens = append(t.tokens, id)
		}
		t.starts = append(t.starts, int32(len(t.tokens)))
	}
	return t
}

func (t *text) sentence(number int) []int32 { return t.tokens[t.starts[number]:t.starts[number+1]] }
