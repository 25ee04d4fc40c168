package tagger_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/tagger"
)

func TestEachKindLearnsItsTrainingSentences(t *testing.T) {
	c := corpustest.Parse("Mira/B-PER Voss/I-PER left Oslo/B-LOC", "we met Kell/B-PER in New/B-LOC York/I-LOC", "it rained")
	for _, kind := range tagger.Kinds {
		m, err := tagger.Prepare(c).Train(kind.Name, c.All(), nil, 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(corpustest.Show(c), corpustest.Show(c.With(m.Tag(c, c.All())))); diff != "" {
			t.Errorf("%s: %s", kind.Name, diff)
		}
	}
}
