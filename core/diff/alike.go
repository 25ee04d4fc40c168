package diff

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/corpus"
)

// A side is one copy, with what is known of the sentences that have no equal in the other.
type side struct {
	*corpus.Corpus
	equal   []int      // each sentence's partner with the same tokens, or none
	near    []int      // one with the same or like tokens, or none
	loose   []int      // the sentences with no equal
	letters []string   // by sentence, of those: without spaces, case and punctuation, unless there is nothing else
	pairs   [][]uint64 // likewise: a hash for each two neighbouring words, in order of size
	offset  int        // of its sentences among the groups
}

func newSide(c *corpus.Corpus, equal []int, offset int) *side {
	s := &side{Corpus: c, equal: equal, near: slices.Clone(equal), offset: offset}
	for sentence, partner := range equal {
		if partner == none {
			s.loose = append(s.loose, sentence)
		}
	}
	return s
}

func (s *side) findWords() {
	const start, prime = 14695981039346656037, 1099511628211 // of the hash FNV-1a
	s.letters, s.pairs = make([]string, s.Len()), make([][]uint64, s.Len())
	var letters []byte
	for _, sentence := range s.loose {
		text := corpus.Words(s.SentenceKey(sentence))
		pairs, last := make([]uint64, 0, s.Length(sentence)), uint64(0)
		letters = letters[:0]
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), partsWords) {
			hash := uint64(start)
			for i := range len(word) {
				hash = (hash ^ uint64(word[i])) * prime
			}
			if len(letters) > 0 {
				pairs = append(pairs, last*prime+bits.RotateLeft64(hash, 32))
			}
			letters, last = append(letters, word...), hash
		}
		slices.Sort(pairs)
		if s.letters[sentence], s.pairs[sentence] = string(letters), slices.Compact(pairs); len(letters) == 0 {
			s.letters[sentence] = strings.ReplaceAll(text, " ", "")
		}
	}
}

func partsWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && (r <= unicode.MaxASCII || !unicode.IsMark(r))
}

// groups joins the loose sentences of both copies that are one passage: spelt, cut into tokens or split otherwise.
type groups []int

func (g groups) root(at int) int {
	for g[at] != at {
		g[at], at = g[g[at]], g[g[at]]
	}
	return at
}

func (g groups) link(from, to *side, i, j int) {
	g[g.root(from.offset+i)] = g.root(to.offset + j)
	from.near[i], to.near[j] = j, i
}

// groupAlike links sentences by their letters, then by rare pairs of words, then by their neighbours.
func groupAlike(a, b *side) groups {
	g := make(groups, a.Len()+b.Len())
	for at := range g {
		g[at] = at
	}
	if a.loose == nil || b.loose == nil {
		return g
	}
	a.findWords()
	b.findWords()
	waiting := make(map[string][]int, len(b.loose))
	for _, j := range b.loose {
		waiting[b.letters[j]] = append(waiting[b.letters[j]], j)
	}
	for _, i := range a.loose {
		if letters := a.letters[i]; len(waiting[letters]) > 0 {
			g.link(a, b, i, waiting[letters][0])
			waiting[letters] = waiting[letters][1:]
		}
	}
	restA, restB := a.unlinked(), b.unlinked()
	g.linkByWords(a, b, restA, restB)
	g.linkByWords(b, a, b.unlinked(), restA)
	g.linkByNeighbours(a, b)
	g.linkByNeighbours(b, a)
	return g
}

func (s *side) unlinked() []int {
	return slices.DeleteFunc(slices.Clone(s.loose), func(sentence int) bool { return s.near[sentence] != none })
}

// linkByWords links each of ours to the one of theirs that shares most pairs of words, if those are most of the shorter's.
func (g groups) linkByWords(from, to *side, ours, theirs []int) {
	const fewest, common = 3, -2
	if len(ours) == 0 {
		return
	}
	count := 0
	for _, j := range theirs {
		count += len(to.pairs[j])
	}
	holder := make(map[uint64]int, count)
	for _, j := range theirs {
		for _, pair := range to.pairs[j] {
			if first, met := holder[pair]; !met {
				holder[pair] = j
			} else if first != common && !bytes.Equal(to.SentenceKey(first), to.SentenceKey(j)) {
				holder[pair] = common
			}
		}
	}
	votes := map[int]int{}
	for _, i := range ours {
		clear(votes)
		best, pairs := none, from.pairs[i]
		for _, pair := range pairs {
			if j, met := holder[pair]; met && j != common {
				if votes[j]++; votes[j] > votes[best] {
					best = j
				}
			}
		}
		if votes[best] == 0 {
			continue
		}
		if others := to.pairs[best]; shared(pairs, others) >= max(fewest, min(len(pairs), len(others))/2+1) {
			g.link(from, to, i, best)
		}
	}
}

// shared counts the items of the shorter of two sorted lists that the other has.
func shared(a, b []uint64) (n int) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, item := range a {
		if _, found := slices.BinarySearch(b, item); found {
			n++
		}
	}
	return n
}

// linkByNeighbours tries a sentence that is still alone against the place where its neighbours lead.
func (g groups) linkByNeighbours(from, to *side) {
	try := func(i, step int) {
		j := none // where the neighbour that comes before it, going this way, stands in the other copy
		if before := i - step; before >= 0 && before < from.Len() {
			if j = from.near[before]; j == none {
				return
			}
		} else if step < 0 {
			j = to.Len()
		}
		for _, other := range []int{j + step, j} {
			if from.near[i] == none && other >= 0 && other < to.Len() && to.equal[other] == none &&
				alike(from.letters[i], to.letters[other], to.near[other] != none) {
				g.link(from, to, i, other)
			}
		}
	}
	for _, i := range from.loose {
		try(i, 1)
	}
	for _, i := range slices.Backward(from.loose) {
		try(i, -1)
	}
}

// alike reports whether one sentence starts or ends the other or, unless that is taken, whether half its runs of three
// bytes are in both.
func alike(ours, theirs string, taken bool) bool {
	if strings.HasPrefix(theirs, ours) || strings.HasSuffix(theirs, ours) || taken && strings.Contains(theirs, ours) {
		return true
	}
	runs := func(text string) (all []uint64) {
		text = " " + text + " "
		for i := 3; i <= len(text); i++ {
			all = append(all, uint64(text[i-3])<<16|uint64(text[i-2])<<8|uint64(text[i-1]))
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	if taken {
		return false
	}
	a, b := runs(ours), runs(theirs)
	return 4*shared(a, b) >= len(a)+len(b)
}
