// Package released checks that what users stored with earlier releases opens whole, and gives the same figures.
package released

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var scratch string

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "nerprobe-released"))
	defer os.RemoveAll(scratch)
	m.Run()
}

var command = sync.OnceValue(func() string {
	const source = "../../cmd/nerprobe"
	must(os.ReadDir(source)) // so that go test does not reuse a result from before the command changed
	program := filepath.Join(scratch, "nerprobe.exe")
	if said, err := exec.Command("go", "build", "-o", program, source).CombinedOutput(); err != nil {
		panic(string(said))
	}
	return program
})

// run gives the output of today's command, which must succeed.
func run(t *testing.T, words ...string) []byte {
	t.Helper()
	var said bytes.Buffer
	process := exec.Command(command(), words...)
	process.Stderr = &said
	output, err := process.Output()
	if err != nil {
		t.Fatalf("nerprobe %s: %v\n%s", strings.Join(words, " "), err, &said)
	}
	return output
}

func read(path ...string) []byte { return must(os.ReadFile(filepath.Join(path...))) }

func unzip(t *testing.T, path string) (folder string) {
	data := read(path)
	folder = filepath.Join(t.TempDir(), "kit")
	if err := os.CopyFS(folder, must(zip.NewReader(bytes.NewReader(data), int64(len(data))))); err != nil {
		t.Fatal(err)
	}
	return folder
}

var (
	wholeCorpus = []string{"testdata/corpus", "--pool", "PER=testdata/names.txt"}
	patch       = []string{"--patch", "testdata/1.2.0/patch.json"}
	dataAndDev  = []string{"testdata/data-and-dev/data.conll", "testdata/data-and-dev/dev.conll"}
)

// eachKit gives a test its own copy of each kit, the arguments of `study init` that it needs, and its results.
func eachKit(t *testing.T, test func(t *testing.T, kit string, corpus []string, results []byte)) {
	for name, corpus := range map[string][]string{
		"1.0.0/kit.zip": wholeCorpus, "1.1.0/kit.zip": wholeCorpus, "1.1.0/kit-tested-on-dev.zip": dataAndDev,
		"1.2.0/kit.zip": slices.Concat(wholeCorpus, patch), "1.2.0/kit-tested-on-dev.zip": wholeCorpus,
	} {
		t.Run(name, func(t *testing.T) {
			kit := unzip(t, "testdata/"+name)
			test(t, kit, corpus, read(kit, "results.json"))
		})
	}
}

func TestAKitGivesItsResults(t *testing.T) {
	eachKit(t, func(t *testing.T, kit string, _ []string, results []byte) {
		if err := os.Remove(filepath.Join(kit, "results.json")); err != nil {
			t.Fatal(err)
		}
		sameFigures(t, results, run(t, "study", "report", kit, "--format", "json"))
	})
}

func TestResultsOpenAloneAndAreReproducedByTheirKit(t *testing.T) {
	eachKit(t, func(t *testing.T, kit string, _ []string, results []byte) {
		alone := filepath.Join(t.TempDir(), "results.json")
		if err := os.Rename(filepath.Join(kit, "results.json"), alone); err != nil {
			t.Fatal(err)
		}
		sameFigures(t, results, run(t, "study", "report", alone, "--format", "json"))
		run(t, "study", "verify", alone, kit)
		sameFigures(t, results, run(t, "study", "report", alone, kit, "--format", "json"))
	})
}

func TestARecipeRebuildsTheSameBytes(t *testing.T) {
	eachKit(t, func(t *testing.T, kit string, corpus []string, results []byte) {
		for _, recipe := range []string{"recipe.json", "results.json"} {
			again := filepath.Join(t.TempDir(), "again")
			run(t, append([]string{"study", "init", "--recipe", filepath.Join(kit, recipe), "--out", again}, corpus...)...)
			for _, name := range append(must(fs.Glob(os.DirFS(kit), "sets/*")), "sentences.jsonl", "jobs.json") {
				if !bytes.Equal(read(kit, name), read(again, name)) {
					t.Errorf("from %s, %s differs", recipe, name)
				}
			}
			if err := os.CopyFS(filepath.Join(again, "predictions"), os.DirFS(filepath.Join(kit, "predictions"))); err != nil {
				t.Fatal(err)
			}
			sameFigures(t, results, run(t, "study", "report", again, "--format", "json"))
		}
	})
}

func TestAKitCanBeWorkedOn(t *testing.T) {
	eachKit(t, func(t *testing.T, kit string, _ []string, results []byte) {
		if err := os.RemoveAll(filepath.Join(kit, "predictions", "lookup")); err != nil {
			t.Fatal(err)
		}
		run(t, "study", "run", kit, "--system", "lookup")
		sameFigures(t, results, run(t, "study", "report", kit, "--format", "json"))
	})
}

func TestAModelTagsAsItDid(t *testing.T) {
	for _, name := range []string{"1.0.0/lookup", "1.0.0/perceptron", "1.1.0/lookup", "1.1.0/perceptron"} {
		tagged := run(t, "tag", "--model", "testdata/"+name+".model", "testdata/corpus/test.jsonl", "--out", "-")
		if !bytes.Equal(tagged, read("testdata", name+".conll")) {
			t.Errorf("%s now gives:\n%s", name, tagged)
		}
	}
}

func TestAPatchCorrectsAsItDid(t *testing.T) {
	corrected := run(t, append([]string{"convert", "testdata/corpus/test.jsonl", "--to", "conll", "--out", "-"}, patch...)...)
	if !bytes.Equal(corrected, read("testdata/1.2.0/corrected.conll")) {
		t.Errorf("the patch now gives:\n%s", corrected)
	}
}

func TestSavedWorkOpensWithItsFigures(t *testing.T) {
	exported := func(name string) []byte {
		return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(read("testdata", name+".json.gz"))))))
	}
	// The page had no scores for the study that was tested on dev.
	for name, hadScores := range map[string]bool{
		"1.1.0/work": true, "1.1.0/packed": true, "1.1.0/packed-tested-on-dev": false, "1.2.0/work": true, "1.2.0/packed": true,
	} {
		t.Run(name, func(t *testing.T) {
			work := read("testdata", name+".zip")
			for range 2 { // as it was saved, and as it is saved again today
				var scores, results []byte
				scores, results, work = openWork(t, work)
				sameFigures(t, asOneSystem(exported(name+".results")), results)
				if hadScores {
					sameFigures(t, exported(name+".scores"), scores)
				}
			}
		})
	}
}

// asOneSystem takes out what 1.1.0 said of a system's runs as rivals, and the title that it gave every list. The runs'
// own counts stay.
func asOneSystem(results []byte) []byte {
	var all map[string]any
	if err := json.Unmarshal(bytes.ReplaceAll(results, []byte(`"Your own list"`), []byte(`"names"`)), &all); err != nil {
		panic(err)
	}
	systems := all["systems"].([]any)
	if at := slices.IndexFunc(systems, func(s any) bool { return s.(map[string]any)["name"] == "seeded, run 1" }); at >= 0 {
		all["systems"] = slices.Replace(systems, at, at+2, any(map[string]any{"name": "seeded"}))
		delete(all, "pairs")
		return must(json.Marshal(all))
	}
	return results
}
