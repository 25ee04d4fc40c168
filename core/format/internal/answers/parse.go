package answers

import (
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/internal/typenames"
)

// An item is an entity as an answer gives it. Its text or type may be missing.
type item struct {
	Text, Type string
	at         passage.Extent // in the text, where the answer shows that
	counted    bool           // it came with offsets
	illFormed  bool
	detail     corpus.Detail
}

func (it item) placed() bool { return it.at.End > 0 }

// A parser reads one answer.
type parser struct {
	text               string
	finder             *passage.Finder
	types              *types
	names              *typenames.Names // of the gold; may be nil
	scheme, goldScheme corpus.Scheme
	inTokens           bool // offsets count words

	blank                bool
	semicolons           bool // part the names of a line
	measured, miscounted int  // items that have only offsets, and those of them that fit no words
	leftovers            []leftover
}

func newParser(text string, t *types) *parser {
	return &parser{text: text, finder: passage.NewFinder(text), types: t}
}

// has reports whether the text holds a mention as whole words.
func (p *parser) has(mention string) bool {
	return len(mention) <= 2*len(p.text) && p.finder.Has(mention)
}

// isText reports whether this is the whole text.
func (p *parser) isText(written string) bool {
	written, text := strings.TrimSpace(written), strings.TrimSpace(p.text)
	return written != "" && text != "" && written[0] == text[0] && written[len(written)-1] == text[len(text)-1] &&
		(written == text || passage.Squeeze(written) == passage.Squeeze(text))
}

// isReversed recognises ["PER", "Mira Voss"].
func (p *parser) isReversed(it item) bool {
	switch {
	case p.types.knows(it.Type): // a name can be a type too, as country is a kind of music
		return p.types.knows(it.Text) && !p.has(it.Text) && p.has(it.Type)
	case p.types.knows(it.Text):
		return !p.has(it.Text) || p.has(it.Type)
	}
	return looksLikeType(it.Text) && !p.has(it.Text) && p.has(it.Type)
}

func (p *parser) parse(answer any) (items []item, usable bool) {
	if written, isText := answer.(string); isText {
		if reply := envelope.OpenText(written); reply != nil {
			answer = reply
		}
	}
	switch answer := answer.(type) {
	case string:
		p.blank = strings.TrimSpace(answer) == ""
		items, usable = p.fromText(answer)
	case *envelope.Reply:
		items, usable = p.fromReply(answer)
	default:
		items, usable = p.itemsOf(answer, "")
	}
	for i := range items {
		if items[i].Type == "" {
			items[i].Type = p.types.only
		}
	}
	return items, usable
}

// fromReply joins the calls of tools. Words beside calls that name something are a remark.
func (p *parser) fromReply(reply *envelope.Reply) (items []item, usable bool) {
	if reply.Failed {
		return nil, false
	}
	if reply.Calls == nil {
		return p.parse(reply.Words)
	}
	for _, call := range reply.Calls {
		more, ok := p.parse(call)
		if !ok {
			return nil, false
		}
		items = p.merge(items, more)
	}
	p.checkRemarks(finalAnswer(reply.Words, p.text), false)
	return items, true
}

// fromText tries the forms of answer from the strictest to the loosest.
func (p *parser) fromText(written string) (items []item, usable bool) {
	if written = finalAnswer(written, p.text); written == "" {
		return nil, p.blank
	}
	if saysNone(written) || p.isText(written) {
		return nil, true
	}
	found := p.findLists(written)
	if found.best != nil || found.empty && strings.TrimSpace(found.rest) == "" {
		p.checkAround(found)
		return found.best, true
	}
	if items, marked := p.inlineMarks(written); marked || found.broken {
		return items, marked
	}
	if items, usable, labelled := p.labelledTokens(found.rest); labelled {
		return items, usable
	}
	if items, ok := p.lines(found.rest); ok {
		return items, true
	}
	_, last, _ := strings.Cut(written, ":")
	return found.loose, found.empty || found.loose != nil || saysNone(last) || p.isText(last)
}

// checkAround looks through what stands beside a list, which may be the same again as a marked copy of the text.
func (p *parser) checkAround(found lists) {
	if strings.TrimSpace(found.rest) == "" {
		return
	}
	marks, marked := p.inlineMarks(found.rest)
	for _, it := range marks {
		if it.placed() {
			p.leave(it.Text, it.Text+": "+it.Type)
		}
	}
	if !marked {
		p.checkRemarks(strings.TrimSuffix(found.rest, found.after), false)
		p.checkRemarks(found.after, true)
	}
}

// merge adds items, but for those that only say again what has been said: the text has no further place for them.
func (p *parser) merge(items, more []item) []item {
	earlier := items
	for _, it := range more {
		if timesListed(earlier, it) == 0 || p.hasRoom(items, it) {
			items = append(items, it)
		}
	}
	return items
}

func (p *parser) hasRoom(items []item, it item) bool {
	return timesListed(items, it) < len(p.finder.Whole(it.Text))
}

// timesListed looks only so far back, which keeps the work on an endless answer in proportion to its length.
func timesListed(items []item, it item) int {
	const farthest = 1000
	return countFunc(items[max(len(items)-farthest, 0):], func(other item) bool { return other.Text == it.Text })
}

func countFunc[T any](list []T, test func(T) bool) (count int) {
	for _, element := range list {
		if test(element) {
			count++
		}
	}
	return count
}

const reasoningTags = `(?i:think|thinking|thought|reasoning|reflection|scratchpad|analysis)>`

// Each pattern starts with a fixed character, which makes it quick to search for.
var (
	reasoningStart, reasoningEnd = lazy.Regexp(`<` + reasoningTags), lazy.Regexp(`</` + reasoningTags)
	otherReasoningTags           = []string{"[THINK]", "<think>", "[/THINK]", "</think>", "[think]", "<think>",
		"[/think]", "</think>", "◁think▷", "<think>", "◁/think▷", "</think>", "<|begin_of_thought|>", "<think>",
		"<|end_of_thought|>", "</think>", "<|channel|>analysis", "<think>", "<|channel|>final<|message|>", "</think>",
		"assistantfinal", "</think>"}
	specialToken = lazy.Regexp(`<(?:/?(?i:answer|final_answer|output|response|result|s|pad|tool_call)|\|\w+\||eos|end_of_turn)>`)
	fence        = lazy.Regexp("```(?m:\\w*\r?$|(?i:json|python)?)")
)

// finalAnswer drops reasoning, code fences and a tokenizer's special tokens, unless the text has such a thing itself.
func finalAnswer(answer, text string) string {
	if tagged, reasons := withReasoningTags(answer); reasons {
		if _, own := withReasoningTags(text); !own {
			answer = withoutReasoning(tagged)
		}
	}
	if strings.Contains(answer, "<answer>") && !strings.Contains(text, "<answer>") {
		answer, _, _ = strings.Cut(answer[strings.LastIndex(answer, "<answer>"):], "</answer>")
	}
	drop := func(mark string) string {
		if strings.Contains(text, mark) {
			return mark
		}
		return ""
	}
	if strings.Contains(answer, "<") {
		answer = specialToken().ReplaceAllStringFunc(answer, drop)
	}
	if inner, ok := strings.CutPrefix(answer, "```json\n"); ok { // as nearly all are
		answer = strings.TrimSuffix(inner, "\n```")
	}
	if strings.Contains(answer, "```") {
		answer = fence().ReplaceAllStringFunc(answer, drop)
	}
	return strings.TrimSpace(answer)
}

// withReasoningTags spells the marks of reasoning in one way, and reports whether there are any.
func withReasoningTags(text string) (string, bool) {
	mayHave := strings.Contains(text, "k]") || strings.Contains(text, "K]") || strings.Contains(text, "<|") ||
		strings.Contains(text, "▷") || strings.Contains(text, "tfinal")
	for i := 0; mayHave && i < len(otherReasoningTags); i += 2 {
		text = strings.ReplaceAll(text, otherReasoningTags[i], otherReasoningTags[i+1])
	}
	return text, strings.Contains(text, "<") && (reasoningStart.MatchString(text) || reasoningEnd.MatchString(text))
}

// withoutReasoning also takes a block that never ends, and one that the chat template opened.
func withoutReasoning(answer string) string {
	var kept []string
	for end := reasoningEnd().FindStringIndex(answer); end != nil; end = reasoningEnd().FindStringIndex(answer) {
		if start := reasoningStart().FindStringIndex(answer[:end[0]]); start != nil {
			kept = append(kept, answer[:start[0]])
		} else {
			kept = nil
		}
		answer = answer[end[1]:]
	}
	if start := reasoningStart().FindStringIndex(answer); start != nil {
		answer = answer[:start[0]]
	}
	return strings.Join(append(kept, answer), "\n")
}

var none = lazy.Regexp(`(?i)^(none|null|nil|n/?a|nothing|empty|-+|(there (are|were|is) )?(no|none)( named)?( entit(y|ies))?` +
	`( (was|were|are|is))?( found| mentioned| present| detected| identified)?( in (the|this) (given )?(text|sentence))?)$`)

func saysNone(answer string) bool {
	core := strings.Trim(answer, " \t\r\n\"'()[]*.")
	return core == "" && strings.Contains(answer, "[]") || core == "None" || core != "" && strings.ContainsAny(core[:1], "nNeEtT-") && none.MatchString(core)
}

// fromCopy places the entities that are marked in a model's copy of the text. Where the copy is not true, they are
// left to be found by their words.
func (p *parser) fromCopy(copied string, marked []passage.Entity) []item {
	var inCopy, outside []item
	for i, place := range p.finder.Transfer(copied, marked) {
		e := marked[i]
		if it := (item{Text: strings.TrimSpace(copied[e.Start:e.End]), Type: e.Type, at: place, illFormed: e.IllFormed}); it.placed() {
			inCopy = append(inCopy, it)
		} else if timesListed(inCopy, it) == 0 { // or a remark repeats it
			outside = append(outside, p.several(it)...)
		}
	}
	p.checkInvented(outside)
	return p.merge(inCopy, outside)
}
