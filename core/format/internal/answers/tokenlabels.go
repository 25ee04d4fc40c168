package answers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
)

const label = `(O|[BIESLU]-[\pL\pN_.-]*[\pL\pN])`

// The ways to write a token with its label: on a line of its own, as Mira(B-PER), and as Mira/B-PER.
var labelledToken = []func() *regexp.Regexp{
	pattern(`(?m)^[ \t]*(?:\d+[.)]? +|- +|\| *)?(\S+?)(?:[ \t]*(?:->|→|[:|,=])[ \t]*|[ \t]+(?:- +)?)` + label + `[ \t\r|]*$`),
	pattern(`(\S+?) ?\((O|[BIESLU]-[^()\n]+)\),?`),
	pattern(`(\S+)[/_|:]` + label + `,?(?:\s|$)`),
}

// labelledTokens reads a label for each token, with or without the tokens.
func (p *parser) labelledTokens(answer string) ([]item, bool) {
	words := strings.Fields(p.text)
	tags := strings.Fields(strings.ReplaceAll(answer[strings.LastIndex(answer, ":")+1:], ",", " "))
	if len(tags) == len(words) && !slices.ContainsFunc(tags, isNoLabel) {
		return p.fromLabels(words, tags)
	}
	var most [][]string
	for _, form := range labelledToken {
		if matches := form().FindAllStringSubmatch(answer, -1); len(matches) > len(most) {
			most = matches
		}
	}
	items := make([]item, len(most))
	for i, match := range most {
		items[i] = item{Text: match[1], Type: match[2]}
	}
	if !slices.ContainsFunc(items, func(it item) bool { return p.has(it.Text) }) {
		return nil, false
	}
	return p.joinTokens(items)
}

// joinTokens makes entities of items whose types are labels, such as B-PER and O. It leaves any others as they are.
func (p *parser) joinTokens(items []item) ([]item, bool) {
	var tokens, tags []string
	prefixed, outside := 0, 0
	for _, it := range items {
		if it.Type == "O" {
			outside++
		} else if labels.IsPlain([]byte(it.Type)) && !p.types.knows(it.Type) && !p.has(it.Type) {
			prefixed++
		}
		tokens, tags = append(tokens, it.Text), append(tags, cmp.Or(it.Type, "O"))
	}
	if prefixed > 0 || outside > 0 && passage.Squeeze(strings.Join(tokens, "")) == passage.Squeeze(p.text) {
		return p.fromLabels(tokens, tags)
	}
	return slices.DeleteFunc(items, func(it item) bool { return it.Type == "O" }), true
}

func (p *parser) fromLabels(tokens, tags []string) ([]item, bool) {
	if len(tokens) != len(tags) {
		return nil, false
	}
	var column corpus.Labels
	starts := make([]int, len(tokens)+1)
	for i, tag := range tags {
		if _, refusal := column.Add([]byte(tag)); refusal != nil {
			return nil, false
		}
		starts[i+1] = starts[i] + len(tokens[i]) + 1
	}
	entities, _ := column.Decode(oneSentence(len(tokens)), p.scheme, cmp.Or(p.goldScheme, corpus.IOB2))
	var marked []passage.Entity
	for _, span := range entities.Of(0) {
		extent := passage.Extent{Start: starts[span.Start], End: starts[span.End] - 1}
		marked = append(marked, passage.Entity{Extent: extent, Type: entities.Types[span.Type], IllFormed: span.IllFormed})
	}
	return p.fromCopy(strings.Join(tokens, " "), marked), true
}

// oneSentence is the [corpus.Lengths] of a sentence with so many tokens.
type oneSentence int

func (oneSentence) Len() int         { return 1 }
func (n oneSentence) Length(int) int { return int(n) }
