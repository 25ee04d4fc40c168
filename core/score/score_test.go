package score_test

import (
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/score"
	"nerprobe/internal/property"
)

func TestCountAgreesWithAPlainSearch(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := corpustest.Generate(t)
		types, same := []string{"GPE", "ORG", "PERSON"}, func(name string) string { return name }
		gold, predicted := c.Entities.Retype(types, same), corpustest.GenerateEntities(t, c).Retype(types, same)
		want := make([]score.Counts, len(types))
		for sentence := range c.Len() {
			for _, span := range gold.Of(sentence) {
				if slices.Contains(predicted.Of(sentence), span) {
					want[span.Type].TP++
				} else {
					want[span.Type].FN++
				}
			}
			for _, span := range predicted.Of(sentence) {
				if !slices.Contains(gold.Of(sentence), span) {
					want[span.Type].FP++
				}
			}
		}
		tally := score.Count(gold, predicted)
		if got := tally.ByType(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if got := score.Pool(tally, tally).Total(); got != tally.Total().Plus(tally.Total()) {
			t.Fatalf("two runs pool to %v", got)
		}
	})
}

func TestRatiosInJSON(t *testing.T) {
	got, err := json.Marshal([]score.Ratio{score.Share(2, 3), score.Share(0, 0), score.Share(1, 1), -1e-9, score.Share(1, 1_000_000)})
	if want := "[0.666667,null,1,0,0.000001]"; string(got) != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestAveragesSkipAbsentTypesAndCountUndefinedAsZero(t *testing.T) {
	byType := []score.Counts{{TP: 3}, {FP: 1}, {}, {FN: 1}}
	if got, want := score.Macro(byType), (score.Average{Precision: 1. / 3, Recall: 1. / 3, F1: 1. / 3}); got != want {
		t.Errorf("macro is %v", got)
	}
	if got := score.Weighted(byType).F1; got != 0.75 {
		t.Errorf("weighted F1 is %v", got)
	}
}

func TestDocumentsAreResampledFromThirtyUp(t *testing.T) {
	for documents, want := range map[int]score.Units{29: {Count: 58}, 30: {Count: 30, ByDocument: true}} {
		var f score.Frame
		var cells []score.Cell
		for sentence := range int32(2 * documents) { // each document's sentences lie apart
			f.Documents, cells = append(f.Documents, sentence%int32(documents)), append(cells, score.Cell{Sentence: sentence, Type: corpus.Type(0), TP: 1})
		}
		units := f.Units()
		if sums := units.Sum(cells); units.Count != want.Count || units.ByDocument != want.ByDocument || len(sums) != want.Count {
			t.Errorf("%d documents give %d units by %s, and %d sums", documents, units.Count, units.Name(), len(sums))
		}
	}
}
