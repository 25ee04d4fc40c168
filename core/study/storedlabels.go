package study

import (
	"strconv"
	"strings"

	"github.com/parquet-go/jsonlite"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/core/predict"
)

// fromLabels reads one set of a prediction file. confidences may be nil.
func (s *Study) fromLabels(text, confidences unparsed, name string) (*predict.Prediction, error) {
	set := s.sets.Lengths(name)
	var labels corpus.Labels
	labels.Reserve(set.Tokens())
	err := eachOfTokens(text, set, "label", func(_ int, value string) *notice.Notice {
		if value == `"O"` {
			labels.AddOutside(1)
			return nil
		}
		label, err := jsonlite.Unquote(value)
		if err != nil && value != "null" { // which is refused as an empty label
			return notice.New("the labels are not a list of strings")
		}
		_, n := labels.Add([]byte(label))
		return n
	})
	if err == nil && labels.Len() != set.Tokens() {
		err = notice.New("the labels are not a list of strings for each sentence")
	}
	var scores []corpus.TokenScore
	if err == nil && confidences != nil {
		err = eachOfTokens(confidences, set, "confidence", func(token int, value string) *notice.Notice {
			if score, err := strconv.ParseFloat(value, 64); err == nil {
				scores = append(scores, corpus.TokenScore{Token: token, Score: score})
			}
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	entities, _ := labels.Decode(set, "", corpus.IOB2)
	found := entities.IllFormed()
	if len(found) > 0 && s.Recipe.Repair == corpus.NoRepair {
		return nil, notice.New("the labels are ill-formed at token %d of sentence %d, and the recipe allows no repair",
			found[0].Token+1, found[0].Sentence+1)
	}
	p := predict.New("", s.sets.Text(name), entities.WithTokenScores(set, scores))
	p.Repairs = predict.Repairs{Count: len(found), Made: s.Recipe.Repair}
	return p, nil
}

// nextWord gives a bracket or a value of JSON, and passes over commas.
func nextWord(text string) (word, rest string) {
	for text != "" && (text[0] <= ' ' || text[0] == ',') {
		text = text[1:]
	}
	if word = `"O"`; !strings.HasPrefix(text, word) { // as nearly all are
		word, _ = jsonlite.Tokenize(text).Next()
	}
	return word, text[len(word):]
}

// eachOfTokens walks valid JSON that has, for each sentence, null or a list with a value for each token. It makes no copy
// of them, since they are millions. Tokens are counted through the whole set.
func eachOfTokens(text []byte, set corpus.Lengths, noun string, visit func(token int, value string) *notice.Notice) error {
	unlisted := notice.New("the %ss are not a list for each sentence", noun)
	var first *notice.Notice // is told only if the number of sentences is right
	depth, sentence, before, count := 0, 0, 0, 0
	for word, rest := nextWord(string(text)); word != ""; word, rest = nextWord(rest) {
		switch {
		case word == "[" && depth < 2:
			depth, count = depth+1, 0
		case word == "]" && depth == 1:
			depth--
		case word == "]" || word == "null" && depth == 1:
			if sentence < set.Len() {
				if first == nil && depth == 2 && count != set.Length(sentence) {
					first = notice.New("sentence %d has %s for %s", sentence+1, notice.Count(count, noun), notice.Count(set.Length(sentence), "token"))
				}
				before += set.Length(sentence)
			}
			depth, sentence = 1, sentence+1
		case depth < 2 || word == "[" || word == "{":
			return unlisted
		default:
			if count++; first == nil && sentence < set.Len() && count <= set.Length(sentence) {
				if first = visit(before+count-1, word); first != nil {
					first.Cause += " in sentence " + notice.Number(sentence+1)
				}
			}
		}
	}
	switch {
	case sentence != set.Len():
		return predict.WrongLength(sentence, set.Len())
	case first != nil:
		return first
	}
	return nil
}
