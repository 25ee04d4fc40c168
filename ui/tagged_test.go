package ui

import (
	"io"
	"regexp"
	"slices"
	"testing"

	"nerprobe/core/format"
	"nerprobe/core/study"
	"nerprobe/public/demo"
)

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

func TestAManifestAmongTaggedSplitsIsNoRecipe(t *testing.T) {
	b := smallStudy(t)
	b.do("go", "splits")
	b.do("export", "splits")
	b.add("drop", b.unzipped("splits-holds-corpus-text.zip", `test\.conll|manifest|README`, "oracle/")...)
	b.shows("Table 7", "!Not done")
}

// edited is a file with other contents under another name.
func edited(t *testing.T, in format.Input, name string, edit func([]byte) []byte) format.Input {
	t.Helper()
	var text []byte
	if err := withReader(in, func(r *io.SectionReader) (err error) { text, err = io.ReadAll(r); return err }); err != nil {
		t.Fatal(err)
	}
	return format.Bytes(name, edit(text))
}

func withoutPeople(text []byte) []byte {
	return regexp.MustCompile(`[BI]-PERSON`).ReplaceAll(text, []byte("O"))
}

// perturbedSet opens the Robustness screen, and gives the study's one set.
func (b *browser) perturbedSet() format.Input {
	b.do("go", "robustness")
	b.do("export", "sets")
	return b.unzipped("sets-holds-corpus-text.zip", `perturb-2\.conll`, "")[0]
}

func TestSplitsTaggedInPlaceComeBackWithoutTheirGold(t *testing.T) {
	b := smallStudy(t)
	b.do("go", "splits")
	b.do("export", "splits")
	files := b.unzipped("splits-holds-corpus-text.zip", ".", "splits/")
	for _, in := range b.unzipped("splits-holds-corpus-text.zip", `test\.conll`, "splits/") {
		files = append(files, edited(t, in, in.Name[:len(in.Name)-len("test.conll")]+"mine.conll", withoutPeople))
	}
	for i := range files {
		files[i].Named = false
	}
	b.add("drop", files...)
	b.shows("Table 7", "passed over (6 files in all)", "!Not done")
	if systems := b.app.study.Systems(); !slices.Equal(systems, []string{"mine"}) || len(b.app.predictions) > 0 {
		t.Errorf("the study has %v, and %d files are listed", systems, len(b.app.predictions))
	}
}

func TestLabelsAloneGoToTheSetThatTheirNameGives(t *testing.T) {
	b := smallStudy(t)
	set := b.perturbedSet()
	labels := func(text []byte) []byte {
		text = regexp.MustCompile(`(?m)^-DOCSTART-.*\n`).ReplaceAll(withoutPeople(text), nil)
		return regexp.MustCompile(`(?m)^.*[ \t]`).ReplaceAll(text, nil)
	}
	b.add("drop", edited(t, set, "mine-perturb-2.txt", labels), edited(t, set, "mine-test.txt", labels))
	b.shows("Table 6", "!Not done")
	b.add("drop", edited(t, set, "theirs.txt", labels))
	b.shows("its path does not say")
	if systems := b.app.study.Systems(); !slices.Equal(systems, []string{"mine-test"}) {
		t.Errorf("the study has %v", systems)
	}
}

func TestARefusedTaggedSetIsReadAgainIntoItsOwnSet(t *testing.T) {
	b := smallStudy(t)
	b.add("drop", edited(t, b.perturbedSet(), "mine-perturb-2.conll", func(text []byte) []byte {
		return append(regexp.MustCompile(`[^\x00-\x7f]`).ReplaceAll(text, []byte("?")), "# caf\xe9\n"...)
	}))
	b.shows("Not done", "UTF-8")
	b.fill("read-prediction", b.app.predictions[0].id, "encoding", "latin1")
	if _, found := b.app.study.Predicted("mine", study.Test{Job: study.StandardJob, Set: "perturb-2"}); !found ||
		len(b.app.predictions) > 0 {
		t.Errorf("the study has %v, and %d files are listed", b.app.study.Systems(), len(b.app.predictions))
	}
}
