package study_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/format"
	"nerprobe/core/perturb"
	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/split"
	"nerprobe/core/study"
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
	worker := must(study.Open("kit", kitOf(t, main), 0))
	for _, task := range slices.Backward(main.Tasks()) {
		var message bytes.Buffer
		check(t, must(worker.Run(task, nil)).Write(&message))
		check(t, main.Add(must(main.ReadPrediction("message", &message))))
		reports(t, main.Results()) // every partial state has a report, and fills the cache
	}
	if diff := cmp.Diff(want, resultsJSON(t, main.Results())); diff != "" || len(main.Tasks()) > 0 {
		t.Error(diff, main.Tasks())
	}
}

func TestAnotherCorpusIsRefused(t *testing.T) {
	recipe := must(study.NewRecipe(whole(2), small()))
	docs := documents(2, "train", "dev", "test")
	docs[7][1] = "thanks Zorvath/B-ORG"
	_, err := study.New(parse(docs), recipe)
	refused(t, err, "the corpus is not the recipe's: its dev part has the right size, but a token or label differs. Load")
	_, err = study.New(parse(docs[:6]), recipe)
	refused(t, err, "its test part is missing")
	_, err = study.New(parse(slices.Delete(documents(2, "train", "dev", "test"), 0, 1)), recipe)
	refused(t, err, "its train part has 2")
}

func TestACopyWithoutSourcesReplaysTheRest(t *testing.T) {
	c := whole(2)
	full := withLookup(t, c, small())
	bare := must(c.Assign(func(sentence int) (corpus.Split, string) { return c.Sentences[sentence].Split, "" }))
	part := finish(t, must(study.New(bare, full.Recipe)))
	if len(part.Jobs) != 4 || !strings.Contains(fmt.Sprint(part.Remarks()), "does not mark its sources") {
		t.Fatalf("%d jobs, with remarks %v", len(part.Jobs), part.Remarks())
	}
	if reopened := must(study.Open("kit", kitOf(t, part), 0)); reopened.ID != part.ID {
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
	if before.Systems[0].Standard.Micro.F1 == 1 || !strings.Contains(before.Warnings[0], "--map PER=PERSON") {
		t.Fatalf("F1 %v, with warnings %v", before.Systems[0].Standard.Micro.F1, before.Warnings)
	}
	check(t, s.Retype(map[string]string{"PERSON": "PER"}, []string{"PER", "GPE"}))
	after := reread(t, s.Results()).Summary()
	a := after.Systems[0]
	if a.Standard.Micro.F1 != 1 || len(a.Standard.ByType) != 2 || a.Perturbations[0].Target.Perturbed.Mean != 1 ||
		len(after.Warnings) > 0 {
		t.Errorf("got %+v, with warnings %v", a, after.Warnings)
	}
	refused(t, s.Retype(nil, []string{"NONE"}), "no file has")
}

func TestAdopt(t *testing.T) {
	old := withLookup(t, whole(2), small())
	addLabels(t, old, "pretrained", missing("Mira"))
	docs := documents(2, "train", "dev", "test")
	slices.Reverse(docs)
	same := start(parse(docs), small())
	if dropped := same.Adopt(old); dropped != 0 || resultsJSON(t, same.Results()) != resultsJSON(t, old.Results()) {
		t.Errorf("a copy in another order dropped %d, or has other results", dropped)
	}
	o := small()
	o.Seed = 2
	other := start(whole(2), o)
	other.Adopt(old)
	if got := other.Systems(); len(got) != 1 || other.Done("pretrained", study.StandardJob) != 2 {
		t.Errorf("another seed kept %v, want only the pretrained system's test and Dodo sets", got)
	}
}

func TestRunCanBeCancelled(t *testing.T) {
	stop := errors.New("stop")
	task := study.Task{Job: study.StandardJob, System: tagger.Perceptron}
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
		if resultsJSON(t, reread(t, must(study.Open("kit", kitOf(t, s), 0)).Results())) != want {
			t2.Fatal("the results changed")
		}
	})
}

func TestAnotherVersionOfABaselineDoesNotCount(t *testing.T) {
	c := whole(1)
	now, recipe := start(c, small()), must(study.NewRecipe(c, small()))
	recipe.Taggers[tagger.Perceptron] = 1
	old := must(study.New(c, recipe))
	check(t, old.Add(must(old.Run(study.Task{Job: study.StandardJob, System: tagger.Perceptron}, nil))))
	kit := kitOf(t, old)
	kit[study.RecipeFile] = kitOf(t, now)[study.RecipeFile]
	if opened := must(study.Open("kit", kit, 0)); len(opened.Systems()) > 0 || len(opened.Warnings) != 1 {
		t.Errorf("the kit has %v, with the warnings %v", opened.Systems(), opened.Warnings)
	}
	refused(t, now.Fits(old.Detach(old.Predictions(tagger.Perceptron)[0])[0]), "from version 1 of the perceptron")
}
