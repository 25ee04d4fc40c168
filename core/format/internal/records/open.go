package records

import (
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
)

// Keys that an [opener] adds to a row. No file has such ones.
const (
	leftOutKey = "\x00left out" // no annotator finished it
	severalKey = "\x00several"  // more than one did
	numberKey  = "\x00number"   // its id, by the user's fields
)

// sparkKind is what each of Spark NLP's annotations says that it is.
const sparkKind = "annotatortype annotator_type"

// envelopes are where the services of Azure and Amazon, and PubTator, put the rows of a whole response.
var envelopes = anyOf("results.documents tasks.items.0.results.documents resultlist pubtator3")

// An opener brings to the top of a row the text and spans that a tool keeps further in.
type opener struct {
	file   *reader.File
	fields *fields // the user's, or nil
}

func (op opener) row(row any, line int) (any, error) {
	if o, ok := row.(object); ok && op.fields == nil && isPlain(o) && !isGoogles(o) {
		return o, nil
	} else if ok {
		envelope.OpenRow(o)
	}
	o, isObject := jsonrows.AsObject(row)
	if !isObject {
		return op.fields.convert(row), nil
	}
	if _, rows := envelopes.in(o); isList(rows) && !o.Has(textKeys...) {
		o = jsonrows.ObjectOf("documents", rows)
	}
	nameDoccanoText(o)
	if op.fields != nil {
		if err := op.fields.open(o, line); err != nil || op.fields.spans != "" {
			return o, err
		}
	}
	switch {
	case follow(o, "sentences.0.entitymentions") != nil:
		openCoreNLP(o)
	case isGoogles(o):
		openGoogle(o)
	case o.Has("status"):
		op.openArgilla(o)
	case o.Has("document", "sentence", "token", "ner"):
		openSpark(o)
	}
	return o, nil
}

// openCoreNLP writes the text out from the tokens, since the output does not have it.
func openCoreNLP(o object) {
	if !o.Has(textKeys...) {
		var text strings.Builder
		tokens, _ := gather(o, "sentences.tokens").([]any)
		at := 0
		for _, value := range tokens {
			token, _ := parseSpan(value)
			text.WriteString(strings.Repeat(" ", max(min(token.Start-at, jsonrows.MaxBytes-text.Len()), 0)) + token.Quote)
			at = max(at, token.Start) + passage.UTF16.Ruler(token.Quote).Len()
		}
		if text.Len() > 0 {
			o.Set("text", text.String())
		}
	}
	o.Set("entities", gather(o, "sentences.entitymentions"))
	o.Delete("sentences")
	o.Delete("corefs")
}

func isGoogles(o object) bool {
	return o.Get("entities") != nil && follow(o, "entities.0.mentions.0.text.content") != nil
}

// openGoogle passes over the mentions that are common nouns, such as "city", since those are no names.
func openGoogle(o object) {
	const common = "2" // as Python's client writes COMMON
	mentions, _ := gather(o, "entities.mentions").([]any)
	o.Set("entities", slices.DeleteFunc(mentions, func(value any) bool {
		mention, _ := jsonrows.AsObject(value)
		return slices.Contains([]string{"COMMON", common}, mention.Name("type", "type_"))
	}))
	o.Delete("tokens")
	o.Delete("sentences")
}

// openSpark passes over the stages of a pipeline that come before its chunks.
func openSpark(o object) {
	kindOf := anyOf(sparkKind)
	for _, key := range o.Keys() {
		first, _ := jsonrows.AsObject(follow(o.Get(key), "0"))
		if _, kind := kindOf.in(first); kind != nil && kind != "chunk" {
			if kind == "document" && key != "sentence" && !o.Has("text") {
				o.Set("text", first.Get("result"))
			}
			o.Delete(key)
		}
	}
}

// The ends of the keys that Argilla gives a question's answers.
const (
	responses  = ".responses"
	suggestion = ".suggestion"
)

func isArgillas(key string) bool {
	return strings.HasSuffix(key, responses) || strings.HasSuffix(key, suggestion)
}

// openArgilla leaves each question about spans with one submitted response and the model's suggestion.
func (op opener) openArgilla(o object) {
	flattenArgilla(o)
	annotated := o.Names("annotation") // in version 1
	exported := o.Names("_server_id")
	isArgilla := annotated && slices.Contains([]string{"Default", "Edited", "Validated", "Discarded"}, o.Name("status")) || exported
	finished := o.Has("annotation") && o.Get("status") != "Discarded"
	for _, key := range o.Keys() {
		switch {
		case strings.HasSuffix(key, responses):
			isArgilla, finished = true, takeResponse(o, key) || finished
		case strings.HasSuffix(key, suggestion) && holdsObjects(o.Get(key)):
			isArgilla = true
		case strings.HasSuffix(key, suggestion+".score"):
		case strings.Contains(key, responses+"."), strings.Contains(key, suggestion):
			o.Delete(key)
		}
	}
	wantsModel := slices.ContainsFunc(op.file.Options.LabelColumns, func(key string) bool {
		return strings.HasSuffix(key, suggestion) || key == "prediction"
	})
	hasModel := slices.ContainsFunc(o.Keys(), func(key string) bool {
		return o.Get(key) != nil && (strings.HasSuffix(key, suggestion) || key == "prediction")
	})
	if isArgilla && !finished && !wantsModel && !op.file.Options.Unlabelled && (op.file.Role != reader.AsPrediction || !hasModel) {
		o.Set(leftOutKey, true)
	}
}

// flattenArgilla does what the export's own flatten does.
func flattenArgilla(o object) {
	texts, ok := jsonrows.AsObject(o.Get("fields"))
	if !ok || !o.Has("responses", "suggestions") {
		return
	}
	for key, text := range texts.All() {
		if o.Set(key, text); texts.Len() == 1 {
			o.Set("text", text)
		}
	}
	questions, _ := jsonrows.AsObject(o.Get("responses"))
	for question, answers := range questions.All() {
		list, _ := answers.([]any)
		values := make([]any, len(list))
		for i, answer := range list {
			values[i] = follow(answer, "value")
		}
		o.Set(question+responses, values)
	}
	questions, _ = jsonrows.AsObject(o.Get("suggestions"))
	for question, answer := range questions.All() {
		o.Set(question+suggestion, follow(answer, "value"))
		o.Set(question+suggestion+".score", follow(answer, "score"))
	}
	for _, key := range []string{"fields", "responses", "suggestions"} {
		o.Delete(key)
	}
}

func takeResponse(o object, key string) (found bool) {
	values, _ := o.Get(key).([]any)
	statuses, _ := o.Get(key + ".status").([]any)
	o.Delete(key)
	for i, value := range values {
		switch {
		case !holdsObjects(value) || i < len(statuses) && cmp.Or(statuses[i], "submitted") != "submitted":
		case found:
			o.Set(severalKey, true)
		default:
			o.Set(key, value)
			found = true
		}
	}
	return found
}

// holdsObjects also takes an empty list.
func holdsObjects(value any) bool {
	list, ok := spanList(value)
	return ok && !jsonrows.IsScalar(value) && (len(list) == 0 || !jsonrows.IsScalar(list[0]))
}

// byText reads CLUENER's spans of one type: the first and last character of each, under its text.
func byText(group object, typeName string) (spans []any, ok bool) {
	for _, quote := range group.Keys() {
		places, isList := group.Get(quote).([]any)
		for _, place := range places {
			span := collect.Span{Type: typeName, Quote: quote, Tool: cluener}
			if isList = isList && cluenerPlace.offsets(place, &span) && span.Placed; isList {
				spans = append(spans, span)
			}
		}
		if !isList {
			return nil, false
		}
	}
	return spans, true
}

var cluenerPlace = layout{start: anyOf("0"), last: anyOf("1")}
