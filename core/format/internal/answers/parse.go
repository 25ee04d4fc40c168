package answers

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
)

// pattern is compiled when it is first used, since few files are answers and these would slow every start.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// An item is an entity as an answer gives it. Its text or type may be missing.
type item struct {
	Text, Type string
	at         passage.Extent // in the text, where the answer shows that
	illFormed  bool
}

func (it item) placed() bool { return it.at.End > 0 }

// A parser reads one answer.
type parser struct {
	text               string
	finder             *passage.Finder
	types              *types
	scheme, goldScheme corpus.Scheme

	blank      bool
	semicolons bool // part the names of a line
	doubts     []reader.Remark
}

func (p *parser) doubt(kind reader.Remark) {
	if !slices.Contains(p.doubts, kind) {
		p.doubts = append(p.doubts, kind)
	}
}

// has reports whether the text holds a mention.
func (p *parser) has(mention string) bool { return p.finder.Has(mention) }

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

// parse tries the forms of answer from the strictest to the loosest.
func (p *parser) parse(answer any) (items []item, usable bool) {
	written, isText := answer.(string)
	if !isText {
		return p.itemsOf(answer)
	}
	if p.blank = strings.TrimSpace(written) == ""; p.blank {
		return nil, true
	}
	written = finalAnswer(written, p.text)
	if saysNone(written) || passage.Squeeze(written) == passage.Squeeze(p.text) {
		return nil, true
	}
	found := p.findLists(written)
	if found.best != nil {
		if found.several {
			p.doubt(severalLists)
		}
		return found.best, true
	}
	if items, marked := p.inlineMarks(written); marked || found.broken {
		return items, marked
	}
	if items, ok := p.labelledTokens(written); ok {
		return items, true
	}
	if items, ok := p.lines(written); ok {
		return items, true
	}
	p.doubts = nil // they were about lines
	_, last, _ := strings.Cut(written, ":")
	return found.loose, found.empty || found.loose != nil || saysNone(last) || passage.Squeeze(last) == passage.Squeeze(p.text)
}

const reasoningTags = `think|thinking|thought|reasoning|reflection|scratchpad|analysis`

var (
	// Many chat templates open the block themselves, so that an answer has only its end.
	reasoningEnd = pattern(`(?i)</(` + reasoningTags + `)>|\[/think\]|◁/think▷|<\|end_of_thought\|>|` +
		`<\|channel\|>final<\|message\|>|assistantfinal`)
	reasoningStart = pattern(`(?i)<(` + reasoningTags + `)>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis`)
	wrapping       = pattern("(?im)</?(answer|final_answer|output|response|result|s|pad)>|<\\|\\w+\\|>|<(eos|end_of_turn)>|" +
		"```\\w*$|```(json|python)?")
)

// finalAnswer drops reasoning, code fences and a tokenizer's special tokens, unless the text has such a thing itself.
func finalAnswer(answer, text string) string {
	if ends := reasoningEnd().FindAllStringIndex(answer, -1); ends != nil && !reasoningEnd().MatchString(text) {
		last := ends[len(ends)-1]
		if start := reasoningStart().FindStringIndex(answer); strings.TrimSpace(answer[last[1]:]) != "" || start == nil {
			answer = answer[last[1]:]
		} else { // the reasons follow the answer
			answer = answer[:start[0]]
		}
	}
	if start := reasoningStart().FindStringIndex(answer); start != nil && !reasoningStart().MatchString(text) {
		answer = answer[:start[0]]
	}
	return strings.TrimSpace(wrapping().ReplaceAllStringFunc(answer, func(mark string) string {
		if strings.Contains(text, mark) {
			return mark
		}
		return ""
	}))
}

var none = pattern(`(?i)^[\s"'(\[*]*` +
	`(none|null|nil|n/?a|nothing|empty|-+|\[\]|(no|none)( named)?( entit(y|ies))?( found| mentioned)?)[\s"')\]*.]*$`)

func saysNone(answer string) bool { return none().MatchString(answer) }

// fromCopy places the entities that are marked in a model's copy of the text. Where the copy is not true, they are
// left to be found by their words.
func (p *parser) fromCopy(copied string, marked []passage.Entity) []item {
	places := p.finder.Transfer(copied, marked)
	items := make([]item, len(marked))
	for i, e := range marked {
		items[i] = item{strings.TrimSpace(copied[e.Start:e.End]), e.Type, places[i], e.IllFormed}
	}
	return items
}
