package passage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/internal/property"
)

func TestLocate(t *testing.T) {
	for _, c := range []struct{ text, mentions, want string }{
		{"Mira met Mira", "Mira:P,Mira:P", "0-4 9-13"},
		{"Mira met Mira", "Mira:P", "0-4"},
		{"Mira left", "Mira:P,Mira:P", "0-4 0-0"},
		{"Mira left", "Teo:P,Mira:P", "0-0 0-4"},
		{"Annual Ann", "Ann:P", "7-10"},
		{"Orlu-based, in Orlu", "Orlu:L", "15-19"},
		{"Orlu-based, in Orlu", "Orlu:L,Orlu:L", "15-19 0-4"},
		{"room 1 11", "11:N", "7-9"},
		{"Kell Bay and Kell", "Kell:P,Kell Bay:L", "13-17 0-8"},
		{"Kell Mill hired Teo in Kell", "Teo:P,Kell:L", "16-19 23-27"},
		{"Bank of Orlu", "Bank of Orlu:O,Orlu:L", "0-12 8-12"},
		{"at St . Voss 's", "St. Voss's:O", "3-15"},
		{"ÉMILE left", "Émile:P", "0-6"},
		{"私は東京へ", "東京:L", "6-12"},
		{"Mira left", " :P", "0-0"},
	} {
		var mentions []Mention
		for mention := range strings.SplitSeq(c.mentions, ",") {
			text, typeName, _ := strings.Cut(mention, ":")
			mentions = append(mentions, Mention{Text: text, Type: typeName})
		}
		var got []string
		for _, e := range NewFinder(c.text).Locate(mentions) {
			got = append(got, fmt.Sprintf("%d-%d", e.Start, e.End))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s in %q: got %s, want %s", c.mentions, c.text, got, c.want)
		}
	}
}

func TestRuler(t *testing.T) {
	for unit, offsets := range map[Unit][2]int{CodePoints: {2, 6}, UTF16: {3, 7}, Bytes: {5, 9}} {
		ruler := unit.Ruler("😀 Mira")
		if got, ok := ruler.Extent(offsets[0], offsets[1]); !ok || got != (Extent{5, 9}) {
			t.Errorf("%s: %v", unit, got)
		}
		if _, ok := ruler.Extent(0, offsets[1]+1); ok {
			t.Errorf("%s: an offset past the end is accepted", unit)
		}
		if _, ok := ruler.Extent(1, 2); ok != (unit == CodePoints) {
			t.Errorf("%s: an offset inside a character is accepted", unit)
		}
	}
}

// Whatever the offsets, no character and no entity is lost, and an entity keeps its characters unless it is widened.
func TestNothingIsLost(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := "x" + rapid.StringOfN(rapid.SampledFrom([]rune("ab  \né😀")), 0, 20, -1).Draw(t, "text")
		ruler := CodePoints.Ruler(text)
		extents := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Extent {
			start := rapid.IntRange(0, ruler.Len()).Draw(t, "start")
			extent, _ := ruler.Extent(start, rapid.IntRange(start, ruler.Len()).Draw(t, "end"))
			return extent
		}), 0, 5)
		p := Passage{Text: text, Tokens: extents.Draw(t, "tokens")}
		for _, extent := range extents.Draw(t, "breaks") {
			p.Breaks = append(p.Breaks, extent.Start)
		}
		want := map[string]string{}
		for i, extent := range extents.Draw(t, "entities") {
			p.Entities = append(p.Entities, Entity{Extent: extent, Type: fmt.Sprint(i)})
			want[fmt.Sprint(i)] = Squeeze(text[extent.Start:extent.End])
		}
		var b corpus.Builder
		widened := map[string]bool{}
		p.AddTo(&b, func(int) int { return 1 }, rapid.Bool().Draw(t, "predicted"), func(change Change, e Entity) {
			widened[e.Type] = widened[e.Type] || change == Widened
		})
		c, err := b.Corpus()
		if err != nil {
			t.Fatal(err)
		}
		got, whole := map[string]string{}, ""
		for sentence := range c.Len() {
			again := Of(c, sentence)
			if whole += again.Text; Squeeze(again.Text) != Squeeze(corpus.Words(c.SentenceKey(sentence))) {
				t.Fatalf("the tokens %q do not spell %q", c.Tokens(sentence), again.Text)
			}
			for _, span := range c.Entities.Of(sentence) {
				name := c.Entities.Types[span.Type]
				if got[name] = Squeeze(corpus.Words(c.SpanKey(sentence, span))); widened[name] && strings.Contains(got[name], want[name]) {
					got[name] = want[name]
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || whole != text {
			t.Fatal(diff, whole)
		}
	})
}
