package suspect

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

// longestPhrase bounds the search for a phrase's unlabelled uses, to keep it linear.
const longestPhrase = 8

// plain stands for the type of a phrase that is outside any entity.
const plain = corpus.MaxTypes + 1

// A count is how often a phrase has one type.
type count struct {
	label corpus.Type
	times int
}

type counts []count

func (all counts) plus(label corpus.Type, times int) counts {
	if at := slices.IndexFunc(all, func(c count) bool { return c.label == label }); at >= 0 {
		all[at].times += times
		return all
	}
	return append(all, count{label, times})
}

// split gives the uses with one type, with any other, and with none.
func (all counts) split(label corpus.Type) (same, other, none int) {
	for _, c := range all {
		switch c.label {
		case label:
			same += c.times
		case plain:
			none += c.times
		default:
			other += c.times
		}
	}
	return same, other, none
}

// commonest is the type that most of the uses have that have any. Its count is 0 if none has.
func (all counts) commonest() (best count) {
	for _, c := range all {
		if c.label != plain && (c.times > best.times || c.times == best.times && c.label < best.label) {
			best = c
		}
	}
	return best
}

// A phrasebook counts how the gold labels each phrase that it labels at all, in any letter case.
type phrasebook struct {
	corpus  *corpus.Corpus
	lengths map[string]int // a bit for each length of entity that starts with a token
	uses    map[string]*counts
	folded  []byte
}

func newPhrasebook(given Case) (*phrasebook, error) {
	c := given.Gold
	p := &phrasebook{corpus: c, lengths: map[string]int{}, uses: map[string]*counts{}}
	for sentence := range c.Len() {
		for _, span := range c.Entities.Of(sentence) {
			if key := p.key(sentence, span.Start, span.End); p.uses[string(key)] == nil {
				p.uses[string(key)] = new(counts)
			}
			if span.Len() <= longestPhrase {
				p.lengths[string(p.key(sentence, span.Start, span.Start+1))] |= 1 << span.Len()
			}
		}
	}
	for sentence := range c.Len() {
		if err := given.report(counting, sentence, c.Len()); err != nil {
			return nil, err
		}
		p.visit(sentence, func(span corpus.Span, uses *counts) {
			if label, counted := labelAt(c.Entities.Of(sentence), span); counted {
				*uses = uses.plus(label, 1)
			}
		})
	}
	return p, nil
}

// key lasts until the next call.
func (p *phrasebook) key(sentence int, start, end int32) []byte {
	key := p.corpus.Key(sentence, int(start), int(end))
	p.folded = append(p.folded[:0], key...)
	for i, c := range key {
		if c >= utf8.RuneSelf && c != 0xFF { // which parts the tokens
			return bytes.ToLower(key)
		} else if 'A' <= c && c <= 'Z' {
			p.folded[i] = c + 'a' - 'A'
		}
	}
	return p.folded
}

// visit finds the known phrases of a sentence, by their starts and then from the longest.
func (p *phrasebook) visit(sentence int, found func(corpus.Span, *counts)) {
	length := int32(p.corpus.Length(sentence))
	for start := range length {
		bits := p.lengths[string(p.key(sentence, start, start+1))]
		for size := min(longestPhrase, length-start); bits != 0 && size > 0; size-- {
			if bits>>size&1 == 0 {
				continue
			}
			if uses := p.uses[string(p.key(sentence, start, start+size))]; uses != nil {
				found(corpus.Span{Start: start, End: start + size}, uses)
			}
		}
	}
}

// around narrows some spans, which are in order, to a few that include all that share a token with another.
func around(spans []corpus.Span, span corpus.Span) []corpus.Span {
	end, _ := slices.BinarySearchFunc(spans, span.End, func(s corpus.Span, end int32) int { return int(s.Start - end) })
	return spans[max(0, end-span.Len()-corpus.MaxDepth):end]
}

// labelAt is the gold's type for just these tokens. A use that is part of another entity says nothing, and is not counted.
func labelAt(gold []corpus.Span, span corpus.Span) (label corpus.Type, counted bool) {
	counted = true
	for _, entity := range around(gold, span) {
		if entity.SameExtent(span) {
			return entity.Type, true
		}
		counted = counted && entity.Shared(span) == 0
	}
	return plain, counted
}

// elsewhere counts a phrase's uses, but for this one.
func (p *phrasebook) elsewhere(sentence int, span corpus.Span) counts {
	uses := p.uses[string(p.key(sentence, span.Start, span.End))]
	if uses == nil || len(*uses) == 0 {
		return nil
	}
	if label, counted := labelAt(p.corpus.Entities.Of(sentence), span); counted {
		return slices.Clone(*uses).plus(label, -1)
	}
	return *uses
}

// propose labels each phrase as the gold mostly does elsewhere, unless it hardly ever labels it. Of phrases that overlap
// it takes the leftmost and longest.
func (p *phrasebook) propose(sentence int) (spans []corpus.Span) {
	const rarest = 20 // plain uses for each labelled one
	p.visit(sentence, func(span corpus.Span, _ *counts) {
		if len(spans) > 0 && spans[len(spans)-1].End > span.Start {
			return
		}
		uses := p.elsewhere(sentence, span)
		if _, _, none := uses.split(0); uses.commonest().times*rarest > none {
			span.Type = uses.commonest().label
			spans = append(spans, span)
		}
	})
	return spans
}
