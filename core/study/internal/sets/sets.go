// Package sets holds a study's sentences, each once, and its sets as lists of their numbers. The corpus's sentences
// come first, and then those that perturbations made.
package sets

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"maps"
	"slices"
	"sync"

	"nerprobe/core/corpus"
)

// A Store is the sentences and the sets. Once it is built it does not change.
type Store struct {
	Corpus  *corpus.Corpus
	Changed *corpus.Corpus // there once [Store.EndChanges] has been called

	changes   corpus.Builder
	origins   []int // the sentence that each changed one was made from
	sets      map[string]*set
	documents func() []corpus.Identity
}

// New starts a store of a corpus that [Strip] has copied.
func New(c *corpus.Corpus) *Store {
	return &Store{Corpus: c, sets: map[string]*set{}, documents: sync.OnceValue(c.DocumentIdentities)}
}

// Add names a set of the corpus's own sentences.
func (s *Store) Add(name string, sentences []int) { s.sets[name] = s.newSet(sentences, false) }

// AddChanged names a set that is another with the sentences at some positions taken from made.
func (s *Store) AddChanged(name, original string, made *corpus.Corpus, positions []int, byDocument bool) error {
	set := slices.Clone(s.Numbers(original))
	for _, at := range positions {
		s.origins, set[at] = append(s.origins, set[at]), s.Corpus.Len()+len(s.origins)
		s.changes.CopyBare(made, at)
	}
	s.sets[name] = s.newSet(set, byDocument)
	return s.changes.Err()
}

// EndChanges follows the last [Store.AddChanged].
func (s *Store) EndChanges() (err error) {
	s.Changed, err = s.changes.Corpus()
	return err
}

// Names lists the sets in alphabetical order.
func (s *Store) Names() []string { return slices.Sorted(maps.Keys(s.sets)) }

// Numbers gives a set's sentences. Do not change them.
func (s *Store) Numbers(set string) []int { return s.sets[set].numbers }

// Len counts the sentences, changed ones included.
func (s *Store) Len() int { return s.Corpus.Len() + s.Changed.Len() }

// Locate finds a sentence by its number.
func (s *Store) Locate(number int) (*corpus.Corpus, int) {
	if number < s.Corpus.Len() {
		return s.Corpus, number
	}
	return s.Changed, number - s.Corpus.Len()
}

// Origin is the corpus's sentence that a sentence was made from, or is.
func (s *Store) Origin(number int) int {
	if number < s.Corpus.Len() {
		return number
	}
	return s.origins[number-s.Corpus.Len()]
}

// Copy gives a set's sentences as a corpus, with their gold entities, documents and sources.
func (s *Store) Copy(set string) (*corpus.Corpus, error) {
	var b corpus.Builder
	tokens, bytes := 0, 0
	for _, number := range s.Numbers(set) {
		from, sentence := s.Locate(number)
		tokens, bytes = tokens+from.Length(sentence), bytes+len(from.SentenceKey(sentence))+1
	}
	b.Reserve(tokens, bytes-tokens)
	document := int32(-1)
	for _, number := range s.Numbers(set) {
		origin := s.Origin(number)
		if next := s.Corpus.Sentences[origin].Document; next != document {
			b.StartFile("the set " + set)
			if document = next; s.Corpus.Document(origin).Marked {
				b.StartDocument("")
			}
		}
		b.Source = s.Corpus.Source(origin)
		from, sentence := s.Locate(number)
		b.CopyBare(from, sentence)
	}
	return b.Corpus()
}

// Hash starts a SHA-256 with every sentence and set.
func (s *Store) Hash() hash.Hash {
	sum := sha256.New()
	for _, id := range slices.Concat(s.Corpus.Identities(), s.Changed.Identities()) {
		sum.Write(id[:])
	}
	var numbers []byte
	for _, name := range s.Names() {
		fmt.Fprintln(sum, name, len(s.Numbers(name)))
		numbers = numbers[:0]
		for _, number := range s.Numbers(name) {
			numbers = binary.AppendUvarint(numbers, uint64(number))
		}
		sum.Write(numbers)
	}
	return sum
}

// Lengths are some sentences as [corpus.Lengths].
type Lengths struct {
	store   *Store
	numbers []int
}

// Lengths measures a set's sentences.
func (s *Store) Lengths(set string) Lengths { return s.LengthsOf(s.Numbers(set)) }

// LengthsOf measures any sentences.
func (s *Store) LengthsOf(numbers []int) Lengths { return Lengths{s, numbers} }

// Len is the number of sentences.
func (l Lengths) Len() int { return len(l.numbers) }

// Length is the number of tokens at a position.
func (l Lengths) Length(at int) int {
	from, sentence := l.store.Locate(l.numbers[at])
	return from.Length(sentence)
}

// Tokens adds the lengths up.
func (l Lengths) Tokens() (n int) {
	for at := range l.numbers {
		n += l.Length(at)
	}
	return n
}
