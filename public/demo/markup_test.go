package demo

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"
)

func textFile(content string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(content)}
}

func TestMarkupBecomesCoNLL(t *testing.T) {
	fsys := fstest.MapFS{
		"text/nw.dev.txt":  textFile("# one\n[Mira Voss|PERSON] 's firm\n# two\n[Oslo|GPE] [Bergen|GPE]\n"),
		"text/bc.dev.txt":  textFile("# crlf\r\nHello\r\n"),
		"text/bc.test.txt": textFile("# other-part\nGoodbye\n"),
	}
	const want = "# newdoc id = bc/crlf\nHello\tO\n\n" +
		"# newdoc id = nw/one\nMira\tB-PERSON\nVoss\tI-PERSON\n's\tO\nfirm\tO\n\n" +
		"# newdoc id = nw/two\nOslo\tB-GPE\nBergen\tB-GPE\n\n"
	got, err := convertPart(fsys, "dev")
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestMalformedMarkupIsRefusedWithItsLine(t *testing.T) {
	for _, line := range []string{
		"", "[Oslo", "[Oslo]", "Oslo|GPE]", "[Oslo|CITY]", "[Oslo|]", "[|GPE]", "[ Oslo|GPE]",
		"[Oslo|GPE]'s", "x[Oslo|GPE]", "[Oslo|GPE], [Bergen|GPE]", "[Bank of [Oslo|GPE]|ORG]",
	} {
		fsys := fstest.MapFS{"text/nw.dev.txt": textFile("# doc\n" + line + "\nFine .\n")}
		_, err := convertPart(fsys, "dev")
		if err == nil || !strings.HasPrefix(err.Error(), "text/nw.dev.txt: line 2: ") {
			t.Errorf("%q: got error %v, want one naming the file and line 2", line, err)
		}
	}
}

func TestTextOutsideADocumentIsRefused(t *testing.T) {
	if err := writeDocuments(new(bytes.Buffer), "nw", "No heading .\n"); err == nil {
		t.Error("a sentence before the first document was accepted")
	}
}

func FuzzAcceptedSentenceKeepsEveryWord(f *testing.F) {
	f.Add("[Mira Voss|PERSON] left [Oslo|GPE] .")
	f.Add("[ [a|GPE] ]|")
	f.Fuzz(func(t *testing.T, line string) {
		var out bytes.Buffer
		if writeSentence(&out, line) != nil {
			return
		}
		if got, want := strings.Count(out.String(), "\t"), len(strings.Fields(line)); got != want {
			t.Errorf("%q gave %d tokens, want %d", line, got, want)
		}
	})
}
