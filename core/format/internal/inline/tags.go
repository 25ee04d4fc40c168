// Package inline reads running text that has its entities marked in it.
package inline

import (
	"bytes"
	"cmp"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// Tags is text with tags around its entities, as MUC, i2b2 2006 and Stanford's inlineXML have. It is seldom valid XML.
var Tags = reader.Format{Name: "inline", Spare: true, Recognise: recogniseTags, Read: readTags}

var (
	anyTag     = lazy.Regexp(`<(/?)([A-Za-z][\w.:-]*)(\s[^<>]*)?/?>|<[?!][^<>]*>`)
	closingTag = lazy.Regexp(`</([A-Za-z][\w.:-]*)\s*>`)
	typeOrID   = lazy.Regexp(`(?i)\s(type|id)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))`)
	typedTag   = lazy.Regexp(`(?i)<(enamex|timex3?|numex|phi|ne|entity)\s[^<>]*\btype\s*=`)
	bareTag    = lazy.Regexp(`<[A-Z][A-Z_]+>[^<>\n]+</[A-Z_]+>`)
	wrapper    = lazy.Regexp(`(?i)^\s*<(\?xml|!doctype|(root|doc|document|record|text)[\s>])`)

	entityNames   = scan.SetOf("enamex timex timex3 numex phi ne entity")
	documentNames = scan.SetOf("doc document record")
	sentenceNames = scan.SetOf("s sentence")
	otherNames    = scan.SetOf("root text txt p token")

	unescaper = strings.NewReplacer("&amp;", "&", "&AMP;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'")
)

// recogniseTags leaves alone a column file that has tags among its tokens or comments.
func recogniseTags(f *reader.File) bool {
	if !bytes.Contains(f.Head, []byte("</")) {
		return false
	}
	const mostLines = 100
	rows, labelled := 0, 0
	for lines := f.HeadLines(); rows < mostLines && lines.Next(); {
		if line := scan.TrimGaps(lines.Line); len(line) > 0 && line[0] != '#' {
			last := line[bytes.LastIndexAny(line, " \t,;")+1:]
			if rows++; bytes.Count(line, []byte("\t")) > 1 || labels.IsLabelOrID(string(last)) || labels.IsCommonType(last) {
				labelled++
			}
		}
	}
	return 2*labelled < rows && (typedTag.Match(f.Head) || !wrapper.Match(f.Head) && bareTag.Match(f.Head))
}

// A tagReader makes a sentence of each line, unless an entity or a marked sentence runs on past it.
type tagReader struct {
	*collect.Collector
	wrapped, typed bool // the file has tags for its structure; its entities' tags have a TYPE

	text       strings.Builder
	entities   []passage.Entity
	open       []openTag
	line       int // on which text starts
	inSentence bool
	inID       bool
}

type openTag struct {
	name, typeName string
	start, line    int
}

func readTags(f *reader.File) (*reader.Contents, error) {
	r := &tagReader{Collector: collect.New(f), wrapped: wrapper.Match(f.Head), typed: typedTag.Match(f.Head), line: 1}
	lines := f.Lines()
	for lines.Next() {
		if err := r.addLine(string(lines.Line), lines.Number); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(lines.Err, r.endSentence(0)); err != nil {
		return nil, err
	}
	return r.Finish()
}

func (r *tagReader) addLine(line string, number int) error {
	closed := map[string]bool{}
	for _, match := range closingTag().FindAllStringSubmatch(line, -1) {
		closed[strings.ToLower(match[1])] = true
	}
	at := 0
	for _, place := range anyTag().FindAllStringIndex(line, -1) {
		r.write(line[at:place[0]])
		if err := r.addTag(anyTag().FindStringSubmatch(line[place[0]:place[1]]), closed, number); err != nil {
			return err
		}
		at = place[1]
	}
	r.write(line[at:] + "\n")
	if len(r.open) == 0 && !r.inSentence || r.text.Len() > scan.MaxLine {
		return r.endSentence(number + 1)
	}
	return nil
}

func (r *tagReader) write(text string) {
	switch {
	case r.inID && strings.TrimSpace(text) != "":
		r.Corpus.StartDocument(strings.TrimSpace(text))
	case r.wrapped:
		r.text.WriteString(unescaper.Replace(text))
	default:
		r.text.WriteString(text)
	}
}

// addTag takes a tag's whole text, slash, name and attributes, and the names that are closed on its line.
func (r *tagReader) addTag(tag []string, closed map[string]bool, line int) error {
	closes, name, attributes := tag[1] != "", strings.ToLower(tag[2]), map[string]string{}
	for _, match := range typeOrID().FindAllStringSubmatch(tag[3], -1) {
		attributes[strings.ToLower(match[1])] = match[2] + match[3] + match[4]
	}
	switch last := len(r.open) - 1; {
	case closes && last >= 0 && r.open[last].name == name:
		open := r.open[last]
		r.entities = append(r.entities, passage.Entity{Extent: passage.Extent{Start: open.start, End: r.text.Len()}, Type: open.typeName})
		r.open = r.open[:last]
	case closes && entityNames[name], len(r.open) > corpus.MaxDepth:
		return unpaired(line, tag[0])
	case sentenceNames[name] && (r.wrapped || closed[name]), documentNames[name] && r.wrapped:
		err := r.endSentence(line)
		if r.inSentence = sentenceNames[name] && !closes; documentNames[name] {
			r.Corpus.StartDocument(attributes["id"])
		}
		return err
	case r.wrapped && (name == "docno" || name == "docid"):
		r.inID = !closes
	case otherNames[name] && (r.wrapped || closed[name]):
	case !closes && (entityNames[name] || closed[name] && (attributes["type"] != "" || !r.wrapped || !r.typed)):
		r.open = append(r.open, openTag{name, attributes["type"], r.text.Len(), line})
		if !entityNames[name] {
			r.open[last+1].typeName = cmp.Or(attributes["type"], tag[2])
		}
	case !r.wrapped: // such as <URL> for an address
		r.write(tag[0])
	}
	return nil
}

func (r *tagReader) endSentence(nextLine int) error {
	if len(r.open) > 0 {
		return unpaired(r.open[0].line, r.open[0].name)
	}
	p, line := passage.Passage{Text: r.text.String(), Entities: r.entities}, r.line
	r.text.Reset()
	if r.entities, r.line = nil, nextLine; strings.TrimSpace(p.Text) == "" && p.Entities == nil {
		return nil
	}
	if r.Options.Unlabelled {
		p.Entities = nil
	}
	return r.AddPassage(p, func(int) int { return line })
}

func unpaired(line int, tag string) error {
	return notice.At("", line, "the entities' tags do not pair up").Quoting("%s", notice.Excerpt(tag)).
		Fix(`Put each entity between tags such as <ENAMEX TYPE="PER"> and </ENAMEX>`)
}
