package perturb_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/perturb"
	"nerprobe/internal/property"
)

func fluent(t *testing.T, set string, seed uint64, lines ...string) (*perturb.Result, string) {
	t.Helper()
	r, err := perturb.New(corpustest.Parse(lines...), nil).Apply(perturb.Spec{Set: set, Style: perturb.FluentStyle}, seed)
	if err != nil {
		t.Fatal(err)
	}
	return r, strings.Join(r.Corpus.Tokens(0), " ")
}

// anyOf is a pattern for the entries of some pools.
func anyOf(t *testing.T, pools ...string) string {
	var names []string
	for _, pool := range pools {
		text, err := os.ReadFile("pools/" + pool + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, strings.Fields(string(text))...)
	}
	return "(" + strings.Join(names, "|") + ")"
}

func TestFluentStyleFitsANameToItsSetting(t *testing.T) {
	place := anyOf(t, "irish-places")
	pools := strings.NewReplacer("<place>", place, "<PLACE>", strings.ToUpper(place), "<suffix>", anyOf(t, "place-suffixes"),
		"<woman>", anyOf(t, "indian-female"), "<man>", anyOf(t, "indian-male"), "<last>", anyOf(t, "indian-last"),
		"<us woman>", anyOf(t, "us-female"), "<us man>", anyOf(t, "us-male"))
	for _, c := range [][3]string{
		{"6", "She flew to NYC/B-GPE .", "She flew to <place> ."},
		{"6", "She flew to U.S.A./B-GPE .", "She flew to <place> ."},
		{"6", "STORM HITS US/B-GPE .", "STORM HITS <PLACE> ."},
		{"6", "LONDON/B-GPE , Monday", "<PLACE> , Monday"},
		{"6", "in the/B-GPE United/I-GPE States/I-GPE", "in the <place> <suffix>"},
		{"6", "the Gulf/B-GPE of/I-GPE Mexico/I-GPE", "the Gulf of <place>"},
		{"6", "at the Opera/B-GPE House/I-GPE", "at the <place> House"},
		{"5", "JFK/B-PER spoke", "<woman> spoke"},
		{"5", "Dear Mr. Voss/B-PER ,", `Dear Ms\. <last> ,`},
		{"5", "MR . TEO/B-PER VOSS/I-PER WINS", `MS \. [A-Z]+ [A-Z]+ WINS`},
		{"5", "Mr./B-PER Teo/I-PER Voss/I-PER Jr./I-PER", `Ms\. <woman> <last> Jr\.`},
		{"5", "Mr. and Mrs. Voss/B-PER", `Mr\. and Mrs\. <last>`},
		{"indian-male", "Mr. and Mrs. Voss/B-PER", `Mr\. and Mrs\. <last>`},
		{"indian-male", "Queen Mira/B-PER II/I-PER", "King <man> II"},
		{"5", "President George/B-PER W./I-PER Bush/I-PER", `President <woman> W\. <last>`},
		{"5", "Ludwig/B-PER van/I-PER Kell/I-PER '/I-PER s/I-PER", "<woman> <last> <last> ' s"},
		{"3", "Mr. Teo/B-PER Voss/I-PER and Mrs. Ada/B-PER Obi/I-PER", `Mr\. <man> <last> and Mrs\. <woman> <last>`},
		{"3", "Teo/B-PER Voss/I-PER , or Mr. Voss/B-PER", `<man> <last> , or Mr\. <last>`},
		{"2", "Sir Teo/B-PER and Aunt Mira/B-PER", "Sir <us man> and Aunt <us woman>"},
		{"2", "Mira/B-PER lost her key", "<us woman> lost her key"},
		{"1", "Mr. Voss/B-PER", `Mr\. Dodo`},
	} {
		want := regexp.MustCompile("^" + pools.Replace(c[2]) + "$")
		for seed := range uint64(8) {
			if _, got := fluent(t, c[0], seed, c[1]); !want.MatchString(got) {
				t.Errorf("set %s made %q of %q, want %q", c[0], got, c[1], c[2])
			}
		}
	}
}

func TestFluentStyleLeavesAloneAndCountsWhatNoNameWouldFit(t *testing.T) {
	lines := []string{
		"US/B-GPE President Bush", "the former Kenya/B-GPE prime minister", "the King of Spain/B-GPE",
		"UK/B-GPE troops left", "French/B-GPE wine", "an Oslo/B-GPE firm", "in the Netherlands/B-GPE", "in Oslo/B-GPE",
		"Kingston/B-GPE upon/I-GPE Hull/I-GPE",
	}
	r, _ := fluent(t, "6", 1, lines...)
	if diff := cmp.Diff(map[perturb.Reason]int{"title": 3, "adjective": 3, "article": 1, "long": 1}, r.LeftAlone); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(r.Changed, []int{7}) {
		t.Errorf("changed the sentences %v", r.Changed)
	}
	wantWarnings(t, perturb.Cautions([]perturb.Summary{r.Summary}), "8 entities")

	r, _ = fluent(t, "5", 1, "Teo/B-PER lost his key", "Mira/B-PER lost her key")
	if !slices.Equal(r.Changed, []int{1}) || r.LeftAlone["pronoun"] != 1 {
		t.Errorf("changed the sentences %v, and left alone %v", r.Changed, r.LeftAlone)
	}
}

func TestFluentStyleCountsOnlyNamesAsReplacements(t *testing.T) {
	if r, _ := fluent(t, "5", 1, "Mr. Voss/B-PER"); r.Replacements != 1 || r.ChangedEntities != 1 {
		t.Errorf("got %+v", r.Summary)
	}
}

func TestFluentStyleChangesNothingOutsideNamesButTitles(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields(`Mr. Mrs MR . King of the an and he her ' s 's US J. II Jr. Hall President Teo voss É -`))
	property.Check(t, func(t *rapid.T) {
		var b corpus.Builder
		tokens := rapid.SliceOfN(word, 1, 10).Draw(t, "tokens")
		for _, token := range tokens {
			b.AddToken([]byte(token), 1)
		}
		inName := make([]bool, len(tokens))
		for _, typeName := range []string{"PER", "GPE", "PER"} {
			start := rapid.IntRange(0, len(tokens)-1).Draw(t, "start")
			end := rapid.IntRange(start+1, len(tokens)).Draw(t, "end")
			b.AddSpan(start, end, typeName)
			copy(inName[start:], slices.Repeat([]bool{true}, end-start))
		}
		c, _ := b.Corpus()
		set := rapid.SampledFrom([]string{"1", "2", "5", "indian-male", "6", "swap"}).Draw(t, "set")
		r, err := perturb.New(c, nil).Apply(perturb.Spec{Set: set, Style: perturb.FluentStyle}, 1)
		if err != nil || r.Corpus.Entities.Count() != c.Entities.Count() {
			t.Fatal(err)
		}
		if set == "swap" { // whose names have their own lengths
			return
		}
		titles := []string{"Mr. Ms.", "Mrs Mr", "MR MS", "King Queen"}
		for at, token := range r.Corpus.Tokens(0) {
			if token != tokens[at] && !inName[at] && !slices.Contains(titles, tokens[at]+" "+token) {
				t.Fatalf("%q became %q", tokens, r.Corpus.Tokens(0))
			}
		}
		if !slices.Equal(r.Corpus.Entities.Of(0), c.Entities.Of(0)) {
			t.Fatal("the entities moved")
		}
	})
}
