package diff

import (
	"bytes"
	"encoding/binary"
	"slices"

	"nerprobe/core/corpus"
)

const none = -1

// A matching pairs sentences that have the same tokens or, where those were cut to fit, the same characters.
type matching struct {
	a, b       *corpus.Corpus
	toB, toA   []int // each sentence's partner, or none
	keyA, keyB []int // the same for sentences with the same tokens
}

func filled(n, value int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = value
	}
	return all
}

// match pairs a sentence that recurs by its neighbours where it can, then by its entities, and last by its order.
func match(a, b *corpus.Corpus) *matching {
	m := &matching{a: a, b: b, toB: filled(a.Len(), none), toA: filled(b.Len(), none)}
	if sameSentences(a, b) {
		m.toB, m.toA = a.All(), b.All()
		return m
	}
	keys := make(map[string]int, a.Len())
	textOf := (*corpus.Corpus).SentenceKey
	if cutToFit(a) || cutToFit(b) {
		textOf = characters
	}
	m.keyA, m.keyB = number(keys, a, textOf), number(keys, b, textOf)
	inA, inB, lastInB := make([]int32, len(keys)), make([]int32, len(keys)), make([]int, len(keys))
	for _, key := range m.keyA {
		inA[key]++
	}
	for j, key := range m.keyB {
		inB[key], lastInB[key] = inB[key]+1, j
	}
	for i, key := range m.keyA {
		if inA[key] == 1 && inB[key] == 1 {
			m.pair(i, lastInB[key])
		}
	}
	m.extend()
	m.pairRest(inA, entitiesKey)
	m.pairRest(inA, func(*corpus.Corpus, int) string { return "" })
	return m
}

func sameSentences(a, b *corpus.Corpus) bool {
	same := a.Len() == b.Len()
	for i := 0; same && i < a.Len(); i++ {
		same = bytes.Equal(a.SentenceKey(i), b.SentenceKey(i))
	}
	return same
}

func number(keys map[string]int, c *corpus.Corpus, textOf func(*corpus.Corpus, int) []byte) []int {
	numbers := make([]int, c.Len())
	for i := range numbers {
		text := textOf(c, i)
		key, known := keys[string(text)]
		if !known {
			key = len(keys)
			keys[string(text)] = key
		}
		numbers[i] = key
	}
	return numbers
}

func (m *matching) pair(i, j int) { m.toB[i], m.toA[j] = j, i }

// extend pairs the equal neighbours of each pair, inside their documents.
func (m *matching) extend() {
	follow := func(i, step int) {
		j := m.toB[i]
		if j != none && inDocument(m.a, i, step) && inDocument(m.b, j, step) &&
			m.toB[i+step] == none && m.toA[j+step] == none && m.keyA[i+step] == m.keyB[j+step] {
			m.pair(i+step, j+step)
		}
	}
	for i := range m.toB {
		follow(i, 1)
	}
	for i := range slices.Backward(m.toB) {
		follow(i, -1)
	}
}

func inDocument(c *corpus.Corpus, sentence, step int) bool {
	next := sentence + step
	return next >= 0 && next < c.Len() && c.Sentences[next].Document == c.Sentences[sentence].Document
}

func entitiesKey(c *corpus.Corpus, sentence int) string {
	var key []byte
	for _, span := range c.Entities.Of(sentence) {
		for _, n := range []int32{span.Start, span.End, int32(span.Type)} {
			key = binary.AppendUvarint(key, uint64(n))
		}
	}
	return string(key)
}

// pairRest pairs, in order, the sentences left that have the same tokens and the same trait.
func (m *matching) pairRest(inA []int32, trait func(*corpus.Corpus, int) string) {
	type kind struct {
		key   int
		trait string
	}
	waiting := map[kind][]int{}
	for j, i := range m.toA {
		if i == none && inA[m.keyB[j]] > 0 {
			k := kind{m.keyB[j], trait(m.b, j)}
			waiting[k] = append(waiting[k], j)
		}
	}
	for i, j := range m.toB {
		if j != none || len(waiting) == 0 {
			continue
		}
		if k := (kind{m.keyA[i], trait(m.a, i)}); len(waiting[k]) > 0 {
			m.pair(i, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
}
