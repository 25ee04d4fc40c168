package tagger

import "nerprobe/core/corpus"

// longestName bounds the work at each token, whatever the training entities are.
const longestName = 100

// The lookup's memory has a row for each training entity, which counts its types. This column marks one that is, or is
// also, the beginning of a longer entity.
const continues = 0

func (m *Model) memorise(gold *answers, train []int, work *meter) error {
	m.Passes, work.total = 1, work.tokens(train)
	var spans []corpus.Span
	err := work.each(train, func(sentence int) {
		spans = gold.appendSpans(spans[:0], sentence)
		for _, span := range spans {
			if span.Len() > longestName {
				continue
			}
			key := extendName(hashStart, gold.corpus.Token(sentence, int(span.Start)))
			for token := span.Start + 1; token < span.End; token++ {
				m.memory.add(key, continues, 1)
				key = extendName(key, gold.corpus.Token(sentence, int(token)))
			}
			m.memory.add(key, columnOf(span.Type), 1)
		}
	})
	if err != nil {
		return err
	}
	return work.finish()
}

func extendName(key uint64, token []byte) uint64 {
	hash := uint64(hashStart)
	for _, b := range token {
		hash = extend(hash, rune(b))
	}
	return join(key, hash)
}

// recall finds remembered entities from the left, the longest first.
func (m *Model) recall(c *corpus.Corpus, sentence int) (spans []corpus.Span) {
	for start := 0; start < c.Length(sentence); start++ {
		if span := m.longestAt(c, sentence, start); span.Len() > 0 {
			spans, start = append(spans, span), int(span.End)-1
		}
	}
	return spans
}

// longestAt gives a name the type it had most often, and of equals the first in the alphabet.
func (m *Model) longestAt(c *corpus.Corpus, sentence, start int) (longest corpus.Span) {
	key := uint64(hashStart)
	for token := start; token < min(c.Length(sentence), start+longestName); token++ {
		key = extendName(key, c.Token(sentence, token))
		row := m.memory.row(key)
		if len(row) == 0 {
			break
		}
		if column := commonestType(row); column != continues {
			longest = corpus.Span{Start: int32(start), End: int32(token + 1), Type: typeOf(column)}
		}
	}
	return longest
}
