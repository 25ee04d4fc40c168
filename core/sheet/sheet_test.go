package sheet

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/stats"
)

func TestSpreadsheetsGiveTheCleanResult(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String("a\tb\r\n88\t90.5\r\n87.25\t91\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":             "split,a,b\n1,88,90.5\n2,87.25,91\n",
		"no first column":   "a,b\n88,90.5\n87.25,91",
		"BOM and CRLF":      "\ufeffSplit,a,b\r\n1,88,90.5\r\n2,87.25,91\r\n",
		"CR":                "a,b\r88,90.5\r87.25,91\r",
		"UTF-16":            utf16,
		"semicolons":        "sep=;\na;b\n88,00;90,5\n87,25;91,0\n",
		"quoted commas":     "a, b\n88, \"90,5\"\n\"87,25\", 91\n",
		"per cent":          "a;b\n88%;90,5\u00a0%\n87,25 %;91%\n",
		"titles":            "F1 by split,,\n\"Run of May, 2022\"\n,,\nsplit,a,b\n1,88,90.5\n2,87.25,91\n",
		"named splits":      "data,a,b\nfold-1,88,90.5\nfold-2,87.25,91\n",
		"numbered splits":   "Teil,a,b\n1,88,90.5\n2,87.25,91\n",
		"seeds":             "Seed,a,b\n42,88,90.5\n7,87.25,91\n",
		"pandas index":      ",split_id,a,b\n0,1,88,90.5\n1,2,87.25,91\n",
		"empty cells":       ",,\n,a,,b,\n,88,,90.5,\n\n,,,\n,87.25,,91,\n",
		"summary rows":      "n,a,b\n1,88,90.5\n2,87.25,91\n\nMean,87.6,90.75\nS.Dev,0.5,0.3\n",
		"a mean in German":  "Teil;a;b\n1;88;90,5\n2;87,25;91\nMittelwert;87,63;90,75\nStreuung;0,5;0,4\n",
		"a mean named last": "a,b,split\n88,90.5,1\n87.25,91,2\n87.6,90.8,moyenne\n",
		"a mean in Chinese": "fold,a,b\nf1,88,90.5\nf2,87.25,91\n平均,87.6,90.8\n",
		"systems as rows":   "Results\nmodel,42,7\na,88,87.25\nb,90.5,91\n",
		"and folds above":   ",fold 1,fold 2,mean\na,88,87.25,87.6\nb,90.5,91,90.8\n",
		"other columns":     "a,b,Average,notes\n88,90.5,89.25,slow\n87.25,91,89.1\n",
	} {
		systems, _, err := Read("s.csv", strings.NewReader(text))
		if got := fmt.Sprint(systems); err != nil || got != "[{a [88 87.25]} {b [90.5 91]}]" {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestASplitThatOnlyLooksLikeASummaryIsKept(t *testing.T) {
	for _, text := range []string{
		"split,a,b\n1,80,90\n2,82,92\n3,81,91\n", "genre,a,b\nnews,80,90\nweb,82,92\nmail,81,91\n",
		"split,a,b\n1,80,90\nown,81,91\n2,82,92\n", "split,a,b\n1,80,90\n2,82,92\nown,81,95\n",
		"split,a,b\n1,80,90\n2,0.82%,92\n3,81,0\n",
	} {
		systems, warnings, err := Read("s.csv", strings.NewReader(text))
		if err != nil || len(warnings) > 0 || len(systems) != 2 || len(systems[0].Scores) != 3 {
			t.Errorf("%q: got %v, %v, %v", text, systems, warnings, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "holds no scores",
		"PK\x03\x04\x00":                      "not CSV text",
		"88,90\n87,91\n":                      "line 1: the scores have no row of names",
		"split,a,b\n1,88,90\n":                "scores for 1 split",
		"split,a,b\n1,88,90\n\n2,,91\n":       `line 4: the score of "a" is missing`,
		"split,a,b\nx,,\ny,8,9\nz,8,9":        `line 2: the score of "a" is missing`,
		"split,a,b\nx,n/a,-\ny,8,9\nz,8,9":    `line 2: the score of "a" is not a number`,
		"a,b\n88,90\n8x,91\n":                 `line 3: the score of "a" is not a number`,
		"a,b\n88,90\nInf,91\n":                `line 3: the score of "a" is not a number`,
		"a,b\n88,5,90,5\n87,5,91,5\n":         "line 2: the row has 4 cells",
		"a,b\n88,90\n0.87,91\n86,92\n":        "line 3: the score 0.87 of",
		"a,b\n0.88,0.9\n0.87,91\n0.86,0.92\n": "line 3: the score 91 of",
		"model,1,2\na,88,87\nb,90,\n":         `line 3: the score of "b" is missing`,
		"a,a\n88,90\n87,91\n":                 "column 2 has no name of its own",
		"split,a,b\n1,8,9\n2,6,7\n,7,8\n":     "line 4: the last row has no name",
		"a,b\n8,9\n6,7\n" + wide(60) + "\n":   "line 4: the row has 60 cells",
	} {
		if _, _, err := Read("s.csv", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func wide(cells int) string { return strings.Repeat("5,", cells) }

func TestWarnings(t *testing.T) {
	_, warnings, err := Read("s.csv", strings.NewReader("split,a,b\n1,0.88,90\n2,0.87,91\nmean,0.875,90.5\n"))
	if got := fmt.Sprint(warnings); err != nil || !strings.Contains(got, `line 4: the row "mean" is left out`) ||
		!strings.Contains(got, `"a" seems to be in fractions`) {
		t.Errorf("got %s, %v", got, err)
	}
}

// The expected figures are SciPy's, from the README beside the file.
func TestThePapersSplits(t *testing.T) {
	file, err := os.Open(corpustest.Shared(t, "paper/split-scores.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	systems, _, err := Read("split-scores.csv", file)
	if err != nil {
		t.Fatal(err)
	}
	var got []any
	for _, system := range systems {
		s := stats.SpreadOf(system.Scores)
		got = append(got, fmt.Sprintf("%s %.3f %.3f %.3f", system.Name, s.Mean, s.PopulationSD, s.SD))
	}
	for _, test := range stats.CompareSplits(systems, 0) {
		got = append(got, test.T, test.P, test.Wilcoxon)
	}
	want := `["stanza 88.336 0.366 0.386","spacy 90.770 1.166 1.230","sparknlp 90.044 0.205 0.216",` +
		`-6.212536,0.000156495,0.00390625,-10.877633,1.76909e-06,0.00195312,2.021208,0.0739775,0.0488281]`
	if text, err := json.Marshal(got); err != nil || string(text) != want {
		t.Errorf("got %s, %v", text, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title\nsplit;a;b\n1;88,5%;90\n2;87;91\nmean;1;2\n")
	f.Add(",a,\"b\"\n0,1e2,3\n1,4,5\n")
	f.Fuzz(func(t *testing.T, text string) {
		systems, _, err := Read("s.csv", strings.NewReader(text))
		if err != nil {
			return
		}
		if _, err := json.Marshal([]any{stats.CompareSplits(systems, 0.1), stats.SpreadOf(systems[0].Scores)}); err != nil {
			t.Fatal(err)
		}
	})
}
