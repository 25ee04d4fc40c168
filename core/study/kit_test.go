package study_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"nerprobe/core/corpus"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/score"
	"nerprobe/core/study"
	"nerprobe/core/tagger"
)

func TestADamagedPredictionCostsOnlyItsJob(t *testing.T) {
	s := withLookup(t, whole(2), small())
	want, sound := resultsJSON(t, s.Results()), kitOf(t, s)
	const name = "predictions/lookup/random-02.json"
	labels := string(labelsFile(s, "lookup", s.Jobs[2], func(_, _ []string) {}))
	spans := string(sound[name].Data)
	for cause, text := range map[string]string{
		"broken or cut short":         spans[:len(spans)/2],
		`it has no "format"`:          "{}",
		"a newer nerprobe":            `{"format": 3, "labels": 7}`,
		"are for kit":                 strings.Replace(spans, s.ID, "0123", 1),
		"holds job random-01":         string(sound["predictions/lookup/random-01.json"].Data),
		"was not trained":             strings.Replace(spans, `"trained":true`, `"trained":false`, 1),
		"not those of job":            strings.Replace(spans, "random-02.test", "test", 1),
		"has a span that is not":      strings.Replace(spans, `"sentences":[[`, `"sentences":[[0,99,0,`, 1),
		"sentences and the set has":   strings.Replace(labels, `:[[`, `:[["O"],[`, 1),
		"sentence 1 has":              strings.Replace(labels, `:[[`, `:[["O",`, 1),
		"a label cannot be read":      strings.Replace(labels, `"O"`, `null`, 1),
		"not a list of strings":       strings.Replace(labels, `"O"`, `0`, 1),
		"the system has no name":      strings.Replace(labels, `"lookup"`, `" "`, 1),
		"is not a string, a number o": strings.Replace(labels, `"beam":4`, `"beam":["x"]`, 1),
	} {
		kit := maps.Clone(sound)
		kit[name] = &fstest.MapFile{Data: []byte(text)}
		kit["predictions/lookup/.draft"] = &fstest.MapFile{Data: []byte("{")}
		opened := opening(study.Open("kit", kit, 0))
		if got := fmt.Sprint(opened.Faults); len(opened.Faults) != 1 || !strings.Contains(got, "kit/"+name) ||
			!strings.Contains(got, cause) || len(opened.Done("lookup", "random-02")) != 0 || len(opened.Done("lookup", "random-03")) != 1 {
			t.Errorf("%s: warned %s", cause, got)
		}
		if cause == "are for kit" && resultsJSON(t, finish(t, opened, tagger.Lookup).Results()) != want {
			t.Error("running again gives other results")
		}
	}
}

func TestAnAlteredKitIsRefused(t *testing.T) {
	sound := kitOf(t, start(whole(2), small()))
	for _, c := range []struct{ file, old, replacement, want string }{
		{"sentences.jsonl", "B-GPE", "B-ORG", "its train part has the right size"},
		{"sentences.jsonl", "Dodo", "Dada", "sentences.jsonl: the file is not what"},
		{"sentences.jsonl", `"O",`, "", "sentences.jsonl, line 1: the line is not a sentence"},
		{"sets/test.json", "[", "[0,", "test.json: the file is not what"},
		{"jobs.json", `"random-01"`, `"../../outside"`, "jobs.json: the file is not what"},
		{"jobs.json", `"format": 1`, `"format": 2`, "a newer nerprobe"},
		{"recipe.json", `"format": 1`, `"format": 3`, "a newer nerprobe"},
		{"recipe.json", `"n": 3`, `"n": 1000000`, "at most 100"},
		{"recipe.json", `"version": 1`, `"version": 9`, "a newer nerprobe"},
		{"recipe.json", `"draw": 1`, `"draw": 1, "list": "../../secret"`, "not the hash"},
		{"recipe.json", `"perturbations": [`, `"perturbations": [` + strings.Repeat("{},", 300), "the limit is 200"},
	} {
		kit := maps.Clone(sound)
		edit(t, kit, c.file, c.old, c.replacement)
		_, err := study.Open("kit", kit, 0)
		refused(t, err, c.want)
	}
	_, err := study.Open("kit", sound, 10)
	refused(t, err, "limit of 10 tokens")
}

func TestAKitMayBeRespacedAndInAFolder(t *testing.T) {
	kit := fstest.MapFS{}
	for name, file := range kitOf(t, withLookup(t, whole(1), small())) {
		kit["inner/"+name] = &fstest.MapFile{Data: bytes.ReplaceAll(file.Data, []byte("\n"), []byte("\r\n"))}
	}
	edit(t, kit, "inner/jobs.json", "{", "\ufeff{\"note\": 1,")
	if s := opening(study.Open("kit.zip", kit, 0)); len(s.Faults) > 0 || len(s.Done("lookup", "random-03")) != 1 {
		t.Error(s.Warnings)
	}
}

func TestAnySystemNameGetsASafeFolder(t *testing.T) {
	s := start(whole(1), small())
	names := []string{"../../up", "Mine", "mine", "系统", "a/b", "a b"}
	for _, name := range names {
		addLabels(t, s, name, missing(name))
	}
	kit, folded := kitOf(t, s), map[string]bool{}
	for name := range kit {
		folded[strings.ToLower(name)] = true
	}
	if opened := opening(study.Open("kit", kit, 0)); len(opened.Labels()) != len(names) || len(folded) != len(kit) {
		t.Errorf("reopened with %q and %v", opened.Labels(), opened.Faults)
	}
}

func TestAKitKeepsOverlappingEntitiesAndOwnLists(t *testing.T) {
	var b corpus.Builder
	for word := range strings.FieldsSeq("Bank of Oslo hired Mira") {
		b.AddToken([]byte(word), 1)
	}
	b.AddSpan(0, 3, "ORG")
	b.AddSpan(2, 3, "GPE")
	b.AddSpan(4, 5, "PER")
	c := must(b.Corpus())
	list, _, err := perturb.ReadList("names.txt", strings.NewReader("Quorra Vexley\n"), "")
	check(t, err)
	s := start(c, study.Options{Perturbations: []perturb.Spec{list.Spec("PER")}, Lists: []*perturb.List{list}})
	s.add(s.Prediction("a", predict.Description{}, predict.Standard, c.Entities))
	opened := opening(study.Open("kit", kitOf(t, s), 0))
	if got := opened.Results().Summary().Systems[0].Standard.Micro.Counts; got != (score.Counts{TP: 3}) {
		t.Errorf("got %+v", got)
	}
	if strings.Contains(reports(t, opened.Results()), "Vexley") {
		t.Error("a name of the list is in the report")
	}
	_, err = study.New(c, s.Recipe, nil)
	refused(t, err, "--pool")
}

// The sample was written by release 1.0, and must never be written again.
func TestAKitOfVersion1(t *testing.T) {
	sample := os.DirFS("testdata/v1")
	s := opening(study.Open("v1", sample, 0))
	file := must(sample.Open(study.ResultsFile))
	defer file.Close()
	stored := must(study.ReadResults("v1", file))
	counts := func(r *study.Results) string {
		return string(must(json.Marshal([]any{r.Design.Sets, r.Summary().Counts})))
	}
	if diff := cmp.Diff(counts(stored), counts(s.Results())); diff != "" || len(s.Faults) > 0 {
		t.Error(diff, s.Warnings)
	}
	if got := stored.Summary().Systems[1].Standard.Micro.Counts; got != (score.Counts{TP: 21, FN: 5}) {
		t.Errorf("the system that misses the 5 Zorvaths among 26 entities has %+v", got)
	}
	s.Kit = must(s.Study.With(slices.DeleteFunc(s.Predictions(), study.IsBaseline)...))
	must(study.Merge(stored, finish(t, s, tagger.Lookup).Results(), "again"))
	if counts(s.Results()) != counts(stored) {
		t.Error("the recipe no longer gives the stored counts")
	}
}

func FuzzRecipe(f *testing.F) {
	c := whole(1)
	f.Add(kitOf(f, start(c, small()))[study.RecipeFile].Data)
	f.Fuzz(func(t *testing.T, text []byte) {
		recipe, err := study.ReadRecipe("recipe.json", bytes.NewReader(text))
		if err != nil {
			return
		}
		if s, err := study.New(c, recipe, nil); err == nil {
			must(study.Open("kit", kitOf(t, blank(s, nil)), 0))
			reports(t, blank(s, nil).Results())
		}
	})
}

func FuzzPrediction(f *testing.F) {
	s := withLookup(f, whole(1), small())
	f.Add(kitOf(f, s)["predictions/lookup/random-01.json"].Data)
	f.Add(labelsFile(s, "a", s.Jobs[1], missing("Mira")))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p, err := s.ReadPredictions("p.json", bytes.NewReader(text)); err == nil {
			reread(t, must(s.Study.With(p...)).Results())
		}
	})
}
