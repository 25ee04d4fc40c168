package corpus

import (
	"cmp"
	"slices"

	"nerprobe/core/notice"
)

// A Type is an index into [Entities.Types].
type Type uint16

// A Span is an entity: the tokens from Start up to End of one sentence, and a type.
// A span with no tokens is a prediction that could not be found in the text. It matches and overlaps nothing.
type Span struct {
	Start, End int32
	Type       Type
	IllFormed  bool // its labels broke their scheme's rules; see [Repair]
	Cut        bool // a prediction that covers only part of its first or last token, and so equals no gold entity
}

// Len is the number of tokens.
func (s Span) Len() int { return int(s.End - s.Start) }

// Shared is the number of tokens that two spans have in common.
func (s Span) Shared(other Span) int {
	return int(max(0, min(s.End, other.End)-max(s.Start, other.Start)))
}

// SameExtent reports whether two spans cover the same text, whatever their types.
func (s Span) SameExtent(other Span) bool {
	return s.Start == other.Start && s.End == other.End && s.Cut == other.Cut
}

// Compare orders spans by start, end and type. It is 0 for the same entity.
func (s Span) Compare(other Span) int {
	switch {
	case s.Start != other.Start:
		return cmp.Compare(s.Start, other.Start)
	case s.End != other.End:
		return cmp.Compare(s.End, other.End)
	case s.Cut && !other.Cut:
		return -1
	case other.Cut && !s.Cut:
		return 1
	}
	return cmp.Compare(s.Type, other.Type)
}

// Entities holds the spans of a series of sentences. Spans may overlap.
type Entities struct {
	Types []string // in alphabetical order

	// Probabilities are nil but for a model that gave them, on these very tokens.
	Probabilities *Probabilities

	spans   []Span
	ends    []int32
	details []Detail // one for each span, or nil
}

// Len is the number of sentences.
func (e Entities) Len() int { return len(e.ends) }

// Count is the number of spans in all sentences.
func (e Entities) Count() int { return len(e.spans) }

// Of gives a sentence's spans in the order of [Span.Compare]. Do not change them.
func (e *Entities) Of(sentence int) []Span {
	end := e.ends[sentence]
	return e.spans[e.start(sentence):end:end]
}

func (e *Entities) start(sentence int) int32 {
	if sentence == 0 {
		return 0
	}
	return e.ends[sentence-1]
}

// CountByType gives the number of spans of each of Types.
func (e Entities) CountByType() []int {
	counts := make([]int, len(e.Types))
	for _, span := range e.spans {
		counts[span.Type]++
	}
	return counts
}

// Present lists the types that some span has.
func (e Entities) Present() []string {
	types := []string{}
	for id, count := range e.CountByType() {
		if count > 0 {
			types = append(types, e.Types[id])
		}
	}
	return types
}

// Subset keeps the given sentences, in the given order, and all the types.
func (e Entities) Subset(sentences []int) Entities {
	out := Entities{Types: e.Types, Probabilities: e.Probabilities.subset(sentences), ends: make([]int32, len(sentences))}
	count := 0
	for _, sentence := range sentences {
		count += len(e.Of(sentence))
	}
	if out.spans = slices.Grow(out.spans, count); e.details != nil {
		out.details = slices.Grow(out.details, count)
	}
	for i, sentence := range sentences {
		out.spans = append(out.spans, e.Of(sentence)...)
		if e.details != nil {
			out.details = append(out.details, e.details[e.start(sentence):e.ends[sentence]]...)
		}
		out.ends[i] = int32(len(out.spans))
	}
	return out
}

// Filter keeps the spans that pass a test, and all the types.
func (e Entities) Filter(keep func(Span) bool) Entities {
	return e.keep(func(at int32) bool { return keep(e.spans[at]) })
}

// FilterByDetail is [Entities.Filter] for a test that needs the span's detail too.
func (e Entities) FilterByDetail(keep func(Span, Detail) bool) Entities {
	if e.details == nil {
		return e.Filter(func(span Span) bool { return keep(span, Detail{}) })
	}
	return e.keep(func(at int32) bool { return keep(e.spans[at], e.details[at]) })
}

func (e Entities) keep(passes func(at int32) bool) Entities {
	out := e
	out.spans, out.ends = make([]Span, 0, len(e.spans)), make([]int32, len(e.ends))
	if e.details != nil {
		out.details = make([]Detail, 0, len(e.spans))
	}
	at := int32(0)
	for sentence, end := range e.ends {
		for ; at < end; at++ {
			if !passes(at) {
				continue
			}
			out.spans = append(out.spans, e.spans[at])
			if e.details != nil {
				out.details = append(out.details, e.details[at])
			}
		}
		out.ends[sentence] = int32(len(out.spans))
	}
	return out
}

// Retype moves the spans onto another alphabetical list of types. A span whose new name is not in the list is dropped.
func (e Entities) Retype(types []string, rename func(string) string) Entities {
	moved, kept := make([]Type, len(e.Types)), make([]bool, len(e.Types))
	for old, name := range e.Types {
		at, found := slices.BinarySearch(types, rename(name))
		moved[old], kept[old] = Type(at), found
	}
	out := e.Filter(func(span Span) bool { return kept[span.Type] })
	out.Types, out.Probabilities = types, e.Probabilities.retype(types, rename)
	out.renumber(moved)
	return out
}

// renumber changes every span's type in place, and restores the order within each sentence.
func (e Entities) renumber(moved []Type) {
	for i := range e.spans {
		e.spans[i].Type = moved[e.spans[i].Type]
	}
	for sentence := range e.ends {
		spans := e.Of(sentence)
		for i := 1; i < len(spans); i++ {
			if spans[i-1].Start < spans[i].Start {
				continue
			}
			if e.details == nil {
				slices.SortFunc(spans, Span.Compare)
			} else {
				sortWithDetails(spans, e.details[e.start(sentence):e.ends[sentence]])
			}
			break
		}
	}
}

// Overlap reports whether any two of a sentence's spans share a token.
func Overlap(spans []Span) bool {
	reach := int32(0)
	for _, span := range spans {
		if span.Start < reach && span.Len() > 0 {
			return true
		}
		reach = max(reach, span.End)
	}
	return false
}

// TooDeep finds a token under more than [MaxDepth] spans.
func (e Entities) TooDeep() (at Position, found bool) {
	var ends []int32
	for sentence := range e.ends {
		if spans := e.Of(sentence); len(spans) > MaxDepth {
			ends = ends[:0]
			for _, span := range spans {
				ends = append(slices.DeleteFunc(ends, func(end int32) bool { return end <= span.Start }), span.End)
				if len(ends) > MaxDepth {
					return Position{sentence, int(span.Start)}, true
				}
			}
		}
	}
	return Position{}, false
}

// Flatten chooses spans that one label a token can hold: from the left, and the longest where several start together.
func Flatten(spans []Span) []Span {
	flat := make([]Span, 0, len(spans))
	for _, span := range spans {
		switch last := len(flat) - 1; {
		case span.Len() == 0:
		case last < 0 || span.Start >= flat[last].End:
			flat = append(flat, span)
		case span.Start == flat[last].Start && span.End > flat[last].End:
			flat[last] = span
		}
	}
	return flat
}

// An EntitiesBuilder collects spans sentence by sentence, in any order within one. Its zero value is ready to use.
type EntitiesBuilder struct {
	entities Entities
	ids      map[string]Type
}

// Reserve makes room for this many more sentences and spans.
func (b *EntitiesBuilder) Reserve(sentences, spans int) {
	b.entities.ends, b.entities.spans = roomFor(b.entities.ends, sentences), roomFor(b.entities.spans, spans)
}

// AddSpan adds an entity to the current sentence.
func (b *EntitiesBuilder) AddSpan(start, end int, typeName string) {
	b.AddPredicted(Span{Start: int32(start), End: int32(end)}, typeName, Detail{})
}

// AddPredicted is [EntitiesBuilder.AddSpan] for a span with marks or a detail. The span's own Type is not used.
func (b *EntitiesBuilder) AddPredicted(span Span, typeName string, detail Detail) {
	e := &b.entities
	span.Type = b.typeID(typeName)
	if e.details == nil && detail != (Detail{}) {
		e.details = make([]Detail, len(e.spans))
	}
	if e.details != nil {
		e.details = append(roomFor(e.details, 1), detail)
	}
	e.spans = append(roomFor(e.spans, 1), span)
}

// AddAll adds the spans of another's sentence to the current one.
func (b *EntitiesBuilder) AddAll(from Entities, sentence int) {
	for i, span := range from.Of(sentence) {
		b.AddPredicted(span, from.Types[span.Type], from.Detail(sentence, i))
	}
}

// EndSentence moves on to the next sentence.
func (b *EntitiesBuilder) EndSentence() {
	b.entities.ends = append(roomFor(b.entities.ends, 1), int32(len(b.entities.spans)))
}

// Entities finishes the work. It fails if there were too many types.
func (b *EntitiesBuilder) Entities() (Entities, error) {
	if err := b.err(); err != nil {
		return Entities{}, err
	}
	return b.finish(), nil
}

func (b *EntitiesBuilder) typeID(name string) Type {
	id, known := b.ids[name]
	if !known && len(b.ids) <= MaxTypes {
		if b.ids == nil {
			b.ids = map[string]Type{}
		}
		id = Type(len(b.ids))
		b.ids[name] = id
		b.entities.Types = append(b.entities.Types, name)
	}
	return id
}

func (b *EntitiesBuilder) err() *notice.Notice {
	if len(b.ids) > MaxTypes {
		return tooManyTypes()
	}
	return nil
}

func (b *EntitiesBuilder) finish() Entities {
	out := b.entities
	out.Types = slices.Sorted(slices.Values(out.Types))
	moved := make([]Type, len(out.Types))
	for id, name := range out.Types {
		moved[b.ids[name]] = Type(id)
	}
	out.renumber(moved)
	return out
}
