// Package standoff reads formats whose entities stand apart from their text, as character offsets.
package standoff

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// Brat is standoff annotation: a .ann file of character spans beside a .txt that has a sentence on each line.
var Brat = reader.Format{
	Name:      "brat",
	Recognise: func(f *reader.File) bool { return f.Ext == ".ann" },
	Read:      readBrat,
	Claims: func(name string, exists func(name string) bool) bool {
		stem, isText := strings.CutSuffix(name, ".txt")
		return isText && exists(stem+".ann")
	},
}

// textBound is an entity's line: its type, its first offset, any in between, its last, and its text.
var textBound = regexp.MustCompile(`^T\S*\s+([^\t]+?) (\d+) ((?:\d+;\d+ )*)(\d+)(?:\s(.*))?$`)

var discontinuous = reader.Remark{
	Noun: "discontinuous entity", Cause: "read %s as one span with all that lies between its parts",
}

func readBrat(f *reader.File) (*reader.Contents, error) {
	text, err := f.Companion(strings.TrimSuffix(input.PlainName(f.Name), path.Ext(input.PlainName(f.Name))) + ".txt")
	textName, data := text.Name, text.Text
	if err != nil {
		return nil, err
	} else if textName == "" {
		return nil, notice.New("the text of these annotations is missing").
			Fix("Give the folder that holds both this file and the .txt of the same name")
	}
	s, p := collect.New(f), passage.Passage{Text: string(data)}
	spans, err := readTextBounds(s)
	if err != nil {
		return nil, err
	}
	var refusal *notice.Notice
	if p.Entities, _, refusal = s.Measure(p.Text, spans, false, 0); refusal != nil {
		return nil, refusal
	}
	for at, c := range data {
		if c == '\n' {
			p.Breaks = append(p.Breaks, at+1)
		}
	}
	// From here on, places are lines of the text.
	f.Name = textName
	s.Corpus.StartFile(textName)
	s.Corpus.StartDocument(strings.TrimSuffix(input.PlainName(path.Base(textName)), ".txt"))
	err = s.AddPassage(p, func(offset int) int {
		before, _ := slices.BinarySearch(p.Breaks, offset+1)
		return before + 1
	})
	if err != nil {
		return nil, err
	}
	return s.Finish()
}

// readTextBounds passes over relations, events, attributes and notes.
func readTextBounds(s *collect.Collector) (spans []collect.Span, err error) {
	lines := s.Lines()
	for lines.Next() {
		line := bytes.TrimSpace(lines.Line)
		if len(line) == 0 || bytes.IndexByte([]byte("REAMN*#"), line[0]) >= 0 {
			continue
		}
		match := textBound.FindStringSubmatch(string(line))
		if match == nil {
			return nil, notice.At("", lines.Number, "the line is not a brat annotation").
				Quoting("%s", notice.Excerpt(line)).
				Fix("Write an entity as T1, a tab, its type, start and end with spaces between, a tab and its text")
		}
		span := collect.Span{Placed: true, Type: match[1], Quote: match[5], Line: lines.Number}
		span.Start, _ = strconv.Atoi(match[2]) // one that overflows fits no text
		span.End, _ = strconv.Atoi(match[4])
		if match[3] != "" {
			s.Remark(discontinuous, lines.Number, span.Quote)
			span.Quote = ""
		}
		spans = append(spans, span)
		if err := s.CheckTokens(lines.Number, len(spans)); err != nil {
			return nil, err
		}
	}
	return spans, lines.Err
}
