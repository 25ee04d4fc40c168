package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/answers"
	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
)

// namesAnswer reports whether a key is one that a language model's answer is saved under.
func namesAnswer(key string) bool {
	return choose.NamesReply(key) || strings.Contains(key, "answer") || key == assistantKey
}

// isAnswer reports whether a value shows its key to hold a language model's answers. An empty list shows nothing.
func isAnswer(role reader.Role, o object, key string, value any) bool {
	if reply, ok := value.(*envelope.Reply); ok {
		return reply != nil
	}
	written, isText := value.(string)
	first, _, _ := strings.Cut(strings.TrimSpace(written), " ")
	switch list, _ := value.([]any); {
	case !isText && (role == reader.AsGold || len(list) > 0 && jsonrows.IsScalar(list[0])), isProdigyVerdict(key, value):
		return false
	case labels.IsLabelOrID(first):
		_, hasText := answerText(o)
		return role != reader.AsGold && namesAnswer(key) && labels.IsLabel(first) && (hasText || o.Has(promptKey))
	case isText && namesAnswer(key):
		return true
	case isText && !choose.NamesPrediction(key) && (role == reader.AsGold || !slices.Contains(spanKeys, key)):
		return role != reader.AsGold && showsAnswer(o, key)
	}
	list, ok := spanList(value)
	if !ok {
		return isText || value != nil && namesAnswer(key)
	}
	return namesOnly(list)
}

// showsAnswer recognises an answer under a key of the user's own, such as the model's name.
func showsAnswer(o object, key string) bool {
	written, isText := o.Get(key).(string)
	return isText && !answers.IsRemarkKey(key) && answers.IsAnswer(askedText(o), written)
}

// isUsable reports whether an answer shows that its key is one to choose from, as a model's name or a date does not.
func isUsable(o object, key string) bool {
	if _, ok := o.Get(key).(*envelope.Reply); ok {
		return true
	}
	return (choose.NamesPrediction(key) || namesAnswer(key)) && answers.NamesEntities(askedText(o), o.Get(key)) || showsAnswer(o, key)
}

func askedText(o object) string {
	text, _ := answerText(o)
	return text + o.Name(promptKey)
}

// namesOnly reports whether a list gives entities by their words, without offsets.
func namesOnly(list []any) bool {
	if len(list) == 0 {
		return false
	}
	span, _ := parseSpan(list[0])
	o, _ := jsonrows.AsObject(list[0])
	isID := span.Type != "" && labels.IsLabelOrID(span.Type) && !labels.IsLabel(span.Type)
	return !span.Placed && span.Word == "" && !o.Has(startKeys...) && !isID
}

// holdsAnswers also remembers the key, so that the file's empty and faulty answers are read as answers too.
func (r *rowReader) holdsAnswers(o object, key string, value any) bool {
	if r.Options.Unlabelled || value == nil {
		return false
	}
	if !r.answerKeys[key] {
		written, _ := value.(string)
		asked := key == r.key && r.Role == reader.AsPrediction && written != "" && !strings.ContainsAny(written[:1], "[{") &&
			isAnswer(r.Role, o, "answer", value)
		if !asked && !isAnswer(r.Role, o, key, value) {
			return false
		}
		r.answerKeys[key] = true
	}
	return true
}

// lacksAnswer recognises a row for which the model gave nothing, as when a request failed.
func (r *rowReader) lacksAnswer(o object) bool {
	if r.Role != reader.AsPrediction || len(r.answerKeys) == 0 {
		return false
	}
	if r.key != "" {
		return r.answerKeys[r.key] && o.Get(r.key) == nil
	}
	return !o.Has(goldKeys...) && !o.Has(predictedKeys...)
}

// answerText is the row's text, or else its tokens with spaces between them.
func answerText(o object) (string, bool) {
	if text, ok := o.Text(textKeys...); ok {
		return text, true
	}
	_, tokens := o.Find(tokenKeys...)
	words, ok := jsonrows.Scalars(tokens)
	return strings.Join(words, " "), ok
}

// isFreeText reports whether a prediction's spans include one without offsets, whose type could be anything.
func (r *rowReader) isFreeText(spans []collect.Span) bool {
	return r.Role == reader.AsPrediction && r.LabelNames == nil &&
		slices.ContainsFunc(spans, func(span collect.Span) bool { return !span.Placed })
}

func (r *rowReader) addAnswer(o object, answer any) error {
	if r.Role == reader.AsPrediction && envelope.Failed(o) {
		answer = nil
	}
	text, hasText := answerText(o)
	if !hasText {
		return r.keepTextless(textlessRow{answered: true, answer: answer, prompt: o.Name(promptKey), id: requestID(o), line: r.line})
	}
	r.rows++
	entities, err := r.readAnswer(text, answer, r.line)
	if err != nil {
		return err
	}
	if r.Role != reader.AsPrediction {
		return r.addPassage(o, passage.Passage{Text: text, Entities: entities}, passage.CodePoints.Ruler(text))
	}
	return r.AddPassage(passage.Passage{Text: text, Entities: entities}, func(int) int { return r.line })
}

// requestID is a batch's id, or else a plain number that the user gave the row.
func requestID(o object) string {
	if o.Has(envelope.IDKey) {
		return o.Name(envelope.IDKey)
	}
	for _, key := range []string{"request_id", "sentence_id", "id", "idx", "index"} {
		if _, isNumber := jsonrows.WholeNumber(o.Get(key)); isNumber {
			return o.Name(key)
		}
	}
	return ""
}

func (r *rowReader) readAnswer(text string, answer any, line int) ([]passage.Entity, error) {
	return r.answerReader().Read(text, answer, line)
}

func (r *rowReader) answerReader() *answers.Reader {
	if r.answers == nil {
		r.answers = answers.New(r.Collector)
	}
	return r.answers
}
