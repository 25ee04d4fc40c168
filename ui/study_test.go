package ui

import (
	"bytes"
	"strings"
	"testing"

	"nerprobe/core/format"
	"nerprobe/public/demo"
)

// smallStudy has one set and two splits, so that its jobs are quick.
func smallStudy(t *testing.T) *browser {
	b := openTab(t)
	b.add("add-corpus", demoFiles()...)
	b.fill("plan-sets", "", "set", "perturb-2", "draws", "1")
	b.fill("plan-splits", "", "n", "2")
	return b
}

func (b *browser) results() []byte {
	b.do("export", "study json")
	return b.saved["results.json"]
}

func TestTheDemoFillsEveryTable(t *testing.T) {
	b := openTab(t)
	b.do("demo", "")
	b.shows("with 2 systems", "Table 6", "!Not done")
	b.work(len(b.tasks))
	b.shows("with 4 systems", "Table 2", "Table 3", "Table 4", "Table 5", "Table 6", "Table 7", "Table 8", "Figure 1")
	b.do("go", "scores")
	b.shows("4 systems on 626 sentences")
}

func TestACrashKeepsFilesAndFinishedJobs(t *testing.T) {
	b := smallStudy(t)
	b.do("run", "")
	b.work(3)
	b.do(Cancel, "")
	again := openTab(t)
	for _, e := range b.kept {
		e.Replayed = true
		again.send(e)
	}
	again.do("recovered", "out of memory")
	again.shows("the worker stopped (out of memory)")
	if !bytes.Equal(again.results(), b.results()) {
		t.Error("the results differ after the crash")
	}
	b.do("run", "")
	if again.do("run", ""); len(again.tasks) != len(b.tasks) || strings.Contains(again.tasks[0], "standard") {
		t.Errorf("what is left to do: %v", again.tasks)
	}
}

func TestTaggedSetsComeBackByTheirTokens(t *testing.T) {
	b := smallStudy(t)
	b.add("add-predictions", format.Bytes("oracle-test.conll", demo.Corpus()[2].Data))
	b.do("go", "robustness")
	b.shows("Before and after", "!Table 6")
	for _, what := range []string{"sets", "splits", "cross-genre"} {
		b.do("export", what)
		b.add("drop", b.unzipped(what+"-holds-corpus-text.zip", `(perturb-\d|test.*)\.conll`, "oracle/")...)
	}
	b.do("go", "report")
	b.shows("with 1 system", "Table 6", "Table 7", "Table 8", "Figure 1", "!Not yet")
	b.fill("plan-sets", "", "set", "perturb-2", "set", "perturb-6", "draws", "1")
	b.shows("Table 6", "Table 7", "!leaves out")
	b.fill("plan-splits", "", "n", "2", "unit", "document")
	b.shows("Table 6", "!Table 7", "leaves out 2 predictions")
}

func TestResultsKitsAndRecipesOpenElsewhere(t *testing.T) {
	b := smallStudy(t)
	b.do("run", "")
	b.work(4)
	results := b.results()
	b.do("export", "kit")
	b.do("export", "recipe")
	kit := "kit-holds-corpus-text.zip"
	for name, files := range map[string][]format.Input{
		"results": {format.Bytes("results.json", results)}, "zip": {format.Bytes(kit, b.saved[kit])}, "folder": b.unzipped(kit, ".", "kit/"),
	} {
		other := openTab(t)
		other.add("drop", files...)
		if other.shows("Table 6"); !bytes.Equal(other.results(), results) {
			t.Errorf("the results differ when opened from the %s", name)
		}
	}
	other := openTab(t)
	other.add("drop", format.Bytes("recipe.json", b.saved["recipe.json"]))
	other.add("add-corpus", demoFiles()...)
	other.do("run", "")
	if other.work(4); !bytes.Equal(other.results(), results) {
		t.Error("the results differ when the recipe is replayed")
	}
	other.add("add-corpus", gold, train)
	other.add("open-study", format.Bytes("recipe.json", b.saved["recipe.json"]))
	other.shows("Not done:", "train")
}

func TestAListOfNames(t *testing.T) {
	b := smallStudy(t)
	b.do("go", "robustness")
	b.add("add-list", format.Bytes("names.txt", []byte("Quillon Marsh\n")))
	b.fill("list-type", "0", "type", "GPE")
	b.fill("plan-sets", "")
	b.shows("names.txt: 1 name", "Quillon Marsh")
	b.add("add-list", format.Bytes("empty.txt", nil))
	b.shows("Not done: empty.txt", "Quillon Marsh")
}

func TestAManifestAmongTaggedSplitsIsNoRecipe(t *testing.T) {
	b := smallStudy(t)
	b.do("go", "splits")
	b.do("export", "splits")
	b.add("drop", b.unzipped("splits-holds-corpus-text.zip", `test\.conll|manifest|README`, "oracle/")...)
	b.shows("Table 7", "!Not done")
}
