// Package corpustest makes corpora for tests, and finds the real ones.
package corpustest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
)

// Shared is the path of something in the folder of real corpora beside the project. It skips the test if that is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	path := filepath.Join(dir, "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("../shared/data/%s is absent", name)
	}
	return path
}

// Parse makes a corpus from lines such as "Mira/B-PER Voss/I-PER left", where a word alone is outside any entity.
// A line such as "# test bc" starts a document, and gives its split and source.
func Parse(lines ...string) *corpus.Corpus {
	var b corpus.Builder
	var labels corpus.Labels
	b.StartFile("test.conll")
	line := 0
	for _, text := range lines {
		words := strings.Fields(text)
		if words[0] == "#" {
			b.StartDocument(fmt.Sprint("document-", line))
			b.Split, _ = corpus.ParseSplit(words[1])
			b.Source = strings.Join(words[2:], " ")
			continue
		}
		for _, word := range words {
			token, label, labelled := strings.Cut(word, "/")
			if !labelled {
				label = "O"
			}
			line++
			b.AddToken([]byte(token), line)
			if _, err := labels.Add([]byte(label)); err != nil {
				panic(err)
			}
		}
		line++
		b.EndSentence()
	}
	c := must(b.Corpus())
	entities, _ := labels.Decode(c, "", corpus.IOB2)
	return c.With(entities)
}

// Labelled makes a corpus from labels alone, such as "B-PER O / B-LOC", where a slash ends a sentence.
func Labelled(labels string) *corpus.Corpus {
	var lines []string
	for sentence := range strings.SplitSeq(labels, " / ") {
		words := strings.Fields(sentence)
		for i, label := range words {
			words[i] = fmt.Sprintf("w%d/%s", i+1, label)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return Parse(lines...)
}

var (
	words   = []string{"Mira", "Voss", "Oslo", "Kell", "the", "of", "left", "'s", ",", "#", "\"", "Émile", "東京", "42"}
	types   = []string{"GPE", "ORG", "PERSON"}
	sources = []string{"bc", "nw", "wb"}
)

// Generate draws a small corpus with documents, sources, splits and entities that do not overlap.
func Generate(t *rapid.T) *corpus.Corpus {
	var b corpus.Builder
	b.StartFile("generated.conll")
	line := 0
	for document := range rapid.IntRange(1, 8).Draw(t, "documents") {
		b.Source = rapid.SampledFrom(sources).Draw(t, "source")
		b.Split = rapid.SampledFrom(corpus.Splits[1:]).Draw(t, "split")
		b.StartDocument(fmt.Sprintf("%s/%d", b.Source, document))
		for range rapid.IntRange(1, 5).Draw(t, "sentences") {
			for _, word := range rapid.SliceOfN(rapid.SampledFrom(words), 1, 10).Draw(t, "words") {
				line++
				b.AddToken([]byte(word), line)
			}
			line++
			b.EndSentence()
		}
	}
	c := must(b.Corpus())
	return c.With(GenerateEntities(t, c))
}

// GenerateEntities draws entities that do not overlap for a corpus's tokens.
func GenerateEntities(t *rapid.T, c *corpus.Corpus) corpus.Entities {
	var b corpus.EntitiesBuilder
	for sentence := range c.Len() {
		for at := 0; ; {
			start := at + rapid.IntRange(0, 4).Draw(t, "gap")
			at = start + rapid.IntRange(1, 3).Draw(t, "length")
			if at > c.Length(sentence) {
				break
			}
			b.AddSpan(start, at, rapid.SampledFrom(types).Draw(t, "type"))
		}
		b.EndSentence()
	}
	return must(b.Entities())
}

// Show writes a corpus as [Parse] reads it, without documents, so that two can be compared.
func Show(c *corpus.Corpus) []string {
	lines := make([]string, c.Len())
	for sentence := range lines {
		tokens := c.Tokens(sentence)
		for i, label := range c.Labels(sentence, corpus.IOB2) {
			if label != "O" {
				tokens[i] += "/" + label
			}
		}
		lines[sentence] = strings.Join(tokens, " ")
	}
	return lines
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
