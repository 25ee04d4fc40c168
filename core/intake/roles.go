package intake

import (
	"cmp"
	"path"
	"slices"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
)

// A rule gives a role to the files that it holds for.
type rule struct {
	Guess
	holds func(b *batch, f *File) bool
}

func is(role Role, why string) Guess { return Guess{Role: role, Why: why} }

// rules are tried in order. What the user says comes first, then what the file holds, and its name last.
var rules = []rule{
	{is(Recipe, "it names a corpus by its fingerprint"), stores(Recipe)},
	{is(Results, "it has a study's signature"), stores(Results)},
	{is(KitPrediction, "it names a kit and a job"), stores(KitPrediction)},
	{is(Patch, "it lists corrections to a text"), stores(Patch)},
	{is(Patch, "you added it as a patch"), func(b *batch, _ *File) bool { return b.Said == Patch }},
	{is(List, "you added it as a list"), func(b *batch, _ *File) bool { return b.Said == List }},
	{is(List, "it has a few words on each line, and no labels"), (*batch).looksLikeList},
	{is(Predictions, "it lies in a corpus's folder of predictions"), func(b *batch, f *File) bool {
		_, _, inside := cutAtPredictions(f.Name)
		return inside && b.Said == Gold && b.any(func(other *File) bool { return claimOf(other.Name) > namedPredictions })
	}},
	{is(Gold, "you added it to the corpus"), func(b *batch, _ *File) bool { return b.Said == Gold }},
	{is(Unused, "it is training data that came with a system's tagged sets"), (*batch).cameWithTaggedSets},
	{is(Gold, "it is a training set, which cannot be scored"), func(b *batch, f *File) bool {
		return b.Said == Predictions && SplitOf(f.Name) == corpus.Train && !inFolder(f.Name) && !saysPredictions.MatchString(f.Name) &&
			!b.fits(f)
	}},
	{is(Predictions, "you added it as predictions"), func(b *batch, _ *File) bool { return b.Said == Predictions }},
	{is(Gold, "the corpus has it already"), func(_ *batch, f *File) bool { return f.Repeats }},
	{is(Predictions, "it came with a system's tagged sets"), func(b *batch, f *File) bool {
		return inFolder(f.Name) && claimOf(f.Name) != namedGold && b.hasTaggedSets()
	}},
	{is(Gold, "its name is more like a corpus's than that of the file taken for it"), func(b *batch, f *File) bool {
		return (!inFolder(f.Name) || claimOf(f.Name) == namedGold || b.besideTraining(f)) && b.outranksHolders(f)
	}},
	{is(Gold, "it has the gold's labels, and lies beside its training set"), func(b *batch, f *File) bool {
		return claimOf(f.Name) > namedNothing && b.besideTraining(f) && b.fit(f) == IsTheGold
	}},
	{is(Predictions, "it has the tokens of the test set, or of a set made from it"), (*batch).fits},
	{is(Gold, "it has a column of gold labels beside the predicted ones"), func(b *batch, f *File) bool {
		return len(b.Parts) == 0 && !b.any(hasCorpusName) && claimOf(f.Name) == namedPredictions && isPair(f)
	}},
	{is(Predictions, "its path says so"), func(_ *batch, f *File) bool { return claimOf(f.Name) == namedPredictions }},
	{is(Predictions, "its only labels are headed as predictions"), func(_ *batch, f *File) bool {
		return claimOf(f.Name) == namedWithSplit && headedAsPredictions(f)
	}},
	{is(Gold, "its path says so"), func(_ *batch, f *File) bool { return claimOf(f.Name) == namedGold }},
	{is(Gold, "it is named after a split"), func(b *batch, f *File) bool {
		split := SplitOf(f.Name)
		return hasCorpusName(f) && (split == corpus.Train || !slices.Contains(b.Parts, split) || b.besideTraining(f) ||
			claimOf(f.Name) == namedSplit && !inFolder(f.Name))
	}},
	{Guess{Gold, "there is no other test set", true}, func(b *batch, _ *File) bool {
		return len(b.Parts) == 0 && !b.any(hasCorpusName) || slices.Equal(b.Parts, []corpus.Split{corpus.Train})
	}},
	{is(Predictions, "nothing says that it is a corpus"), func(*batch, *File) bool { return true }},
}

// contests are tried, in order, on the files that the rules take for gold.
var contests = []rule{
	{is(Predictions, "another file of its split has a name more like a corpus's"), func(b *batch, f *File) bool {
		return b.Said != Gold && b.anyGold(func(other *File) bool { return SplitOf(other.Name) == SplitOf(f.Name) && b.likelier(other, f) > 0 })
	}},
	{Guess{Predictions, "another file that is taken for the gold has the same text", true}, (*batch).repeatsText},
}

// Roles guesses what each of some files is.
func Roles(scene Scene, files []*File) []Guess {
	b := &batch{Scene: scene, files: files}
	if b.Demo && b.Said != Gold && !b.any(b.fits) {
		b.Parts, b.Holders = nil, nil
	}
	guesses := make([]Guess, len(files))
	for i, f := range files {
		if guesses[i], _ = b.first(rules, f); guesses[i].Role == Gold && !b.namesLabels(f) {
			b.gold = append(b.gold, f)
		}
	}
	for i, f := range files {
		if b.namesLabels(f) && len(b.gold) > 0 {
			guesses[i] = is(Gold, "it names the corpus's label ids")
		} else if guesses[i].Role == Gold {
			if lost, found := b.first(contests, f); found {
				guesses[i] = lost
			}
		}
		if guesses[i].Role == Predictions {
			b.Predicted = append(b.Predicted, f.Name)
		}
	}
	for i, f := range files {
		if guesses[i].Role == Gold && b.Said != Gold && b.namedAfterASystem(f) {
			guesses[i] = is(Predictions, "it is named like a system's predictions for the test set")
		}
	}
	return guesses
}

// A batch is some files that were given together.
type batch struct {
	Scene
	files, gold []*File
	taggedSets  *bool
}

func (b *batch) first(table []rule, f *File) (Guess, bool) {
	for _, r := range table {
		if r.holds(b, f) {
			return r.Guess, true
		}
	}
	return Guess{}, false
}

func (b *batch) any(test func(*File) bool) bool     { return slices.ContainsFunc(b.files, test) }
func (b *batch) anyGold(test func(*File) bool) bool { return slices.ContainsFunc(b.gold, test) }
func (b *batch) namesLabels(f *File) bool           { return len(b.files) > 1 && NamesLabels(f.Name) }

func hasCorpusName(f *File) bool { return claimOf(f.Name) > namedNothing }
func trains(f *File) bool        { return SplitOf(f.Name) != corpus.Test }

// fit does not read a file that is called nothing but train or dev, which may be large.
func (b *batch) fit(f *File) Fit {
	if len(b.Parts) == 0 || trains(f) && claimOf(f.Name) == namedSplit && slices.Contains(b.Parts, corpus.Test) {
		return Misfit
	}
	return f.Fit()
}

func (b *batch) fits(f *File) bool { return b.fit(f) != Misfit }

// hasTaggedSets reports whether some of the files are for the study's other sets, so that the rest came in their download.
func (b *batch) hasTaggedSets() bool {
	if b.taggedSets == nil {
		b.taggedSets = new(len(b.files) > 1 && b.any(func(f *File) bool { return claimOf(f.Name) != namedGold && b.fit(f) == FitsSet }))
	}
	return *b.taggedSets
}

func (b *batch) cameWithTaggedSets(f *File) bool {
	return trains(f) && inFolder(f.Name) && claimOf(path.Base(f.Name)) == namedSplit && !f.Repeats &&
		(b.hasTaggedSets() || b.any(func(other *File) bool {
			return path.Dir(other.Name) == path.Dir(f.Name) && claimOf(path.Base(other.Name)) == namedSplit && !trains(other) &&
				b.fit(other) == FitsTest && !b.outranksHolders(other)
		}))
}

// outranksHolders reports whether a file's split is held only by guesses with weaker names.
func (b *batch) outranksHolders(f *File) bool {
	holders := slices.DeleteFunc(slices.Clone(b.Holders), func(h Holder) bool { return h.Split != SplitOf(f.Name) })
	return len(holders) > 0 && !slices.ContainsFunc(holders, func(h Holder) bool { return !h.YieldsTo(f.Name) })
}

func (b *batch) besideTraining(f *File) bool {
	return b.any(func(other *File) bool { return other != f && trains(other) && path.Dir(other.Name) == path.Dir(f.Name) })
}

// likelier is above 0 where x is more like gold than y. Of files named for their split alone, the gold lies beside its
// training set, or else higher up.
func (b *batch) likelier(x, y *File) int {
	if order := cmp.Compare(claimOf(x.Name), claimOf(y.Name)); order != 0 || claimOf(x.Name) != namedSplit {
		return order
	}
	switch besideX, besideY := b.besideTraining(x), b.besideTraining(y); {
	case besideX && besideY:
		return 0
	case besideX:
		return 1
	case besideY:
		return -1
	}
	return cmp.Compare(depth(y.Name), depth(x.Name))
}

// MostSeparate is how many files of a corpus are listed, compared and replaced one by one. OntoNotes has thousands.
const MostSeparate = 40

// repeatsText reports whether a better file of the same split has a file's text. A test set is also better than a file
// that only mentions training, as a system's name may.
func (b *batch) repeatsText(f *File) bool {
	return len(b.gold) <= MostSeparate && b.anyGold(func(other *File) bool {
		better := !trains(other) && claimOf(f.Name) == namedWithSplit && f.Size < 4*other.Size
		if SplitOf(other.Name) == SplitOf(f.Name) {
			better = cmp.Or(b.likelier(other, f), cmp.Compare(claimOf(path.Base(other.Name)), claimOf(path.Base(f.Name))),
				slices.Index(b.gold, f)-slices.Index(b.gold, other)) > 0
		}
		if !better {
			return false
		}
		ours, err := f.Alone()
		theirs, otherErr := other.Alone()
		return err == nil && otherErr == nil && SameText(ours.Corpus, theirs.Corpus)
	})
}

// SameText reports whether two files have the same sentences, but for a few spellings.
func SameText(a, b *corpus.Corpus) bool {
	const alike = 0.8
	return a.Len() == b.Len() && align.Likeness(a, b) > alike
}

// namedAfterASystem recognises bert-dev.conll, where bert-test.conll holds predictions.
func (b *batch) namedAfterASystem(f *File) bool {
	return trains(f) && claimOf(f.Name) == namedWithSplit && slices.ContainsFunc(b.Predicted, func(other string) bool {
		return SplitOf(other) == corpus.Test && splitWords().ReplaceAllString(other, "") == splitWords().ReplaceAllString(f.Name, "")
	})
}
