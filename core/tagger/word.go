package tagger

import (
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

const longestAffix = 4

// A word is what the features know of a token, as hashes. All but the shape ignore letter case.
type word struct {
	lower    uint64
	shape    uint64 // the classes of its characters, without repeats: Xx for Oslo, d.d for 3.14
	prefixes [longestAffix]uint64
	suffixes [longestAffix]uint64
}

// edge stands before and after every sentence.
var edge = &word{}

func describe(token []byte) word {
	w := word{lower: hashStart, shape: hashStart}
	length, last := 0, rune(-1)
	for _, r := range string(token) {
		w.lower = extend(w.lower, unicode.ToLower(r))
		for n := length; n < longestAffix; n++ {
			w.prefixes[n] = w.lower
		}
		if class := classOf(r); class != last {
			w.shape, last = extend(w.shape, class), class
		}
		length++
	}
	suffix := uint64(hashStart)
	for n := range w.suffixes {
		if r, size := utf8.DecodeLastRune(token); size > 0 {
			suffix, token = extend(suffix, unicode.ToLower(r)), token[:len(token)-size]
		}
		w.suffixes[n] = suffix
	}
	return w
}

func classOf(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return 'X'
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return 'x'
	case unicode.IsDigit(r):
		return 'd'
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

// appendWords adds a sentence to a list, between the edges that features may reach.
func (t *text) appendWords(words []word, sentence int) []word {
	words = append(words, *edge, *edge)
	for _, id := range t.tokens[t.starts[sentence]:t.starts[sentence+1]] {
		words = append(words, t.words[id])
	}
	return append(words, *edge, *edge)
}
