package ui

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/format"
	"nerprobe/core/intake"
	"nerprobe/internal/property"
)

// smallCorpus has three splits of a few sentences, some with a label that breaks its scheme. Each number gives another.
func smallCorpus(number int) []format.Input {
	people := strings.Fields("Mira Teo Ann Ola Ines Kofi Ravi")
	places := strings.Fields("Oslo Lima Cork Pune Graz")
	var files []format.Input
	for s, split := range []string{"train", "dev", "test"} {
		var sentences []string
		for i := range 8 {
			sentences = append(sentences, fmt.Sprintf("day%d-%d-%d %s/B-PER left %s/%s-LOC", number, s, i,
				people[(i+s)%len(people)], places[(i+number)%len(places)], map[bool]string{true: "I", false: "B"}[i == 7]))
		}
		files = append(files, conll(split+".conll", sentences...))
	}
	return files
}

// asModel is a system that can be told from all others on any set: it finds a type of its own in each sentence.
func asModel(model int) func([]byte) []byte {
	return func(text []byte) []byte {
		return regexp.MustCompile(`left\sO`).ReplaceAll(text, []byte("left\tB-M"+strconv.Itoa(model)))
	}
}

var bothSets = []string{"set", "perturb-2", "set", "perturb-6", "draws", "1"}

// smallSets are the first small corpus's test set and two perturbed ones.
var smallSets = sync.OnceValue(func() []format.Input {
	b := openTab(new(testing.T)) // a failure here panics
	b.add("add-corpus", smallCorpus(0)...)
	b.fill("plan-sets", "", bothSets...)
	b.do("export", "sets")
	return b.unzipped("sets-holds-corpus-text.zip", `\.conll`, "")
})

func taggedBy(model int, pattern string) (files []format.Input) {
	for _, set := range smallSets() {
		files = append(files, edited(set, strings.Replace(pattern, "*", strings.TrimSuffix(set.Name, ".conll"), 1), asModel(model)))
	}
	return inFolder(files...)
}

func smallTab(t rapid.TB) *browser {
	b := openTab(t)
	b.fill("plan-splits", "", "n", "2")
	b.fill("plan-sets", "", bothSets...)
	return b
}

// anyStep does one thing that a user might. It never says that two rows are one system.
func anyStep(t *rapid.T, b *browser) {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(t, label) }
	runs, files := []string{"0"}, []string{"0"}
	for _, r := range b.app.session().Runs() {
		runs = append(runs, strconv.Itoa(r.ID))
	}
	for _, f := range b.app.session().Kept {
		files = append(files, strconv.Itoa(f.ID))
	}
	switch pick("step", "model", "model", "model", "corpus", "corpus", "split", "rename", "remove", "answer", "role", "file",
		"settings", "sets", "part", "list", "recipe", "baselines", "undo", "redo") {
	case "model":
		b.add(pick("by", "drop", "add-predictions"),
			taggedBy(rapid.IntRange(1, 3).Draw(t, "model"), pick("names", "mine-*.conll", "mine/*.conll", "perceptron-*.txt"))...)
	case "corpus":
		b.add(pick("by", "drop", "add-corpus"), smallCorpus(rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "corpus"))...)
	case "split":
		b.add("add-corpus", rapid.SampledFrom(slices.Concat(smallCorpus(0), smallCorpus(1))).Draw(t, "split"))
	case "rename":
		id := pick("run", runs...)
		b.fill("edit-system", id, "name", pick("name", "a", "b")+id, "reported", pick("reported", "", "50", "many"))
	case "remove":
		b.do("remove-system", pick("run", runs...))
	case "answer":
		b.do(pick("answer", "answer-replaces", "answer-another"), pick("run", runs...))
	case "role":
		b.fill("set-role", pick("file", files...), "role", pick("role", "corpus", "unused", "list"))
	case "file":
		b.do("remove-file", pick("file", files...))
	case "settings":
		b.fill("choose", "", "seed", pick("seed", "", "", "2"), "repair", pick("repair", "", "discard"), "map", pick("map", "", "LOC=GPE"))
	case "sets":
		b.fill("plan-sets", "", bothSets[2*rapid.IntRange(0, 1).Draw(t, "first set"):]...)
	case "part":
		b.fill("assign", "", "part", pick("part", "test", "dev"))
	case "list":
		b.add("drop", format.Bytes("names.txt", []byte("Quillon Marsh\nTam Orrin\n")))
	case "recipe":
		if b.do("export", "recipe"); b.saved["recipe.json"] != nil {
			b.add("drop", format.Bytes("recipe.json", b.saved["recipe.json"]))
		}
	case "baselines":
		b.do("run", "")
		b.work(2)
		b.do(Cancel, "")
	case "undo":
		b.do("undo", "")
	case "redo":
		b.do("redo", "")
	}
}

func someWork(t *rapid.T) *browser {
	b := smallTab(t)
	if rapid.IntRange(0, 3).Draw(t, "corpus first") > 0 {
		b.add("drop", smallCorpus(0)...)
	}
	for range rapid.IntRange(1, 10).Draw(t, "steps") {
		anyStep(t, b)
	}
	return b
}

// everyScreen gives what the screens show, without the frame, whose buttons and messages tell of the last step.
func (b *browser) everyScreen() (all []string) {
	for _, screen := range screens {
		if b.do("go", screen); screen == "scores" {
			b.do("go", screen) // the first drawing has no signature yet
		}
		_, shown, _ := strings.Cut(b.html, `<div class="screen"`)
		all = append(all, shown)
	}
	return all
}

func sameScreens(t *rapid.T, what string, want, got []string) {
	for i := range want {
		at := 0
		for at < min(len(want[i]), len(got[i])) && want[i][at] == got[i][at] {
			at++
		}
		if want[i] != got[i] {
			t.Fatalf("%s, the %s screen has\n%.400s\nin place of\n%.400s", what, screens[i], got[i][max(at-100, 0):], want[i][max(at-100, 0):])
		}
	}
}

func TestAStepAndItsUndoGiveTheSameScreens(t *testing.T) {
	property.CheckFew(t, func(t *rapid.T) {
		b := someWork(t)
		before, was := b.everyScreen(), b.app.session()
		if anyStep(t, b); b.app.session() == was || b.app.history.Redoes() != "" {
			return
		}
		after := b.everyScreen()
		if b.do("undo", ""); b.app.session() == was { // or the jobs have joined those of an earlier run
			sameScreens(t, "after Undo", before, b.everyScreen())
		}
		b.do("redo", "")
		sameScreens(t, "after Redo", after, b.everyScreen())
	})
}

func TestSavedWorkOpensEqual(t *testing.T) {
	property.CheckFew(t, func(t *rapid.T) {
		b := someWork(t)
		b.do("export", "work")
		const name = "work-holds-corpus-text.zip"
		files := []format.Input{format.Bytes(name, b.saved[name])}
		if rapid.Bool().Draw(t, "unzipped") {
			files = inFolder(b.unzipped(name, ".", "saved/")...)
		}
		other := openTab(t)
		other.add("drop", files...)
		sameScreens(t, "in saved work", b.everyScreen(), other.everyScreen())
	})
}

func TestReplayedStepsGiveTheSameScreens(t *testing.T) {
	property.CheckFew(t, func(t *rapid.T) {
		b, again := someWork(t), openTab(t)
		for _, e := range b.kept {
			e.Replayed = true
			again.send(e)
		}
		sameScreens(t, "after a crash", b.everyScreen(), again.everyScreen())
	})
}

func TestNoRowHoldsTwoModels(t *testing.T) {
	property.CheckFew(t, func(t *rapid.T) {
		b := someWork(t)
		for range 2 {
			if s, _ := b.app.session().Study(); s != nil {
				models := map[string]string{}
				for _, p := range s.Predictions() {
					model := regexp.MustCompile(`M\d`).FindString(strings.Join(p.Entities.Types, " "))
					if other, met := models[p.Label()]; met && other != model {
						t.Fatalf("%s has the predictions of %q and %q", p.Label(), model, other)
					}
					models[p.Label()] = model
				}
			}
			// Then whatever waited comes back.
			b.add("add-corpus", smallCorpus(0)...)
			b.fill("choose", "")
			b.fill("plan-sets", "", bothSets...)
		}
	})
}

func TestFilesGiveTheSameScoresInAnyOrder(t *testing.T) {
	files := slices.Concat(smallCorpus(0), taggedBy(1, "mine-*.conll"), taggedBy(2, "theirs/*.conll"),
		[]format.Input{edited(smallSets()[0], "uh_ritual.txt", asModel(3)), format.Bytes("names.txt", []byte("Quillon Marsh\n"))})
	first := smallTab(t)
	first.add("drop", files...)
	first.hasSystems("mine", "theirs", "uh_ritual")
	want := first.results()
	property.CheckFew(t, func(t *rapid.T) {
		b := smallTab(t)
		for rest := rapid.Permutation(files).Draw(t, "order"); len(rest) > 0; {
			n, action := rapid.IntRange(1, min(3, len(rest))).Draw(t, "together"), "drop"
			if isCorpus := slices.ContainsFunc(smallCorpus(0), func(in format.Input) bool { return in.Name == rest[0].Name }); n == 1 &&
				rapid.Bool().Draw(t, "by button") {
				action = map[bool]string{true: "add-corpus", false: "add-predictions"}[isCorpus]
			}
			b.do("go", rapid.SampledFrom(screens).Draw(t, "screen"))
			b.add(action, rest[:n]...)
			rest = rest[n:]
		}
		if !bytes.Equal(b.results(), want) || len(b.app.session().Waiting()) > 0 {
			t.Fatalf("the systems are %q, and the corpus has %d files", b.systems(), len(b.app.session().Files(intake.Gold)))
		}
	})
}
