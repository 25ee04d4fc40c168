package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

var startKeys = usual.start

// parseSpan reads a span in any known layout, or a pair of a text and a type.
func parseSpan(value any) (collect.Span, bool) {
	switch value := value.(type) {
	case collect.Span: // as the user's fields or [byText] read it
		return value, true
	case []any:
		return parseCells(value)
	}
	if o, isObject := jsonrows.AsObject(value); isObject {
		return parseObject(o)
	}
	return collect.Span{}, false
}

func parseObject(o object) (collect.Span, bool) {
	for i, plain := 0, o.Get("start") != nil; i < len(tools) && !plain; i++ {
		if tools[i].marks(o) {
			return tools[i].span(o)
		}
	}
	span, ok := usual.span(o)
	startKey, _ := o.Find(usual.start...)
	span.InTokens, span.OrByText = startKey == "word_start_index", startKey == "char_start_index"
	switch typeKey, _ := o.Find(usual.typeName...); {
	case typeKey == "entity_group" || typeKey == "entity" && o.Has("score", "index"):
		span.Quote, span.Word, span.Piece, span.Tool = "", o.Name("word"), typeKey == "entity", transformers
		return span, ok && span.Placed
	case startKey == "start_offset" && span.Quote == "":
		span.Tool = doccano
	case ok && !span.Placed && o.Len() > 2: // its quote will show whether this is its start
		if start, _, _ := guessOffsets(o); start != "" {
			span.Start, span.Placed = jsonrows.WholeNumber(follow(o, start))
			span.End, span.OrByText = collect.ByQuote, true
		}
	}
	return span, ok
}

// parseCells reads [start, end, type], which the text may precede or follow, and [type, start, end]. Scores may follow.
func parseCells(cells []any) (collect.Span, bool) {
	if len(cells) < 3 {
		if pair, ok := jsonrows.Scalars(cells); ok && len(pair) == 2 {
			return collect.Span{Quote: pair[0], Type: pair[1]}, true
		}
		return collect.Span{}, false
	}
	_, opensWithNumber := jsonrows.WholeNumber(cells[0])
	_, thirdIsNumber := jsonrows.WholeNumber(cells[2])
	switch quoted := len(cells) == 4 && isText(cells[3]); {
	case quoted && thirdIsNumber, len(cells) == 5 && !opensWithNumber && thirdIsNumber && isText(cells[3]):
		return quoteFirst.span(cells)
	case quoted:
		return quoteLast.span(cells)
	case !opensWithNumber && thirdIsNumber && len(cells) <= 4:
		return typeFirst.span(cells)
	}
	return offsetsFirst.span(cells)
}

// spanList opens what may be around a row's spans: a string that holds JSON, another object, or a list for each type.
func spanList(value any) ([]any, bool) {
	switch value := value.(type) {
	case []any:
		return value, true
	case string:
		start, end := strings.IndexAny(value, "[{"), strings.LastIndexAny(value, "]}")
		if start < 0 || end < start {
			return nil, false
		}
		return spanList(jsonrows.Parse(value[start : end+1]))
	case object:
		o, _ := jsonrows.AsObject(value)
		if _, inner := o.Find(spanKeys...); inner != nil {
			return spanList(inner)
		}
		if o.Has(startKeys...) {
			return o.Transpose(startKeys...), true
		}
		var list []any
		for _, typeName := range value.Keys() {
			group, ok := value.Get(typeName).([]any)
			if texts, isObject := value.Get(typeName).(object); isObject {
				group, ok = byText(texts, typeName)
			}
			if !ok {
				return nil, false
			}
			for _, span := range group {
				list = append(list, inGroup(span, typeName))
			}
		}
		return list, true
	}
	return nil, false
}

// inGroup gives a mention or a pair of offsets its group's name as its type. spaCy's groups have types of their own.
func inGroup(value any, typeName string) any {
	if jsonrows.IsScalar(value) {
		return []any{value, typeName}
	}
	if list, _ := value.([]any); isRange(value) && !isText(list[0]) {
		return []any{list[0], list[1], typeName}
	}
	if o, _ := jsonrows.AsObject(value); o.Has(usual.start...) && !o.Has(usual.typeName...) {
		o = o.Clone()
		o.Set("label", typeName)
		return o
	}
	return value
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

// parseSpans gives spans that last until the next call.
func (r *rowReader) parseSpans(list []any) ([]collect.Span, error) {
	r.room.spans = slices.Grow(r.room.spans[:0], len(list))
	spans := r.room.spans
	for _, value := range list {
		o, _ := jsonrows.AsObject(value)
		span, ok := parseSpan(value)
		switch {
		case !ok && span.Word != "":
			return nil, r.refuse("the pipeline's entities have no offsets").Fix("Run it with a fast tokenizer")
		case !ok && hasOffsets(o):
			return nil, r.unknownLayout(r.key, o)
		case !ok && r.rows == 0 && !o.Has(usual.typeName...):
			return nil, r.unknownRow()
		case !ok:
			return nil, r.refuse("a span cannot be read").
				Fix(`Give each a type, and either its start and end or its text, as in {"text": "Mira", "type": "PER"}`)
		case isDeclined(o):
			r.Remark(declinedSpan, r.line, "")
			continue
		case span.Tool != "":
			r.format = span.Tool
		}
		if scan.IsNumber([]byte(strings.TrimPrefix(span.Type, labels.Unnamed))) {
			var n *notice.Notice
			if span.Type, n = r.NameLabel(span.Type); n != nil {
				n.Line = r.line
				return nil, n
			}
			span.Piece = span.Word != ""
		}
		if span.Type != "O" {
			spans = append(spans, span)
		}
	}
	r.markPieces(spans)
	return spans, nil
}

// markPieces recognises a prediction with a span for each token, whose types are labels such as B-PER for the gold's PER.
func (r *rowReader) markPieces(spans []collect.Span) {
	if r.Role != reader.AsPrediction || len(spans) == 0 ||
		slices.ContainsFunc(spans, func(span collect.Span) bool { return !span.Placed || !labels.IsPlain([]byte(span.Type)) }) || r.Gold() == nil {
		return
	}
	r.inPieces = r.inPieces || slices.ContainsFunc(spans, func(span collect.Span) bool {
		return slices.Contains(r.Gold().Entities.Types, span.Type[len("B-"):]) && !slices.Contains(r.Gold().Entities.Types, span.Type)
	})
	spans[0].Piece = spans[0].Piece || r.inPieces
}
