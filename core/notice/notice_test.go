package notice

import (
	"strings"
	"testing"
)

func TestShareableLeavesOutTextAndFolders(t *testing.T) {
	n := At("secret/test.conll", 12, "a token has no label").Quoting("%s", Excerpt("Orlu")).Fix("Add one")
	if got, want := n.Error(), `secret/test.conll, line 12: a token has no label ("Orlu"). Add one.`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := n.Shareable(), `test.conll, line 12: a token has no label. Add one.`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Printable("a\x1b[2Jb\u202ec\n"), `a\x1b[2Jb\u202ec\n`},
		{Printable("שלום 東京"), "שלום 東京"},
		{Excerpt(strings.Repeat("é", 500)), `"` + strings.Repeat("é", 60) + `…"`},
		{Number(-123456), "-123,456"},
		{Count(1, "entity"), "1 entity"},
		{Count(1088503, "entity"), "1,088,503 entities"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
