package ui

import (
	"strings"
	"testing"

	"nerprobe/core/format"
)

func TestReportVerifiesOpenedResults(t *testing.T) {
	corpus := inFolder(conll("train.conll", "Miko/B-PER left"), conll("test.conll", "Miko/B-PER met Runa/B-PER", "Brandvik/B-PER sang"))
	author := openTab(t)
	author.add("drop", corpus...)
	author.fill("choose", "", "seed", "7")
	author.add("add-predictions", conll("bert.conll", "Miko/B-PER met Runa", "Brandvik/B-PER sang"))
	author.do("export", "study json")
	results := format.Bytes("theirs.json", author.saved["results.json"])

	b := openTab(t)
	b.add("drop", results)
	b.on("report", "!Do you reproduce")
	b.add("drop", corpus...)
	b.on("report", "Do you reproduce theirs.json?", "recipes differ in seed", "Follow their recipe")
	id := b.file("theirs.json")
	b.do("follow-results", id)
	b.on("report", "bert standard not run", "nothing was compared", "!Follow their recipe")

	b.add("add-predictions", conll("bert.conll", "Miko/B-PER met Runa", "Brandvik/B-PER sang"))
	b.on("report", "bert standard reproduced")
	b.do("undo", "")
	b.add("add-predictions", conll("bert.conll", "Miko/B-PER met Runa", "Brandvik sang"))
	b.on("report", "bert standard differs 1 of 1 80.00 50.00 -30.00 1", "Brandvik sang")
	b.do("export", "verification "+id+" md")
	if saved := string(b.saved["verification.md"]); !strings.Contains(saved, "differs") || strings.Contains(saved, "Brandvik") {
		t.Errorf("saved:\n%s", saved)
	}
}
