package format

import (
	"os"
	"regexp"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
)

func TestRealCorporaHaveTheirPublishedCounts(t *testing.T) {
	for name, want := range map[string][2]int{
		"wnut17/train.conll": {3394, 1975},
		"wnut17/dev.conll":   {1009, 836},
		"wnut17/test.conll":  {1287, 1079},
		"uner-ewt/dev.iob2":  {2001, 966},
		"uner-ewt/test.iob2": {2077, 1088},
	} {
		loaded := mustLoad(t, diskInputs(t, corpustest.Shared(t, name)), Options{})
		checkEqual(t, name, [2]int{loaded.Corpus.Len(), loaded.Corpus.Entities.Count()}, want)
		checkEqual(t, name, loaded.Scheme, corpus.IOB2)
		checkWarnings(t, loaded)
	}
}

func TestRealPredictionsHaveTheGoldsTokenCount(t *testing.T) {
	for goldName, names := range map[string][]string{
		"wnut17/test.conll":  {"wnut17/submissions"},
		"uner-ewt/test.iob2": {"uner-ewt/spacy-sm.conll", "uner-ewt/spacy-md.conll"},
	} {
		gold := mustLoad(t, diskInputs(t, corpustest.Shared(t, goldName)), Options{})
		for _, name := range names {
			for _, in := range diskInputs(t, corpustest.Shared(t, name)) {
				predicted, err := ReadPrediction([]Input{in}, gold.Corpus, gold.Scheme, Options{})
				if err != nil {
					t.Fatal(err)
				}
				c := predicted.Corpus
				checkEqual(t, in.Name, [2]int{c.Len(), c.TokenCount()}, [2]int{gold.Corpus.Len(), gold.Corpus.TokenCount()})
				checkEqual(t, in.Name, c.Entities.Count()-len(c.Entities.IllFormed()), countBeginnings(t, in.Name))
				checkWarnings(t, predicted)
			}
		}
	}
}

func countBeginnings(t *testing.T, name string) int {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return len(regexp.MustCompile(`(?m)[ \t]B-\S+\s*$`).FindAll(text, -1))
}

func TestCrossNERFolder(t *testing.T) {
	loaded := mustLoad(t, diskInputs(t, corpustest.Shared(t, "crossner")), Options{})
	c := loaded.Corpus
	checkEqual(t, "sources", c.SourceNames(), []string{"ai", "literature", "music", "politics", "science"})
	checkEqual(t, "types", len(c.Entities.Types), 39)
	checkEqual(t, "training sentences", len(c.In(corpus.Train)), 700)
	checkEqual(t, "files", len(loaded.Files), 15)
	checkEqual(t, "skipped", len(loaded.Skipped), 1)
	beginnings := 0
	for _, file := range loaded.Files {
		beginnings += countBeginnings(t, file.Name)
	}
	checkEqual(t, "entities", c.Entities.Count()-len(c.Entities.IllFormed()), beginnings)
	checkWarnings(t, loaded)
}

func TestUniversalNERFolder(t *testing.T) {
	want := []string{"answers", "email", "newsgroup", "reviews", "weblog"}
	alone := mustLoad(t, diskInputs(t, corpustest.Shared(t, "uner-ewt/test.iob2")), Options{}).Corpus
	checkEqual(t, "sources", alone.SourceNames(), want)
	checkEqual(t, "documents", len(alone.Documents), 316)

	folder := mustLoad(t, diskInputs(t, corpustest.Shared(t, "uner-ewt")), Options{})
	checkEqual(t, "the folder's test part", corpustest.Show(folder.Corpus.Part(corpus.Test)), corpustest.Show(alone))
	checkWarnings(t, folder, "the file is left out")
}
