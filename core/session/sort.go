package session

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

var (
	predictedName = regexp.MustCompile(`(?i)(^|[^\pL])(preds?|predict(ed|ions?)|submissions?|outputs?|hyp)([^\pL]|$)`)
	goldName      = regexp.MustCompile(`(?i)(^|[^\pL])(gold|reference|truth)([^\pL]|$)`)
	// OntoNotes comes as trees and archives whose names say nothing of splits.
	ontoNotesName = regexp.MustCompile(`(?i)ontonotes-release|ldc20\d\d|conll-?2012|conll-formatted|/annotations/`)
	// labelsName is that of a file which says what a corpus's label ids stand for.
	labelsName = regexp.MustCompile(`(?i)(^|/)(dataset_infos?|labels?|label2id|id2label)\.(json|txt)$`)
)

// A claim is how strongly a file's name says that it is gold.
type claim int

const (
	namedPredictions claim = iota // pred.conll, mine-perturb-2.conll
	namedNothing                  // uh_ritual.txt
	namedWithSplit                // bert_test.txt, en_ewt-ud-test.iob2
	namedSplit                    // test.conll
	namedGold                     // gold.conll, OntoNotes
)

// claimOf lets a file's own name outrank its folders', as in outputs/gold.conll.
func claimOf(f *File) claim {
	if own := claimOfName(path.Base(f.Inputs[0].Name)); own == namedGold {
		return own
	}
	return claimOfName(f.Inputs[0].Name)
}

func claimOfName(name string) claim {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	_, isSplit := corpus.ParseSplit(strings.ToLower(stem))
	switch {
	case predictedName.MatchString(name) || namesASet(name):
		return namedPredictions
	case goldName.MatchString(name) || ontoNotesName.MatchString(name) || archiveName.MatchString(name):
		return namedGold
	case isSplit:
		return namedSplit
	case format.SplitOf(name) != corpus.Unsplit:
		return namedWithSplit
	}
	return namedNothing
}

// A sorting tells the corpus from predictions, among files given together.
type sorting struct {
	*Session
	said       Role
	files      []*File
	hasCorpus  bool
	taggedSets bool // some are for the study's sets or splits, so the others came in their download
}

// mostSeparate is how many files of a corpus are listed, compared and replaced one by one. OntoNotes has thousands.
const mostSeparate = 40

func (s *Session) sort(inputs []format.Input, said Role, batch int) error {
	if said == Gold && len(inputs) > mostSeparate || ontoNotesName.MatchString(inputs[0].Name) && said != Predictions &&
		!slices.ContainsFunc(inputs, func(in format.Input) bool { return !ontoNotesName.MatchString(in.Name) }) {
		s.addToCorpus([]*File{s.newFile(Gold, batch, inputs...)})
		return nil
	}
	inputs, err := withoutClutter(inputs)
	if err != nil {
		return err
	}
	o := &sorting{Session: s, said: said, hasCorpus: s.Corpus() != nil}
	for _, in := range inputs {
		f := s.newFile(Predictions, batch, in)
		if f.Guessed = said != Gold && said != Predictions; said == List || o.looksLikeList(f) {
			f.Role = List
			s.keep(f)
		} else {
			o.files = append(o.files, f)
		}
	}
	gold := o.chooseGold()
	if s.addToCorpus(gold); len(gold) == 1 && gold[0].Guessed && claimOf(gold[0]) == namedNothing && !gold[0].Pair && gold[0].Why == "" {
		s.note(notice.At(gold[0].Name, 0, "this is taken for the corpus").Fix("If it holds predictions, change its role on the Data screen"))
	}
	for _, f := range o.files {
		if slices.Contains(gold, f) {
			continue
		}
		if o.taggedSets && trains(f) && f.inFolder() && claimOf(f) == namedSplit {
			f.Role, f.Why = Unused, "It is training data that came with tagged sets."
		}
		s.keep(f)
	}
	return nil
}

// withoutClutter leaves out a folder's notes, code and hidden files, and refuses one that has nothing else.
func withoutClutter(inputs []format.Input) ([]format.Input, error) {
	loose := where(inputs, func(in format.Input) bool { return !in.Named && !archiveName.MatchString(in.Name) })
	data, err := format.Unpack(loose, nil)
	if err != nil {
		return nil, err
	}
	if kept := without(inputs, without(loose, data)); len(kept) > 0 {
		return kept, nil
	}
	return nil, notice.At(describe(inputs), 0, "there is only documentation, code or hidden files here").
		Fix("Choose a corpus or predictions")
}

func trains(f *File) bool {
	split := format.SplitOf(f.Inputs[0].Name)
	return split == corpus.Train || split == corpus.Dev
}

// chooseGold picks the files that join the corpus.
func (o *sorting) chooseGold() []*File {
	if o.said != Gold && o.hasCorpus && len(o.files) > 1 {
		o.taggedSets = slices.ContainsFunc(o.files, func(f *File) bool {
			if trains(f) || claimOf(f) == namedGold {
				return false
			}
			fit, err := o.fit(f)
			return err == nil && fit.scored == nil && fit.place.Test != standardTest
		})
	}
	if o.Invented && o.said != Gold && !slices.ContainsFunc(o.files, o.fits) {
		o.hasCorpus = false
	}
	var gold []*File
	candidates := where(o.files, o.mayBeGold)
	for _, split := range corpus.Splits {
		gold = append(gold, o.best(where(candidates, func(f *File) bool { return o.splitOf(f) == split }))...)
	}
	if len(gold) > 0 {
		gold = append(gold, where(o.files, func(f *File) bool { return labelsName.MatchString(f.Name) })...)
	}
	return gold
}

func (o *sorting) fits(f *File) bool {
	_, err := o.fit(f)
	return err == nil
}

func (o *sorting) mayBeGold(f *File) bool {
	claim, split := claimOf(f), o.splitOf(f)
	switch {
	case labelsName.MatchString(f.Name) && len(o.files) > 1:
		return false
	case o.said == Gold:
		return true
	case o.taggedSets && (f.inFolder() || split == corpus.Test && !o.outranksHolders(f)) || claim == namedPredictions:
		return false
	case o.said == Predictions:
		return split == corpus.Train && !f.inFolder() && !o.fits(f)
	case !o.hasCorpus:
		return claim > namedNothing || !slices.ContainsFunc(o.files, func(f *File) bool { return claimOf(f) > namedNothing })
	case claim == namedGold || split == corpus.Train || slices.ContainsFunc(o.Files(Gold), f.repeats):
		return true
	case !slices.Contains(o.parts(), split):
		return claim > namedNothing || slices.Equal(o.parts(), []corpus.Split{corpus.Train}) && !o.fits(f)
	case claim > namedNothing && o.besideTraining(f):
		return claim == namedSplit || !o.fits(f) || o.outranksHolders(f)
	}
	return !f.inFolder() && (o.outranksHolders(f) || claim == namedSplit && !o.fits(f))
}

// outranksHolders reports whether a file's split is held only by guesses with weaker names.
func (s *Session) outranksHolders(f *File) bool {
	holders := s.Holding(s.splitOf(f))
	return len(holders) > 0 && !slices.ContainsFunc(holders, func(held *File) bool { return !yields(held, f) })
}

func yields(held, to *File) bool {
	return held.Guessed && (claimOf(held) < claimOf(to) || claimOf(held) == claimOf(to) && held.inFolder() && !to.inFolder())
}

// best keeps the likeliest of several candidates for one split. Those that are left are different sources.
func (o *sorting) best(candidates []*File) []*File {
	slices.SortStableFunc(candidates, func(a, b *File) int {
		return cmp.Or(o.likelihood(b)-o.likelihood(a), int(claimOfName(path.Base(b.Name))-claimOfName(path.Base(a.Name))))
	})
	if o.said != Gold {
		candidates = where(candidates, func(f *File) bool { return o.likelihood(f) == o.likelihood(candidates[0]) })
	}
	if len(candidates) < 2 || len(candidates) > mostSeparate {
		return candidates
	}
	var kept []*File
	texts := map[*File]*corpus.Corpus{}
	for _, f := range candidates {
		if loaded, err := o.readGroup([]*File{f}); err == nil {
			texts[f] = loaded.Corpus
		}
		at := slices.IndexFunc(kept, func(other *File) bool { return sameText(texts[f], texts[other]) })
		if at < 0 {
			kept = append(kept, f)
		} else {
			o.note(takenForPredictions(f, kept[at]))
		}
	}
	return kept
}

// likelihood ranks names. Of files named for their split alone, the gold lies beside its training set, or higher up.
func (o *sorting) likelihood(f *File) int {
	if claimOf(f) != namedSplit {
		return 1000 * int(claimOf(f))
	}
	if o.besideTraining(f) {
		return 1000*int(namedSplit) + 500
	}
	return 1000*int(namedSplit) + 250 - strings.Count(f.Name, "/")
}

// besideTraining reports whether a file came in one folder with another that is a training or dev set.
func (o *sorting) besideTraining(f *File) bool {
	return slices.ContainsFunc(o.files, func(other *File) bool {
		return other != f && trains(other) && path.Dir(other.Name) == path.Dir(f.Name)
	})
}

func sameText(a, b *corpus.Corpus) bool {
	const alike = 0.8
	return a != nil && b != nil && a.Len() == b.Len() && align.Likeness(a, b) > alike
}

func takenForPredictions(f, gold *File) *notice.Notice {
	return notice.At(f.Name, 0, "this is taken for predictions, and %s for the gold", gold.Name).
		Fix("If it is the other way round, change their roles on the Data screen")
}

var labelledLine = regexp.MustCompile(`(?m)(^|[\s,;"])(O|\d+|[BIESLUMbi][-_]\S+)"?\s*$|^\s*[\[{<#]`)

// looksLikeList reports whether a file has a few words on each line, and nothing like a label.
func (o *sorting) looksLikeList(f *File) bool {
	const sample, longestLine = 16 << 10, 120
	if !slices.Contains([]string{".txt", ".csv", ".tsv", ""}, strings.ToLower(path.Ext(f.Name))) ||
		f.inFolder() || claimOf(f) != namedNothing || labelsName.MatchString(f.Name) {
		return false
	}
	start, err := readStart(f.Inputs[0], sample)
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(start), "\r", "")), "\n")
	if err != nil || slices.Contains(lines, "") || slices.ContainsFunc(lines, func(l string) bool { return len(l) > longestLine }) ||
		10*len(labelledLine.FindAll(start, -1)) >= len(lines) {
		return false
	}
	_, err = o.readGroup([]*File{f})
	return isNotData(err) && (!o.hasCorpus || !o.fits(f))
}
