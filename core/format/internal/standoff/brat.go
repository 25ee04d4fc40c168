// Package standoff reads formats whose entities stand apart from their text, as character offsets.
package standoff

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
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

var (
	// textBound is an entity's line: its type, the start and end of each of its parts, and its text.
	textBound = lazy.Regexp(`^(T\S*)\s+([^\t]+?) (\d+ (?:\d+;\d+ )*\d+)(?:\s(.*))?$`)
	// event names the text-bound annotation that is its trigger.
	event = lazy.Regexp(`^E\S*\s+[^\s:]+:(\S+)`)

	discontinuous = reader.Remark{
		Noun: "discontinuous entity", Cause: "read %s as one span with all that lies between its parts",
	}
	trigger = reader.Remark{
		Noun: "event trigger", Cause: "counted %s among the entities",
		Remedy: "To leave them out, name the entities' types with --only-types",
	}
)

func readBrat(f *reader.File) (*reader.Contents, error) {
	text, err := f.Companion(strings.TrimSuffix(input.PlainName(f.Name), path.Ext(input.PlainName(f.Name))) + ".txt")
	textName := text.Name
	if err != nil {
		return nil, err
	} else if textName == "" {
		return nil, notice.New("the text of these annotations is missing").
			Fix("Give the folder that holds both this file and the .txt of the same name")
	}
	s := collect.New(f)
	spans, err := readTextBounds(s)
	if err != nil {
		return nil, err
	}
	p := passage.Passage{Text: annotatedText(text, spans)}
	var refusal *notice.Notice
	if p.Entities, _, refusal = s.Measure(p.Text, spans, 0); refusal != nil {
		return nil, refusal
	}
	if rest, marked := strings.CutPrefix(p.Text, scan.ByteOrderMark); marked {
		p.Text = strings.Repeat(" ", len(scan.ByteOrderMark)) + rest
	}
	// From here on, places are lines of the text.
	f.Name = textName
	s.Corpus.StartFile(textName)
	s.Corpus.StartDocument(strings.TrimSuffix(input.PlainName(path.Base(textName)), ".txt"))
	if err := addLines(s, p, 1); err != nil {
		return nil, err
	}
	return s.Finish()
}

// addLines makes a sentence of each line of a text.
func addLines(s *collect.Collector, p passage.Passage, firstLine int) error {
	for at, c := range p.Text {
		if c == '\n' {
			p.Breaks = append(p.Breaks, at+1)
		}
	}
	return s.AddPassage(p, func(offset int) int {
		before, _ := slices.BinarySearch(p.Breaks, offset+1)
		return before + firstLine
	})
}

// annotatedText gives the text as the offsets counted it. brat counts a byte order mark and each carriage return,
// but an editor or git may have added them since. The spans' own text tells.
func annotatedText(file reader.Companion, spans []collect.Span) string {
	text := string(file.Text)
	forms := []string{text, strings.ReplaceAll(text, "\r\n", "\n")}
	if file.Marked {
		forms = []string{scan.ByteOrderMark + forms[0], forms[0], forms[1], scan.ByteOrderMark + forms[1]}
	}
	return forms[max(slices.IndexFunc(forms, func(form string) bool { return collect.Fit(form, spans) }), 0)]
}

// readTextBounds passes over relations, attributes and notes.
func readTextBounds(s *collect.Collector) (spans []collect.Span, err error) {
	var ids []string
	lines, triggers := s.Lines(), map[string]bool{}
	for lines.Next() {
		line := strings.TrimSpace(string(lines.Line))
		match := textBound().FindStringSubmatch(line)
		if e := event().FindStringSubmatch(line); e != nil {
			triggers[e[1]] = true
		}
		switch {
		case match != nil:
			ids, spans = append(ids, match[1]), append(spans, newSpan(s, match[2], match[3], match[4], lines.Number))
		case line != "" && !strings.ContainsAny(line[:1], "REAMN*#"):
			return nil, notice.At("", lines.Number, "the line is not a brat annotation").
				Quoting("%s", notice.Excerpt(line)).
				Fix("Write an entity as T1, a tab, its type, start and end with spaces between, a tab and its text")
		}
		if err := s.CheckTokens(lines.Number, len(spans)+len(triggers)); err != nil {
			return nil, err
		}
	}
	for i, span := range spans {
		if triggers[ids[i]] {
			s.Remark(trigger, span.Line, span.Quote)
		}
	}
	return spans, lines.Err
}

func newSpan(s *collect.Collector, typeName, parts, quote string, line int) collect.Span {
	var offsets []int
	for number := range strings.FieldsSeq(strings.ReplaceAll(parts, ";", " ")) {
		offset, _ := strconv.Atoi(number) // one that overflows fits no text
		offsets = append(offsets, offset)
	}
	span := collect.Span{Placed: true, Start: offsets[0], End: offsets[1], Type: typeName, Quote: quote, Line: line}
	if len(offsets) > 2 {
		s.Remark(discontinuous, line, quote)
		span.Start, span.End, span.Quote = slices.Min(offsets), slices.Max(offsets), ""
	}
	return span
}
