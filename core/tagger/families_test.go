package tagger_test

import (
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/tagger"
	"nerprobe/public/demo"
)

func TestChangedCopiesCostLittleOnTheOriginalTestSet(t *testing.T) {
	var inputs []format.Input
	for _, file := range demo.Corpus() {
		inputs = append(inputs, format.Bytes(file.Name, file.Data))
	}
	loaded, err := format.Read(inputs, format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f1 := func(c *corpus.Corpus) float64 {
		return f1Of(train(t, tagger.Perceptron, c, c.All(), nil, 1), loaded.Corpus.Part(corpus.Test))
	}
	original := loaded.Corpus.Part(corpus.Train)
	before := f1(original)
	for _, set := range []string{"lower-case", "upper-case", "3", "typos"} {
		after := f1(augmented(t, original, set))
		if t.Logf("with a copy from set %s, F1 goes from %.2f to %.2f", set, before, after); after < before-2 {
			t.Error("the copy costs over two points")
		}
	}
}
