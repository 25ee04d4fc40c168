package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
)

// unzipLabels reads a sentence that is a list of [token, label], or of objects with a token and its label. A score may follow.
func unzipLabels(list []any) (tokens, tags []string, scores any, ok bool) {
	var byToken []any
	for _, element := range list {
		var score any
		cells, _ := jsonrows.Scalars(element)
		if o, isObject := jsonrows.AsObject(element); isObject && !o.Has(startKeys...) {
			cells = []string{o.Name(wordKeys...), o.Name("ner", "tag", "label")}
			_, score = usual.confidence.in(o)
		} else if last := len(cells) - 1; last > 1 && isProbability(element.([]any)[last]) {
			cells, score = cells[:last], element.([]any)[last]
		}
		if len(cells) < 2 || !labels.IsLabel(cells[len(cells)-1]) && cells[len(cells)-1] != labels.Unknown || score != nil && cells[0] == "" {
			return nil, nil, nil, false
		}
		tokens, tags, byToken = append(tokens, cells[0]), append(tags, cells[len(cells)-1]), append(byToken, score)
	}
	return tokens, tags, byToken, len(list) > 0
}

func isProbability(value any) bool {
	number, ok := value.(float64)
	return ok && 0 <= number && number <= 1
}

// addTokenRow reads a data frame that has a row for each token, and its sentence's id at least on the first.
func (r *rowReader) addTokenRow(o object) error {
	key, label, err := r.findEntities(o)
	switch id := o.Name(sentenceKeys...); {
	case err != nil:
		return err
	case !jsonrows.IsScalar(label) && !r.Options.Unlabelled:
		return r.unknownRow()
	case id == "" && r.sentence == "":
		return r.refuse("each row is one token, and nothing says which sentence it is in").Fix("Add a field sentence_id")
	case id != "" && id != r.sentence || o.Has(documentKeys...) && o.Name(documentKeys...) != r.Document:
		r.Corpus.EndSentence()
		r.enter(o)
		r.sentence = id
	}
	r.rows++
	r.useNamesOf(key)
	if err := r.AddToken(o.Name("token", "word"), r.line, jsonrows.Scalar(label)); err != nil {
		return err
	}
	if score := r.scoresOf(o, key); jsonrows.IsScalar(score) {
		r.Score(score)
	}
	return nil
}

// useNamesOf prefers the names that a Parquet file gives for a field's label ids to the user's.
func (r *rowReader) useNamesOf(key string) {
	if names := r.features[key]; names != nil {
		r.LabelNames = names
	}
}

// asLabels tells a label for each token from spans. An empty list could be either.
func (r *rowReader) asLabels(key string, value, tokens any) ([]string, bool) {
	if text, ok := value.(string); ok {
		tags := strings.Fields(text)
		return tags, len(tags) > 0 && labels.IsLabel(tags[0])
	}
	tags, ok := jsonrows.ScalarsIn(r.room.tags, value)
	r.room.tags = tags
	if ok && len(tags) == 0 {
		words, isWords := jsonrows.Scalars(tokens)
		return nil, isWords && (len(words) == 0 || key == "ner_tags" || r.HasLabels())
	}
	return tags, ok
}

func (r *rowReader) addLabelledObject(o object, key string, tags []string) error {
	o.Spend()
	r.useNamesOf(key)
	_, value := o.Find(tokenKeys...)
	if value == nil {
		_, value = o.Find(textKeys...)
	}
	tokens, ok := jsonrows.ScalarsIn(r.room.tokens, value)
	r.room.tokens = tokens
	if text, isText := value.(string); isText {
		tokens = strings.Fields(text)
	} else if !ok && value != nil {
		return r.refuse("a token is not a string").
			Fix("Write the tokens as a list of strings; pandas reads None and NA as missing")
	} else if !ok {
		tokens = nil
	}
	if key == "ner_tags" && o.Has(nestedKey) && !r.Options.Unlabelled {
		r.nested.add(o.Get(nestedKey), len(tags))
	}
	return r.addLabelled(tokens, tags, r.scoresOf(o, key))
}

// addLabelled takes a sentence with its labels. Labels alone have nil tokens.
func (r *rowReader) addLabelled(tokens []string, tags []string, scores any) error {
	if tokens == nil && r.rows == 0 && r.Role == reader.AsGold && !slices.ContainsFunc(tags, labels.IsLabelOrID) {
		return r.unknownRow()
	}
	r.rows++
	return r.AddSentence(tokens, r.line, tags, scores)
}
