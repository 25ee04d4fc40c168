package jsonrows

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// end stands for the end of the input.
const end = -1

// A scanner copies one value at a time, turning Python's spellings into JSON's.
type scanner struct {
	decoder
	in   *bufio.Reader
	line int
	row  []byte
	err  error // from in, other than its end

	translates bool // some row was not a line of plain JSON
}

func (s *scanner) peek() int {
	next, err := s.in.Peek(1)
	if err != nil {
		if !errors.Is(err, io.EOF) {
			s.err = err
		}
		return end
	}
	return int(next[0])
}

func (s *scanner) next() int {
	c, err := s.in.ReadByte()
	if err != nil {
		if !errors.Is(err, io.EOF) {
			s.err = err
		}
		return end
	}
	if c == '\n' {
		s.line++
	}
	return int(c)
}

func isBlank(c int) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// skipBlanks also passes over comments, and the fences around a language model's code.
func (s *scanner) skipBlanks() {
	for c := s.peek(); isBlank(c) || opensAside(c); c = s.peek() {
		for s.next(); opensAside(c) && s.peek() != '\n' && s.peek() != end; {
			s.next()
		}
	}
}

func opensAside(c int) bool { return c == '#' || c == '/' || c == '`' }

var (
	assignment = lazy.Regexp(`^[A-Za-z_]\w* *= *`)
	asides     = lazy.Regexp("^(\\s|(#|//|```).*\n)*")
)

// Opens reports whether a file starts as a list or an object does.
func Opens(head []byte) bool {
	head = head[len(asides().Find(head)):]
	return opening.Match(head[len(assignment().Find(head)):])
}

// opening asks for more than a bracket, which can be the first token of a column file.
var opening = lazy.Regexp(
	`^([\[(]\s*)*(\{\s*["'][^\n]*["']\s*:|\[\]\s*([,\[\]]|$)|[\[(]\s*(["'][^\n]*["']\s*[,\]]|-?\d+(,|\][,\]\r\n])))`)

// skipAssignment passes over the "TRAIN_DATA = " of a Python file.
func (s *scanner) skipAssignment() {
	head, _ := s.in.Peek(80)
	for range assignment().Find(head) {
		s.next()
	}
}

func (s *scanner) refuse(format string, args ...any) *notice.Notice {
	return notice.At("", s.line, format, args...)
}

// scan copies the next value into s.row. It starts at the given depth.
func (s *scanner) scan(outer int) error {
	s.row = s.row[:0]
	start, depth := s.line, outer
	for {
		switch c := s.next(); {
		case c == end:
			return s.cutShort(start)
		case c == '[' || c == '{' || c == '(':
			if depth++; depth > MaxDepth {
				return s.refuse("the JSON is nested more than %d deep, which is the limit", MaxDepth).
					Fix("Keep only the text and its entities in each row")
			}
			s.row = append(s.row, brackets[byte(c)])
		case c == ']' || c == '}' || c == ')':
			depth--
			s.dropTrailingComma()
			s.row = append(s.row, brackets[byte(c)])
		case c == '"' || c == '\'':
			if err := s.scanString(c); err != nil {
				return err
			}
		case isBlank(c) || c == ',' || c == ':':
			s.row = append(s.row, byte(c))
		default:
			s.scanWord(c)
		}
		if len(s.row) > MaxBytes {
			return notice.At("", start, "a row passes the limit of %d MB", MaxBytes>>20).
				Fix("Check that its brackets close, or write one sentence or document on each line")
		}
		if depth <= outer {
			return nil
		}
	}
}

var brackets = [256]byte{'[': '[', ']': ']', '{': '{', '}': '}', '(': '[', ')': ']'}

func (s *scanner) cutShort(start int) error {
	if s.err != nil {
		return s.err
	}
	return notice.At("", start, "the JSON that starts here is never closed").
		Fix("Check that the file was written and copied to its end")
}

func (s *scanner) dropTrailingComma() {
	at := len(s.row) - 1
	for at >= 0 && isBlank(int(s.row[at])) {
		at--
	}
	if at >= 0 && s.row[at] == ',' {
		s.row[at] = ' '
	}
}

func (s *scanner) scanString(quote int) error {
	start := s.line
	s.row = append(s.row, '"')
	for s.copyPlain(); len(s.row) <= MaxBytes; s.copyPlain() {
		switch c := s.next(); c {
		case end:
			return s.cutShort(start)
		case '\n':
			return notice.At("", start, "a string is not closed on its line").
				Fix("Correct the line, or write the file again with a JSON library")
		case quote:
			s.row = append(s.row, '"')
			return nil
		case '"':
			s.row = append(s.row, `\"`...)
		case '\\':
			s.scanEscape()
		default:
			s.row = append(s.row, byte(c))
		}
	}
	return nil
}

var special = [256]bool{'\n': true, '"': true, '\'': true, '\\': true}

// copyPlain takes at once the part of a string that needs no change.
func (s *scanner) copyPlain() {
	buffered, _ := s.in.Peek(s.in.Buffered())
	n := 0
	for n < len(buffered) && !special[buffered[n]] {
		n++
	}
	s.row = append(s.row, buffered[:n]...)
	_, _ = s.in.Discard(n)
}

func (s *scanner) scanEscape() {
	switch c := s.next(); c {
	case '\'':
		s.row = append(s.row, '\'')
	case 'x':
		s.row = append(s.row, `\u00`...)
	case 'U':
		digits, _ := s.in.Peek(8)
		if code, err := strconv.ParseUint(string(digits), 16, 31); err == nil && code > 0xFFFF {
			s.row = utf8.AppendRune(s.row, rune(code))
			_, _ = s.in.Discard(len(digits))
			return
		}
		fallthrough
	default:
		s.row = append(s.row, '\\', byte(c))
	}
}

var pythonWords = map[string]string{
	"True": "true", "False": "false", "None": "null",
	"NaN": "null", "nan": "null", "Infinity": "null", "-Infinity": "null", "inf": "null", "-inf": "null",
}

// scanWord copies a number or a constant. It leaves out the name in a call such as np.float32(0.99).
func (s *scanner) scanWord(first int) {
	start := len(s.row)
	s.row = append(s.row, byte(first))
	for c := s.peek(); c != end && !endsWord[c] && len(s.row) <= MaxBytes; c = s.peek() {
		s.row = append(s.row, byte(s.next()))
	}
	if word, python := pythonWords[string(s.row[start:])]; python {
		s.row = append(s.row[:start], word...)
	} else if s.peek() == '(' && bytes.HasPrefix(s.row[start:], []byte("np.")) {
		s.row = s.row[:start]
	}
}

var endsWord = [256]bool{
	' ': true, '\n': true, '\r': true, '\t': true, ',': true, ':': true, '"': true, '\'': true,
	'[': true, ']': true, '{': true, '}': true, '(': true, ')': true,
}
