package format

import (
	"slices"
	"strings"

	"nerprobe/core/notice"
)

// unzipLabels reads a sentence that is a list of [token, label], or of objects with a token and its label.
func unzipLabels(list []any) (tokens, labels []string, ok bool) {
	for _, element := range list {
		cells, _ := scalars(element)
		if o, isObject := asObject(element); isObject && !o.has(startKeys...) && !o.has("score") {
			cells = []string{o.name("orth", "token", "word", "text"), o.name("ner", "tag", "label")}
		}
		if len(cells) < 2 || !holdsLabel(cells[len(cells)-1]) && cells[len(cells)-1] != unknownLabel {
			return nil, nil, false
		}
		tokens, labels = append(tokens, cells[0]), append(labels, cells[len(cells)-1])
	}
	return tokens, labels, len(list) > 0
}

// addTokenRow reads a data frame that has a row for each token, and its sentence's id at least on the first.
func (r *rowReader) addTokenRow(o object) error {
	key, label, err := r.findEntities(o)
	switch id := o.name(sentenceKeys...); {
	case err != nil:
		return err
	case !isScalar(label) && !r.options.Unlabelled:
		return r.unknownRow()
	case id == "" && r.sentence == "":
		return r.refuse("each row is one token, and nothing says which sentence it is in").Fix("Add a field sentence_id")
	case id != "" && id != r.sentence || o.has(documentKeys...) && o.name(documentKeys...) != r.document:
		r.b.EndSentence()
		r.enter(o)
		r.sentence = id
	}
	r.rows++
	r.useNamesOf(key)
	return r.addToken(o.name("token", "word"), r.line, scalar(label))
}

// useNamesOf prefers the names that a Parquet file gives for a field's label ids to the user's.
func (r *rowReader) useNamesOf(key string) {
	if names := r.features[key]; names != nil {
		r.names = names
	}
}

// asLabels tells a label for each token from spans. An empty list could be either.
func (r *rowReader) asLabels(key string, value, tokens any) ([]string, bool) {
	if text, ok := value.(string); ok {
		labels := strings.Fields(text)
		return labels, len(labels) > 0 && holdsLabel(labels[0])
	}
	labels, ok := scalars(value)
	if ok && len(labels) == 0 {
		words, isWords := scalars(tokens)
		return nil, isWords && (len(words) == 0 || key == "ner_tags" || r.labels[0].labels.Len() > 0)
	}
	return labels, ok
}

func (r *rowReader) addLabelledObject(o object, key string, labels []string) error {
	r.useNamesOf(key)
	_, value := o.find(slices.Concat(tokenKeys, textKeys)...)
	tokens, ok := scalars(value)
	if text, isText := value.(string); isText {
		tokens = strings.Fields(text)
	} else if !ok && value != nil {
		return r.refuse("a token is not a string").
			Fix("Write the tokens as a list of strings; pandas reads None and NA as missing")
	} else if !ok {
		tokens = nil
	}
	predictedKey, value := o.find(predictedKeys...)
	if predicted, ok := r.asLabels(predictedKey, value, nil); ok && r.role == asPair && predictedKey != key {
		return r.addLabelled(tokens, labels, predicted)
	}
	return r.addLabelled(tokens, labels)
}

// addLabelled takes a sentence with its labels, or with the two lists of a pair. Labels alone have nil tokens.
func (r *rowReader) addLabelled(tokens []string, labels ...[]string) error {
	if tokens == nil {
		if r.rows == 0 && r.role == asGold && !slices.ContainsFunc(labels[0], isLabelOrID) {
			return r.unknownRow()
		}
		tokens, r.labelsOnly = slices.Repeat([]string{Placeholder}, len(labels[0])), true
	}
	r.rows++
	for _, list := range labels {
		if len(list) != len(tokens) {
			return r.refuse("the row has %s and %s",
				notice.Count(len(tokens), "token"), notice.Count(len(list), "label")).
				Fix("Give each token one label; a model's length limit may have cut some off")
		}
	}
	if len(tokens) == 0 {
		r.remark(emptyRow, r.line, "")
	}
	cells := make([]string, len(labels))
	for at, token := range tokens {
		for i, list := range labels {
			cells[i] = list[at]
		}
		if err := r.addToken(token, r.line, cells...); err != nil {
			return err
		}
	}
	r.b.EndSentence()
	return nil
}

func isLabelOrID(cell string) bool { return holdsLabel(cell) || isNumber([]byte(cell)) }
