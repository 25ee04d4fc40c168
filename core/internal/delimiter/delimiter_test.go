package delimiter

import "testing"

func TestFind(t *testing.T) {
	for text, want := range map[string]rune{
		"a,b\n1,2\n":        ',',
		"a;b\r1,5;2,5\r":    ';',
		"a\tb\n1,5;\t2\n":   '\t',
		"sep=;\na,b\n1,2\n": ';',
		"Run 1, May\nOurs, again\na;b\n1,5;2\n3,5;4\n": ';',
		"word,tag\n;,O\n;,O\n":                         ',',
		"\"a;b\",c\n\"d;e\",f\n":                       ',',
		"\",O\n\",O\n":                                 ',',
		"a,b\n\"[1\n 2\n 3\n 4]\",\"[5\n 6\n 7]\"\n":   ',',
		"Mira B-PER\n, O\nleft O\n":                    0,
		"":                                             0,
	} {
		if got := Find([]byte(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
