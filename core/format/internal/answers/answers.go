// Package answers finds the entities in what a language model wrote about a text.
//
// A model's faults are part of its score: an answer that cannot be used names no entity, and is counted. A fault of
// reading is not. So what an answer holds beyond its entities is searched for names with a type, and any that was not
// read makes the reading doubtful.
package answers

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/internal/typenames"
	"nerprobe/core/notice"
)

// A Reader reads the answers of one file.
type Reader struct {
	*collect.Collector
	// InOrder says that only their order or numbers paired the answers with their texts.
	InOrder bool

	types     *types
	names     *typenames.Names // of the gold; may be nil
	counts    reader.Answers
	firstLine int

	blank, naming, untyped, measured int
	unread, strays, miscounted       sighting
}

// A sighting counts something, and keeps the first place of it.
type sighting struct {
	count, line int
	quote       string
}

func (s *sighting) add(line int, quote string) {
	if s.count++; s.count == 1 {
		s.line, s.quote = line, notice.Excerpt(quote)
	}
}

// New starts on a file. It waits for the gold, whose types tell an entity from a remark.
func New(c *collect.Collector) *Reader {
	r := &Reader{Collector: c, types: newTypes(c.Gold(), c.Options.KnownTypes)}
	if c.Gold() != nil {
		r.names = typenames.Of(c.Gold(), true)
	}
	return r
}

var (
	unusable = reader.Remark{
		Noun: "answer", Cause: "could not use %s",
		Remedy: "Each counts as naming no entity; it failed, was cut short, or has no list of entities",
	}
	unreadAnswer = reader.Remark{
		Noun: "answer", Cause: "counted %s with something unread as unusable",
	}
	blank = reader.Remark{
		Noun: "blank answer", Cause: "read %s as naming no entity",
		Remedy: "If a request failed, ask again, or write null to have it counted as unusable",
	}
	untyped = reader.Remark{
		Noun: "item", Cause: "left out %s without a type or without a text",
		Remedy: "The rest of each answer is read",
	}
	reversed = reader.Remark{
		Noun: "item", Cause: "turned round %s that had the type in the place of the name",
	}
)

// Read gives the entities that an answer names in a text. The answer is a string, an [envelope.Reply], JSON that is
// already parsed, or nil.
func (r *Reader) Read(text string, answer any, line int) ([]passage.Entity, error) {
	if r.counts.Total++; r.counts.Total == 1 {
		r.firstLine = line
	}
	p := newParser(text, r.types)
	p.names, p.scheme, p.goldScheme, p.inTokens = r.names, r.Options.Scheme, r.GoldScheme(), r.Options.Offsets == reader.Tokens
	items, usable := p.parse(answer)
	unread, quote := p.unread(items), ""
	switch answer := answer.(type) {
	case string:
		quote = answer
	case *envelope.Reply:
		quote = answer.Words
	default:
		if slices.ContainsFunc(items, func(it item) bool { return it.counted && !it.placed() }) {
			return nil, reader.Doubtful(notice.At("", line, "an entity has offsets, and they could not be read as its place in the text").
				Fix("Say where they are with --fields, as in start=from,end=to; or drop them, and entities are found by their text"), "fields")
		}
	}
	switch {
	case p.finder.Exhausted():
		return nil, collect.TooLongToSearch(line)
	case !usable && r.Role != reader.AsPrediction:
		return nil, r.refuseAsGold(line, "the answer holds no list of entities")
	case unread != "" && r.Role != reader.AsPrediction:
		return nil, r.refuseAsGold(line, "the answer has a name and a type in a form that is not read")
	case unread != "" && r.Options.Unread == reader.Unusable:
		r.counts.Unusable++
		r.Remark(unreadAnswer, line, unread)
		return nil, nil
	case unread != "":
		r.unread.add(line, unread)
	}
	if !usable {
		r.counts.Unusable++
		r.Remark(unusable, line, quote)
		return nil, nil
	}
	if p.blank {
		r.blank++
		r.Remark(blank, line, "")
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
	invented := 0
	for _, it := range items {
		if it.Type == "" || it.Text == "" && !it.counted {
			if r.Role != reader.AsPrediction {
				return nil, r.refuseAsGold(line, "an entity lacks its type or its text")
			}
			r.untyped++
			r.Remark(untyped, line, it.Text)
			continue
		}
		if !it.placed() && p.isReversed(it) {
			it.Text, it.Type = it.Type, it.Text
			r.Remark(reversed, line, "")
		}
		found := it.placed() || p.finder.HasPart(it.Text)
		if !found {
			invented++
		}
		if r.Role == reader.AsPrediction {
			it.Type = p.use(it, found, line)
		}
		if it.placed() {
			entities = append(entities, passage.Entity{Extent: it.at, Type: it.Type, IllFormed: it.illFormed, Detail: it.detail})
		} else {
			mentions = append(mentions, passage.Mention{Text: it.Text, Type: it.Type, IllFormed: it.illFormed, Detail: it.detail})
		}
	}
	r.tally(p, len(entities), mentions, invented, line)
	if len(mentions) == 0 {
		return entities, nil
	}
	if r.Options.EveryOccurrence {
		mentions = p.everywhere(mentions, entities)
	}
	located, err := r.Locate(p.finder, mentions, line)
	return append(entities, located...), err
}

func (r *Reader) tally(p *parser, placed int, mentions []passage.Mention, invented, line int) {
	r.counts.Mentions, r.counts.Invented = r.counts.Mentions+placed+len(mentions), r.counts.Invented+invented
	if placed+len(mentions) > 0 {
		r.naming++
	}
	if r.InOrder && invented > 0 && invented == placed+len(mentions) &&
		!slices.ContainsFunc(mentions, func(m passage.Mention) bool { return !r.names.Has(m.Text) }) {
		r.strays.add(line, mentions[0].Text)
	}
	r.measured += p.measured
	for range p.miscounted {
		r.miscounted.add(line, "")
	}
}

// everywhere repeats each mention once for each further place that is free for it. Longer names choose first.
func (p *parser) everywhere(mentions []passage.Mention, placed []passage.Entity) []passage.Mention {
	held := make([]bool, len(p.text))
	take := func(e passage.Extent) bool {
		free := !slices.Contains(held[e.Start:e.End], true)
		for at := e.Start; free && at < e.End; at++ {
			held[at] = true
		}
		return free
	}
	for _, e := range placed {
		take(e.Extent)
	}
	listed := map[string]int{}
	for _, m := range mentions {
		listed[m.Text]++
	}
	for _, m := range slices.SortedStableFunc(slices.Values(mentions), func(a, b passage.Mention) int { return len(b.Text) - len(a.Text) }) {
		for _, place := range p.finder.Whole(m.Text) {
			if take(place) {
				if listed[m.Text]--; listed[m.Text] < 0 {
					mentions = append(mentions, m)
				}
			}
		}
	}
	return mentions
}

var usualTypes = sync.OnceValue(func() *types { return newTypes(nil, nil) })

// NamesEntities reports whether a value reads as an answer with something in it, as a model's name or a date does not.
func NamesEntities(text string, answer any) bool {
	items, _ := newParser(text, usualTypes()).parse(answer)
	return len(items) > 0
}

// Found counts the names of an answer that a text has.
func Found(text string, answer any) int {
	p := newParser(text, usualTypes())
	items, _ := p.parse(answer)
	return len(slices.DeleteFunc(items, func(it item) bool { return !p.has(it.Text) }))
}

// IsAnswer reports whether a string is plainly an answer, whatever its key: it gives names of the text their types.
func IsAnswer(text, written string) bool {
	p := newParser(text, usualTypes())
	items, _ := p.parse(written)
	return slices.ContainsFunc(items, func(it item) bool {
		return p.has(it.Text) && (p.types.knows(it.Type) || it.Type != "" && strings.ContainsAny(written[:1], "[`<"))
	})
}

var requestKey = lazy.Regexp(`prompt|instruction|system|example|template|question|query`)

// IsRemarkKey reports whether a row's key is that of the request, or of talk about the answer.
func IsRemarkKey(key string) bool {
	return isTalk(strings.ReplaceAll(key, "_", " ")) || requestKey.MatchString(key)
}

// Finish counts the answers into the file's contents, and hides the types that quote the corpus.
// Of the file's rows, some may have been read as spans before the first showed it to hold answers.
func (r *Reader) Finish(contents *reader.Contents, rows int) error {
	r.counts.Total = max(r.counts.Total, rows)
	if r.Role != reader.AsPrediction {
		return nil
	}
	if err := r.refusal(); err != nil {
		return err
	}
	if r.names == nil {
		r.names, contents.WantsGold = typenames.Of(contents.Corpus, false), true
	}
	contents.Answers, contents.Corpus = r.counts, r.types.hideQuotes(contents.Corpus, r.names, r.File)
	return nil
}

const writeAList = `a list such as [{"text": "Mira", "type": "PER"}]`

// refusal judges the file as a whole. Without the gold's types, what seems unread may yet be read.
func (r *Reader) refusal() error {
	const fewestStrays, forEachStray = 2, 20
	switch {
	case r.strays.count >= fewestStrays && forEachStray*r.strays.count > r.naming:
		return notice.At("", r.strays.line, "the rows have no text, and do not seem to be in the gold's order: %s name only entities of other sentences",
			notice.Count(r.strays.count, "answer")).Quoting("%s", r.strays.quote).Fix("Add each sentence to its row as text")
	case r.unread.count > 0 && r.Gold() != nil:
		n := notice.At("", r.unread.line, "a name and a type were left unread in %s of %s",
			notice.Number(r.unread.count), notice.Count(r.counts.Total, "answer")).Quoting("%s", r.unread.quote).
			Fix("Give --unread unusable to count such answers as unusable and score the rest, or have the model write %s", writeAList)
		return reader.Doubtful(n, "unread", reader.Unusable)
	case 2*r.miscounted.count > r.measured && r.Options.Offsets == "":
		n := notice.At("", r.miscounted.line, "the answers give offsets without names, and most of those cut a word or lie outside the text").
			Fix("Give --offsets tokens if they count words, or --offsets codepoints to score them as they are")
		return reader.Doubtful(n, "offsets", reader.Tokens, string(passage.CodePoints))
	case r.counts.Unusable+r.blank == r.counts.Total:
		return notice.At("", r.firstLine, "the file has no usable answer among %s", notice.Number(r.counts.Total)).
			Fix("Have the model write %s, and [] where it finds nothing; if its answers are under another key, "+
				"name that with --pred-label-column", writeAList)
	case r.untyped > 1 && r.counts.Mentions == 0 && r.Gold() != nil:
		return notice.At("", r.firstLine, "no name in the answers has a type, and the gold has several").Fix("Have the model write %s", writeAList)
	}
	return nil
}
