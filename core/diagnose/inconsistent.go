package diagnose

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
)

// An Inconsistency is a phrase that the gold labels in more than one way. It may be ambiguous, or a fault.
type Inconsistency struct {
	Phrase string `json:"phrase"`
	Uses   []Use  `json:"uses"` // the most frequent first
}

// A Use is one way of labelling a phrase, and the first place where it occurs.
type Use struct {
	Type  string `json:"type"` // NoType where the phrase is outside any entity
	Count int    `json:"count"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// longestPhrase bounds the search for unlabelled phrases, to keep it linear.
const longestPhrase = 8

// Inconsistencies lists such phrases. First come those where one use most outnumbers the others, as a slip would leave it.
func Inconsistencies(c *corpus.Corpus) []Inconsistency {
	uses := phraseUses{}
	visitUses(c, func(sentence int, span corpus.Span, typeName string) { uses.add(c, sentence, span, typeName) })
	return uses.ranked()
}

// visitUses visits every entity, and then the unlabelled phrases that start as some entity of their length does.
func visitUses(c *corpus.Corpus, visit func(sentence int, span corpus.Span, typeName string)) {
	lengths := map[string]int{} // a bit for each length of entity that starts with a token
	for sentence := range c.Len() {
		for _, span := range c.Entities.Of(sentence) {
			visit(sentence, span, c.Entities.Types[span.Type])
			if span.Len() <= longestPhrase {
				lengths[string(c.Token(sentence, int(span.Start)))] |= 1 << span.Len()
			}
		}
	}
	between := func(sentence int, from, to int32) {
		for start := from; start < to; start++ {
			for end, bits := start+1, lengths[string(c.Token(sentence, int(start)))]>>1; bits > 0 && end <= to; end, bits = end+1, bits>>1 {
				if bits&1 == 1 {
					visit(sentence, corpus.Span{Start: start, End: end}, NoType)
				}
			}
		}
	}
	for sentence := range c.Len() {
		from := int32(0)
		for _, span := range c.Entities.Of(sentence) {
			between(sentence, from, span.Start)
			from = max(from, span.End)
		}
		between(sentence, from, int32(c.Length(sentence)))
	}
}

type phraseUses map[string]*[]Use

func (u phraseUses) add(c *corpus.Corpus, sentence int, span corpus.Span, typeName string) {
	key := c.SpanKey(sentence, span)
	uses := u[string(key)]
	if uses == nil {
		if typeName == NoType {
			return
		}
		uses = new([]Use)
		u[string(key)] = uses
	}
	if at := slices.IndexFunc(*uses, func(use Use) bool { return use.Type == typeName }); at >= 0 {
		(*uses)[at].Count++
		return
	}
	file, line := c.Place(sentence, int(span.Start))
	*uses = append(*uses, Use{typeName, 1, file, line})
}

func (u phraseUses) ranked() []Inconsistency {
	found := []Inconsistency{}
	for key, uses := range u {
		if len(*uses) > 1 {
			slices.SortStableFunc(*uses, func(a, b Use) int { return b.Count - a.Count })
			found = append(found, Inconsistency{corpus.Words([]byte(key)), *uses})
		}
	}
	// A common word that is a name once, as "May" is, is seldom a fault: weigh a phrase by its labelled uses.
	weight := func(i Inconsistency) int {
		if i.Uses[0].Type == NoType {
			return i.Uses[1].Count * i.Uses[1].Count * 100 / i.Uses[0].Count
		}
		return i.Uses[0].Count * 100 / i.Uses[1].Count
	}
	slices.SortFunc(
		found,
		func(a, b Inconsistency) int { return cmp.Or(weight(b)-weight(a), cmp.Compare(a.Phrase, b.Phrase)) },
	)
	return found
}
