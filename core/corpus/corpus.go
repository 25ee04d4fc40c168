// Package corpus is the one model that every format is read into: tokens, sentences, documents and entities.
//
// A corpus is a few flat arrays, and does not change once it is built. A split or a slice of one is a list of sentence
// numbers.
package corpus

import (
	"slices"
)

// A Corpus is tokenised text with entities, whether gold or predicted.
type Corpus struct {
	Sentences []Sentence
	Documents []Document
	Files     []string
	Sources   []string // by Sentence.Source; "" stands for an unknown source
	Entities  Entities

	tokens    column
	extras    column // may stop short of the tokens
	lineJumps []lineJump
	originals []*Original // may stop short of the sentences

	identities, textIdentities hashes
}

// A Sentence says where its tokens are and where they came from.
type Sentence struct {
	first, end int32 // in tokens
	line       int32
	Document   int32
	Source     uint16
	Split      Split
	oneLine    bool // all its tokens stand on one line
}

// A Document is a run of sentences in one file.
type Document struct {
	ID     string // may be empty
	File   int32
	Marked bool // false where the file marks no documents, and so counts as one
}

// A lineJump records a token that is not on the line after the last one's.
type lineJump struct{ token, line int32 }

// Len is the number of sentences.
func (c *Corpus) Len() int { return len(c.Sentences) }

// TokenCount is the number of tokens in all sentences.
func (c *Corpus) TokenCount() int { return c.tokens.len() }

// Length is the number of tokens in a sentence.
func (c *Corpus) Length(sentence int) int {
	return int(c.Sentences[sentence].end - c.Sentences[sentence].first)
}

// Token is one token of a sentence. The bytes are the corpus's own: do not change them.
func (c *Corpus) Token(sentence, token int) []byte {
	return c.Key(sentence, token, token+1)
}

// Tokens copies a sentence's tokens.
func (c *Corpus) Tokens(sentence int) []string {
	tokens, rest := make([]string, c.Length(sentence)), string(c.SentenceKey(sentence))
	for i := range tokens {
		size := len(c.Token(sentence, i))
		tokens[i], rest = rest[:size], rest[min(size+1, len(rest)):]
	}
	return tokens
}

// Key is the tokens from start up to end as one value to compare or look up, at no cost in memory.
// Two keys are equal only if their tokens are. [Words] makes one readable.
func (c *Corpus) Key(sentence, start, end int) []byte {
	first := int(c.Sentences[sentence].first)
	return c.tokens.run(first+start, first+end)
}

// SentenceKey is the [Corpus.Key] of a whole sentence.
func (c *Corpus) SentenceKey(sentence int) []byte {
	return c.Key(sentence, 0, c.Length(sentence))
}

// SpanKey is the [Corpus.Key] of an entity.
func (c *Corpus) SpanKey(sentence int, span Span) []byte {
	return c.Key(sentence, int(span.Start), int(span.End))
}

// Words turns a key into its tokens with spaces between them.
func Words(key []byte) string {
	var room [256]byte
	words := append(room[:0], key...)
	for at, c := range words {
		if c == separator {
			c = ' '
		}
		words[at] = c
	}
	return string(words)
}

// Extra is what a column file held between a token and its label, joined by tabs. It is mostly empty.
func (c *Corpus) Extra(sentence, token int) []byte {
	at := int(c.Sentences[sentence].first) + token
	if at >= c.extras.len() {
		return nil
	}
	return c.extras.run(at, at+1)
}

// Source names a sentence's source, or is empty.
func (c *Corpus) Source(sentence int) string { return c.Sources[c.Sentences[sentence].Source] }

// Document is the document that holds a sentence.
func (c *Corpus) Document(sentence int) Document { return c.Documents[c.Sentences[sentence].Document] }

// Place is the file and line of a token.
func (c *Corpus) Place(sentence, token int) (file string, line int) {
	s := c.Sentences[sentence]
	file = c.Files[c.Document(sentence).File]
	if s.oneLine {
		return file, int(s.line)
	}
	at, from := s.first+int32(token), lineJump{s.first, s.line}
	after, _ := slices.BinarySearchFunc(c.lineJumps, at+1, func(j lineJump, token int32) int { return int(j.token - token) })
	if after > 0 && c.lineJumps[after-1].token > s.first {
		from = c.lineJumps[after-1]
	}
	return file, int(from.line + at - from.token)
}

// All lists every sentence number.
func (c *Corpus) All() []int {
	all := make([]int, c.Len())
	for sentence := range all {
		all[sentence] = sentence
	}
	return all
}

// In lists the sentences of a split.
func (c *Corpus) In(split Split) []int {
	return c.Where(func(sentence int) bool { return c.Sentences[sentence].Split == split })
}

// Where lists the sentences that pass a test.
func (c *Corpus) Where(keep func(sentence int) bool) []int {
	var kept []int
	for sentence := range c.Sentences {
		if keep(sentence) {
			kept = append(kept, sentence)
		}
	}
	return kept
}

// With is the same text with other entities.
func (c *Corpus) With(entities Entities) *Corpus {
	return &Corpus{
		Sentences: c.Sentences, Documents: c.Documents, Files: c.Files, Sources: c.Sources, Entities: entities,
		tokens: c.tokens, extras: c.extras, lineJumps: c.lineJumps, originals: c.originals,
	}
}

// Assign is the same corpus with each sentence's split and source decided afresh.
func (c *Corpus) Assign(decide func(sentence int) (split Split, source string)) (*Corpus, error) {
	out := c.With(c.Entities)
	out.Sentences = slices.Clone(c.Sentences)
	var sources sourceTable
	for sentence := range out.Sentences {
		split, source := decide(sentence)
		id, err := sources.id(source)
		if err != nil {
			return nil, err
		}
		out.Sentences[sentence].Split, out.Sentences[sentence].Source = split, id
	}
	out.Sources = sources.names
	return out, nil
}

// Subset copies the given sentences, in the given order, into a corpus of their own.
func (c *Corpus) Subset(sentences []int) *Corpus {
	var b Builder
	b.ReserveFor(c, sentences)
	for _, sentence := range sentences {
		b.Copy(c, sentence)
	}
	return b.corpus()
}
