package tagger_test

import (
	"os"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/format"
	"nerprobe/core/perturb"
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

func f1Of(m *tagger.Model, gold *corpus.Corpus) float64 {
	found := m.Tag(gold, gold.All()).Retype(gold.Entities.Types, func(name string) string { return name })
	var sum score.Counts
	for sentence := range gold.Len() {
		score.Match(gold.Entities.Of(sentence), found.Of(sentence), func(_ corpus.Span, c score.Counts) { sum = sum.Plus(c) })
	}
	return 100 * sum.F1().OrZero()
}

func augmented(t *testing.T, c *corpus.Corpus, set string) *corpus.Corpus {
	t.Helper()
	a, err := perturb.Augment(c, perturb.AugmentOptions{Specs: []perturb.Spec{{Set: set}}, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return a.Text
}

func TestThePerceptronLeadsCRFsuiteAfterAugmentation(t *testing.T) {
	both := augmented(t, readShared(t, []string{"uner-ewt/dev.iob2"}), "lower-case")
	test := readShared(t, []string{"uner-ewt/test.iob2"})
	lowerCased := augmented(t, test, "lower-case")
	lowerCased = lowerCased.Subset(lowerCased.All()[test.Len():])
	m := train(t, tagger.Perceptron, both, both.All(), nil, 1)
	for gold, crfsuite := range map[*corpus.Corpus]float64{test: 49.6, lowerCased: 44.7} {
		if f1 := f1Of(m, gold); f1 < crfsuite+3 {
			t.Errorf("F1 is %.2f, and CRFsuite has %.2f", f1, crfsuite)
		}
	}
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
			f1 := f1Of(train(t, tagger.Perceptron, c, c.In(test.train), dev, 1), gold)
			if t.Logf("%s with %d dev sentences: F1 %.2f", test.files[0], len(dev), f1); f1 < test.crfsuite+1 {
				t.Errorf("CRFsuite has %.2f", test.crfsuite)
			}
		}
	}
}
