package demo

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
)

var (
	sources = []string{"bc", "bn", "mz", "nw", "tc", "wb"}
	splits  = []corpus.Split{corpus.Train, corpus.Dev, corpus.Test}
)

// load reads the demo as a user's files are read, with everything left to detection.
func load(t *testing.T) *corpus.Corpus {
	t.Helper()
	var inputs []format.Input
	for _, file := range Corpus() {
		inputs = append(inputs, format.Bytes(file.Name, file.Data))
	}
	loaded, err := format.Read(inputs, format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(loaded.Warnings) > 0 || len(loaded.Skipped) > 0 {
		t.Fatalf("the demo loads with warnings %v, skipping %v", loaded.Warnings, loaded.Skipped)
	}
	return loaded.Corpus
}

func TestCorpusHasThreeParts(t *testing.T) {
	var names []string
	for _, file := range Corpus() {
		names = append(names, file.Name)
	}
	if want := []string{"train.conll", "dev.conll", "test.conll"}; !slices.Equal(names, want) {
		t.Errorf("got files %v, want %v", names, want)
	}
}

func TestCorpusIsTheOneThatStoredPredictionsWereMadeFor(t *testing.T) {
	const want = "5e23c366f11a6593eb907ea3245a7ef33f266508902f076e8c5a773db1fddcd1"
	hash := sha256.New()
	for _, file := range Corpus() {
		hash.Write(file.Data)
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != want {
		t.Errorf("got checksum %s, want %s: a change to the demo invalidates its predictions and recipes", got, want)
	}
}

func TestSplitsHaveTheirShareOfTheSentences(t *testing.T) {
	c := load(t)
	if c.Len() < 2000 {
		t.Fatalf("got %d sentences, want at least 2,000", c.Len())
	}
	for split, want := range map[corpus.Split]int{corpus.Train: 60, corpus.Dev: 12, corpus.Test: 28} {
		if got := 100 * len(c.In(split)) / c.Len(); got < want-3 || got > want+3 {
			t.Errorf("%s has %d%% of the sentences, want about %d%%", split, got, want)
		}
	}
}

func TestEverySplitHasEverySourceAndType(t *testing.T) {
	c := load(t)
	for _, split := range splits {
		var gotSources, gotTypes []string
		for _, sentence := range c.In(split) {
			gotSources = append(gotSources, c.Source(sentence))
			for _, span := range c.Entities.Of(sentence) {
				gotTypes = append(gotTypes, c.Entities.Types[span.Type])
			}
		}
		if got := distinct(gotSources); !slices.Equal(got, sources) {
			t.Errorf("%s has sources %v, want %v", split, got, sources)
		}
		if got := distinct(gotTypes); !slices.Equal(got, entityTypes) {
			t.Errorf("%s has types %v, want %v", split, got, entityTypes)
		}
	}
}

func TestEverySourceHasEnoughTestEntities(t *testing.T) {
	c := load(t)
	entities := map[string]int{}
	for _, sentence := range c.In(corpus.Test) {
		entities[c.Source(sentence)] += len(c.Entities.Of(sentence))
	}
	for _, source := range sources {
		if entities[source] < 120 {
			t.Errorf("%s has %d test entities, want at least 120", source, entities[source])
		}
	}
}

func TestDocumentsAreDistinctAndEnoughToResample(t *testing.T) {
	c := load(t)
	var all, tested []string
	for _, document := range c.Documents {
		all = append(all, document.ID)
	}
	if got := len(distinct(all)); got != len(all) {
		t.Errorf("%d documents share %d ids", len(all), got)
	}
	for _, sentence := range c.In(corpus.Test) {
		tested = append(tested, c.Document(sentence).ID)
	}
	if got := len(distinct(tested)); got < 30 {
		t.Errorf("got %d test documents, want at least 30", got)
	}
}

func TestOnlyShortTurnsOfTalkRecur(t *testing.T) {
	c := load(t)
	seen := map[string]bool{}
	for sentence := range c.Len() {
		text := corpus.Words(c.SentenceKey(sentence))
		shortTurn := c.Length(sentence) <= 3 && len(c.Entities.Of(sentence)) == 0
		if seen[text] && !shortTurn {
			t.Errorf("%q appears twice", text)
		}
		seen[text] = true
	}
}

// The memorisation tables need test names of both kinds, and places recur more than people, as in real corpora.
func TestSomeTestNamesAreSeenInTraining(t *testing.T) {
	c := load(t)
	people, places := percentSeen(c, "PERSON"), percentSeen(c, "GPE")
	if people < 5 || people >= places || places > 80 {
		t.Errorf("training has %d%% of test people and %d%% of test places", people, places)
	}
}

// percentSeen is the share of a type's test mentions that training also has with that type.
func percentSeen(c *corpus.Corpus, entityType string) int {
	trained, tested := mentions(c, corpus.Train, entityType), mentions(c, corpus.Test, entityType)
	seen := 0
	for _, mention := range tested {
		if slices.Contains(trained, mention) {
			seen++
		}
	}
	return 100 * seen / len(tested)
}

func mentions(c *corpus.Corpus, split corpus.Split, entityType string) []string {
	var found []string
	for _, sentence := range c.In(split) {
		for _, span := range c.Entities.Of(sentence) {
			if c.Entities.Types[span.Type] == entityType {
				found = append(found, corpus.Words(c.SpanKey(sentence, span)))
			}
		}
	}
	return found
}

func distinct(values []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
