package align_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/internal/property"
)

// A system whose tokens are single characters, and whose sentences are its own, still gets the gold's entities.
func TestAnyTokeniserCanBeRight(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		gold := corpustest.Generate(t)
		var b corpus.Builder
		for sentence := range gold.Len() {
			starts := []int{b.Length()}
			for _, token := range gold.Tokens(sentence) {
				for _, r := range token {
					b.AddToken([]byte(string(r)), 1)
				}
				starts = append(starts, b.Length())
			}
			for _, span := range gold.Entities.Of(sentence) {
				b.AddSpan(starts[span.Start], starts[span.End], gold.Entities.Types[span.Type])
			}
			b.SetOriginal(&corpus.Original{ByCharacters: true})
			if rapid.Bool().Draw(t, "break") {
				b.EndSentence()
			}
		}
		predicted, err := b.Corpus()
		if err != nil {
			t.Fatal(err)
		}
		entities, notes, err := align.To(gold, predicted, false)
		if err != nil || len(notes) > 0 || align.Likeness(gold, predicted) != 1 {
			t.Fatal(notes, err, align.Likeness(gold, predicted))
		}
		if diff := cmp.Diff(corpustest.Show(gold), corpustest.Show(gold.With(entities))); diff != "" {
			t.Fatal(diff)
		}
	})
}
