package diagnose

import (
	"bytes"
	"strconv"
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

// The ways to cut the gold entities into slices. A slice is named by its cut and its value, as in "case=lower".
const (
	ByType    = "type"
	BySource  = "source"
	ByMention = "mention"
	ByCase    = "case"
	ByLength  = "length"
	ByPlace   = "place"
)

// A cut gives each gold entity one of its values.
type cut struct {
	name   string
	values []string
	of     func(sentence int, span corpus.Span) int
}

// cutsOf takes nil where there is no training set.
func cutsOf(gold *corpus.Corpus, memory *Memory) []cut {
	cuts := []cut{
		{ByType, gold.Entities.Types, func(_ int, span corpus.Span) int { return int(span.Type) }},
		{ByCase, []string{"uncased", "lower", "upper", "capitalised"}, func(sentence int, span corpus.Span) int {
			return letterCase(gold.SpanKey(sentence, span))
		}},
		{ByLength, []string{"1", "2", strconv.Itoa(longest) + "+"}, func(_ int, span corpus.Span) int {
			return max(1, min(span.Len(), longest)) - 1
		}},
		{ByPlace, []string{"first", "last", "middle"}, func(sentence int, span corpus.Span) int { return placeOf(gold, sentence, span) }},
	}
	if len(gold.SourceNames()) > 0 {
		var names []string
		for _, source := range gold.Sources {
			names = append(names, corpus.Genres(nil).Slice(source))
		}
		cuts = append(cuts, cut{BySource, names, func(sentence int, _ corpus.Span) int { return int(gold.Sentences[sentence].Source) }})
	}
	if memory != nil {
		cuts = append(cuts, cut{ByMention, []string{Seen, Unseen}, func(sentence int, span corpus.Span) int {
			if memory.recall(sentence, span).is(Seen) {
				return 0
			}
			return 1
		}})
	}
	return cuts
}

const longest = 3 // tokens, and any more

// letterCase has a bit for small letters and one for capitals.
func letterCase(text []byte) (has int) {
	const small, capital = 1, 2
	for at := 0; at < len(text) && has != small|capital; at++ {
		switch c := text[at]; {
		case 'a' <= c && c <= 'z':
			has |= small
		case 'A' <= c && c <= 'Z':
			has |= capital
		case c >= utf8.RuneSelf:
			if r, _ := utf8.DecodeRune(text[at:]); unicode.IsLower(r) { // a later byte decodes as no letter
				has |= small
			} else if unicode.IsUpper(r) || unicode.IsTitle(r) {
				has |= capital
			}
		}
	}
	return has
}

// placeOf lets an entity be last in spite of a closing mark.
func placeOf(gold *corpus.Corpus, sentence int, span corpus.Span) int {
	const first, last, middle = 0, 1, 2
	switch after := gold.Length(sentence) - int(span.End); {
	case span.Start == 0:
		return first
	case after == 0 || after == 1 && len(bytes.TrimFunc(gold.Token(sentence, int(span.End)), unicode.IsPunct)) == 0:
		return last
	}
	return middle
}

func sliceNames(cuts []cut) (names []string) {
	for _, c := range cuts {
		for _, value := range c.values {
			names = append(names, c.name+"="+value)
		}
	}
	return names
}

func (x *Explorer) sliceTest(f Filter) (test, error) {
	if f.Slice == "" {
		return nil, nil
	}
	cuts := cutsOf(x.Gold, x.memory)
	value, err := choose("slice", f.Slice, sliceNames(cuts))
	for err == nil && value >= len(cuts[0].values) {
		value, cuts = value-len(cuts[0].values), cuts[1:]
	}
	return func(m Finding) bool { return m.HasGold() && cuts[0].of(int(m.Sentence), m.Gold) == value }, err
}
