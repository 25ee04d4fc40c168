package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
)

// A layout says where a tool puts the parts of a span.
type layout struct {
	name  reader.Name
	signs []paths // a span of this tool has each of them

	start, end, last, length paths // last is an end that is included
	typeName, quote          paths
	confidence               paths
	id                       paths // in a row: its number, where rows come without their text and in any order

	unit    passage.Unit // empty for code points
	rough   bool         // its quote need not be the text at its offsets
	omitted bool         // a start of 0 is left out
}

// usual is the layout of most tools and people.
var usual = layout{
	start:      anyOf("start start_offset start_char char_start char_start_index begin word_start_index"),
	end:        anyOf("end end_offset end_char char_end char_end_index word_end_index"),
	typeName:   anyOf("entity_group label labels type entity_type tag category class entity"),
	quote:      anyOf("text mention entity_text entity_name name span surface value word entity"),
	confidence: collect.ScoreKeys,
}

// tools are asked in this order, and before the usual layout.
var tools = []layout{
	{
		name: "flair", signs: allOf("start_pos", "labels.0.value"), start: anyOf("start_pos"), end: anyOf("end_pos"),
		typeName: anyOf("labels.0.value"), quote: anyOf("text"), confidence: anyOf("labels.0.confidence"),
	},
	{
		name: "corenlp", signs: allOf("characteroffsetbegin"), start: anyOf("characteroffsetbegin"), end: anyOf("characteroffsetend"),
		typeName: anyOf("ner"), quote: anyOf("originaltext text"), confidence: anyOf("nerconfidences"), unit: passage.UTF16,
	},
	{
		name: "spark-nlp", signs: allOf(sparkKind), start: anyOf("begin"), last: anyOf("end"),
		typeName: anyOf("metadata.entity"), quote: anyOf("result"), confidence: anyOf("metadata.confidence"), unit: passage.UTF16,
	},
	{
		name: "presidio", signs: allOf("start_position", "entity_value"), start: anyOf("start_position"), end: anyOf("end_position"),
		typeName: anyOf("entity_type"), quote: anyOf("entity_value"), confidence: anyOf("score"),
	},
	{
		name: "langextract", signs: allOf("extraction_class"), start: anyOf("char_interval.start_pos"), end: anyOf("char_interval.end_pos"),
		typeName: anyOf("extraction_class"), quote: anyOf("extraction_text"), rough: true,
	},
	{
		name: "comprehend", signs: allOf("beginoffset", "endoffset", "type"), start: anyOf("beginoffset"), end: anyOf("endoffset"),
		typeName: anyOf("type"), quote: anyOf("text"), confidence: anyOf("score"), id: anyOf("line index"),
	},
	{
		name: "azure", signs: allOf("offset", "length", "category", "text"), start: anyOf("offset"), length: anyOf("length"),
		typeName: anyOf("category"), quote: anyOf("text"), confidence: anyOf("confidencescore confidence_score"),
		id: anyOf("id"), unit: passage.Graphemes,
	},
	{
		name: "google", signs: allOf(outerKey, "text.content"), start: anyOf("text.beginoffset text.begin_offset"), omitted: true,
		typeName: anyOf("^.type ^.type_"), quote: anyOf("text.content"), confidence: anyOf("probability"),
	},
}

// The layouts of a span that is a list.
var (
	offsetsFirst = layout{start: anyOf("0"), end: anyOf("1"), typeName: anyOf("2"), confidence: anyOf("4 3")} // DyGIE has a logit first
	quoteLast    = layout{start: anyOf("0"), end: anyOf("1"), typeName: anyOf("2"), quote: anyOf("3")}
	quoteFirst   = layout{quote: anyOf("0"), start: anyOf("1"), end: anyOf("2"), typeName: anyOf("3"), confidence: anyOf("4")}
	typeFirst    = layout{name: argilla, typeName: anyOf("0"), start: anyOf("1"), end: anyOf("2"), confidence: anyOf("3")}
)

func (l *layout) marks(span object) bool {
	for _, sign := range l.signs {
		if _, value := sign.in(span); value == nil {
			return false
		}
	}
	return true
}

// offsets reads where a span is. Given only a start, it is as long as its quote.
func (l *layout) offsets(value any, span *collect.Span) (hasEnd bool) {
	_, start := l.start.in(value)
	span.Start, span.Placed = jsonrows.WholeNumber(start)
	span.Placed = span.Placed || l.omitted && start == nil
	if _, end := l.end.in(value); end != nil {
		span.End, hasEnd = jsonrows.WholeNumber(end)
	} else if _, last := l.last.in(value); last != nil {
		span.End, hasEnd = jsonrows.WholeNumber(last)
		span.End++
	} else if _, length := l.length.in(value); length != nil {
		span.End, hasEnd = jsonrows.WholeNumber(length)
		span.End += span.Start
	} else if l.end == nil && l.last == nil && l.length == nil {
		span.End, hasEnd = collect.ByQuote, span.Placed && span.Quote != ""
	}
	return hasEnd
}

// span reads a span, and reports whether it has a type and either its offsets or its text.
func (l *layout) span(value any) (collect.Span, bool) {
	span := collect.Span{Tool: l.name, Unit: l.unit}
	typeKey, typeName := l.typeName.in(value)
	if list, _ := typeName.([]any); len(list) == 1 {
		typeName = list[0]
	}
	span.Type = jsonrows.Scalar(typeName)
	_, start := l.start.in(value)
	if o, _ := value.(object); l != &usual || o.Len() != 3 || o.Get("start") == nil || o.Get("end") == nil { // or it has no room for more
		l.describe(value, typeKey, &span)
	}
	hasEnd := l.offsets(value, &span)
	switch {
	case l.signs != nil && span.Quote != "" && (!span.Placed || span.Start < 0): // the tool could not place it
		span.Placed, span.Lost, hasEnd = true, true, true
	case l.rough:
		span.Quote = ""
	}
	return span, jsonrows.IsScalar(typeName) && span.Placed == hasEnd && (span.Placed || start == nil && span.Quote != "")
}

// describe reads a span's confidence and quote.
func (l *layout) describe(value any, typeKey string, span *collect.Span) {
	if _, score := l.confidence.in(value); score != nil {
		span.Detail = collect.DetailOf(score, span.Type)
	}
	if key, quote := l.quote.in(value); key != typeKey {
		words, _ := jsonrows.Scalars(quote)
		span.Quote = jsonrows.Scalar(quote) + strings.Join(words, " ")
	}
}

// layoutKeys lists every key that some layout's paths pass through.
func layoutKeys() (keys []string) {
	for _, l := range append(slices.Clone(tools), usual) {
		for _, path := range slices.Concat(slices.Concat(l.signs...), l.start, l.end, l.last, l.length, l.typeName, l.quote) {
			keys = append(keys, strings.Split(path, ".")...)
		}
	}
	return keys
}
