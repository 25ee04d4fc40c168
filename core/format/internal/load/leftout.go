package load

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// withoutPredictions leaves out of a gold corpus a folder called "predictions" that lies beside its files.
func (l *loader) withoutPredictions(entries []*input.Entry) []*input.Entry {
	if l.role != reader.AsGold {
		return entries
	}
	holdsFiles := map[string]bool{}
	for _, e := range entries {
		folder, _ := path.Split(strings.ToLower(e.Name))
		holdsFiles["/"+folder] = true
	}
	return slices.DeleteFunc(entries, func(e *input.Entry) bool {
		name := "/" + strings.ToLower(e.Name)
		at := strings.LastIndex(name, "/predictions/")
		if at < 0 || e.Named || !holdsFiles[name[:at+1]] {
			return false
		}
		l.files.Skip(e.Name, "in a folder of predictions")
		return true
	})
}

// withoutCopiesOfSplits leaves out of a gold corpus a file in no split whose sentences are, one for one, as long as a split's.
// It holds predictions or is a copy, and a study that trained on it would have seen its test set.
func (l *loader) withoutCopiesOfSplits(placed []placedFile) []placedFile {
	const fewestSentences = 20
	type size struct{ sentences, tokens int }
	inSplits := map[size]placedFile{}
	for _, p := range placed {
		if l.role == reader.AsGold && p.split != corpus.Unsplit && p.Corpus.Len() >= fewestSentences {
			inSplits[size{p.Corpus.Len(), p.Corpus.TokenCount()}] = p
		}
	}
	var kept []*readFile
	for _, p := range placed {
		twin, found := inSplits[size{p.Corpus.Len(), p.Corpus.TokenCount()}]
		if !found || p.split != corpus.Unsplit || p.entry.Named || !sameLengths(p.Corpus, twin.Corpus) {
			kept = append(kept, p.readFile)
			continue
		}
		why := "it repeats the sentences of " + path.Base(twin.entry.Name)
		l.files.Skip(p.entry.Name, why)
		l.warn(notice.At(p.entry.Name, 0, "the file is left out, since %s", why).
			Fix("If it belongs to the corpus, and holds no predictions, name it"))
	}
	if len(kept) == len(placed) {
		return placed
	}
	return place(kept) // the paths that are left may tell of other sources
}

func sameLengths(a, b *corpus.Corpus) bool {
	return !slices.ContainsFunc(a.All(), func(sentence int) bool { return a.Length(sentence) != b.Length(sentence) })
}

// warnOfRepeatedText notices a folder that holds more than one corpus, such as the gold and its predictions.
func (l *loader) warnOfRepeatedText(placed []placedFile) {
	type outline struct {
		sentences, tokens int
		first, last       string
	}
	seen := map[outline]string{}
	for _, p := range placed {
		c := p.Corpus
		key := outline{c.Len(), c.TokenCount(), string(c.SentenceKey(0)), string(c.SentenceKey(c.Len() - 1))}
		if other, repeated := seen[key]; !repeated {
			seen[key] = p.entry.Name
		} else if !p.LabelsOnly && !ontonotes.Owns(p.entry.Name) {
			l.warn(notice.At(p.entry.Name, 0, "the file seems to repeat another's text, and both were read").
				Quoting("%s", other).Fix("If it is a copy or holds predictions, name the corpus's files alone"))
		}
	}
}

// withoutLabelLists drops files such as labels.txt, which lie beside many corpora and read as labels without tokens.
func (l *loader) withoutLabelLists(files []*readFile) []*readFile {
	if !slices.ContainsFunc(files, func(f *readFile) bool { return !f.LabelsOnly }) {
		return files
	}
	return slices.DeleteFunc(files, func(f *readFile) bool {
		list := f.LabelsOnly && f.Corpus.Len() == 1 && !f.entry.Named && !namedAsData(f.entry.Name)
		if list {
			l.files.Skip(f.entry.Name, "labels without tokens")
		}
		return list
	})
}

// skipUnknown leaves out a file of a folder whose name and content both say that it is no corpus.
func (l *loader) skipUnknown(e *input.Entry) {
	l.files.Skip(e.Name, "not in a known format")
	if input.Extension(e.Name) != ".json" { // settings and scores lie beside most corpora
		l.warn(notice.At(e.Name, 0, "the file is in no known format, and was left out").
			Fix("If it belongs to the corpus, load it alone to see why"))
	}
}
