package corpus_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/internal/property"
)

func decode(t interface{ Fatal(...any) }, text *corpus.Corpus, labels []string, scheme, gold corpus.Scheme) (*corpus.Corpus, corpus.Scheme) {
	var l corpus.Labels
	for _, label := range labels {
		if _, refusal := l.Add([]byte(label)); refusal != nil {
			t.Fatal(refusal)
		}
	}
	entities, scheme := l.Decode(text, scheme, gold)
	return text.With(entities), scheme
}

func TestSchemesAreDetected(t *testing.T) {
	text := corpustest.Parse("Show Ana Lu Voss Teo and Mira")
	for labels, want := range map[string]corpus.Scheme{
		"O I I I B O I": corpus.IOB1, "O B I I B O B": corpus.IOB2, "O I I E I O I": corpus.IOE1, "O I I E E O E": corpus.IOE2,
		"O B I E S O S": corpus.BIOES, "O B I L U O U": corpus.BILOU, "O B M E S O S": corpus.BMES, "O B M E W O W": corpus.BMEOW,
	} {
		for _, style := range []string{"%s-PER", "%s_PER", "PER-%s"} {
			spelt := strings.Fields(labels)
			for i, letter := range spelt {
				if letter != "O" {
					spelt[i] = fmt.Sprintf(style, letter)
				}
			}
			c, scheme := decode(t, text, spelt, "", "")
			got := corpustest.Show(c)[0]
			if scheme != want || got != "Show Ana/B-PER Lu/I-PER Voss/I-PER Teo/B-PER and Mira/B-PER" || c.Entities.IllFormed() != nil {
				t.Errorf("%v: read as %s, %s, ill-formed at %v", spelt, scheme, got, c.Entities.IllFormed())
			}
		}
	}
}

func TestEverySchemeButIORoundTrips(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := corpustest.Generate(t)
		scheme := rapid.SampledFrom(slices.DeleteFunc(slices.Clone(corpus.Schemes), func(s corpus.Scheme) bool { return s == corpus.IO })).Draw(t, "scheme")
		var labels []string
		for sentence := range c.Len() {
			labels = append(labels, c.Labels(sentence, scheme)...)
		}
		for _, told := range []corpus.Scheme{scheme, ""} {
			back, _ := decode(t, c, labels, told, "")
			if !slices.Equal(corpustest.Show(back), corpustest.Show(c)) || told != "" && back.Entities.IllFormed() != nil {
				t.Fatalf("%v came back as %v", corpustest.Show(c), corpustest.Show(back))
			}
		}
	})
}

func TestStrayOpeningsDoNotMakeIOB1(t *testing.T) {
	c, scheme := decode(t, corpustest.Parse("a b c d"), []string{"I-LOC", "O", "I-PER", "I-PER"}, "", corpus.IOB2)
	if scheme != corpus.IOB2 || len(c.Entities.IllFormed()) != 2 || corpus.Discard.Apply(c.Entities).Count() != 0 {
		t.Errorf("read as %s, ill-formed at %v", scheme, c.Entities.IllFormed())
	}
}

func TestParseLabel(t *testing.T) {
	for text, want := range map[string]string{
		"B-creative-work": "B creative-work", "b-per": "B per", "creative-work-I": "I creative-work", "PER": "I PER", "B": "B ENTITY",
		"": "refused", "B-": "refused", "7": "refused", "B-group,B-person": "refused",
	} {
		got := "refused"
		if label, ok := corpus.ParseLabel(text); ok {
			got = fmt.Sprintf("%c %s", label.Role, label.Type)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestTooManyTypesAreRefused(t *testing.T) {
	var l corpus.Labels
	for n := 1; n <= corpus.MaxTypes+1; n++ {
		if _, refusal := l.Add(fmt.Append(nil, "B-T", n)); (refusal != nil) != (n > corpus.MaxTypes) {
			t.Fatalf("type %d: %v", n, refusal)
		}
	}
}

func FuzzParseLabel(f *testing.F) {
	for _, seed := range []string{"O", "B-PER", "PER-B", "i_x", "U-", "é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if label, ok := corpus.ParseLabel(text); ok && (label.Role == corpus.Outside) != (label.Type == "") {
			t.Errorf("%q gave %+v", text, label)
		}
	})
}
