package study

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/perturb"
	"nerprobe/core/split"
)

// A standard is the sentences that Tables 2 to 6 train, tune and test on.
type standard struct {
	train, dev, test []int
	part             string // that is tested
	note             string // how they differ from a corpus's own three parts
}

// unnamedPart is the part that a recipe tests if it names none.
func unnamedPart(c *corpus.Corpus) string {
	parts := evaluation.Parts(c)
	for _, split := range []corpus.Split{corpus.Test, corpus.Dev} {
		if slices.Contains(parts, split.String()) {
			return split.String()
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return evaluation.WholeCorpus
}

// standardSplit tests one part, and makes do with whichever others a corpus has.
func standardSplit(c *corpus.Corpus, part string) standard {
	s, others := standard{part: cmp.Or(part, unnamedPart(c)), test: c.All()}, map[corpus.Split][]int{}
	if tested, isSplit := corpus.ParseSplit(s.part); isSplit {
		for _, split := range []corpus.Split{corpus.Train, corpus.Dev, corpus.Unsplit} {
			others[split] = c.In(split)
		}
		s.test, others[tested] = c.In(tested), nil
	}
	train, dev, unsplit := others[corpus.Train], others[corpus.Dev], others[corpus.Unsplit]
	switch {
	case len(train)+len(dev)+len(unsplit) == 0:
		s.note = "the corpus has no separate train and test parts, so all of it is the standard " +
			"test set. The built-in systems tag it by five-fold cross-validation: each sentence by a model that never saw it"
	case s.part == corpus.Dev.String():
		s.train, s.note = slices.Concat(unsplit, train), "the corpus has no test part, so its dev part is the standard test set, and models are not tuned"
	case len(train) > 0 && len(dev) > 0:
		s.train, s.dev = train, dev
	case len(train) > 0:
		s.train, s.note = train, "the corpus has no dev part, so models on the standard split are not tuned"
	case len(unsplit) > 0:
		s.train, s.dev = unsplit, dev
		s.note = "the corpus has no train part, so models on the standard split train on the sentences that are in no part"
	default:
		s.train, s.note = dev, "the corpus has no train part, so models on the standard split train on its dev part, and are not tuned"
	}
	if part != "" && part != evaluation.WholeCorpus {
		s.note = "the corpus's " + part + " part is the standard test set"
		if s.train == nil {
			s.note += ", which the built-in systems tag by five-fold cross-validation"
		}
	}
	return s
}

func (s standard) perturber(c *corpus.Corpus, lists []*perturb.List) *perturb.Perturber {
	if len(s.test) == c.Len() {
		return perturb.New(c, nil, lists...)
	}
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
