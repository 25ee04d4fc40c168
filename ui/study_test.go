package ui

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"nerprobe/core/format"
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
	other.add("drop", format.Bytes("recipe.json", b.saved["recipe.json"]))
	other.shows("Waiting", "the corpus is not the recipe's")
}

func TestAListOfNames(t *testing.T) {
	b := smallStudy(t)
	b.do("go", "robustness")
	b.add("add-list", format.Bytes("names.txt", []byte("Quillon Marsh\n")))
	b.fill("list-type", b.file("names.txt"), "type", "GPE")
	b.fill("plan-sets", "")
	b.shows("names.txt has 1 name", "Quillon Marsh")
	b.add("add-list", format.Bytes("empty.txt", nil))
	b.shows("Waiting: empty.txt", "Quillon Marsh")
}

func TestASavedReportInAFolderCostsOnlyItself(t *testing.T) {
	b := openTab(t)
	b.add("drop", gold)
	b.add("drop", mine)
	b.do("export", "scores json")
	other := openTab(t)
	other.add("drop", conll("work/test.conll", "Teo/B-PER stayed"), conll("work/mine.conll", "Teo/B-PER stayed"),
		format.Bytes("work/scores.json", b.saved["scores.json"]))
	other.shows("F1 of mine 100.00", "work/scores.json", "!Not done")
}

func TestARenamedSystemKeepsItsDescription(t *testing.T) {
	b := smallStudy(t)
	b.do("run", "")
	b.work(len(b.tasks))
	summary, _ := b.app.session().Summary()
	before := summary.Systems[0]
	b.fill("edit-system", b.run(before.Name), "name", "a new name")
	summary, _ = b.app.session().Summary()
	after := summary.Systems[0]
	if b.shows("!Run the study"); after.Name != "a new name" || !reflect.DeepEqual(before.Setups, after.Setups) {
		t.Errorf("%s has %+v, want %+v", after.Name, after.Setups, before.Setups)
	}
}
