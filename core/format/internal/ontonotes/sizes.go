package ontonotes

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// A size counts a split.
type size struct{ sentences, tokens, entities int }

// The published sizes of English OntoNotes without pt. Version 12's test set is its larger one.
var (
	standardSizes = [...]size{
		corpus.Train: {59_924, 1_088_503, 81_828},
		corpus.Dev:   {8_528, 147_724, 11_066},
		corpus.Test:  {8_262, 152_728, 11_257},
	}
	version12Sizes = [...]size{
		corpus.Train: {94_292, 1_903_816, 128_738},
		corpus.Dev:   {13_900, 279_495, 20_354},
		corpus.Test:  {10_348, 204_235, 12_586},
	}
)

func (t size) String() string {
	return notice.List([]string{
		notice.Count(t.sentences, "sentence"), notice.Count(t.tokens, "token"), notice.Count(t.entities, "entity"),
	})
}

// CompareWithStandard says whether OntoNotes' splits have the sizes that papers report on.
// whole, which may be nil, also has the files without entities, which the published sizes count.
func CompareWithStandard(c, whole *corpus.Corpus, readAs reader.Name) string {
	sizes, shortened := sizesOf(c), ""
	if whole != nil {
		for split, found := range sizesOf(whole) {
			if found != sizes[split] && (found == standardSizes[split] || found == version12Sizes[split]) {
				sizes[split], shortened = found, " Those counts include the files that were left out."
			}
		}
	}
	// A small corpus in another format may only borrow the sources' names, as the demo does.
	const fewestSentences = 5000
	return judgeSizes(sizes, c.HasOntoNotesSources() && (readAs == CoNLL2012.Name || readAs == LDCName.Name ||
		SourceOfName(c.Files[0]) != "" || c.Len() >= fewestSentences)) + shortened
}

func sizesOf(c *corpus.Corpus) (sizes [len(standardSizes)]size) {
	for sentence, s := range c.Sentences {
		t := &sizes[s.Split]
		*t = size{t.sentences + 1, t.tokens + c.Length(sentence), t.entities + len(c.Entities.Of(sentence))}
	}
	return sizes
}

// judgeSizes also knows a copy without sources, by its sizes.
func judgeSizes(sizes [len(standardSizes)]size, isOntoNotes bool) string {
	var standard, doubts []string
	for _, split := range corpus.Splits {
		switch found := sizes[split]; {
		case found.sentences == 0:
		case found == standardSizes[split]:
			standard, isOntoNotes = append(standard, split.String()), true
		case found == version12Sizes[split]:
			doubts = append(doubts, "The "+split.String()+" split has version 12's counts, not the standard split's.")
			isOntoNotes = true
		case split == corpus.Unsplit && found == standardSizes[corpus.Test]:
			standard, isOntoNotes = append(standard, corpus.Test.String()), true
		case split == corpus.Unsplit:
			doubts = append(doubts, "The text without a split ("+found.String()+") is not the standard split.")
		default:
			doubts = append(doubts, "The "+split.String()+" split is not the standard one: it has "+found.String()+
				", and the standard has "+standardSizes[split].String()+".")
		}
	}
	if !isOntoNotes {
		return ""
	}
	if len(standard) > 0 {
		verdict := "The counts are the standard split's (CoNLL-2012 version 4) for " + notice.List(standard) + "."
		doubts = slices.Insert(doubts, 0, verdict)
	}
	return strings.Join(doubts, " ")
}
