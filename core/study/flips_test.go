package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/score"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
)

func tag(t *testing.T, s *growing, system, set string, sentences ...string) {
	t.Helper()
	s.add(s.Prediction(system, predict.Description{}, predict.Test{Job: predict.StandardJob, Set: set}, corpustest.Parse(sentences...).Entities))
}

func TestFlipsAreCountedAndKept(t *testing.T) {
	const found, none, place, long = "x/B-PER y", "x y", "x/B-GPE y", "x/B-PER y/I-PER"
	var gold []string
	for name := range strings.FieldsSeq("Ann Bea Cy Di Ed Flo") {
		gold = append(gold, name+"/B-PER left")
	}
	s := start(corpustest.Parse(append(gold, "Oslo/B-GPE grew")...), study.Options{Perturbations: []perturb.Spec{{Set: "3"}}, Draws: 2})
	flips := func(r *study.Results) *study.Flips { return r.Summary().Systems[0].Perturbations[0].Flips }
	tag(t, s, "a", "perturb-3", found, none, place, long, found, none, none)
	early := reread(t, s.Results())
	if flips(early) != nil {
		t.Error("there are flips without the original")
	}
	tag(t, s, "a", "test", found, found, found, found, none, none, place)
	tag(t, s, "a", "perturb-3-draw-2", found, found, found, none, none, none, none)
	want := study.Flips{
		FlipCounts: study.FlipCounts{Broke: 4, Fixed: 1, Right: 4, Wrong: 3},
		Became:     study.Became{Missed: 2, OtherType: 1, OtherSpan: 1}, Survived: score.Found{Gold: 4, Found: 1},
	}
	for name, got := range map[string]*study.Flips{
		"the study": flips(s.Results()), "its results": flips(reread(t, s.Results())),
		"a merge": flips(must(study.Merge(early, s.Results(), ""))),
		"a view":  new(must(explain.Open(s.Kit, explain.Scope{Set: "3"})).Flips("a")),
	} {
		if got == nil || *got != want {
			t.Errorf("%s has %+v, want %+v", name, got, want)
		}
	}
	altered := strings.Replace(resultsJSON(t, s.Results()), `"broke": 4`, `"broke": 40`, 1)
	if flips(must(study.ReadResults("", strings.NewReader(altered)))) != nil {
		t.Error("flips that do not add up were believed")
	}
}

func TestOneUnluckyTryDoesNotLeadTheNames(t *testing.T) {
	s := start(corpustest.Parse(slices.Repeat([]string{"Ann/B-PER left"}, 30)...),
		study.Options{Perturbations: []perturb.Spec{{Set: "1"}, {Set: "3"}}, Draws: 1})
	tag(t, s, "a", "perturb-1", append(slices.Repeat([]string{"x y"}, 12), slices.Repeat([]string{"x/B-PER y"}, 18)...)...)
	tag(t, s, "a", "perturb-3", append([]string{"x y"}, slices.Repeat([]string{"x/B-PER y"}, 29)...)...)
	got := must(explain.Open(s.Kit, explain.Scope{Set: explain.EveryPerturbation})).Names("a")
	if first := got[0]; first.Name != "Dodo" || first.Tried != 30 || first.Missed != 12 || got[1].Missed != 1 {
		t.Errorf("the names start with %+v", got[:2])
	}
	if strings.Contains(reports(t, s.Results()), got[1].Name) {
		t.Error("a name is in the shareable report")
	}
}

func TestATypeThatQuotesTheCorpusIsNotShared(t *testing.T) {
	c := corpustest.Parse("Mira/B-PER Voss/I-PER left", "a person saw Kell/B-PER", "Kell/B-PER ran", "Ann/B-PER ran")
	s := start(c, study.Options{Skip: []study.Experiment{study.Perturbations}})
	tag(t, s, "a", "test", "x/B-MIRA_VOSS y z", "w x y z/B-person", "x/B-person y", "x/B-person y")
	if waiting := reports(t, s.Results()); strings.Contains(strings.ToLower(waiting), "voss") || !strings.Contains(waiting, "person=PER") {
		t.Errorf("the name is repeated, or the real type is hidden:\n%s", waiting)
	}
	s.Kit = must(must(s.Retyped(evaluation.Settings{Naming: evaluation.AsNamed})).With(s.Predictions()...))
	shared := reports(t, opening(study.Open("kit", kitOf(t, s), 0)).Results())
	if strings.Contains(strings.ToLower(shared), "voss") || !strings.Contains(shared, "swapped names and types") ||
		!strings.Contains(shared, "person") {
		t.Errorf("the name is repeated, or the real type is hidden:\n%s", shared)
	}
	if got := s.Results().Summary().Systems[0].Standard.Micro.Counts; got != (score.Counts{FP: 4, FN: 4}) {
		t.Errorf("got %+v", got)
	}
}

func TestAKitsPredictionThatEqualsTheGoldWarns(t *testing.T) {
	for _, renamed := range []map[string]string{nil, {"GPE": "LOC", "PER": "PERSON"}} {
		s := start(whole(1), small())
		check(t, s.retype(renamed, nil))
		addLabels(t, s, "copy", func(_, _ []string) {})
		addLabels(t, s, "other", func(_, labels []string) {
			for i := range labels {
				labels[i] = strings.Replace(labels[i], "PERSON", "PER", 1)
			}
		})
		for _, r := range []*study.Results{s.Results(), reread(t, s.Results())} {
			if got := fmt.Sprint(r.Summary().Warnings); !strings.Contains(got, "of copy equals the gold on test") ||
				strings.Contains(got, "of other equals") {
				t.Errorf("with the map %v: %s", renamed, got)
			}
		}
	}
}

func TestARecipeGetsBackTheFilesThatItCounts(t *testing.T) {
	docs := documents(1, "train", "dev", "test")
	all := parse(append(docs, []string{"# train wb", "never annotated"}))
	old := start(all, small())
	s := must(study.Replay(&format.Loaded{Corpus: parse(docs), Whole: all, Scheme: corpus.IOB2}, old.Recipe, nil))
	if s.ID != old.ID || !strings.Contains(fmt.Sprint(s.Warnings), "counts 1 sentence in files") {
		t.Errorf("kit %s, want %s, with the warnings %v", s.ID, old.ID, s.Warnings)
	}
	_, err := study.Replay(&format.Loaded{Corpus: parse(docs)}, old.Recipe, nil)
	refused(t, err, "not the recipe's")
}
