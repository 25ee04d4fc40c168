package load

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// fewestSentences is how many sentences must be of equal lengths for two files to be taken for one text.
const fewestSentences = 20

// sameText finds files that hold the same sentences, however their tokens are spelt.
type sameText map[[2]int][]placedFile

func (s sameText) add(p placedFile) {
	const mostCompared = 8
	if size := [2]int{p.Corpus.Len(), p.Corpus.TokenCount()}; len(s[size]) < mostCompared {
		s[size] = append(s[size], p)
	}
}

// twin gives an added file of which p is a copy. Short files must also open and close alike, unless loose.
func (s sameText) twin(p placedFile, loose bool) (placedFile, bool) {
	c := p.Corpus
	for _, other := range s[[2]int{c.Len(), c.TokenCount()}] {
		sameWords := func(at int) bool { return bytes.Equal(c.SentenceKey(at), other.Corpus.SentenceKey(at)) }
		alike := loose || c.Len() >= fewestSentences || !p.LabelsOnly && sameWords(0) && sameWords(c.Len()-1)
		if alike && !slices.ContainsFunc(c.All(), func(at int) bool { return c.Length(at) != other.Corpus.Length(at) }) {
			return other, true
		}
	}
	return placedFile{}, false
}

// withoutCopies leaves out of a gold corpus the suspects that repeat another file. Each holds predictions or is a
// copy: it would double the test set, or a study that trained on it would have seen that.
func (l *loader) withoutCopies(placed []placedFile, suspect func(placedFile) bool, isCopy func(p, twin placedFile) bool) []placedFile {
	if l.role != reader.AsGold || !slices.ContainsFunc(placed, suspect) {
		return placed
	}
	originals := sameText{}
	for _, p := range placed {
		if !suspect(p) {
			originals.add(p)
		}
	}
	return keep(placed, func(p placedFile) bool {
		if !suspect(p) || p.entry.Named {
			return true
		}
		twin, found := originals.twin(p, true)
		if !found || !isCopy(p, twin) {
			return true
		}
		why := "it repeats the sentences of " + path.Base(twin.entry.Name)
		l.files.Skip(p.entry.Name, why)
		l.warn(notice.At(p.entry.Name, 0, "the file is left out, since %s", why).
			Fix("If it belongs to the corpus, and holds no predictions, name it"))
		return false
	})
}

// withoutUnsplitCopies leaves out a file in no split that repeats a split, as bert.conll does beside test.conll.
func (l *loader) withoutUnsplitCopies(placed []placedFile) []placedFile {
	return l.withoutCopies(placed, func(p placedFile) bool { return p.split == corpus.Unsplit },
		func(p, _ placedFile) bool { return p.Corpus.Len() >= fewestSentences })
}

// withoutNamedPredictions leaves out test_pred.txt beside test.txt.
func (l *loader) withoutNamedPredictions(placed []placedFile) []placedFile {
	return l.withoutCopies(placed, namedAsPrediction, func(p, twin placedFile) bool { return p.split == twin.split })
}

var predictionWords = scan.SetOf("pred preds predict predicted prediction predictions output outputs tagged hyp submission")

func namedAsPrediction(p placedFile) bool {
	return slices.ContainsFunc(letterRuns(path.Base(p.entry.Name)), func(word string) bool { return predictionWords[word] })
}

// keep places the files that pass a test afresh, since the paths that are left may tell of other sources.
func keep(placed []placedFile, test func(placedFile) bool) []placedFile {
	var kept []*readFile
	for _, p := range placed {
		if test(p) {
			kept = append(kept, p.readFile)
		}
	}
	if len(kept) == len(placed) {
		return placed
	}
	return place(kept)
}

var testLetter = lazy.Regexp(`(?i)test[._ -]([ab])($|[^a-z])`)

// warnOfMixtures notices files that are read as one set though they may be two, such as the gold and its predictions.
func (l *loader) warnOfMixtures(placed []placedFile) {
	seen, byLetter := sameText{}, map[string]string{}
	mixed := slices.ContainsFunc(placed, func(p placedFile) bool { return !namedAsPrediction(p) })
	for _, p := range placed {
		name := p.entry.Name
		if twin, repeated := seen.twin(p, false); repeated && !ontonotes.Owns(name) {
			l.warn(notice.At(name, 0, "the file seems to repeat another's text, and both were read").
				Quoting("%s", twin.entry.Name).Fix("If it is a copy or holds predictions, name the corpus's files alone"))
		} else if l.role == reader.AsGold && mixed && namedAsPrediction(p) {
			l.warn(notice.At(name, 0, "the file is read as gold, though its name suggests predictions").
				Fix("If it holds predictions, name the corpus's files alone"))
		}
		seen.add(p)
		if match := testLetter().FindStringSubmatch(path.Base(name)); match != nil && p.split == corpus.Test {
			byLetter[strings.ToLower(match[1])] = name
		}
	}
	if len(byLetter) == 2 && l.options.Split == "" {
		l.warn(notice.At(byLetter["a"], 0, "the file is joined with %s as the test set, though CoNLL's test A is its dev set",
			path.Base(byLetter["b"])).Fix("Put dev in its name in place of test, or give the test file alone"))
	}
}
