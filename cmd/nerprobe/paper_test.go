package main

import (
	"encoding/csv"
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nerprobe/internal/latextest"
)

func sharedData(t *testing.T) string {
	t.Helper()
	const dir = "../../../shared/data"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the real corpora are not beside the project")
	}
	return dir
}

var numberedCaption = regexp.MustCompile(`\\caption\{(Table|Figure) \d`)

// checkFloats asks a command for each of its tables and figures, of which the named ones must be there.
func checkFloats(t *testing.T, command []string, wanted ...string) {
	t.Helper()
	ask := func(flags ...string) string { return mustRun(t, slices.Concat(command, flags)...) }
	list, err := csv.NewReader(strings.NewReader(ask("--table", "list", "--format", "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var floats []string
	for _, row := range list[1:] {
		id, kind := row[0], row[1]
		wanted = slices.DeleteFunc(wanted, func(name string) bool { return name == kind+" "+id })
		float := ask("--"+kind, id, "--format", "latex")
		if floats = append(floats, float); strings.Count(float, `\caption{`) != 1 || numberedCaption.MatchString(float) {
			t.Errorf("%s %s is not one float with a caption of its own:\n%s", kind, id, float)
		}
		if kind == "figure" && id == "overall" {
			if err := xml.Unmarshal([]byte(ask("--figure", id)), new(struct {
				XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
			})); err != nil {
				t.Error(err)
			}
		}
	}
	if len(wanted) > 0 {
		t.Errorf("the list lacks %v", wanted)
	}
	latextest.CheckFit(t, floats...)
}

func TestFloatsOfTheDemoFitThePage(t *testing.T) {
	latextest.Require(t)
	t.Parallel()
	demo, kit := filepath.Join(t.TempDir(), "demo"), filepath.Join(t.TempDir(), "kit")
	mustRun(t, "demo", "--out", demo)
	predictions, _ := filepath.Glob(filepath.Join(demo, "predictions", "*"))
	t.Run("study", func(t *testing.T) {
		mustRun(t, "study", "init", demo, "--out", kit)
		mustRun(t, "study", "run", kit)
		mustRun(t, append([]string{"study", "add", kit}, predictions...)...)
		checkFloats(t, []string{"study", "report", filepath.Join(kit, "results.json")}, "table overall", "table by-type",
			"table by-source", "table by-genre", "table robustness", "table splits", "figure robustness", "figure held-out-1")
		t.Run("errors", func(t *testing.T) {
			checkFloats(t, []string{"study", "errors", kit, "--system", "perceptron", "--set", "perturb-6", "--limit", "4"},
				"table errors", "table flips", "table names")
		})
	})
	t.Run("score", func(t *testing.T) {
		checkFloats(t, []string{"score", "--gold", demo, "--pred", predictions[0], "--pred", predictions[1]}, "table errors")
	})
}

func TestFloatsOfWNUT17FitThePage(t *testing.T) {
	latextest.Require(t)
	t.Parallel()
	dir := filepath.Join(sharedData(t), "wnut17")
	files, _ := filepath.Glob(filepath.Join(dir, "submissions", "*"))
	seven := []string{"score", "--gold", filepath.Join(dir, "test.conll"), "--train", filepath.Join(dir, "train.conll")}
	runs := slices.Clone(seven)
	for i, file := range files {
		seven, runs = append(seven, "--pred", file), append(runs, "--pred", []string{"a=", "b=", "c="}[i%3]+file)
	}
	t.Run("seven", func(t *testing.T) { checkFloats(t, seven, "table overall", "table confusion-7", "figure by-type") })
	t.Run("runs", func(t *testing.T) { checkFloats(t, runs, "table pairs", "figure overall") })
}
