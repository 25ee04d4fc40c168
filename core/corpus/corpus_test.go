package corpus_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/internal/property"
)

func TestSubsetKeepsAllThatIsKnownOfASentence(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := corpustest.Generate(t)
		order := rapid.Permutation(c.All()).Draw(t, "order")
		part := c.Subset(order)
		for at, from := range order {
			_, line := part.Place(at, part.Length(at)-1)
			_, wantLine := c.Place(from, c.Length(from)-1)
			if corpustest.Show(part)[at] != corpustest.Show(c)[from] || line != wantLine || part.Source(at) != c.Source(from) ||
				part.Document(at).ID != c.Document(from).ID || part.Sentences[at].Split != c.Sentences[from].Split {
				t.Fatalf("sentence %d differs from its copy", from)
			}
		}
		if part.Fingerprint(part.All()) != c.Fingerprint(c.All()) || part.SourcesFingerprint() != c.SourcesFingerprint() {
			t.Fatal("the order of sentences moved a fingerprint")
		}
	})
}

func TestFingerprintCoversTokensAndEntities(t *testing.T) {
	seen := map[string]string{}
	for _, text := range []string{"Mira/B-PER Voss/I-PER", "Mira/B-PER Voss/B-PER", "Mira/B-LOC Voss/I-LOC", "MiraV/B-PER oss/I-PER", "Mira Voss"} {
		c := corpustest.Parse(text)
		fingerprint := c.Fingerprint(c.All())
		if other, taken := seen[fingerprint]; taken {
			t.Errorf("%q and %q share a fingerprint", text, other)
		}
		seen[fingerprint] = text
	}
	// Stored recipes name their corpus by this.
	if seen["8e566e5fc17427b67752e28cd7b7c9bb28402ecc5df7efb09bece1a386852c59"] != "Mira/B-PER Voss/I-PER" {
		t.Errorf("the fingerprints have changed: %v", seen)
	}
}

func TestPlaceFollowsSkippedLines(t *testing.T) {
	var b corpus.Builder
	b.StartFile("a.conllu")
	want := []int{3, 4, 7, 8}
	for _, line := range want {
		b.AddToken([]byte("w"), line)
	}
	c, _ := b.Corpus()
	for token := range want {
		if file, line := c.Place(0, token); file != "a.conllu" || line != want[token] {
			t.Errorf("token %d is at %s, line %d", token, file, line)
		}
	}
}

func TestTheTokenLimitNamesItsLine(t *testing.T) {
	b := corpus.Builder{MaxTokens: 2}
	b.StartFile("big.conll")
	for line := 1; line <= 3; line++ {
		b.AddToken([]byte("w"), line)
	}
	if err := b.Err(); err == nil || !strings.Contains(err.Error(), "big.conll, line 3: the corpus passes the limit of 2 tokens") {
		t.Errorf("got %v", err)
	}
}

func TestFlattenKeepsTheLongestFromTheLeft(t *testing.T) {
	spans := []corpus.Span{{Start: 0, End: 1}, {Start: 0, End: 3}, {Start: 2, End: 5}, {Start: 3, End: 3}, {Start: 3, End: 4}}
	if flat := corpus.Flatten(spans); !slices.Equal(flat, []corpus.Span{spans[1], spans[4]}) || corpus.Overlap(flat) || !corpus.Overlap(spans) {
		t.Errorf("got %v", flat)
	}
}

func TestGenres(t *testing.T) {
	onto := corpustest.Parse("# test bn", "a", "# test tc", "b")
	if genres, _ := corpus.ParseGenres(onto, nil); genres.Of("bn") != "news" || genres.Of("tc") != "tc" {
		t.Errorf("OntoNotes' default is %v", genres)
	}
	for _, groups := range [][]string{{"news"}, {"news=xx"}, {"a=bn", "b=bn"}} {
		if _, err := corpus.ParseGenres(onto, groups); err == nil {
			t.Errorf("%v was accepted", groups)
		}
	}
}
