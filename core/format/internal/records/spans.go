package records

import (
	"maps"
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// The keys that a span is read by, each list in order of preference.
var (
	startKeys   = strings.Fields("start start_offset start_char char_start char_start_index begin word_start_index")
	endKeys     = strings.Fields("end end_offset end_char char_end char_end_index word_end_index")
	typeKeys    = strings.Fields("entity_group label labels type entity_type tag category class entity")
	mentionKeys = strings.Fields("text mention entity_text entity_name name span surface value word entity")
)

// parseSpan reads [start, end, type], [text, type], or an object with such fields.
func parseSpan(value any) (collect.Span, bool) {
	o, isObject := jsonrows.AsObject(value)
	if cells, ok := jsonrows.Scalars(value); ok && len(cells) == 2 {
		return collect.Span{Quote: cells[0], Type: cells[1]}, true
	} else if list, _ := value.([]any); ok && len(cells) > 2 {
		o = nameCells(list)
	} else if !isObject {
		return collect.Span{}, false
	}
	typeKey, typeValue := o.Find(typeKeys...)
	if list, _ := typeValue.([]any); len(list) == 1 {
		typeValue = list[0]
	}
	span := collect.Span{Type: jsonrows.Scalar(typeValue), UTF16: o.Has("start_offset")}
	startKey, start := o.Find(startKeys...)
	span.InTokens, span.OrByText = startKey == "word_start_index", startKey == "char_start_index"
	_, end := o.Find(endKeys...)
	var hasEnd bool
	span.Start, span.Placed = jsonrows.WholeNumber(start)
	span.End, hasEnd = jsonrows.WholeNumber(end)
	if typeKey == "entity_group" || typeKey == "entity" && o.Has("score", "index") {
		span.Word, span.Piece = o.Name("word"), typeKey == "entity"
		return span, span.Placed && hasEnd
	}
	if key, quote := o.Find(mentionKeys...); key != typeKey {
		words, _ := jsonrows.Scalars(quote)
		span.Quote = jsonrows.Scalar(quote) + strings.Join(words, " ")
	}
	return span, jsonrows.IsScalar(typeValue) && span.Placed == hasEnd && (span.Placed || start == nil && span.Quote != "")
}

// nameCells reads [start, end, type], which the text may precede or follow. DyGIE adds scores.
func nameCells(cells []any) object {
	if _, isNumber := jsonrows.WholeNumber(cells[2]); len(cells) == 4 && isNumber {
		return object{"text": cells[0], "start": cells[1], "end": cells[2], "label": cells[3]}
	}
	o := object{"start": cells[0], "end": cells[1], "label": cells[2]}
	if quote, ok := cells[len(cells)-1].(string); ok && len(cells) == 4 {
		o["text"] = quote
	}
	return o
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
	case map[string]any:
		o, _ := jsonrows.AsObject(value)
		if _, inner := o.Find(spanKeys...); inner != nil {
			return spanList(inner)
		}
		if o.Has(startKeys...) {
			return o.Transpose(startKeys...), true
		}
		var list []any
		for _, typeName := range slices.Sorted(maps.Keys(value)) {
			group, ok := value[typeName].([]any)
			if !ok {
				return nil, false
			}
			for _, span := range group { // a mention of the type, or one of spaCy's spans of the group
				if jsonrows.IsScalar(span) {
					span = []any{span, typeName}
				}
				list = append(list, span)
			}
		}
		return list, true
	}
	return nil, false
}

func (r *rowReader) parseSpans(list []any) ([]collect.Span, error) {
	spans := make([]collect.Span, 0, len(list))
	for _, value := range list {
		span, ok := parseSpan(value)
		o, _ := jsonrows.AsObject(value)
		switch {
		case !ok && span.Word != "":
			return nil, r.refuse("the pipeline's entities have no offsets").Fix("Run it with a fast tokenizer")
		case !ok && r.rows == 0 && !o.Has(typeKeys...):
			return nil, r.unknownRow()
		case !ok:
			return nil, r.refuse("a span cannot be read").
				Fix(`Give each a type, and either its start and end or its text, as in {"text": "Mira", "type": "PER"}`)
		case isDeclined(o):
			r.Remark(declinedSpan, r.line, "")
			continue
		case span.Word != "":
			r.format = transformers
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
	return spans, nil
}
