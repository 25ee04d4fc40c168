package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
)

// addSpanObject reads a row whose entities, under key, are spans.
func (r *rowReader) addSpanObject(o object, key string, value any) error {
	text, hasText := o.Text(textKeys...)
	_, tokens := o.Find(tokenKeys...)
	words, hasWords := jsonrows.Scalars(tokens)
	list, ok := spanList(value)
	switch {
	case r.Options.Unlabelled && (hasText || hasWords):
		list = nil
	case ok, isFromProdigy(o) && hasText && !o.Has("spans"):
	case value == nil && hasText && o.Has("tokens") && !holdsSpans(o):
		return r.refuse("the text was never annotated: it has no ents").
			Fix("Leave it out, or give it an empty list if it has no entities")
	case value != nil && slices.Contains(predictedKeys, key) && (hasText || r.rows > 0):
		return r.refuse("the field %s holds no list of entities", key).
			Fix(`Write it like [{"text": "Mira", "type": "PER"}], and as [] where the system gave no usable answer`)
	default:
		return r.unknownRowLike(o)
	}
	if !hasText && !hasWords {
		return r.addTextless(list, scalarsOf(o))
	}
	spans, err := r.parseSpans(list)
	if err != nil {
		return err
	}
	withScores(spans, r.scoresOf(o, key))
	if r.isFreeText(spans) {
		return r.addAnswer(o, list)
	}
	if r.countsTokens(o, spans) {
		return r.addTokenSpans(o, spans)
	}
	if !hasText {
		if slices.ContainsFunc(spans, func(s collect.Span) bool { return s.Placed && s.Quote == "" && s.Word == "" }) {
			return r.refuse("the row has no text, so its offsets could count either tokens or characters").
				Fix("Give --offsets tokens if they count tokens with the end left out; or add the text, and count characters")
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
	case isFromDoccano(o, key, spans):
		r.format = doccano
	}
	if r.format == doccano && len(spans) > 0 {
		spans[0].Unit = passage.UTF16
	}
	p := passage.Passage{Text: text}
	var ruler passage.Ruler
	if p.Entities, ruler, err = r.PlaceSpans(text, spans, r.line); err != nil {
		return err
	}
	return r.addPassage(o, p, ruler)
}

// addPassage adds the row's tokens and sentences to a text whose entities have been placed.
func (r *rowReader) addPassage(o object, p passage.Passage, ruler passage.Ruler) (err error) {
	if p.Tokens, err = r.tokenExtents(o, p.Text, ruler); err != nil {
		return err
	}
	if o.Has("sents") {
		sentences, err := r.extents(o.Get("sents"), ruler, "sentence")
		if err != nil {
			return err
		}
		for _, sentence := range sentences {
			p.Breaks = append(p.Breaks, sentence.Start)
		}
		if !o.Has(documentKeys...) {
			r.Corpus.StartDocument("")
		}
	}
	return r.AddTokenised(p, func(int) int { return r.line })
}

func (r *rowReader) tokenExtents(o object, text string, ruler passage.Ruler) ([]passage.Extent, error) {
	_, tokens := o.Find(tokenKeys...)
	if words, ok := jsonrows.Scalars(tokens); ok {
		extents, found := passage.FindTokens(text, words)
		if !found && r.Role != reader.AsPrediction {
			return nil, r.refuse("the tokens do not spell the text").Fix("Correct them, or leave them out of the row")
		}
		return extents, nil
	}
	return r.extents(tokens, ruler, "token")
}

// extents reads a list of objects with a start and an end.
func (r *rowReader) extents(value any, ruler passage.Ruler, noun string) ([]passage.Extent, error) {
	list, _ := value.([]any)
	extents := make([]passage.Extent, len(list))
	for i, element := range list {
		o, _ := element.(object)
		_, first := o.Find("start", "start_pos")
		_, last := o.Find("end", "end_pos")
		start, hasStart := jsonrows.WholeNumber(first)
		end, hasEnd := jsonrows.WholeNumber(last)
		var inside bool
		if extents[i], inside = ruler.Extent(start, end); !hasStart || !hasEnd || !inside {
			return nil, r.refuse("%s %d has no start and end inside the text", noun, i+1).Fix("Export the file again")
		}
	}
	return extents, nil
}
