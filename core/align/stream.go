package align

import (
	"sort"
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

// A stream is all of a corpus's characters but white space. Two tokenisers agree on it, and so on offsets into it.
type stream struct {
	*corpus.Corpus
	letters []byte
	edges   []int32 // where each token starts in letters, and where the last ends
	firsts  []int32 // each sentence's first token in edges, and the number of tokens
}

func newStream(c *corpus.Corpus) *stream {
	s := &stream{Corpus: c, edges: make([]int32, 1, c.TokenCount()+1), firsts: make([]int32, 1, c.Len()+1)}
	for sentence := range c.Len() {
		for token := range c.Length(sentence) {
			s.letters = appendLetters(s.letters, c.Token(sentence, token))
			s.edges = append(s.edges, int32(len(s.letters)))
		}
		s.firsts = append(s.firsts, int32(len(s.edges)-1))
	}
	return s
}

func appendLetters(letters, text []byte) []byte {
	for _, r := range string(text) {
		if !unicode.IsSpace(r) {
			letters = utf8.AppendRune(letters, r)
		}
	}
	return letters
}

// offset is where a token starts. The token may be the one after the sentence's last.
func (s *stream) offset(sentence int, token int32) int32 { return s.edges[s.firsts[sentence]+token] }

// SentenceKey is a sentence's letters.
func (s *stream) SentenceKey(sentence int) []byte {
	return s.letters[s.offset(sentence, 0):s.offset(sentence+1, 0)]
}

// position is the token that holds the letter at an offset. Past the end it is the sentence after the last.
func (s *stream) position(offset int32) corpus.Position {
	token := int32(sort.Search(len(s.edges)-1, func(i int) bool { return s.edges[i+1] > offset }))
	sentence := sort.Search(s.Len(), func(i int) bool { return s.firsts[i+1] > token })
	return corpus.Position{Sentence: sentence, Token: int(token - s.firsts[sentence])}
}
