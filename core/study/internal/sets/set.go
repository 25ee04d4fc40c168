package sets

import (
	"cmp"
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/predict"
)

// A set is some sentences' numbers, and what follows from them, each worked out once.
type set struct {
	numbers     []int
	byDocument  bool // it is a perturbed set that was made a document at a time
	order       func() []int
	gold        func() corpus.Entities
	fingerprint func() string
	text        *predict.Text
}

func (s *Store) newSet(numbers []int, byDocument bool) *set {
	identities := func(of func(*corpus.Corpus) []corpus.Identity) func() []corpus.Identity {
		return func() []corpus.Identity {
			ids := make([]corpus.Identity, len(numbers))
			for at, number := range numbers {
				from, sentence := s.Locate(number)
				ids[at] = of(from)[sentence]
			}
			return ids
		}
	}
	withGold := identities((*corpus.Corpus).Identities)
	made := &set{
		numbers: numbers, byDocument: byDocument,
		text:        predict.NewText(s.LengthsOf(numbers), identities((*corpus.Corpus).TextIdentities), withGold),
		gold:        sync.OnceValue(func() corpus.Entities { return s.goldOf(numbers) }),
		fingerprint: sync.OnceValue(func() string { return corpus.FingerprintOf(withGold()) }),
	}
	made.order = sync.OnceValue(func() []int { return s.orderOf(made) })
	return made
}

// Text is what a set's predictions belong to.
func (s *Store) Text(name string) *predict.Text { return s.sets[name].text }

// Fingerprint identifies a set's sentences and gold entities in any order.
func (s *Store) Fingerprint(name string) string { return s.sets[name].fingerprint() }

// Gold gives a set's entities without its text, and with all the corpus's types.
func (s *Store) Gold(name string) corpus.Entities { return s.sets[name].gold() }

// Order lists a set's positions so that every copy of the corpus gives the same series of sentences. A perturbed set
// takes the order of the sentences that it was made from.
func (s *Store) Order(name string) []int { return s.sets[name].order() }

func (s *Store) goldOf(numbers []int) corpus.Entities {
	var b corpus.EntitiesBuilder
	b.Reserve(len(numbers), len(numbers)*s.Corpus.Entities.Count()/s.Corpus.Len()*9/8)
	for _, number := range numbers {
		from, sentence := s.Locate(number)
		for _, span := range from.Entities.Of(sentence) {
			b.AddSpan(int(span.Start), int(span.End), from.Entities.Types[span.Type])
		}
		b.EndSentence()
	}
	gold, _ := b.Entities() // it fails only on more types than a corpus can have
	return gold.Retype(s.Corpus.Entities.Types, func(name string) string { return name })
}

func (s *Store) orderOf(set *set) []int {
	c, ids, documents := s.Corpus, make([]corpus.Identity, len(set.numbers)), s.documents()
	for at, number := range set.numbers {
		ids[at] = c.Identities()[s.Origin(number)]
	}
	order := corpus.OrderOf(ids)
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && ids[order[end]] == ids[order[start]] {
			end++
		}
		slices.SortFunc(order[start:end], func(i, j int) int {
			a, b := s.Origin(set.numbers[i]), s.Origin(set.numbers[j])
			return cmp.Or(s.compareVariants(set, i, j), cmp.Compare(c.Source(a), c.Source(b)),
				documents[c.Sentences[a].Document].Compare(&documents[c.Sentences[b].Document]), i-j)
		})
	}
	return order
}

// compareVariants orders what a perturbation made of two twins. Unless it works by document, which twin gets which
// names depends on the order of the files, and either will do.
func (s *Store) compareVariants(set *set, i, j int) int {
	if set.byDocument {
		return 0
	}
	identity := func(at int) *corpus.Identity {
		from, sentence := s.Locate(set.numbers[at])
		return &from.Identities()[sentence]
	}
	return identity(i).Compare(identity(j))
}
