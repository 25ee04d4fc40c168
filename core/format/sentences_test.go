package format

import (
	"strings"
	"testing"
)

func TestTextWithoutLabelsKeepsItsTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Mira Voss left .":                                    "Mira Voss left .",
		"Mira left\r\n\r\n#yes  she did \r\nYes\r\n":          "Mira left|#yes she did|Yes",
		"\ufeffTake the I-95 north\nO say can you see\nGo on": "Take the I-95 north|O say can you see|Go on",
		"She took the I-95 north":                             "She took the I-95 north",
		"O say can you see":                                   "O say can you see",
		"1 more time\n2 be honest , no\n":                     "1 more time|2 be honest , no",
		strings.Repeat("one two three four\n", 6):             strings.Repeat("|one two three four", 6)[1:],
		"Mira\nleft\n\nYes\n":                                 "Mira left|Yes",
		"Mira B-PER\nleft O\n":                                "Mira left",
		"Mira PER\nleft O\n":                                  "Mira left",
		"Mira\tNNP\nleft\tVBD\n":                              "Mira left",
		"# text = x\n1 Mira\n2 left\n3 .\n\n1 Yes\n2 .\n":     "Mira left .|Yes .",
		"Mira NNP\nleft VBD\n. .\n\nYes UH\n. .\n":            "Mira left .|Yes .",
	} {
		loaded, err := Read([]Input{Bytes("text.txt", []byte(text))}, Options{Unlabelled: true})
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		var got []string
		for sentence := range loaded.Corpus.Len() {
			got = append(got, strings.Join(loaded.Corpus.Tokens(sentence), " "))
		}
		checkEqual(t, text, strings.Join(got, "|"), want)
	}
}

func TestPlainSentencesAreNoGold(t *testing.T) {
	for _, format := range []Name{"", Sentences} {
		text := Bytes("text.txt", []byte("Mira Voss left .\nShe did\n"))
		if _, err := Read([]Input{text}, Options{Format: format}); err == nil {
			t.Errorf("format %q: text without labels was read as a corpus", format)
		}
	}
}
