package tagger_test

import (
	"os"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/format"
	"nerprobe/core/score"
	"nerprobe/core/tagger"
)

func readShared(t *testing.T, names []string) *corpus.Corpus {
	t.Helper()
	var inputs []format.Input
	for _, name := range names {
		data, err := os.ReadFile(corpustest.Shared(t, name))
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, format.Bytes(name, data))
	}
	loaded, err := format.Read(inputs, format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Corpus
}

func TestThePerceptronLeadsCRFsuiteByAPoint(t *testing.T) {
	const politics = "crossner/politics/"
	for _, test := range []struct {
		files    []string
		train    corpus.Split
		crfsuite float64 // the better of L-BFGS and its perceptron; see docs/tagger.md
	}{
		{[]string{"uner-ewt/dev.iob2", "uner-ewt/test.iob2"}, corpus.Dev, 54.29},
		{[]string{"wnut17/train.conll", "wnut17/dev.conll", "wnut17/test.conll"}, corpus.Train, 18.02},
		{[]string{politics + "train.txt", politics + "dev.txt", politics + "test.txt"}, corpus.Train, 53.82},
	} {
		c := readShared(t, test.files)
		gold, devs := c.Part(corpus.Test), [][]int{nil}
		if test.train != corpus.Dev {
			devs = append(devs, c.In(corpus.Dev))
		}
		for _, dev := range devs {
			found := train(t, tagger.Perceptron, c, c.In(test.train), dev, 1).Tag(gold, gold.All())
			found = found.Retype(gold.Entities.Types, func(name string) string { return name })
			var sum score.Counts
			for sentence := range gold.Len() {
				score.Match(gold.Entities.Of(sentence), found.Of(sentence), func(_ corpus.Span, c score.Counts) { sum = sum.Plus(c) })
			}
			f1 := 100 * sum.F1().OrZero()
			if t.Logf("%s with %d dev sentences: F1 %.2f", test.files[0], len(dev), f1); f1 < test.crfsuite+1 {
				t.Errorf("CRFsuite has %.2f", test.crfsuite)
			}
		}
	}
}
