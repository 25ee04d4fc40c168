package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"nerprobe/core/notice"
)

const maxLine = 1 << 20

// A lineScanner gives the lines of a text without copying them. Check err when next reports false.
type lineScanner struct {
	line   []byte // without its ending; valid until the next call
	number int
	err    error
	cut    bool // the text ends with this line, and without a line ending

	text  *bufio.Reader // nil once it has all been seen
	rest  []byte        // of what text has buffered
	taken int           // how much that was at first
	end   byte
}

// lines scans the file's text, and refuses a line of over 1 MB.
func (f *file) lines() *lineScanner { return &lineScanner{text: f.text, end: lineEnd(f.head)} }

// headLines scans the whole lines of the file's head, and reads nothing.
func (f *file) headLines() *lineScanner {
	s := &lineScanner{rest: f.head, end: lineEnd(f.head)}
	if !f.whole {
		s.rest = f.head[:bytes.LastIndexByte(f.head, s.end)+1]
	}
	return s
}

func lineTooLong(line int) *notice.Notice {
	return notice.At("", line, "the line passes the limit of %d MB", maxLine>>20).
		Fix("Check that this is a column file, with one token on each line")
}

// lineEnd is a line feed, but for the lone carriage returns that some spreadsheets on a Mac write.
func lineEnd(head []byte) byte {
	if bytes.IndexByte(bytes.TrimRight(head, "\n"), '\n') < 0 &&
		bytes.IndexByte(bytes.TrimRight(head, "\r\n"), '\r') >= 0 {
		return '\r'
	}
	return '\n'
}

func (s *lineScanner) next() bool {
	at := bytes.IndexByte(s.rest, s.end)
	for ; at < 0 && s.text != nil; at = bytes.IndexByte(s.rest, s.end) {
		s.fill()
	}
	switch {
	case at >= 0:
		s.line, s.rest = s.rest[:at], s.rest[at+1:]
	case len(s.rest) == 0 || s.err != nil:
		return false
	default:
		s.line, s.rest, s.cut = s.rest, nil, true
	}
	for n := len(s.line); n > 0 && (s.line[n-1] == '\r' || s.line[n-1] == '\n'); n-- {
		s.line = s.line[:n-1]
	}
	s.number++
	return true
}

// fill keeps the unfinished line, and reads on from it.
func (s *lineScanner) fill() {
	const step = 64 << 10 // small enough to stay in the processor's cache
	if len(s.rest) == s.text.Size() {
		s.err, s.text = lineTooLong(s.number+1), nil
		return
	}
	_, _ = s.text.Discard(s.taken - len(s.rest)) // these are buffered, so it cannot fail
	rest, err := s.text.Peek(min(len(s.rest)+step, s.text.Size()))
	s.rest, s.taken = rest, len(rest)
	if err != nil {
		s.text = nil
		if !errors.Is(err, io.EOF) {
			s.err = err
		}
	}
}
