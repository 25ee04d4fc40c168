package tagger

// reportEvery is about 10 ms of work, in tokens.
const reportEvery = 10_000

// A meter counts the tokens worked through, and reports them often enough for a cancel to feel prompt.
type meter struct {
	report            func(done, total int) error
	done, total, next int
}

func (m *meter) add(tokens int) error {
	m.done += tokens
	if m.report == nil || m.done < m.next {
		return nil
	}
	m.next = m.done + reportEvery
	return m.report(m.done, m.total)
}

func (m *meter) finish() error {
	m.next = 0
	return m.add(m.total - m.done)
}
