package format

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A tally is the size of a split.
type tally struct{ sentences, tokens, entities int }

// The published sizes of English OntoNotes without pt. Version 12's test set is its larger one.
var (
	standardTallies = [...]tally{
		corpus.Train: {59_924, 1_088_503, 81_828},
		corpus.Dev:   {8_528, 147_724, 11_066},
		corpus.Test:  {8_262, 152_728, 11_257},
	}
	version12Tallies = [...]tally{
		corpus.Train: {94_292, 1_903_816, 128_738},
		corpus.Dev:   {13_900, 279_495, 20_354},
		corpus.Test:  {10_348, 204_235, 12_586},
	}
)

func (t tally) String() string {
	return notice.List([]string{
		notice.Count(t.sentences, "sentence"), notice.Count(t.tokens, "token"), notice.Count(t.entities, "entity"),
	})
}

// compareWithStandard says whether OntoNotes' splits have the sizes that papers report on.
func compareWithStandard(c *corpus.Corpus, readAs Name) string {
	var tallies [len(standardTallies)]tally
	for sentence, s := range c.Sentences {
		t := &tallies[s.Split]
		*t = tally{t.sentences + 1, t.tokens + c.Length(sentence), t.entities + len(c.Entities.Of(sentence))}
	}
	// A small corpus in another format may only borrow the sources' names, as the demo does.
	const fewestSentences = 5000
	return judgeTallies(tallies, c.HasOntoNotesSources() && (readAs == CoNLL2012 || readAs == LDCName ||
		ontoSourceOfName(c.Files[0]) != "" || c.Len() >= fewestSentences))
}

// judgeTallies also knows a copy without sources, by its sizes.
func judgeTallies(tallies [len(standardTallies)]tally, isOntoNotes bool) string {
	var standard, remarks []string
	for _, split := range corpus.Splits {
		switch found := tallies[split]; {
		case found.sentences == 0:
		case found == standardTallies[split]:
			standard, isOntoNotes = append(standard, split.String()), true
		case found == version12Tallies[split]:
			remarks = append(remarks, "The "+split.String()+" split has version 12's counts, not the standard split's.")
			isOntoNotes = true
		case split == corpus.Unsplit && found == standardTallies[corpus.Test]:
			standard, isOntoNotes = append(standard, corpus.Test.String()), true
		case split == corpus.Unsplit:
			remarks = append(remarks, "The text without a split ("+found.String()+") is not the standard split.")
		default:
			remarks = append(remarks, "The "+split.String()+" split is not the standard one: it has "+found.String()+
				", and the standard has "+standardTallies[split].String()+".")
		}
	}
	if !isOntoNotes {
		return ""
	}
	if len(standard) > 0 {
		verdict := "The counts are the standard split's (CoNLL-2012 version 4) for " + notice.List(standard) + "."
		remarks = slices.Insert(remarks, 0, verdict)
	}
	return strings.Join(remarks, " ")
}
