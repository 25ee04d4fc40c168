package format_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/internal/property"
)

// Plain rows are read by a short cut, which a space at the end of each line turns off.
func TestTheShortCutReadsAsTheLongWayDoes(t *testing.T) {
	tokens := rapid.OneOf(rapid.StringMatching(`[a-zé中O]{1,20}`), rapid.SampledFrom([]string{"#", "-", "O", "a\u00a0b", "a\x1fb"}))
	labels := rapid.SampledFrom(strings.Fields("O O O O O o B-PER I-PER B-PAR I-per B-LOC E-LOC S-ORG I-musical-instrument - B-C++"))
	oddities := rapid.SampledFrom([]string{"B-PER|B-LOC", "B-ORG|B-PER", "PER", "X", "B-", "O O", "", "O"})
	property.Check(t, func(t *rapid.T) {
		gap, end := rapid.SampledFrom([]string{" ", "\t"}).Draw(t, "gap"), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")
		odd := oddities.Draw(t, "odd")
		lines := strings.Split(strings.Repeat("Mira"+gap+"B-PER\nleft"+gap+"O\n\n", 20), "\n")
		for range rapid.IntRange(0, 400).Draw(t, "rows") {
			switch kind := rapid.IntRange(0, 200).Draw(t, "kind"); {
			case kind == 200:
				lines = append(lines, strings.TrimSpace("odd"+gap+odd), "next"+gap+"I-PER")
			case kind > 190:
				lines = append(lines, "")
			default:
				lines = append(lines, tokens.Draw(t, "token")+gap+labels.Draw(t, "label"))
			}
		}
		short, long := outcomeOf(strings.Join(lines, end)+end), outcomeOf(strings.Join(lines, " "+end)+end)
		if short != long {
			t.Fatalf("the short cut gives\n%s\nand the long way\n%s", short, long)
		}
	})
}

func outcomeOf(text string) string {
	loaded, err := format.Read([]format.Input{format.Bytes("a.conll", []byte(text))}, format.Options{})
	if err != nil {
		return err.Error()
	}
	c := loaded.Corpus
	var out strings.Builder
	fmt.Fprintln(&out, loaded.Scheme, loaded.Warnings, c.Entities.Types)
	for sentence := range c.Len() {
		_, line := c.Place(sentence, c.Length(sentence)-1)
		fmt.Fprintln(&out, line, c.Tokens(sentence), c.Entities.Of(sentence), c.Labels(sentence, corpus.IOB2))
	}
	return out.String()
}
