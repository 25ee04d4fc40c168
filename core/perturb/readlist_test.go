package perturb_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"nerprobe/core/perturb"
)

func TestListsAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Id\tName\r\n1\tAda Obi\r\n2\tÉmile\r\n")
	want := list(t, "Ada Obi\nÉmile\n")
	for _, c := range []struct{ file, text, column string }{
		{"a.txt", "\ufeffÉmile\r\n\r\n  Ada \u00a0Obi \r\nÉmile", ""},
		{"a.txt", "Émile\rAda Obi\r", ""},
		{"a.txt", utf16, ""},
		{"a.CSV", "\ufeffNAME\r\n\"Ada Obi\"\r\nÉmile\r\n", ""},
		{"a.csv", "Ada Obi,,\n,,\nÉmile,,\n", ""},
		{"a.csv", "Our staff;;\n;;\nid;Full name;note\n1;Ada Obi;a, b\n2;Émile;\n", ""},
		{"a.csv", "Names\nid,name\n1,Ada\tObi\n2,Émile\n", ""},
		{"a.csv", "sep=;\nname;town\nAda Obi;Orlu\nÉmile;Kell\n", ""},
		{"a.csv", "Surname, First_Name\nObi, Ada\n,Émile\n", ""},
		{"a.csv", "town,who\nOrlu,Ada Obi\nKell,Émile\n", "Who"},
		{"a.csv", "1,Ada Obi\n2,Émile\n", "2"},
		{"a.csv", "name,alias\nx,Ada Obi\ny,Émile\n", "2"},
	} {
		got, _, err := perturb.ReadList(c.file, strings.NewReader(c.text), c.column)
		if err != nil || got.Hash != want.Hash {
			t.Errorf("%q: got %v, %v", c.text, got, err)
		}
	}
}

func TestCommaInATextFileIsPartOfTheName(t *testing.T) {
	if got := list(t, "Kell, Voss\n").Names; !slices.Equal(got, []string{"Kell, Voss"}) {
		t.Errorf("got %q", got)
	}
}

func TestDoubtfulListsAreRefusedOrQuestioned(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "the list has no names. Write one",
		"name\n,\n":                   "the list has no names. Write one",
		"Ada\n\xc9mile\n":             "line 2: this is not UTF-8",
		"PK\x03\x04":                  "this is not UTF-8",
		"1,Ada\n2,Obi\n":              "line 1: there are several columns",
		"Oslo,city\nPeru,country\n":   "line 1: there are several columns",
		"name\nAda\nKell, Voss\n":     "line 3: the row has more cells",
		"name\n\"Ada\nObi\nTeo\nLu\n": "line 2: a cell runs on",
		"Brewery\nKell\n":             `the first row is read as a name ("Brewery")`,
		"Ada\nCity\nKell\n":           "line 2: this is read as the header",
	} {
		_, notes, err := perturb.ReadList("a.csv", strings.NewReader(text), "")
		if err == nil && len(notes) > 0 {
			err = notes[0]
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("title\nfirst;last\n\"Ada\";Obi\n", "")
	f.Add("1\tAda\n", "2")
	f.Fuzz(func(t *testing.T, text, column string) {
		l, _, err := perturb.ReadList("a.csv", strings.NewReader(text), column)
		if err != nil {
			return
		}
		for _, name := range l.Names {
			if name == "" || name != strings.Join(strings.Fields(name), " ") {
				t.Errorf("%q has an empty or blank token", name)
			}
		}
	})
}
