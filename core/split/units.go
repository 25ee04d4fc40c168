package split

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/random"
)

// units are groups of sentences that stay together.
type units [][]int

// unitsOf groups sentences, in an order that does not depend on the corpus's format or the order of its files.
func unitsOf(c *corpus.Corpus, sentences []int, unit Unit) units {
	var groups units
	if unit == Sentence {
		for one := range slices.Chunk(c.Canonical(sentences), 1) {
			groups = append(groups, one)
		}
		return groups
	}
	document := func(group []int) int32 { return c.Sentences[group[0]].Document }
	for _, sentence := range sentences {
		if last := len(groups) - 1; last >= 0 && document(groups[last]) == c.Sentences[sentence].Document {
			groups[last] = append(groups[last], sentence)
		} else {
			groups = append(groups, []int{sentence})
		}
	}
	ids := c.DocumentIdentities()
	slices.SortStableFunc(groups, func(a, b []int) int { return ids[document(a)].Compare(&ids[document(b)]) })
	return groups
}

func (u units) shuffled(stream *random.Stream) units {
	u = slices.Clone(u)
	random.Shuffle(stream, u)
	return u
}

func (u units) sentences() (n int) {
	for _, unit := range u {
		n += len(unit)
	}
	return n
}

// take cuts off the leading units that come nearest to a number of sentences. It takes one at least, and leaves some.
func (u units) take(sentences, leave int) (taken, rest units) {
	n, sum := 1, len(u[0])
	for n < len(u)-leave && 2*sum+len(u[n]) <= 2*sentences {
		sum += len(u[n])
		n++
	}
	return u[:n], u[n:]
}

// put records the part that the units' sentences go to.
func (u units) put(parts []corpus.Split, part corpus.Split) {
	for _, unit := range u {
		for _, sentence := range unit {
			parts[sentence] = part
		}
	}
}

// proportions are the relative sizes of the three parts.
type proportions struct{ train, dev, test int }

var usual = proportions{80, 10, 10}

func ownProportions(c *corpus.Corpus) (own proportions, complete bool) {
	own = proportions{len(c.In(corpus.Train)), len(c.In(corpus.Dev)), len(c.In(corpus.Test))}
	return own, own.train > 0 && own.dev > 0 && own.test > 0
}

// cut deals three units or more into the three parts.
func (u units) cut(parts []corpus.Split, p proportions) {
	size, whole := u.sentences(), p.train+p.dev+p.test
	test, rest := u.take(portion(size, p.test, whole), 2)
	dev, train := rest.take(portion(size, p.dev, whole), 1)
	train.put(parts, corpus.Train)
	dev.put(parts, corpus.Dev)
	test.put(parts, corpus.Test)
}

// portion is size × part / whole, rounded.
func portion(size, part, whole int) int {
	return int((2*int64(size)*int64(part) + int64(whole)) / (2 * int64(whole)))
}
