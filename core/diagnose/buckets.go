package diagnose

import (
	"fmt"
	"strconv"

	"nerprobe/core/corpus"
	"nerprobe/core/score"
)

// A Dimension is a property by which entities are put in buckets.
type Dimension struct {
	Name   string
	bounds []int // the least value of each bucket
	// measure is of the sentence, if ofSentence, and otherwise of the span.
	measure    func(gold *corpus.Corpus, memory *Memory, sentence int, span corpus.Span) int
	ofSentence bool
}

// The dimensions. A false positive goes by its own span.
var (
	EntityLength = Dimension{Name: "entity_length", bounds: []int{1, 2, 3, 4},
		measure: func(_ *corpus.Corpus, _ *Memory, _ int, span corpus.Span) int { return span.Len() }}
	SentenceLength = Dimension{Name: "sentence_length", bounds: []int{1, 11, 21, 41}, ofSentence: true,
		measure: func(gold *corpus.Corpus, _ *Memory, sentence int, _ corpus.Span) int { return gold.Length(sentence) }}
	// Density is gold entities in a hundred tokens, rounded up.
	Density = Dimension{Name: "density", bounds: []int{0, 1, 6, 11, 21}, ofSentence: true,
		measure: func(gold *corpus.Corpus, _ *Memory, sentence int, _ corpus.Span) int {
			return (100*len(gold.Entities.Of(sentence)) + gold.Length(sentence) - 1) / gold.Length(sentence)
		}}
	TrainingFrequency = Dimension{Name: "training_frequency", bounds: []int{0, 1, 2, 5, 20},
		measure: func(_ *corpus.Corpus, memory *Memory, sentence int, span corpus.Span) int {
			return memory.recall(sentence, span).frequency
		}}
)

func dimensions(memory *Memory) []Dimension {
	if memory == nil {
		return []Dimension{EntityLength, SentenceLength, Density}
	}
	return []Dimension{EntityLength, SentenceLength, Density, TrainingFrequency}
}

// A Bucket is the counts for one range of a dimension.
type Bucket struct {
	Range string `json:"range"`
	score.Counts
	Recall score.Ratio `json:"recall"`
	F1     score.Ratio `json:"f1"`
}

func (d *Dimension) bucket(gold *corpus.Corpus, memory *Memory, sentence int, span corpus.Span) int {
	value, at := d.measure(gold, memory, sentence, span), 0
	for at+1 < len(d.bounds) && value >= d.bounds[at+1] {
		at++
	}
	return at
}

func (d *Dimension) label(bucket int) string {
	switch least := d.bounds[bucket]; {
	case bucket == len(d.bounds)-1:
		return fmt.Sprintf("%d+", least)
	case d.bounds[bucket+1] == least+1:
		return strconv.Itoa(least)
	default:
		return fmt.Sprintf("%d-%d", least, d.bounds[bucket+1]-1)
	}
}

func fillBuckets(gold *corpus.Corpus, runs []corpus.Entities, memory *Memory) map[string][]Bucket {
	all := dimensions(memory)
	buckets, current := make([][]Bucket, len(all)), make([]*Bucket, len(all))
	for i, d := range all {
		buckets[i] = make([]Bucket, len(d.bounds))
	}
	last := -1
	eachSpan(gold, runs, func(sentence int, span corpus.Span, c score.Counts) {
		for i := range all {
			if d := &all[i]; sentence != last || !d.ofSentence {
				current[i] = &buckets[i][d.bucket(gold, memory, sentence, span)]
			}
			current[i].Counts = current[i].Plus(c)
		}
		last = sentence
	})
	byName := map[string][]Bucket{}
	for i, d := range all {
		for at, b := range buckets[i] {
			buckets[i][at] = Bucket{d.label(at), b.Counts, b.Counts.Recall(), b.Counts.F1()}
		}
		byName[d.Name] = buckets[i]
	}
	return byName
}
