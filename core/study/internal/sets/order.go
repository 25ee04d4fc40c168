package sets

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
)

// Order lists a set's positions so that every copy of the corpus gives the same series of sentences. A perturbed set
// takes the order of the sentences that it was made from.
func (s *Store) Order(set string) []int {
	if order, known := s.orders[set]; known {
		return order
	}
	numbers, c := s.numbers[set], s.Corpus
	ids, documents := c.Identities(), s.documents()
	s.orders[set] = sortedPositions(len(numbers), func(i, j int) int {
		a, b := s.Origin(numbers[i]), s.Origin(numbers[j])
		if byText := ids[a].Compare(&ids[b]); byText != 0 {
			return byText
		}
		return cmp.Or(s.compareVariants(set, numbers[i], numbers[j]), cmp.Compare(c.Source(a), c.Source(b)),
			documents[c.Sentences[a].Document].Compare(&documents[c.Sentences[b].Document]))
	})
	return s.orders[set]
}

// compareVariants orders what a perturbation made of two twins. Unless it works by document, which twin gets which
// names depends on the order of the files, and either will do.
func (s *Store) compareVariants(set string, a, b int) int {
	if s.byDocument[set] {
		return 0
	}
	return new(s.identity(a)).Compare(new(s.identity(b)))
}

// ByIdentity lists a set's positions in the order of their sentences' identities alone. Twins keep their order.
func (s *Store) ByIdentity(set string) []int {
	if _, known := s.identityOrders[set]; !known {
		ids := s.identities(set)
		s.identityOrders[set] = sortedPositions(len(ids), func(i, j int) int { return ids[i].Compare(&ids[j]) })
	}
	return s.identityOrders[set]
}

// Fingerprint identifies a set's sentences in any order.
func (s *Store) Fingerprint(set string) string {
	if _, known := s.fingerprints[set]; !known {
		s.fingerprints[set] = corpus.FingerprintOf(s.identities(set))
	}
	return s.fingerprints[set]
}

func (s *Store) identities(set string) []corpus.Identity {
	ids := make([]corpus.Identity, len(s.numbers[set]))
	for at, number := range s.numbers[set] {
		ids[at] = s.identity(number)
	}
	return ids
}

func (s *Store) identity(number int) corpus.Identity {
	from, sentence := s.Locate(number)
	return from.Identities()[sentence]
}

// sortedPositions orders the numbers below n. Those that compare equal stay in order.
func sortedPositions(n int, compare func(i, j int) int) []int {
	order := make([]int, n)
	for at := range order {
		order[at] = at
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(compare(i, j), i-j) })
	return order
}
