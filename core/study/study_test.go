package study_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/split"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
	"nerprobe/core/tagger"
	"nerprobe/internal/property"
)

func TestDefaultStudy(t *testing.T) {
	s := start(whole(2), study.Options{})
	if got := len(s.Jobs); got != 1+10+3+3 || len(s.Jobs[0].Tag) != 1+1+5*3 || len(s.Remarks()) > 0 {
		t.Errorf("%d jobs, the first tagging %v, with remarks %v", got, s.Jobs[0].Tag, s.Remarks())
	}
	if s.ID != "c750e47ffd0702e4" {
		t.Errorf("the kit is %s: a recipe must give the same sets, jobs and seeds in every release", s.ID)
	}
	if single := s.Jobs[11:14]; single[0].Seed != single[2].Seed || s.Jobs[1].Seed == s.Jobs[2].Seed {
		t.Errorf("want one seed for the models that differ only in tuning, and others elsewhere: %v", s.Jobs)
	}
}

func TestCopiesOfACorpusGiveTheSameResults(t *testing.T) {
	docs := documents(11, "train", "dev", "test")
	o := small()
	o.Perturbations = []perturb.Spec{{Set: "2"}, {Set: "6"}, {Set: "3", Style: perturb.NaturalStyle}}
	want := resultsJSON(t, finish(t, start(parse(docs), o)).Results())
	random.Shuffle(random.New(2), docs)
	var jsonl bytes.Buffer
	shuffled := parse(docs)
	must(format.Write(&jsonl, shuffled, shuffled.All(), format.JSON, corpus.BIOES))
	other := must(format.Read([]format.Input{format.Bytes("all.jsonl", jsonl.Bytes())}, format.Options{})).Corpus
	if diff := cmp.Diff(want, resultsJSON(t, finish(t, start(other, o)).Results())); diff != "" {
		t.Error(diff)
	}
}

func TestWorkersInAnyOrderGiveTheSameResults(t *testing.T) {
	want := resultsJSON(t, finish(t, start(whole(2), small())).Results())
	main := start(whole(2), small())
	worker := opening(study.Open("kit", kitOf(t, main), 0))
	for _, task := range slices.Backward(main.Tasks()) {
		var message bytes.Buffer
		check(t, worker.WritePredictions(&message, must(worker.Run(task, nil))...))
		main.add(must(main.ReadPredictions("message", &message))...)
		reports(t, main.Results()) // every partial state has a report, and fills the cache
	}
	if diff := cmp.Diff(want, resultsJSON(t, main.Results())); diff != "" {
		t.Error(diff)
	}
}

func TestAnotherCorpusIsRefused(t *testing.T) {
	recipe := must(study.NewRecipe(whole(2), small()))
	docs := documents(2, "train", "dev", "test")
	docs[7][1] = "thanks Zorvath/B-ORG"
	_, err := study.New(parse(docs), recipe, nil)
	refused(t, err, "the corpus is not the recipe's: its dev part has the right size, but a token or label differs. Load")
	_, err = study.New(parse(docs[:6]), recipe, nil)
	refused(t, err, "its test part is missing")
	_, err = study.New(parse(slices.Delete(documents(2, "train", "dev", "test"), 0, 1)), recipe, nil)
	refused(t, err, "its train part has 2")
}

func TestACopyWithoutSourcesReplaysTheRest(t *testing.T) {
	c := whole(2)
	full := withLookup(t, c, small())
	bare := must(c.Assign(func(sentence int) (corpus.Split, string) { return c.Sentences[sentence].Split, "" }))
	part := finish(t, blank(study.New(bare, full.Recipe, nil)))
	if len(part.Jobs) != 4 || !strings.Contains(fmt.Sprint(part.Remarks()), "does not mark its sources") {
		t.Fatalf("%d jobs, with remarks %v", len(part.Jobs), part.Remarks())
	}
	if reopened := opening(study.Open("kit", kitOf(t, part), 0)); reopened.ID != part.ID {
		t.Error("the kit reopens as another")
	}
	merged := must(study.Merge(reread(t, part.Results()), full.Results(), "b")).Summary()
	if len(merged.Systems) != 2 || len(merged.Systems[1].Standard.BySource) != 3 ||
		len(merged.Systems[0].CrossGenre) != 4 {
		t.Errorf("merged as %+v", merged.Systems)
	}
}

func TestCorporaThatLackParts(t *testing.T) {
	for parts, want := range map[string]string{
		"test": "cross-validation", "unsplit": "cross-validation", "train": "cross-validation",
		"dev test": "train on its dev part", "train dev": "its dev part is the standard test set",
		"train test": "not tuned", "unsplit test": "in no part",
	} {
		s := withLookup(t, parse(documents(4, strings.Fields(parts)...)), small())
		lookup := s.Results().Summary().Systems[0]
		if lookup.Standard.Micro.TP == 0 || len(lookup.Perturbations) != 6 || len(lookup.RandomSplits) != 3 ||
			len(lookup.CrossGenre) != 4 || !strings.Contains(s.Results().Design.StandardNote, want) {
			t.Errorf("%s: got %+v, with the note %q", parts, lookup, s.Results().Design.StandardNote)
		}
	}
}

func TestCrossValidationNeverTagsWhatItTrainedOn(t *testing.T) {
	var lines []string
	for i := range 20 {
		lines = append(lines, fmt.Sprintf("name%d/B-PER met Mira/B-PER", i))
	}
	got := withLookup(t, corpustest.Parse(lines...), study.Options{}).Results().Summary().Systems[0].Standard.Micro.Counts
	if got != (score.Counts{TP: 20, FN: 20}) {
		t.Errorf("got %+v, want only the recurring name found", got)
	}
}

func TestWhatACorpusCannotSupport(t *testing.T) {
	c := corpustest.Parse("Teva/B-ORG grew", "Orlu/B-ORG fell")
	s := finish(t, start(c, study.Options{}))
	for _, want := range []string{"perturb-4 and perturb-5: the test set has no person", "no place", "random splits",
		"two genres"} {
		if !strings.Contains(strings.Join(strings.Fields(reports(t, s.Results())), " "), want) {
			t.Errorf("the report does not say %q", want)
		}
	}
	for want, o := range map[string]study.Options{
		"no entities of type":    {Perturbations: []perturb.Spec{{Set: "2", Types: []string{"HUMAN"}}}},
		"need a training set":    {Perturbations: []perturb.Spec{{Set: "organisations", Unseen: true}}},
		"no set":                 {Perturbations: []perturb.Spec{{Set: "9"}}},
		"not mark its documents": {Splits: split.Spec{Unit: split.Document}},
	} {
		_, err := study.NewRecipe(c, o)
		refused(t, err, want)
	}
}

func TestTable6(t *testing.T) {
	c := corpustest.Parse("Mira/B-PER saw Oslo/B-GPE", "Kell/B-PER Voss/I-PER left", "Teva/B-ORG grew")
	s := start(c, study.Options{Perturbations: []perturb.Spec{{Set: "1"}}})
	addLabels(t, s, "a", missing("Dodo"))
	row := s.Results().Summary().Systems[0].Perturbations[0]
	got := fmt.Sprintf("%.4f %.4f %.4f %v %v", row.All.Perturbed.Mean, row.All.Value, row.Target.Value, row.Changed,
		row.Unchanged)
	if want := "0.8571 0.1429 0.3333 {2 1} {2 2}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRetype(t *testing.T) {
	s := start(whole(2), small())
	addLabels(t, s, "a", func(_, labels []string) {
		for i := range labels {
			labels[i] = strings.Replace(labels[i], "PERSON", "PER", 1)
		}
	})
	before := s.Results().Summary()
	if len(before.Systems) > 0 || !strings.Contains(before.Warnings[0], "not scored yet: a may name types") {
		t.Fatalf("the systems are %v, with warnings %v", before.Systems, before.Warnings)
	}
	auto := must(must(s.Retyped(evaluation.Settings{Naming: evaluation.Auto})).With(s.Predictions()...)).Results().Summary()
	if auto.Systems[0].Standard.Micro.F1 != 1 || !strings.Contains(auto.Signature, "map:PER=PERSON|") {
		t.Errorf("with the proposed map: %+v, signed %s", auto.Systems, auto.Signature)
	}
	check(t, s.retype(map[string]string{"PERSON": "PER"}, []string{"PER", "GPE"}))
	after := reread(t, s.Results()).Summary()
	a := after.Systems[0]
	if a.Standard.Micro.F1 != 1 || len(a.Standard.ByType) != 2 || a.Perturbations[0].Target.Perturbed.Mean != 1 ||
		len(after.Warnings) > 0 {
		t.Errorf("got %+v, with warnings %v", a, after.Warnings)
	}
	refused(t, s.retype(nil, []string{"NONE"}), "no file has")
}

func TestPredictionsBelongToTheTextAndItsTraining(t *testing.T) {
	old := withLookup(t, whole(2), small())
	addLabels(t, old, "pretrained", missing("Mira"))
	adopt := func(into *growing) *growing {
		for _, p := range old.Predictions() {
			if _, err := into.Fit(p.Detached()); err == nil {
				into.add(p.Detached())
			}
		}
		return into
	}
	docs := documents(2, "train", "dev", "test")
	slices.Reverse(docs)
	if same := adopt(start(parse(docs), small())); resultsJSON(t, same.Results()) != resultsJSON(t, old.Results()) {
		t.Error("a copy in another order has other results")
	}
	o := small()
	o.Seed = 2
	other := adopt(start(whole(2), o))
	if got := other.Labels(); len(got) != 1 || len(other.Done("pretrained", predict.StandardJob)) != 2 {
		t.Errorf("another seed kept %v, want only the pretrained system's test and Dodo sets", got)
	}
	docs[0][1] = "thanks Zorvath/B-ORG" // in the test part
	corrected, was := adopt(start(parse(docs), small())).Results().Summary(), old.Results().Summary()
	for i, system := range was.Systems {
		if now := corrected.Systems[i].Standard.Micro; now.TP != system.Standard.Micro.TP-1 || now.FP != system.Standard.Micro.FP+1 {
			t.Errorf("after one label of the gold is changed, %s goes from %+v to %+v", system.Name, system.Standard.Micro.Counts, now.Counts)
		}
	}
}

func TestAddingToAKitLeavesItAsItWas(t *testing.T) {
	s := withLookup(t, whole(1), small())
	first, want := s.Kit, resultsJSON(t, s.Results())
	addLabels(t, s, "lookup", missing("Mira"))
	addLabels(t, s, "other", missing("Mira"))
	check(t, s.retype(map[string]string{"GPE": "O"}, nil))
	if resultsJSON(t, s.Results()) == want || resultsJSON(t, first.Results()) != want {
		t.Error("the first kit has changed, or the last has not")
	}
}

func TestARecipeKeepsItsTestPart(t *testing.T) {
	c := parse(append(documents(1, "unsplit"), documents(2, "dev")...))
	recipe := must(study.NewRecipe(c, small()))
	if s := must(study.New(c, recipe, nil)); s.Part != "unsplit" || recipe.Format != 2 || s.Design().Sets["test"].Sentences != len(c.In(corpus.Unsplit)) {
		t.Errorf("a new recipe of format %d tests the %s part", recipe.Format, s.Part)
	}
	recipe.Format, recipe.TestPart = 1, ""
	if s := must(study.New(c, recipe, nil)); s.Part != "dev" || s.Design().Sets["test"].Sentences != len(c.In(corpus.Dev)) {
		t.Errorf("a recipe of format 1 tests the %s part", s.Part)
	}
}

func TestRunsAreOneSystem(t *testing.T) {
	s := start(whole(2), small())
	addLabels(t, s, "crf, run 1", missing("Dodo"))
	addLabels(t, s, "crf, run 2", missing("Oslo"))
	addLabels(t, s, "other", missing("Cork"))
	apart := start(whole(2), small())
	addLabels(t, apart, "a", missing("Dodo"))
	addLabels(t, apart, "b", missing("Oslo"))
	a, b := apart.Results().Summary().Systems[0], apart.Results().Summary().Systems[1]
	for _, r := range []*study.Results{s.Results(), reread(t, s.Results()), opening(study.Open("kit", kitOf(t, s), 0)).Results()} {
		summary := r.Summary()
		crf := summary.Systems[0]
		if len(summary.Systems) != 2 || len(summary.Pairs) != 1 || crf.Runs.Mean != (a.Standard.Micro.F1+b.Standard.Micro.F1)/2 {
			t.Fatalf("the systems are %+v", summary.Systems)
		}
		got, want := crf.Perturbations[0], (a.Perturbations[0].All.Value+b.Perturbations[0].All.Value)/2
		if math.Abs(float64(got.All.Value-want)) > 1e-12 || *got.Flips != a.Perturbations[0].Flips.Plus(*b.Perturbations[0].Flips) {
			t.Errorf("the drop is %v, want %v; or the flips do not add up", got.All.Value, want)
		}
	}
	if got := must(explain.Open(s.Kit, explain.Scope{Set: "1"})).Flips("crf"); got != *s.Results().Summary().Systems[0].Perturbations[0].Flips {
		t.Errorf("the sentences show the flips %+v", got)
	}
}

func TestRunCanBeCancelled(t *testing.T) {
	stop := errors.New("stop")
	task := study.Task{Job: predict.StandardJob, System: tagger.Perceptron}
	_, err := start(whole(1), small()).Run(task, func(int, int) error { return stop })
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func TestAnyCorpusSurvivesItsKitAndResults(t *testing.T) {
	property.Check(t, func(t2 *rapid.T) {
		c := corpustest.Generate(t2)
		if c.Entities.Count() == 0 {
			return
		}
		o := study.Options{Draws: 1, Perturbations: []perturb.Spec{{Set: "1"}, {Set: "swap"}},
			Skip: []study.Experiment{study.RandomSplits}}
		s := withLookup(t, c, o)
		want := resultsJSON(t, s.Results())
		if resultsJSON(t, reread(t, opening(study.Open("kit", kitOf(t, s), 0)).Results())) != want {
			t2.Fatal("the results changed")
		}
	})
}

func TestAnotherVersionOfABaselineDoesNotCount(t *testing.T) {
	c := whole(1)
	now, recipe := start(c, small()), must(study.NewRecipe(c, small()))
	recipe.Taggers[tagger.Perceptron] = 1
	old := blank(study.New(c, recipe, nil))
	old.add(must(old.Run(study.Task{Job: predict.StandardJob, System: tagger.Perceptron}, nil))...)
	kit := kitOf(t, old)
	kit[study.RecipeFile] = kitOf(t, now)[study.RecipeFile]
	if opened := opening(study.Open("kit", kit, 0)); len(opened.Labels()) > 0 || len(opened.Faults) != 1 {
		t.Errorf("the kit has %v, with the warnings %v", opened.Labels(), opened.Faults)
	}
	_, err := now.Fit(old.Predictions()[0])
	refused(t, err, "from version 1 of the perceptron")
}
