package records

import (
	"maps"
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// The keys that a span is read by, each list in order of preference.
var (
	startKeys   = strings.Fields("start start_offset start_char char_start begin")
	endKeys     = strings.Fields("end end_offset end_char char_end")
	typeKeys    = strings.Fields("entity_group label labels type entity_type tag category class entity")
	mentionKeys = strings.Fields("text mention entity_text entity_name name span surface value word entity")
)

// parseSpan reads [start, end, type], [text, type], or an object with such fields.
func parseSpan(value any) (collect.Span, bool) {
	o, isObject := asObject(value)
	if cells, ok := scalars(value); ok && len(cells) == 2 {
		return collect.Span{Quote: cells[0], Type: cells[1]}, true
	} else if list, _ := value.([]any); ok && len(cells) == 3 {
		o = object{"start": list[0], "end": list[1], "label": list[2]}
	} else if ok && len(cells) == 4 {
		o = object{"text": list[0], "start": list[1], "end": list[2], "label": list[3]}
	} else if !isObject {
		return collect.Span{}, false
	}
	typeKey, typeValue := o.find(typeKeys...)
	if list, _ := typeValue.([]any); len(list) == 1 {
		typeValue = list[0]
	}
	span := collect.Span{Type: scalar(typeValue), UTF16: o.has("start_offset")}
	_, start := o.find(startKeys...)
	_, end := o.find(endKeys...)
	var hasEnd bool
	span.Start, span.Placed = wholeNumber(start)
	span.End, hasEnd = wholeNumber(end)
	if typeKey == "entity_group" || typeKey == "entity" && o.has("score", "index") {
		span.Word, span.Piece = o.name("word"), typeKey == "entity"
		return span, span.Placed && hasEnd
	}
	if key, quote := o.find(mentionKeys...); key != typeKey {
		span.Quote = scalar(quote)
	}
	return span, isScalar(typeValue) && span.Placed == hasEnd && (span.Placed || start == nil && span.Quote != "")
}

// spanList opens what may be around a row's spans: a model's reply, another object, or a list for each type.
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
		o, _ := asObject(value)
		if _, inner := o.find(spanKeys...); inner != nil {
			return spanList(inner)
		}
		if o.has(startKeys...) {
			return o.transpose(startKeys...), true
		}
		var list []any
		for _, typeName := range slices.Sorted(maps.Keys(value)) {
			group, ok := value[typeName].([]any)
			if !ok {
				return nil, false
			}
			for _, span := range group { // a mention of the type, or one of spaCy's spans of the group
				if isScalar(span) {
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
		o, _ := asObject(value)
		switch {
		case !ok && span.Word != "":
			return nil, r.refuse("the pipeline's entities have no offsets").Fix("Run it with a fast tokenizer")
		case !ok && r.rows == 0 && !o.has(typeKeys...):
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

// addSpanObject reads a row whose entities, under key, are spans.
func (r *rowReader) addSpanObject(o object, key string, value any) error {
	text, hasText := o.text(textKeys...)
	_, tokens := o.find(tokenKeys...)
	words, hasWords := scalars(tokens)
	list, ok := spanList(value)
	switch {
	case r.Options.Unlabelled && (hasText || hasWords):
		list = nil
	case ok, isFromProdigy(o) && hasText && !o.has("spans"):
	case value == nil && hasText && o.has("tokens"):
		return r.refuse("the text was never annotated: it has no ents").
			Fix("Leave it out, or give it an empty list if it has no entities")
	case value != nil && slices.Contains(predictedKeys, key) && (hasText || r.rows > 0):
		return r.refuse("the field %s holds no list of entities", key).
			Fix(`Write it like [{"text": "Mira", "type": "PER"}], and as [] where the system gave no usable answer`)
	default:
		return r.unknownRow()
	}
	if !hasText && !hasWords {
		return r.addBare(list)
	}
	spans, err := r.parseSpans(list)
	if err != nil {
		return err
	}
	if !hasText {
		if slices.ContainsFunc(spans, func(s collect.Span) bool { return s.Placed && s.Quote == "" && s.Word == "" }) {
			return r.refuse("the row has no text, so its offsets could count either tokens or characters").
				Fix("Add the text and count characters, or give a label for each token")
		}
		text = strings.Join(words, " ")
	}
	return r.addText(o, key, text, spans)
}

func (r *rowReader) addText(o object, key, text string, spans []collect.Span) (err error) {
	r.rows++
	switch {
	case key == "ents":
		r.format = spaCy
	case isFromProdigy(o):
		r.format = prodigy
	case len(spans) > 0 && spans[0].Placed && spans[0].Quote+spans[0].Word == "" &&
		(spans[0].UTF16 || key == "label" || key == "labels"):
		r.format = doccano
	}
	p := passage.Passage{Text: text}
	var ruler passage.Ruler
	if p.Entities, ruler, err = r.PlaceSpans(text, spans, r.format == doccano, r.line); err != nil {
		return err
	}
	if p.Tokens, err = r.tokenExtents(o, text, ruler); err != nil {
		return err
	}
	if o.has("sents") {
		sentences, err := r.extents(o["sents"], ruler, "sentence")
		if err != nil {
			return err
		}
		for _, sentence := range sentences {
			p.Breaks = append(p.Breaks, sentence.Start)
		}
		if !o.has(documentKeys...) {
			r.Corpus.StartDocument("")
		}
	}
	return r.AddPassage(p, func(int) int { return r.line })
}

var blankToken = reader.Remark{
	Noun: "token", Cause: "left out %s of white space alone",
}

func (r *rowReader) tokenExtents(o object, text string, ruler passage.Ruler) ([]passage.Extent, error) {
	_, tokens := o.find(tokenKeys...)
	if words, ok := scalars(tokens); ok {
		extents, found := passage.FindTokens(text, words)
		if !found && r.Role != reader.AsPrediction {
			return nil, r.refuse("the tokens do not spell the text").Fix("Correct them, or leave them out of the row")
		}
		return extents, nil
	}
	extents, err := r.extents(tokens, ruler, "token")
	for _, token := range extents {
		if strings.TrimSpace(text[token.Start:token.End]) == "" && r.Role != reader.AsPrediction {
			r.Remark(blankToken, r.line, "")
		}
	}
	return extents, err
}

// extents reads a list of objects with a start and an end.
func (r *rowReader) extents(value any, ruler passage.Ruler, noun string) ([]passage.Extent, error) {
	list, _ := value.([]any)
	extents := make([]passage.Extent, len(list))
	for i, element := range list {
		o, _ := element.(map[string]any)
		start, hasStart := wholeNumber(o["start"])
		end, hasEnd := wholeNumber(o["end"])
		var inside bool
		if extents[i], inside = ruler.Extent(start, end); !hasStart || !hasEnd || !inside {
			return nil, r.refuse("%s %d has no start and end inside the text", noun, i+1).Fix("Export the file again")
		}
	}
	return extents, nil
}
