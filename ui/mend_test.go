package ui

import (
	"bytes"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/perturb"
)

func TestThePageAugmentsAsTheCoreDoesAndOffersToHoldNamesOut(t *testing.T) {
	b := openTab(t)
	b.add("drop", conll("test.conll", "Runa/B-PER left Oslo/B-GPE"))
	b.on("robustness", "Add the corpus's training set")

	train := format.Bytes("train.conll", []byte("Mr. NNP O\nVoss NNP B-PER\nsaw VBD O\nBern NNP B-GPE\n"))
	b.add("drop", train)
	b.fill("plan-sets", "", "set", "perturb-5", "set", "perturb-6", "style", "fluent")
	b.on("robustness", "the corpus's train part", "would have seen their names")
	b.do("hold-names-out", "")
	b.shows("!would have seen their names")
	if s, _ := b.app.session().Study(); s.Recipe.Perturbations[0].Names != perturb.HeldOutNames {
		t.Errorf("the study has %+v", s.Recipe.Perturbations[0])
	}

	b.fill("augment", "", "to", "conll")
	b.shows("no set is chosen")
	b.fill("augment", "", "set", "perturb-5", "copies", "many", "to", "conll")
	if len(b.saved) > 0 || !strings.Contains(b.html, `aria-invalid="true"`) {
		t.Fatal("a bad number of copies was not refused at its field")
	}
	b.fill("augment", "", "set", "perturb-5", "copies", "2", "to", "conll")
	b.shows("!no set is chosen")

	loaded, err := format.Read([]format.Input{train}, format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	o := perturb.AugmentOptions{Specs: []perturb.Spec{{Set: "5", Style: perturb.FluentStyle}}, Copies: 2, Seed: 1}
	made, err := perturb.Augment(loaded.Corpus.Part(corpus.Train), o)
	var want bytes.Buffer
	if err != nil || made.Write(&want, bundle.Columns) != nil {
		t.Fatal(err)
	}
	if got := string(b.saved["augmented-holds-corpus-text.conll"]); got != want.String() || strings.Count(got, "Ms. NNP O") != 2 {
		t.Errorf("saved %q, want %q", got, want.String())
	}
}

func TestRobustnessOffersTheTypesThatASetLeavesAlone(t *testing.T) {
	b := openTab(t)
	b.add("drop", conll("test.conll", "Runa/B-person met Teo/B-politician and Kell/B-politician of Orlu/B-misc"))
	b.on("robustness", "politician (2) are left alone", "Change politician too", "leaves alone politician (2) and misc (1)")
	b.do("add-alike-types", "person")
	b.shows("!Change politician too", "changes person and politician leaves alone misc (1)")
	b.do("undo", "")
	b.shows("Change politician too")
}

func TestRobustnessWarnsOfAnotherScriptAndOffersSwap(t *testing.T) {
	b := openTab(t)
	b.add("drop", conll("test.conll", "王/B-PER 明/I-PER 来 了", "李/B-PER 华/I-PER 走 了"))
	b.on("robustness", "Latin script and the text is in Han script", "Add the set of swapped entities")
	b.do("add-set", "swap")
	b.shows("!Add the set of swapped entities", "swap: Swapped entities", "perturb-2: US names")
}
