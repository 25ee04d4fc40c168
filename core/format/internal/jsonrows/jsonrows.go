// Package jsonrows reads a file of rows one at a time, whether it is JSON Lines, one JSON array, or the same as Python
// prints it. It finds where rows end, counts lines and holds the limits.
package jsonrows

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"nerprobe/core/notice"
)

// The limits on one row.
const (
	MaxDepth = 64
	MaxBytes = 16 << 20
)

// lookahead is how far to look for a second top-level value.
const lookahead = 1 << 20

// Read calls visit with each row and the line on which it starts. A refusal has a line, and lacks the file.
//
// A file that is one array holds a row in each element, unless isPart says that its first element cannot be a row.
func Read(r io.Reader, isPart func(element any) bool, visit func(row any, line int) error) error {
	s := &scanner{in: bufio.NewReaderSize(r, lookahead), line: 1}
	s.skipBlanks()
	s.skipAssignment()
	head, err := s.in.Peek(lookahead)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !opensContainer(head, isPart) {
		return s.rows(0, visit)
	}
	s.next()
	if err := s.rows(1, visit); err != nil {
		return err
	}
	if s.skipBlanks(); s.peek() != end {
		return s.refuse("more follows the array of rows").Fix("Give one JSON array, or one row on each line")
	}
	return s.err
}

// Parse reads a text that is one value, or gives nil.
func Parse(text string) any {
	if value, ok := new(decoder).strictly(text, true, MaxDepth); ok {
		return value
	}
	s := &scanner{in: bufio.NewReaderSize(strings.NewReader(text), min(len(text), 4096))}
	s.skipBlanks()
	value, err := s.value(0)
	if s.skipBlanks(); err != nil || s.peek() != end {
		return nil
	}
	return value
}

// ParseStart reads the list or object that a text starts with, and says how many bytes that took. The value is nil if
// it is not valid, and closed is false if its end could not be found.
func ParseStart(text string) (value any, length int, closed bool) {
	rest := strings.NewReader(text)
	s := &scanner{in: bufio.NewReaderSize(rest, min(len(text), 256)), row: make([]byte, 0, min(len(text), 256))}
	if closed = s.scan(0) == nil; closed {
		value, _ = s.decode(s.row, false)
	}
	return value, len(text) - rest.Len() - s.in.Buffered(), closed
}

func opensContainer(head []byte, isPart func(element any) bool) bool {
	if !bytes.HasPrefix(head, []byte("[")) {
		return false
	}
	whole := &scanner{in: bufio.NewReader(bytes.NewReader(head))}
	if whole.scan(0) == nil {
		if whole.skipBlanks(); whole.peek() != end {
			return false
		}
	}
	inside := &scanner{in: bufio.NewReader(bytes.NewReader(head[1:]))}
	if inside.skipBlanks(); inside.peek() == ']' {
		return false
	}
	first, err := inside.value(1)
	return err != nil || !isPart(first)
}

// rows reads values up to the end of the input or, at depth 1, of the enclosing array.
func (s *scanner) rows(depth int, visit func(row any, line int) error) error {
	for {
		s.skipBlanks()
		switch c := s.peek(); {
		case c == end && depth == 0:
			return s.err
		case c == ']' && depth == 1:
			s.next()
			return nil
		}
		line := s.line
		row, err := s.value(depth)
		if err != nil {
			return err
		}
		if err := visit(row, line); err != nil {
			return err
		}
		o, _ := row.(Object)
		s.texts.endRow(o != nil && o.spent)
		s.lists.endRow(o != nil && o.spent)
		if s.skipBlanks(); s.peek() == ',' {
			s.next()
		}
	}
}

// wholeLine takes a row that fills its line and needs no translating. Once one does not, no other is tried.
func (s *scanner) wholeLine(depth int) (row any, ok bool) {
	const farthest = 64 << 10
	if s.translates {
		return nil, false
	}
	ahead, err := s.in.Peek(min(farthest, s.in.Size()))
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	line, _, ends := bytes.Cut(ahead, []byte("\n"))
	if s.translates = !ends; !ends {
		return nil, false
	}
	line = bytes.TrimRight(line, " \t\r,")
	if row, ok = s.strictly(string(line), true, MaxDepth-depth); ok {
		_, _ = s.in.Discard(len(line))
	}
	s.translates = !ok
	return row, ok
}

func (s *scanner) value(depth int) (any, error) {
	if row, ok := s.wholeLine(depth); ok {
		return row, nil
	}
	line := s.line
	if err := s.scan(depth); err != nil {
		return nil, err
	}
	row, err := s.decode(s.row, true)
	if err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(s.row[:min(int(syntax.Offset), len(s.row))], []byte("\n"))
		}
		return nil, notice.At("", line, "this is not valid JSON").Quoting("%v", err).
			Fix("Correct the line, or write the file again with a JSON library")
	}
	return row, nil
}
