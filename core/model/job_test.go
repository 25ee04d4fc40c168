package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/internal/property"
)

const capital, lower, further = 4, 5, 6 // ids in the tiny vocabulary

var tinyVocabulary = Vocabulary{Size: 8, Before: []int32{2}, After: []int32{3}, Unknown: []int32{1}}

func tinyTagger(t *testing.T) *Tagger {
	tagger, err := tinyFiles().open(t).NewTagger(tinyVocabulary)
	if err != nil {
		t.Fatal(err)
	}
	return tagger
}

// start gives each letter a piece.
func start(tagger *Tagger, texts ...Text) *Job {
	job := tagger.Start(texts...)
	for _, word := range job.Words() {
		ids := slices.Repeat([]int32{further}, len(word))
		if word != "" {
			ids[0] = map[bool]int32{true: capital, false: lower}[word[0] < 'a']
		}
		_ = tagger.Learn([]string{word}, [][]int32{ids})
	}
	return job
}

// logits call a capital B-PER, and any piece but a word's first I-PER.
func logits(b *Batch) (scores []float32) {
	for _, id := range b.IDs {
		row := make([]float32, 3)
		row[map[int32]int{capital: 1, further: 2, 0: 2, 2: 2, 3: 2}[id]] = 1
		scores = append(scores, row...)
	}
	return scores
}

func TestEveryWordIsLabelledAtItsFirstPiece(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		sentences := rapid.SliceOf(rapid.SliceOfN(rapid.StringMatching(`([Aa]a{0,3}|Aa{30})?`), 1, 40))
		text, most := Text(sentences.Draw(r, "text")), rapid.IntRange(1, 100).Draw(r, "most")
		tagger := tinyTagger(t)
		job := start(tagger, text)
		var batches []*Batch
		for b := job.Next(most); b != nil; b = job.Next(most) {
			if batches = append(batches, b); b.Length > 16 || b.Rows > 1 && len(b.IDs) > most {
				r.Fatalf("a batch has %d rows of %d", b.Rows, b.Length)
			}
		}
		for _, b := range rapid.Permutation(batches).Draw(r, "order") {
			if job.Finished() != 0 || job.Take(b, logits(b)) != nil {
				r.Fatal("the job ended early")
			}
		}
		if done, total := job.Progress(); job.Finished() != 1 || done != total {
			r.Fatalf("%d of %d pieces are done", done, total)
		}
		found := tagger.Entities(text)
		for i, tokens := range text {
			var want []corpus.Span
			for at, token := range tokens {
				if strings.HasPrefix(token, "A") {
					want = append(want, corpus.Span{Start: int32(at), End: int32(at + 1)})
				}
			}
			if !slices.Equal(found.Of(i), want) {
				r.Fatalf("%q: got %v", tokens, found.Of(i))
			}
		}
	})
}

func TestEachDistinctSentenceIsRunOnce(t *testing.T) {
	tagger := tinyTagger(t)
	first, second := Text{{"A", "a"}, {"A", "a"}}, Text{{"A", "a"}, {"Aa"}}
	job := start(tagger, first, second)
	b := job.Next(100)
	if _, total := job.Progress(); total != 8 {
		t.Errorf("two sentences of two pieces and two marks count as %d", total)
	}
	if err := job.Take(b, logits(b)); err != nil || b.Rows != 1 || job.Finished() != 1 {
		t.Errorf("after %d rows, %d texts are finished: %v", b.Rows, job.Finished(), err)
	}
	again := tagger.Start(first, second)
	if left := again.Next(100); !slices.Equal(left.IDs, []int32{2, capital, further, 3}) || again.Finished() != 1 || again.Words() != nil {
		t.Errorf("after a stop, %v is left", left.IDs)
	}
}

func TestAnswersThatCannotBeRightAreRefused(t *testing.T) {
	tagger := tinyTagger(t)
	job := start(tagger, Text{{"a"}})
	b := job.Next(100)
	m := *tagger.model
	m.config.Vocabulary = 30000
	_, tooFew := m.NewTagger(tinyVocabulary)
	for want, err := range map[string]error{
		"a score for each of its 3 labels": job.Take(b, make([]float32, 3)),
		"not numbers":                      job.Take(b, slices.Repeat([]float32{0, float32(math.NaN()), 0}, 3)),
		"pieces that the model lacks":      tagger.Learn([]string{"b"}, [][]int32{{8}}),
		"8 word pieces, and the model":     tooFew,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
