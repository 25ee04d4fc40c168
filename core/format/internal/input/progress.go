package input

import "io"

// meterScale is the total that progress is reported against.
const meterScale = 1000

// A meter turns the bytes of one stage of reading after another into progress that only rises.
type meter struct {
	report      func(done, total int) error
	cancelled   error
	from, to    int // the stage's stretch of the scale
	shown       int
	done, total int64
}

// begin starts a stage of this many bytes, which ends at a point on the scale.
func (m *meter) begin(total int64, to int) {
	m.from, m.to, m.done, m.total = m.shown, to, 0, max(total, 1)
}

func (m *meter) advance(bytes int) error {
	m.done = min(m.done+int64(bytes), m.total)
	at := m.from + int(m.done*int64(m.to-m.from)/m.total)
	if at > m.shown && m.report != nil && m.cancelled == nil {
		m.shown, m.cancelled = at, m.report(at, meterScale)
	}
	return m.cancelled
}

func (m *meter) finish() error { return m.advance(int(m.total)) }

// A watchedReader tells of each read, and stops at the first objection.
type watchedReader struct {
	io.Reader
	watch func(bytes int) error
}

func (w watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if objection := w.watch(n); objection != nil {
		return n, objection
	}
	return n, err
}
