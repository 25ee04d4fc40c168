package study

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/perturb"
	"nerprobe/core/split"
)

// A standard is the sentences that Tables 2 to 6 train, tune and test on.
type standard struct {
	train, dev, test []int
	note             string // how they differ from a corpus's own three parts
}

// standardSplit makes do with whichever parts a corpus has.
func standardSplit(c *corpus.Corpus) standard {
	train, dev, test := c.In(corpus.Train), c.In(corpus.Dev), c.In(corpus.Test)
	unsplit := c.In(corpus.Unsplit)
	switch {
	case len(train) > 0 && len(test) > 0 && len(dev) > 0:
		return standard{train, dev, test, ""}
	case len(train) > 0 && len(test) > 0:
		return standard{train, nil, test, "the corpus has no dev part, so models on the standard split are not tuned"}
	case len(test) > 0 && len(unsplit) > 0:
		return standard{unsplit, dev, test,
			"the corpus has no train part, so models on the standard split train on the sentences that are in no part"}
	case len(test) > 0 && len(dev) > 0:
		return standard{dev, nil, test,
			"the corpus has no train part, so models on the standard split train on its dev part, and are not tuned"}
	case len(dev) > 0 && len(dev) < c.Len():
		return standard{slices.Concat(unsplit, train), nil, dev,
			"the corpus has no test part, so its dev part is the standard test set, and models are not tuned"}
	}
	return standard{nil, nil, c.All(), "the corpus has no separate train and test parts, so all of it is the standard " +
		"test set. The built-in systems tag it by five-fold cross-validation: each sentence by a model that never saw it"}
}

func (s standard) perturber(c *corpus.Corpus, lists []*perturb.List) *perturb.Perturber {
	return perturb.New(c.Subset(s.test), c.Subset(s.train), lists...)
}

// folds let a built-in system tag a corpus that has nothing else to train on. They are nil if it is too small.
func folds(c *corpus.Corpus, seed uint64) []split.Split {
	const n, fewestDocuments = 5, 10
	spec := split.Spec{Mode: split.KFold, Version: 1, N: n}
	if c.HasDocuments() && len(c.Documents) >= fewestDocuments {
		spec.Unit = split.Document
	}
	plan, err := split.Make(c, nil, spec, seed)
	if err != nil {
		return nil
	}
	return plan.Splits
}

// repaired settles the gold's ill-formed entities once, so that every set and every kit has the same ones.
func repaired(c *corpus.Corpus, repair corpus.Repair) *corpus.Corpus {
	if repair != corpus.Discard {
		return c
	}
	return c.With(repair.Apply(c.Entities))
}
