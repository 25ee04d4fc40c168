package scan

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"nerprobe/core/notice"
)

// MaxLine is the most bytes that a line may have.
const MaxLine = 1 << 20

// Lines gives the lines of a text without copying them. Check Err when Next reports false.
type Lines struct {
	Line   []byte // without its ending; valid until the next call
	Number int
	Err    error
	Cut    bool // the text ends with this line, and without a line ending

	text   *bufio.Reader // nil once it has all been seen
	Rest   []byte        // of what text has buffered
	taken  int           // how much that was at first
	End    byte
	copied string // the end of what is buffered
}

// NewLines scans a text that starts with head. It refuses a line that is longer than the reader's buffer.
func NewLines(text *bufio.Reader, head []byte) *Lines { return &Lines{text: text, End: LineEnd(head)} }

// LinesOf scans a text that is in memory.
func LinesOf(text []byte) *Lines { return &Lines{Rest: text, End: LineEnd(text)} }

// LineTooLong refuses a line of over MaxLine bytes.
func LineTooLong(line int) *notice.Notice {
	return notice.At("", line, "the line passes the limit of %d MB", MaxLine>>20).
		Fix("Check that this is a column file, with one token on each line")
}

// LineEnd is a line feed, but for the lone carriage returns that some spreadsheets on a Mac write.
func LineEnd(head []byte) byte {
	if bytes.IndexByte(bytes.TrimRight(head, "\n"), '\n') < 0 &&
		bytes.IndexByte(bytes.TrimRight(head, "\r\n"), '\r') >= 0 {
		return '\r'
	}
	return '\n'
}

// Next moves to the next line, and reports whether there is one.
func (s *Lines) Next() bool {
	at := bytes.IndexByte(s.Rest, s.End)
	for ; at < 0 && s.text != nil; at = bytes.IndexByte(s.Rest, s.End) {
		s.fill()
	}
	switch {
	case at >= 0:
		s.Line, s.Rest = s.Rest[:at], s.Rest[at+1:]
	case len(s.Rest) == 0 || s.Err != nil:
		return false
	default:
		s.Line, s.Rest, s.Cut = s.Rest, nil, true
	}
	for n := len(s.Line); n > 0 && (s.Line[n-1] == '\r' || s.Line[n-1] == '\n'); n-- {
		s.Line = s.Line[:n-1]
	}
	s.Number++
	return true
}

// Text is Line as a string. It shares one copy with the lines around it, so clone any part that is to be kept.
func (s *Lines) Text() string {
	if len(s.Rest) == 0 {
		return string(s.Line)
	}
	ahead := cap(s.Line) - cap(s.Rest) + len(s.Rest)
	if ahead > len(s.copied) {
		s.copied = string(s.Line[:ahead])
	}
	return s.copied[len(s.copied)-ahead:][:len(s.Line)]
}

// fill keeps the unfinished line, and reads on from it.
func (s *Lines) fill() {
	const step = 64 << 10 // small enough to stay in the processor's cache
	if len(s.Rest) == s.text.Size() {
		s.Err, s.text = LineTooLong(s.Number+1), nil
		return
	}
	_, _ = s.text.Discard(s.taken - len(s.Rest)) // these are buffered, so it cannot fail
	rest, err := s.text.Peek(min(len(s.Rest)+step, s.text.Size()))
	s.Rest, s.taken, s.copied = rest, len(rest), ""
	if err != nil {
		s.text = nil
		if !errors.Is(err, io.EOF) {
			s.Err = err
		}
	}
}
