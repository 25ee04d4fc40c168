package format

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// withoutPredictions leaves out of a gold corpus a folder called "predictions" that lies beside its files.
func (j *job) withoutPredictions(entries []*entry) []*entry {
	if j.role != asGold {
		return entries
	}
	holdsFiles := map[string]bool{}
	for _, e := range entries {
		folder, _ := path.Split(strings.ToLower(e.name))
		holdsFiles["/"+folder] = true
	}
	return slices.DeleteFunc(entries, func(e *entry) bool {
		name := "/" + strings.ToLower(e.name)
		at := strings.LastIndex(name, "/predictions/")
		if at < 0 || e.named || !holdsFiles[name[:at+1]] {
			return false
		}
		j.skip(e.name, "in a folder of predictions")
		return true
	})
}

// withoutEchoes leaves out of a gold corpus a file in no split whose sentences are, one for one, as long as a split's.
// It holds predictions or is a copy, and a study that trained on it would have seen its test set.
func (j *job) withoutEchoes(placed []placedPiece) []placedPiece {
	const fewestSentences = 20
	type size struct{ sentences, tokens int }
	inSplits := map[size]placedPiece{}
	for _, p := range placed {
		if j.role == asGold && p.split != corpus.Unsplit && p.corpus.Len() >= fewestSentences {
			inSplits[size{p.corpus.Len(), p.corpus.TokenCount()}] = p
		}
	}
	var kept []*piece
	for _, p := range placed {
		twin, found := inSplits[size{p.corpus.Len(), p.corpus.TokenCount()}]
		if !found || p.split != corpus.Unsplit || p.entry.named || !sameLengths(p.corpus, twin.corpus) {
			kept = append(kept, p.piece)
			continue
		}
		why := "it repeats the sentences of " + path.Base(twin.entry.name)
		j.skip(p.entry.name, why)
		j.warn(notice.At(p.entry.name, 0, "the file is left out, since %s", why).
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

// warnOfMixtures notices a folder that holds more than one corpus, such as the gold and its predictions.
func (j *job) warnOfMixtures(placed []placedPiece) {
	type outline struct {
		sentences, tokens int
		first, last       string
	}
	seen := map[outline]string{}
	for _, p := range placed {
		c := p.corpus
		key := outline{c.Len(), c.TokenCount(), string(c.SentenceKey(0)), string(c.SentenceKey(c.Len() - 1))}
		if other, repeated := seen[key]; !repeated {
			seen[key] = p.entry.name
		} else if !p.labelsOnly && ontoLayerOf(p.entry.name) == otherLayer {
			j.warn(notice.At(p.entry.name, 0, "the file seems to repeat another's text, and both were read").
				Quoting("%s", other).Fix("If it is a copy or holds predictions, name the corpus's files alone"))
		}
	}
}
