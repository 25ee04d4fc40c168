package standoff

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// PubTator is the format of NCBI's biomedical corpora: a title and an abstract, and then a line for each entity.
var PubTator = reader.Format{Name: "pubtator", Recognise: recognisePubTator, Read: readPubTator}

var (
	pubTatorText   = lazy.Regexp(`^([^\s|]+)\|([ta])\|`)
	pubTatorEntity = lazy.Regexp(`^(\S+)\t(\d{1,9})\t(\d{1,9})\t([^\t]*)\t([^\t]*)`)
	pubTatorOther  = lazy.Regexp(`^\S+\t[^\d\t][^\t]*\t`) // a relation
)

func recognisePubTator(f *reader.File) bool {
	for lines := f.HeadLines(); lines.Next(); {
		if len(bytes.TrimSpace(lines.Line)) > 0 {
			return pubTatorText.Match(lines.Line)
		}
	}
	return false
}

// An article has offsets that run through its sections, with one character between each two.
type article struct {
	id       string
	sections []string
	line     int // of the first
	spans    []collect.Span
}

func readPubTator(f *reader.File) (*reader.Contents, error) {
	s, lines := collect.New(f), f.Lines()
	var a article
	for lines.Next() {
		line := string(lines.Line)
		text, entity := pubTatorText().FindStringSubmatch(line), pubTatorEntity().FindStringSubmatch(line)
		switch {
		case text != nil && (text[2] == "t" || text[1] != a.id || len(a.sections) > 1):
			if err := a.addTo(s); err != nil {
				return nil, err
			}
			a = article{id: text[1], sections: []string{line[len(text[0]):]}, line: lines.Number}
		case text != nil:
			a.sections = append(a.sections, line[len(text[0]):])
		case entity != nil && entity[1] == a.id:
			span := collect.Span{Placed: true, Quote: entity[4], Type: entity[5], Line: lines.Number}
			span.Start, _ = strconv.Atoi(entity[2])
			span.End, _ = strconv.Atoi(entity[3])
			a.spans = append(a.spans, span)
		case strings.TrimSpace(line) != "" && !pubTatorOther.MatchString(line):
			return nil, notice.At("", lines.Number, "the line is no title, abstract, entity or relation of the article above it").
				Quoting("%s", notice.Excerpt(line)).
				Fix("Write an entity as the article's id, its start, end, text and type, with tabs between them")
		}
		if err := f.CheckTokens(lines.Number, len(a.spans)); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(lines.Err, a.addTo(s)); err != nil {
		return nil, err
	}
	return s.Finish()
}

func (a article) addTo(s *collect.Collector) error {
	if a.sections == nil {
		return nil
	}
	if !collect.Fit(strings.Join(a.sections, " "), a.spans) { // spaces may have been added to the title's line since
		a.sections[0] = strings.TrimRight(a.sections[0], " \t")
	}
	p := passage.Passage{Text: strings.Join(a.sections, " "), Breaks: []int{len(a.sections[0])}}
	var refusal *notice.Notice
	if p.Entities, _, refusal = s.Measure(p.Text, a.spans, a.line); refusal != nil {
		return refusal
	}
	s.Corpus.StartDocument(a.id)
	return s.AddPassage(p, func(offset int) int { return a.line + min(offset/(len(a.sections[0])+1), 1) })
}
