package tagger

import "nerprobe/core/corpus"

// longestName bounds the work at each token, whatever the training entities are.
const longestName = 100

// The lookup's table has a row for each training entity, which counts its types, and for each beginning of one.
// Column 0 marks a beginning, and a type's column is one more than the type.
const continues = 0

func (m *Model) remember(gold *answers, train []int, work *meter) error {
	m.table, m.Passes, work.total = newTable(), 1, gold.tokens(train)
	var spans []corpus.Span
	for _, sentence := range train {
		spans = gold.appendSpans(spans[:0], sentence)
		for _, span := range spans {
			if span.Len() > longestName {
				continue
			}
			key := extendName(hashStart, gold.corpus.Token(sentence, int(span.Start)))
			for token := span.Start + 1; token < span.End; token++ {
				m.table.cell(key, continues).weight = 1
				key = extendName(key, gold.corpus.Token(sentence, int(token)))
			}
			m.table.cell(key, int32(span.Type)+1).weight++
		}
		if err := work.add(gold.corpus.Length(sentence)); err != nil {
			return err
		}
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

// recaller finds remembered entities from the left, the longest first. Each result lasts until the next.
func (m *Model) recaller(c *corpus.Corpus) func(sentence int) []corpus.Span {
	var spans []corpus.Span
	return func(sentence int) []corpus.Span {
		spans = spans[:0]
		for start := 0; start < c.Length(sentence); start++ {
			if span := m.longestAt(c, sentence, start); span.Len() > 0 {
				spans, start = append(spans, span), int(span.End)-1
			}
		}
		return spans
	}
}

// longestAt gives a name the type it had most often, and of equals the first in the alphabet.
func (m *Model) longestAt(c *corpus.Corpus, sentence, start int) (longest corpus.Span) {
	key := uint64(hashStart)
	for token := start; token < min(c.Length(sentence), start+longestName); token++ {
		key = extendName(key, c.Token(sentence, token))
		row, most := m.table.row(key), int32(0)
		if len(row) == 0 {
			break
		}
		for _, c := range row {
			if c.column != continues && c.weight > most {
				longest, most = corpus.Span{Start: int32(start), End: int32(token + 1), Type: corpus.Type(c.column - 1)}, c.weight
			}
		}
	}
	return longest
}
