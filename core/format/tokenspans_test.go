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

// listed shows a corpus's entities by their words, as "Kell Mill:ORG", with / between sentences.
func listed(c *corpus.Corpus) string {
	var shown []string
	for sentence := range c.Len() {
		for _, span := range c.Entities.Of(sentence) {
			shown = append(shown, corpus.Words(c.SpanKey(sentence, span))+":"+c.Entities.Types[span.Type])
		}
		shown = append(shown, "/")
	}
	return strings.Join(shown[:len(shown)-1], " ")
}

func offsetChoice(loaded *Loaded) string {
	for _, c := range loaded.Choices {
		if c.What == "offsets" {
			return c.Chosen
		}
	}
	return ""
}

var tokenSpanFiles = []struct {
	format              Name
	offsets, unit, text string
}{
	{"gliner", "", "tokens, end included", `[{"tokenized_text":["it","rained"],"ner":[]},
		{"tokenized_text":["at","Kell","Mill"],"ner":[[1,2,"ORG"],[1,1,"LOC"]]}]`},
	{"dygie", "", "tokens, end included", `{"doc_key":"a","sentences":[["it","rained"],["at","Kell","Mill"]],
		"ner":[[],[[3,4,"ORG",9.5,1.0],[3,3,"LOC"]]],"relations":[[],[[3,3,3,4,"Part"]]],"clusters":[[[3,3],[3,4]]]}`},
	{JSON, "tokens", "tokens, end left out", `{"tokens":["it","rained"],"entities":[]}
		{"tokens":["at","Kell","Mill"],"entities":[{"start":1,"end":3,"type":"ORG","text":"Kell Mill"},[1,2,"LOC"]]}`},
	{JSON, "tokens", "tokens, end left out", `{"text":"it rained","spans":[]}{"text":"at Kell Mill","spans":[[1,3,"ORG"],[1,2,"LOC"]]}`},
	{JSON, "tokens", "tokens, end left out", `{"tokenized_text":["it","rained"],"ner":[]}{"tokenized_text":["at","Kell","Mill"],"ner":[[1,3,"ORG"],[1,2,"LOC"]]}`},
	{"span-marker", "", "tokens, end left out", `{"tokens":["it","rained"],"entities":[]}{"tokens":["at","Kell","Mill"],"entities":[
		{"span":["Kell","Mill"],"label":"ORG","word_start_index":1,"word_end_index":3},{"span":["Kell"],"label":"LOC","word_start_index":1,"word_end_index":2}]}`},
}

func TestSpansByToken(t *testing.T) {
	for _, c := range tokenSpanFiles {
		loaded := mustLoad(t, textInput("data", c.text), Options{Offsets: c.offsets})
		checkEqual(t, c.text, fmt.Sprint(listed(loaded.Corpus), loaded.Format, offsetChoice(loaded)), fmt.Sprint("/ Kell:LOC Kell Mill:ORG", c.format, c.unit))
		checkWarnings(t, loaded)
	}
}

func TestPredictedSpansByToken(t *testing.T) {
	gold := corpustest.Parse("it rained", "Kell , Kell/B-LOC")
	for _, text := range []string{
		`[[],[{"span":["Kell"],"label":"LOC","score":0.9,"word_start_index":2,"word_end_index":3}]]`,
		`[{"span":["Kell"],"label":"LOC","score":0.9,"word_start_index":4,"word_end_index":5}]`,
		`[[],[{"span":"Kell","label":"LOC","score":0.9,"char_start_index":7,"char_end_index":11}]]`,
		`[[],[{"start":7,"end":11,"text":"Kell","label":"LOC","score":0.9}]]`,
		`{"doc_key":"a","sentences":[["it","rained"],["Kell",",","Kell"]],"ner":[[],[[2,2,"X"]]],"predicted_ner":[[],[[4,4,"LOC",3.5,0.9]]]}`,
	} {
		if got, warnings, err := predict(gold, text); got != "/ LOC 2-3" || warnings != "[]" {
			t.Errorf("%s: got %s, %s, %v", text, got, warnings, err)
		}
	}
	// SpanMarker saw the text with other spacing.
	got, _, _ := predict(corpustest.Parse("( Kell/B-LOC )"), `[[{"span":"Kell","label":"LOC","char_start_index":1,"char_end_index":5}]]`)
	checkEqual(t, "spans", got, "LOC 1-2")
}

func TestSpansByTokenThatAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"", `{"tokenized_text":["a","b"],"ner":[[1,2,"X"]]}`, "line 1: span 1 does not fit its sentence of 2 tokens"},
		{"tokens", `{"tokenized_text":["a","b"],"ner":[[1,1,"X"]]}`, "does not fit"},
		{"tokens", `{"tokens":["a","b"],"spans":[{"start":0,"end":1,"text":"a b","label":"X"}]}`, "not the text that it quotes"},
		{"", `{"doc_key":"d","sentences":[["a"],["b"]],"ner":[[],[[0,0,"X"]]]}`, "does not fit"},
		{"", `{"doc_key":"d","sentences":[["a"],["b"]],"ner":[[]]}`, "for each of its sentences"},
		{"", `{"tokens":["a"],"entities":[[0,1,"X"]]}`, "--offsets tokens"},
		{"tokens", `[{"data":{"text":"a"},"annotations":[{"result":[]}]}]`, "count characters"},
	} {
		_, err := Read(textInput("data", c[1]), Options{Offsets: c[0]})
		checkRefusal(t, err, c[2])
	}
}

func TestJSONKeepsEntitiesThatOverlap(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var b corpus.Builder
		for range rapid.IntRange(1, 4).Draw(t, "sentences") {
			tokens := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b c", "é", "#"}), 1, 5).Draw(t, "tokens")
			for _, token := range tokens {
				b.AddToken([]byte(token), 1)
			}
			for _, name := range []string{"X", "Y", "work of art"}[:rapid.IntRange(0, 3).Draw(t, "entities")] {
				start := rapid.IntRange(0, len(tokens)-1).Draw(t, "start")
				b.AddSpan(start, rapid.IntRange(start+1, len(tokens)).Draw(t, "end"), name)
			}
			b.EndSentence()
		}
		c, _ := b.Corpus()
		var text strings.Builder
		scheme := rapid.SampledFrom([]corpus.Scheme{corpus.IOB2, corpus.IOB1, corpus.BILOU}).Draw(t, "scheme")
		if losses, err := Write(&text, c, c.All(), JSON, scheme); err != nil || len(losses) > 0 {
			t.Fatal(losses, err)
		}
		overlaps := len(c.Where(func(s int) bool { return corpus.Overlap(c.Entities.Of(s)) })) > 0
		loaded, err := Read(textInput("data", text.String()), Options{})
		if err != nil || len(loaded.Warnings) > 0 || loaded.Corpus.Fingerprint(c.All()) != c.Fingerprint(c.All()) ||
			overlaps != strings.Contains(text.String(), "token_spans") {
			t.Fatal(text.String(), loaded, err)
		}
	})
}

func TestATaggersLabelsGetNoneOfTheGoldsSpans(t *testing.T) {
	const rows = `{"tokens":["a","b"],"ner_tags":["B-X","I-X"],"token_spans":[{"start":0,"end":2,"label":"X"},{"start":1,"end":2,"label":"Y"}]%s}
		{"tokens":["c"],"ner_tags":[%q],"token_spans":[]%s}`
	gold := mustLoad(t, textInput("gold", fmt.Sprintf(rows, "", "O", "")), Options{}).Corpus
	got, warnings, _ := predict(gold, fmt.Sprintf(rows, "", "B-X", ""))
	if got != "X 0-2 / X 0-1" || !strings.Contains(warnings, "token_spans is not") {
		t.Errorf("with the labels replaced: %s, %s", got, warnings)
	}
	got, _, _ = predict(gold, fmt.Sprintf(rows, `,"pred":["B-X","I-X"]`, "O", `,"pred":["O"]`))
	checkEqual(t, "with labels added", got, "X 0-2 /")
}

func FuzzSpansByToken(f *testing.F) {
	for _, c := range tokenSpanFiles {
		f.Add(c.text, c.offsets != "")
	}
	gold := corpustest.Parse("it rained", "at Kell Mill")
	f.Fuzz(func(t *testing.T, text string, tokens bool) {
		checkReadsSoundly(t, textInput("data", text), gold, Options{Offsets: map[bool]string{true: "tokens"}[tokens]})
	})
}
