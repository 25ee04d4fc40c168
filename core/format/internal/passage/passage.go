// Package passage turns text whose entities are character offsets into a corpus's sentences, tokens and spans.
package passage

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

// An Extent is the bytes of a text from Start up to End.
type Extent struct{ Start, End int }

// An Entity is an extent with a type. One that is empty is a prediction that could not be found in the text.
type Entity struct {
	Extent
	Type      string
	IllFormed bool // it came from labels that broke their scheme's rules
	Detail    corpus.Detail
}

// Compare orders entities by place and type, and then from the most confident down.
func (e Entity) Compare(other Entity) int {
	if order := cmp.Or(e.Start-other.Start, e.End-other.End); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(e.Type, other.Type), cmp.Compare(other.Detail.Passes(), e.Detail.Passes()))
}

// Repeats reports whether two entities differ in their confidence at most.
func (e Entity) Repeats(other Entity) bool {
	return e.Extent == other.Extent && e.Type == other.Type && e.IllFormed == other.IllFormed
}

// A Passage is a sentence or a document, with what its file says of it. Only Text is needed.
type Passage struct {
	Text     string
	Entities []Entity
	Tokens   []Extent // without them, tokens end at white space and at the edges of entities
	Breaks   []int    // where sentences start; one inside an entity is passed over
}

// A Change is a kind of liberty taken with an entity, or an oddity in it.
type Change int

// The changes.
const (
	Trimmed Change = iota
	Repeated
	Overlapping
	Widened
	InWord // gold without tokens starts or ends inside a word, as it would if its offsets were wrong
)

// A mark is what is known of one offset.
type mark uint8

const (
	tokenEdge mark = 1 << iota
	insideToken
	sentenceStart
)

// AddTo adds the passage's sentences to the builder, and gives the number of their tokens. It uses the entities up,
// and calls changed with each that it alters. Gold keeps its tokens, so an entity that cuts one grows. A prediction's tokens give way.
func (p Passage) AddTo(b *corpus.Builder, line func(offset int) int, predicted bool, changed func(Change, Entity)) int {
	entities := p.tidyEntities(changed)
	byCharacters := predicted || len(p.Tokens) == 0
	for _, e := range entities {
		if byCharacters && !predicted && (insideCompound(p.Text, e.Start) || insideCompound(p.Text, e.End)) {
			changed(InWord, e)
		}
	}
	var markRoom [512]mark // most sentences fit these, which then need no memory
	var tokenRoom [96]Extent
	marks := append(markRoom[:0], make([]mark, len(p.Text)+1)...)
	p.mark(marks, entities, byCharacters)
	tokens := cutTokens(tokenRoom[:0], p.Text, marks)
	count := len(tokens)
	for start := 0; len(tokens) > 0; {
		n, end := 1, len(p.Text)
		for ; n < len(tokens); n++ {
			if marks[tokens[n].Start]&sentenceStart != 0 {
				end = tokens[n].Start
				break
			}
		}
		original := &corpus.Original{Text: p.Text[start:end], ByCharacters: byCharacters}
		for _, token := range tokens[:n] {
			b.AddToken([]byte(p.Text[token.Start:token.End]), line(token.Start))
		}
		starts := letterCounter{text: p.Text, at: start}
		for ; len(entities) > 0 && (entities[0].Start < end || n == len(tokens)); entities = entities[1:] {
			e := entities[0]
			first, last := cover(tokens[:n], e.Extent)
			if first < last && (Extent{tokens[first].Start, tokens[last-1].End}) != e.Extent {
				changed(Widened, e)
				from := starts.upTo(e.Start)
				original.Widened = append(original.Widened, [2]int{from, from + countLetters(p.Text[e.Start:e.End])})
				e.Detail.Before = int32(countLetters(p.Text[min(tokens[first].Start, e.Start):e.Start]))
				e.Detail.After = int32(countLetters(p.Text[e.End:max(tokens[last-1].End, e.End)]))
			}
			b.AddPredicted(corpus.Span{Start: int32(first), End: int32(last), IllFormed: e.IllFormed}, e.Type, e.Detail)
		}
		b.SetOriginal(original)
		b.EndSentence()
		start, tokens = end, tokens[n:]
	}
	return count
}

// tidyEntities sorts the entities in place, takes white space off their edges and keeps one of each.
func (p Passage) tidyEntities(changed func(Change, Entity)) []Entity {
	entities := p.Entities
	for i := range entities {
		if e := &entities[i]; Trim(p.Text, e.Extent) != e.Extent {
			changed(Trimmed, *e)
			e.Extent = Trim(p.Text, e.Extent)
		}
	}
	slices.SortFunc(entities, Entity.Compare)
	kept, reach := entities[:0], 0
	for _, e := range entities {
		switch {
		case e.Start == e.End:
		case len(kept) > 0 && e.Repeats(kept[len(kept)-1]):
			changed(Repeated, e)
			continue
		case e.Start < reach:
			changed(Overlapping, e)
		}
		kept, reach = append(kept, e), max(reach, e.End)
	}
	return kept
}

// Trim takes the white space off an extent's edges.
func Trim(text string, e Extent) Extent {
	if isPlain := func(c byte) bool { return ' ' < c && c <= '~' }; e.Start < e.End && isPlain(text[e.Start]) && isPlain(text[e.End-1]) {
		return e
	}
	e.End = e.Start + len(strings.TrimRightFunc(text[e.Start:e.End], unicode.IsSpace))
	e.Start = e.End - len(strings.TrimLeftFunc(text[e.Start:e.End], unicode.IsSpace))
	return e
}

func (p Passage) mark(marks []mark, entities []Entity, byCharacters bool) {
	reach := 0
	for _, token := range p.Tokens {
		token = Trim(p.Text, Extent{min(max(token.Start, reach), token.End), token.End})
		marks[token.Start] |= tokenEdge
		marks[token.End] |= tokenEdge
		for at := token.Start + 1; at < token.End && !byCharacters; at++ {
			marks[at] |= insideToken
		}
		reach = max(reach, token.End)
	}
	reach, breaks := 0, slices.Clone(p.Breaks)
	slices.Sort(breaks)
	for _, at := range breaks {
		if at >= reach {
			reach = len(p.Text) - len(strings.TrimLeftFunc(p.Text[at:], unicode.IsSpace))
			marks[reach] |= sentenceStart
		}
	}
	reach = 0
	for _, e := range entities {
		if byCharacters && e.Start < e.End {
			marks[e.Start] |= tokenEdge
			marks[e.End] |= tokenEdge
		}
		for at := max(e.Start+1, reach); at < e.End && p.Breaks != nil; at++ {
			marks[at] &^= sentenceStart
		}
		reach = max(reach, e.End)
	}
}

func cutTokens(tokens []Extent, text string, marks []mark) []Extent {
	start := -1
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		space := (r == ' ' || (r < ' ' || r > '~') && unicode.IsSpace(r)) && marks[at]&insideToken == 0
		if start >= 0 && (space || marks[at]&tokenEdge != 0) {
			tokens, start = append(tokens, Extent{start, at}), -1
		}
		if at += size; !space {
			if start < 0 {
				start = at - size
			}
			for at < len(text) && text[at]-'!' <= '~'-'!' && marks[at]&tokenEdge == 0 { // the rest of most words
				at++
			}
		}
	}
	if start >= 0 {
		tokens = append(tokens, Extent{start, len(text)})
	}
	return tokens
}

// cover gives the tokens, from first up to end, that an extent touches.
func cover(tokens []Extent, e Extent) (first, end int) {
	if e.Start == e.End {
		return 0, 0
	}
	first, _ = slices.BinarySearchFunc(tokens, e.Start+1, func(token Extent, at int) int { return token.End - at })
	end, _ = slices.BinarySearchFunc(tokens, e.End, func(token Extent, at int) int { return token.Start - at })
	return first, end
}

// A letterCounter counts the bytes that are not white space, up to offsets that never fall.
type letterCounter struct {
	text      string
	at, count int
}

func (c *letterCounter) upTo(offset int) int {
	c.count, c.at = c.count+countLetters(c.text[c.at:offset]), offset
	return c.count
}

func countLetters(text string) int {
	count := 0
	for word := range strings.FieldsSeq(text) {
		count += len(word)
	}
	return count
}

// Of gives a corpus's sentence as text: the file's own, or else its tokens with a space between each two.
func Of(c *corpus.Corpus, sentence int) Passage {
	tokens := c.Tokens(sentence)
	p := Passage{Text: strings.Join(tokens, " ")}
	if original := c.Original(sentence); original != nil {
		p.Text = original.Text
		p.Tokens, _ = FindTokens(p.Text, tokens)
	} else {
		at := 0
		p.Tokens = slices.Grow(p.Tokens, len(tokens))
		for _, token := range tokens {
			p.Tokens, at = append(p.Tokens, Extent{at, at + len(token)}), at+len(token)+1
		}
	}
	for _, span := range c.Entities.Of(sentence) {
		if span.Len() > 0 {
			extent := Extent{p.Tokens[span.Start].Start, p.Tokens[span.End-1].End}
			p.Entities = append(p.Entities, Entity{Extent: extent, Type: c.Entities.Types[span.Type]})
		}
	}
	return p
}

// FindTokens gives the extents of tokens that, but for white space, spell a text.
func FindTokens(text string, tokens []string) ([]Extent, bool) {
	extents, rest := make([]Extent, len(tokens)), text
	for i, token := range tokens {
		rest, token = strings.TrimLeftFunc(rest, unicode.IsSpace), strings.TrimSpace(token)
		if !strings.HasPrefix(rest, token) {
			return nil, false
		}
		start := len(text) - len(rest)
		extents[i], rest = Extent{start, start + len(token)}, rest[len(token):]
	}
	return extents, true
}
