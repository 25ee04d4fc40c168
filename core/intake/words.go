package intake

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/perturb"
)

// The words that paths use of files' roles. None of them names a system. Only the first two lists say what a file is,
// since a corpus too may be held out, or tagged.
const (
	goldWords       = `gold|reference|truth`
	predictionWords = `preds?|predict|predicted|predictions?|submissions?|outputs?|hyp`
	vagueWords      = `out|tagged|(sets|splits|cross-genre)(-holds-corpus-text)?`

	dataExtensions = `conll[u0-9]*|iob[12]?|bio(es)?|txt|[ct]sv|jsonl?|parquet|zip|tar|t?gz`
)

func anyWord(words string) lazy.Pattern {
	return lazy.Regexp(`(?i)(^|[^\pL])(` + words + `)([^\pL]|$)`)
}

var (
	saysGold        = anyWord(goldWords)
	saysPredictions = anyWord(predictionWords)
	splitWords      = lazy.Regexp(`(?i)train(ing)?|dev|val(id(ation)?)?|test[ab]?`)
	tellsNothing    = lazy.Regexp(`(?i)^(` + predictionWords + `|` + vagueWords + `)$`)
	knownExtensions = lazy.Regexp(`(?i)(\.(` + dataExtensions + `|` + predictionWords + `|` + vagueWords + `))+$`)

	// IsArchive goes by a file's name.
	IsArchive = lazy.Regexp(`(?i)\.(zip|tgz|tar|tar\.gz)$`).MatchString
	// IsOntoNotes recognises its trees and archives, whose names say nothing of splits.
	IsOntoNotes = lazy.Regexp(`(?i)ontonotes-release|ldc20\d\d|conll-?2012|conll-formatted|/annotations/`).MatchString
	// NamesLabels recognises a file that says what a corpus's label ids stand for.
	NamesLabels = lazy.Regexp(`(?i)(^|/)(dataset_infos?|labels?|label2id|id2label)\.(json|txt)$`).MatchString
	// NamesAGenreJob recognises a model's file for one genre. Together, those would fit the whole test set.
	NamesAGenreJob = lazy.Regexp(`(?i)(^|[^\pL])(single[-_].+[-_]dev|without)[-_].+test`).MatchString
)

var setName = sync.OnceValue(func() *regexp.Regexp {
	names := []string{`perturb[-_]?\d`, `list[-_][^/]*[-_][0-9a-f]{6}`, `(random|kfold|unseen|split|fold)[-_]\d+`}
	for _, set := range perturb.Sets() {
		names = append(names, strings.ReplaceAll(regexp.QuoteMeta(set.Name), "-", "[-_]"))
	}
	return regexp.MustCompile(`(?i)(^|[^\pL])(` + strings.Join(names, "|") + `)([^\pL][^/]*)?$`)
})

// NamesASet reports whether a file is named after a perturbed set or a split.
func NamesASet(name string) bool { return setName().MatchString(name) }

// SplitOf is the split that a path names. A file that names none holds the test part.
func SplitOf(name string) corpus.Split { return cmp.Or(format.SplitOf(name), corpus.Test) }

// A claim is how strongly a path says that its file is gold.
type claim int

const (
	namedPredictions claim = iota // pred.conll, mine-perturb-2.conll
	namedNothing                  // uh_ritual.txt
	namedWithSplit                // bert_test.txt, en_ewt-ud-test.iob2
	namedSplit                    // test.conll
	namedGold                     // gold.conll, OntoNotes
)

// claimOf lets a file's own name outrank its folders', as in outputs/gold.conll.
func claimOf(name string) claim {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	_, isSplit := corpus.ParseSplit(strings.ToLower(stem))
	switch {
	case name != path.Base(name) && claimOf(path.Base(name)) == namedGold:
		return namedGold
	case saysPredictions.MatchString(name) || NamesASet(name):
		return namedPredictions
	case saysGold.MatchString(name) || IsOntoNotes(name) || IsArchive(name):
		return namedGold
	case isSplit:
		return namedSplit
	case format.SplitOf(name) != corpus.Unsplit:
		return namedWithSplit
	}
	return namedNothing
}

func inFolder(name string) bool { return strings.Contains(name, "/") }

// YieldsTo reports whether a file was only guessed to be gold, and another has the better name for it.
func (h Holder) YieldsTo(name string) bool {
	own, other := claimOf(h.Name), claimOf(name)
	return h.Guessed && (own < other || own == other && (inFolder(h.Name) && !inFolder(name) ||
		h.Split != corpus.Test && SplitOf(name) == corpus.Test && own == namedWithSplit))
}
