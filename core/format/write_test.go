package format

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/internal/property"
)

func TestJSONKeepsTheWholeCorpus(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := corpustest.Generate(t)
		to := rapid.SampledFrom([]Name{JSON, SpaCy}).Draw(t, "target")
		scheme := rapid.SampledFrom([]corpus.Scheme{corpus.IOB2, corpus.IOB1, corpus.IOE2, corpus.BILOU}).Draw(t, "scheme")
		var text strings.Builder
		if losses, err := Write(&text, c, c.All(), to, scheme); err != nil || len(losses) > 0 {
			t.Fatal(losses, err)
		}
		loaded, err := Read(textInput(c.Sentences[0].Split.String()+".json", text.String()), Options{})
		if err != nil {
			t.Fatal(err)
		}
		prints := func(c *corpus.Corpus) string {
			return fmt.Sprint(corpustest.Show(c), c.SourcesFingerprint(), c.DocumentsFingerprint())
		}
		if got, want := prints(loaded.Corpus), prints(c); got != want || len(loaded.Warnings) > 0 {
			t.Fatalf("got %s\nwant %s\n%v", got, want, loaded.Warnings)
		}
	})
}

func TestSpaCyGetsTheTextAsItWas(t *testing.T) {
	c := mustLoad(t, textInput("a.jsonl", `{"text":" é,  b\n","entities":[[1,2,"X"]]}`), Options{}).Corpus
	var text strings.Builder
	if _, err := Write(&text, c, c.All(), SpaCy, ""); err != nil {
		t.Fatal(err)
	}
	checkEqual(t, "JSON", text.String(), "[\n"+`{"text":" é,  b\n","ents":[{"start":1,"end":2,"label":"X"}],"tokens":[`+
		`{"id":0,"start":0,"end":1},{"id":1,"start":1,"end":2},{"id":2,"start":2,"end":3},{"id":3,"start":4,"end":5},`+
		`{"id":4,"start":5,"end":6},{"id":5,"start":6,"end":7}]}`+"\n]\n")
}

func TestLossesAreSaid(t *testing.T) {
	for _, c := range []struct {
		text string
		to   Name
		want string
	}{
		{`{"text":"a b","entities":[[0,3,"X"],[2,3,"Y"]]}`, SpaCy, "left out 1 entity"},
		{plainGold, JSON, "original spacing"},
		{"a NN B-X\n", JSON, "columns between token and label"},
		{`{"tokens":["a",""],"tags":["O","O"]}`, SpaCy, "blank tokens"},
		{`{"tokens":["a"],"tags":["O"],"doc_id":"d","source":"x"}{"tokens":["b"],"tags":["O"],"source":"y","split":"dev"}`, Columns,
			"document ids, sources and splits"},
	} {
		text := mustLoad(t, textInput("data", c.text), Options{}).Corpus
		losses, err := Write(&strings.Builder{}, text, text.All(), c.to, "")
		if err != nil {
			t.Fatal(err)
		}
		checkWarnings(t, &Loaded{Warnings: losses}, c.want)
	}
}
