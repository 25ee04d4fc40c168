package tagger

import "nerprobe/core/corpus"

// reportEvery is about 10 ms of work, in tokens.
const reportEvery = 10_000

// A meter counts the tokens worked through, and reports them often enough for a cancel to feel prompt.
type meter struct {
	corpus            *corpus.Corpus
	report            func(done, total int) error
	done, total, next int
}

func (m *meter) tokens(sentences []int) int {
	tokens := 0
	for _, sentence := range sentences {
		tokens += m.corpus.Length(sentence)
	}
	return tokens
}

func (m *meter) each(sentences []int, visit func(sentence int)) error {
	for _, sentence := range sentences {
		visit(sentence)
		if m.done += m.corpus.Length(sentence); m.report != nil && m.done >= m.next {
			m.next = m.done + reportEvery
			if err := m.report(m.done, m.total); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *meter) finish() error {
	if m.report == nil {
		return nil
	}
	return m.report(m.total, m.total)
}
