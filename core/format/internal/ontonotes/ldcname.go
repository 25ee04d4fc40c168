package ontonotes

import (
	"bytes"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// LDCName is the format of the .name files in the LDC's release of OntoNotes.
var LDCName = reader.Format{Name: "ldc-name", Recognise: recogniseLDCName, Read: readLDCName}

func recogniseLDCName(f *reader.File) bool {
	return bytes.HasPrefix(bytes.TrimLeft(f.Head, " \t\r\n"), []byte("<DOC DOCNO="))
}

var (
	nameTag       = lazy.Regexp(`^<(/?)(?:ENAMEX|TIMEX|NUMEX)\b([^<>]*)>`)
	typeAttribute = lazy.Regexp(`\bTYPE="([^"]+)"`)
	documentTag   = lazy.Regexp(`^<DOC DOCNO="([^"@]*)`)
	trace         = lazy.Regexp(`^(\*(T|PRO|U|EXP|ICH|RNR|PPA|NOT|\?)\*(-\d+)?|\*-\d+)$`)

	nameEscapes = strings.NewReplacer("-AMP-", "&", "-LAB-", "<", "-RAB-", ">")
)

// A nameParser reads a sentence from each line. A tag that touches a token takes in all of it.
type nameParser struct {
	f       *reader.File
	b       *corpus.Builder
	line    int
	begun   int // the line of a DOC that has not been closed
	leftOut bool
	token   []byte

	depth    int // of tags; only the outermost is kept
	openType string
	openAt   int
}

func readLDCName(f *reader.File) (*reader.Contents, error) {
	p := &nameParser{f: f, b: f.Builder()}
	lines := f.Lines()
	for lines.Next() {
		p.line = lines.Number
		if err := p.parseLine(scan.TrimGaps(lines.Line)); err != nil {
			return nil, err
		}
	}
	if lines.Err != nil {
		return nil, lines.Err
	}
	if p.begun > 0 {
		return nil, notice.At(f.Name, p.begun, "the document that begins here has no </DOC>, so the file may be truncated").
			Fix("Copy or unpack it again")
	}
	f.Warn(
		notice.New("OntoNotes' .name files record no split, and pretrained models have trained on most of this text").
			Fix(addSkeletons),
	)
	c, err := p.b.Corpus()
	return &reader.Contents{Corpus: c}, err
}

func (p *nameParser) parseLine(line []byte) error {
	switch {
	case bytes.HasPrefix(line, []byte("<DOC")):
		id := ""
		if match := documentTag().FindSubmatch(line); match != nil {
			id = string(match[1])
		}
		p.b.StartDocument(id)
		if p.begun, p.leftOut = p.line, IsBible(id); p.leftOut {
			p.f.Warn(BibleLeftOut())
		}
	case string(line) == "</DOC>":
		p.begun = 0
	case !p.leftOut:
		return p.parseSentence(line)
	}
	return nil
}

func (p *nameParser) parseSentence(line []byte) error {
	for at := 0; at < len(line); at++ {
		var tag [][]byte
		if line[at] == '<' {
			tag = nameTag().FindSubmatch(line[at:])
		}
		switch {
		case tag != nil:
			if !p.parseTag(len(tag[1]) > 0, tag[2]) {
				return p.brokenTags(tag[0])
			}
			at += len(tag[0]) - 1
		case scan.IsGap(line[at]):
			p.endToken()
		default:
			p.token = append(p.token, line[at])
		}
	}
	if p.endToken(); p.depth > 0 {
		return p.brokenTags(line)
	}
	p.b.EndSentence()
	return p.b.Err()
}

func (p *nameParser) parseTag(closes bool, attributes []byte) bool {
	if closes {
		end := p.b.Length()
		if p.hasToken() {
			end++
		}
		if p.depth--; p.depth == 0 && end > p.openAt {
			p.b.AddSpan(p.openAt, end, p.openType)
		}
		return p.depth >= 0
	}
	match := typeAttribute().FindSubmatch(attributes)
	if p.depth++; p.depth == 1 && match != nil {
		p.openType, p.openAt = string(match[1]), p.b.Length()
	}
	return match != nil
}

func (p *nameParser) hasToken() bool {
	return len(p.token) > 0 && (p.token[0] != '*' || !trace.Match(p.token))
}

func (p *nameParser) endToken() {
	if p.hasToken() {
		token := p.token
		if bytes.Count(token, []byte("-")) > 1 {
			token = []byte(nameEscapes.Replace(string(token)))
		}
		p.b.AddToken(token, p.line)
	}
	p.token = p.token[:0]
}

func (p *nameParser) brokenTags(text []byte) error {
	return notice.At(p.f.Name, p.line, "the line's entity tags do not pair up, or lack a TYPE").
		Quoting("%s", notice.Excerpt(text)).
		Fix(`Put each entity between <ENAMEX TYPE="…"> and </ENAMEX> on one line`)
}
