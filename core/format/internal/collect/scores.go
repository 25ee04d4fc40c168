package collect

import (
	"math"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
)

// Odd scores are left out, and never stand in the way of the labels.
var (
	scoresMisfit = reader.Remark{
		Noun: "row", Cause: "left out the confidences of %s, since there is not one for each token",
		Remedy: "Give each token a number, an object by label, or a list in the order of --labels",
	}
	scoresUnnamed = reader.Remark{
		Noun: "row", Cause: "left out the probabilities of %s, since nothing says which label each is for",
		Remedy: "Give --labels all the model's labels in order, or write an object by label for each token",
	}
)

// mostLabels bounds the memory that a row of probabilities can take.
const mostLabels = 512

// ScoreKeys are where a span usually has its confidence.
var ScoreKeys = strings.Fields("score confidence confidence_score probability prob conf")

// ScoreOf reads a number, or one that is written as text. It gives NaN for anything else.
func ScoreOf(value any) float64 {
	switch value := value.(type) {
	case float64:
		return value
	case string:
		return scan.Score([]byte(value))
	}
	return math.NaN()
}

// probabilities are those of the open sentence.
type probabilities struct {
	names  []string // as the file has them
	labels []corpus.Label
	rows   []float32
}

// Score takes what a row says of its latest token: the confidence of its label, or the probability of each label.
func (s *Collector) Score(value any) {
	switch value := value.(type) {
	case jsonrows.Object:
		s.scoreByLabel(func(_ int, name string) any { return value.Get(name) })
	case []any:
		if len(value) == len(s.probabilities.names) {
			s.scoreByLabel(func(column int, _ string) any { return value[column] })
		}
	default:
		s.column.Score(ScoreOf(value))
	}
}

func (s *Collector) scoreByLabel(valueOf func(column int, name string) any) {
	p, own, confidence := &s.probabilities, s.column.Last(), math.NaN()
	for column, name := range p.names {
		value := ScoreOf(valueOf(column, name))
		if label := p.labels[column]; (label.Role == own.Role || label.Bare()) && strings.EqualFold(label.Type, own.Type) {
			confidence = value
		}
		if math.IsNaN(value) { // left out, as all but the likeliest may be
			value = 0
		}
		p.rows = append(p.rows, float32(value))
	}
	s.column.Score(confidence)
}

// expectScores checks a sentence's scores, and finds the labels that they are by. It gives nil where they cannot be used.
func (s *Collector) expectScores(scores any, tokens, line int) []any {
	list, _ := scores.([]any)
	p := &s.probabilities
	p.names, p.labels, p.rows = p.names[:0], p.labels[:0], nil
	if scores == nil || tokens == 0 || s.Role != reader.AsPrediction {
		return nil
	}
	if len(list) != tokens {
		s.Remark(scoresMisfit, line, "")
		return nil
	}
	switch first := list[max(0, slices.IndexFunc(list, func(score any) bool { return score != nil }))].(type) {
	case []any:
		if p.names = append(p.names, s.LabelNames...); len(first) != len(p.names) {
			s.Remark(scoresUnnamed, line, "")
			return nil
		}
	case jsonrows.Object:
		p.names = keysOf(p.names, list)
	}
	for _, name := range p.names {
		named, refusal := s.NameLabel(name)
		label, ok := corpus.ParseLabel(named)
		if refusal != nil || !ok {
			s.Remark(scoresUnnamed, line, "")
			return nil
		}
		p.labels = append(p.labels, label)
	}
	p.rows = make([]float32, 0, tokens*len(p.names))
	return list
}

// keysOf lists the keys that any of some objects has, in alphabetical order.
func keysOf(keys []string, objects []any) []string {
	for _, value := range objects {
		o, _ := value.(jsonrows.Object)
		known := 0
		for _, key := range keys {
			if o.Names(key) {
				known++
			}
		}
		if known == o.Len() {
			continue
		}
		for key := range o.All() {
			if len(keys) < mostLabels && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return keys
}

// keepProbabilities takes only whole rows of numbers from 0 to 1, which logits are not.
func (s *Collector) keepProbabilities(tokens int) {
	const rounding = 1e-4
	p := &s.probabilities
	if len(p.rows) > 0 && len(p.rows) == tokens*len(p.labels) && slices.Min(p.rows) >= 0 && slices.Max(p.rows) <= 1+rounding {
		s.Corpus.SetProbabilities(p.labels, p.rows)
	}
}

// ScoreCell gives the latest token the confidence that a sheet's cell holds.
func (s *Collector) ScoreCell(cell []byte) { s.column.ScoreCell(s.column.Len()-1, cell) }

// DetailOf reads a span's score. CoreNLP has one by type, with -1 for what a rule found.
func DetailOf(score any, typeName string) corpus.Detail {
	if byType, ok := jsonrows.AsObject(score); ok {
		if score = byType.Get(strings.ToLower(typeName)); score == -1.0 {
			return corpus.Detail{}
		}
	}
	return corpus.Confident(ScoreOf(score))
}
