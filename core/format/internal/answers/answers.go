// Package answers finds the entities in what a language model wrote about a text.
//
// A model's faults are part of its score. So no answer is refused: one that cannot be used names no entity, and is
// counted. Only gold that is written as answers must be faultless.
package answers

import (
	"errors"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// A Reader reads the answers of one file.
type Reader struct {
	*collect.Collector
	types     types
	counts    reader.Answers
	blank     int
	firstLine int
}

// New starts on a file. It waits for the gold, whose types tell an entity from a remark.
func New(c *collect.Collector) *Reader { return &Reader{Collector: c, types: newTypes(c.Gold())} }

var (
	unusable = reader.Remark{
		Noun: "answer", Cause: "could not use %s",
		Remedy: "Each counts as naming no entity; it was cut short, or has no list of entities",
	}
	blank = reader.Remark{
		Noun: "blank answer", Cause: "read %s as naming no entity",
		Remedy: "If a request failed, ask again, or write null to have it counted as unusable",
	}
	passedOver = reader.Remark{
		Noun: "answer", Cause: "took a line that has a type and a name for a remark in %s",
		Remedy: `Only lines such as "PER: Mira" and "Mira (PER)" are read`,
	}
	severalLists = reader.Remark{
		Noun: "answer", Cause: "found %s with several lists of entities",
		Remedy: "The last that names something in the text is read",
	}
	partedAtComma = reader.Remark{
		Noun: "answer", Cause: "parted a list at a comma that the text has too in %s",
		Remedy: "If the comma belongs to a name, have the model write JSON, or semicolons between names",
	}
	untyped = reader.Remark{
		Noun: "item", Cause: "left out %s without a type or without a text",
		Remedy: "The rest of each answer is read",
	}
	reversed = reader.Remark{
		Noun: "item", Cause: "turned round %s that had the type in the place of the name",
	}
)

// Read gives the entities that an answer names in a text. The answer is a string, JSON that is already parsed, or nil.
func (r *Reader) Read(text string, answer any, line int) ([]passage.Entity, error) {
	if r.counts.Total++; r.counts.Total == 1 {
		r.firstLine = line
	}
	p := &parser{text: text, finder: passage.NewFinder(text), types: &r.types, scheme: r.Options.Scheme, goldScheme: r.GoldScheme()}
	items, usable := p.parse(answer)
	quote, _ := answer.(string)
	switch {
	case p.finder.Exhausted():
		return nil, collect.TooLongToSearch(line)
	case !usable && r.Role != reader.AsPrediction:
		return nil, r.refuseAsGold(line, "the answer holds no list of entities")
	case !usable:
		r.counts.Unusable++
		r.Remark(unusable, line, quote)
		return nil, nil
	case p.blank:
		r.blank++
		r.Remark(blank, line, "")
	}
	for _, doubt := range p.doubts {
		r.Remark(doubt, line, "")
	}
	return r.place(p, items, line)
}

// refuseAsGold also serves a caller who does not know yet that the file holds predictions.
func (r *Reader) refuseAsGold(line int, cause string) error {
	mark := reader.ErrNeedsGold
	if r.counts.Total == 1 {
		mark = errors.Join(mark, reader.ErrNotData)
	}
	return reader.Marked(notice.At("", line, "%s", cause).
		Fix(`Give a model's answers as a prediction; write gold like [{"text": "Mira", "type": "PER"}]`), mark)
}

func (r *Reader) place(p *parser, items []item, line int) ([]passage.Entity, error) {
	var entities []passage.Entity
	var mentions []passage.Mention
	for _, it := range items {
		if it.Type == "" || it.Text == "" {
			if r.Role != reader.AsPrediction {
				return nil, r.refuseAsGold(line, "an entity lacks its type or its text")
			}
			r.Remark(untyped, line, it.Text)
			continue
		}
		if !it.placed() && p.isReversed(it) {
			it.Text, it.Type = it.Type, it.Text
			r.Remark(reversed, line, "")
		}
		found := it.placed() || p.finder.HasPart(it.Text)
		if r.counts.Mentions++; !found {
			r.counts.Invented++
		}
		if r.Role == reader.AsPrediction {
			it.Type = r.types.use(it.Type, p.text, found, line)
		}
		if it.placed() {
			entities = append(entities, passage.Entity{Extent: it.at, Type: it.Type, IllFormed: it.illFormed})
		} else {
			mentions = append(mentions, passage.Mention{Text: it.Text, Type: it.Type, IllFormed: it.illFormed})
		}
	}
	located, err := r.Locate(p.finder, mentions, line)
	return append(entities, located...), err
}

// NamesEntities reports whether a value reads as an answer with something in it, as a model's name or a date does not.
func NamesEntities(text string, answer any) bool {
	p := &parser{text: text, finder: passage.NewFinder(text), types: &types{}}
	items, _ := p.parse(answer)
	return len(items) > 0
}

// Finish counts the answers into the file's contents, and hides the types that may be the corpus's text.
// Of the file's rows, some may have been read as spans before the first showed it to hold answers.
func (r *Reader) Finish(contents *reader.Contents, rows int) error {
	r.counts.Total = max(r.counts.Total, rows)
	if r.Role != reader.AsPrediction {
		return nil
	}
	if r.counts.Unusable+r.blank == r.counts.Total {
		return notice.At("", r.firstLine, "the file has no usable answer among %s", notice.Number(r.counts.Total)).
			Fix(`Have the model write a list such as [{"text": "Mira", "type": "PER"}], and [] where it finds nothing; ` +
				"if its answers are under another key, name that with --pred-label-column")
	}
	contents.Answers = r.counts
	contents.WantsGold = contents.WantsGold || r.Gold() == nil && len(r.types.unknown) > 0
	contents.Corpus = r.types.hideDoubtful(contents.Corpus, r.File)
	return nil
}
