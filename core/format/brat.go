package format

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/passage"
	"nerprobe/core/notice"
)

// Brat is standoff annotation: a .ann file of character spans beside a .txt that has a sentence on each line.
const Brat Name = "brat"

var bratReader = reader{
	name:      Brat,
	recognise: func(f *file) bool { return f.ext == ".ann" },
	read:      readBrat,
	claims: func(name string, exists func(name string) bool) bool {
		stem, isText := strings.CutSuffix(name, ".txt")
		return isText && exists(stem+".ann")
	},
}

// textBound is an entity's line: its type, its first offset, any in between, its last, and its text.
var textBound = regexp.MustCompile(`^T\S*\s+([^\t]+?) (\d+) ((?:\d+;\d+ )*)(\d+)(?:\s(.*))?$`)

var discontinuous = remark{"discontinuous entity", "read %s as one span with all that lies between its parts", ""}

func readBrat(f *file) (*piece, error) {
	textName, data, err := f.sibling(".txt")
	if err != nil {
		return nil, err
	} else if textName == "" {
		return nil, notice.New("the text of these annotations is missing").
			Fix("Give the folder that holds both this file and the .txt of the same name")
	}
	s, p := newSink(f), passage.Passage{Text: string(data)}
	spans, err := s.readTextBounds()
	if err != nil {
		return nil, err
	}
	var refusal *notice.Notice
	if p.Entities, _, refusal = s.measure(p.Text, spans, false, 0); refusal != nil {
		return nil, refusal
	}
	for at, c := range data {
		if c == '\n' {
			p.Breaks = append(p.Breaks, at+1)
		}
	}
	// From here on, places are lines of the text.
	f.warn(s.remarks.notices()...)
	s.remarks, f.name = remarks{}, textName
	s.b.StartFile(textName)
	s.b.StartDocument(strings.TrimSuffix(plainName(path.Base(textName)), ".txt"))
	err = s.addPassage(p, func(offset int) int {
		before, _ := slices.BinarySearch(p.Breaks, offset+1)
		return before + 1
	})
	if err != nil {
		return nil, err
	}
	return s.finish()
}

// readTextBounds passes over relations, events, attributes and notes.
func (s *sink) readTextBounds() (spans []rawSpan, err error) {
	lines := s.lines()
	for lines.next() {
		line := bytes.TrimSpace(lines.line)
		if len(line) == 0 || bytes.IndexByte([]byte("REAMN*#"), line[0]) >= 0 {
			continue
		}
		match := textBound.FindStringSubmatch(string(line))
		if match == nil {
			return nil, notice.At("", lines.number, "the line is not a brat annotation").
				Quoting("%s", notice.Excerpt(line)).
				Fix("Write an entity as T1, a tab, its type, start and end with spaces between, a tab and its text")
		}
		span := rawSpan{placed: true, typeName: match[1], quote: match[5], line: lines.number}
		span.start, _ = strconv.Atoi(match[2]) // one that overflows fits no text
		span.end, _ = strconv.Atoi(match[4])
		if match[3] != "" {
			s.remark(discontinuous, lines.number, span.quote)
			span.quote = ""
		}
		spans = append(spans, span)
		if err := s.checkTokens(s.name, lines.number, len(spans)); err != nil {
			return nil, err
		}
	}
	return spans, lines.err
}
