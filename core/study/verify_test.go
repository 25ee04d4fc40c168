package study_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nerprobe/core/corpus"
	"nerprobe/core/predict"
	"nerprobe/core/report"
	"nerprobe/core/study"
	"nerprobe/core/tagger"
)

func verdicts(v *study.Verification) (all []string) {
	for _, c := range v.Checks {
		all = append(all, fmt.Sprintf("%s %s: %s, %d of %d", c.System, c.Experiment, c.Verdict, c.Compared, c.Sets))
	}
	return all
}

func TestVerifyGivesAVerdictForEachSystemAndExperiment(t *testing.T) {
	theirs, own := withLookup(t, whole(2), small()), start(whole(2), small())
	addLabels(t, theirs, "bert", missing("Oslo"))
	addLabels(t, theirs, "flair", missing("Oslo"))
	addLabels(t, own, "bert", missing("Cork"))
	addLabels(t, own, "mine", missing("Cork"))
	for _, job := range []string{"standard", "random-01"} {
		own.add(must(own.Run(study.Task{Job: job, System: tagger.Lookup}, nil))...)
	}
	v := must(own.Verify(reread(t, theirs.Results()), "theirs.json"))
	want := []string{
		"bert standard: differs, 1 of 1", "bert perturbations: differs, 11 of 11",
		"flair standard: not run, 0 of 1", "flair perturbations: not run, 0 of 11",
		"lookup standard: reproduced, 1 of 1", "lookup perturbations: reproduced, 11 of 11",
		"lookup splits: not run, 1 of 3", "lookup cross-genre: not run, 0 of 8",
	}
	if diff := cmp.Diff(want, verdicts(v)); diff != "" || !slices.Equal(v.OnlyInKit, []string{"mine"}) {
		t.Fatal(diff, v.OnlyInKit)
	}

	test := must(own.Set(predict.StandardSet))
	holding := test.Where(func(sentence int) bool {
		return slices.Contains(test.Tokens(sentence), "Oslo") || slices.Contains(test.Tokens(sentence), "Cork")
	})
	d, listed := v.Checks[0].Differences[0], []int{}
	for _, sentence := range d.Sentences {
		listed = append(listed, sentence.Number-1)
		if missedByThem := strings.Contains(own.SentenceText(d.Set, sentence.Number), "Oslo"); missedByThem != (sentence.Theirs.FN == 1) ||
			sentence.Theirs.FN+sentence.Own.FN != 1 {
			t.Errorf("got %+v", sentence)
		}
	}
	if !slices.Equal(listed, holding) || len(holding) == 0 {
		t.Errorf("the sentences %v differ, want %v", listed, holding)
	}
	if want := theirs.Results().Summary().Systems; !slices.ContainsFunc(want, func(s study.SystemSummary) bool {
		return s.Name == "bert" && s.Standard.Micro.F1 == d.TheirF1
	}) {
		t.Errorf("their F1 is not %v", d.TheirF1)
	}

	for quote, holdsText := range map[bool]bool{false: false, true: true} {
		var out strings.Builder
		document := report.Verification(own.Study, v, report.VerifyOptions{Quote: quote})
		check(t, report.Write(&out, document, report.Markdown))
		if strings.Contains(out.String(), "Oslo") != holdsText || document.HoldsText != holdsText {
			t.Errorf("with quotes %t:\n%s", quote, out.String())
		}
	}
}

func TestVerifyAcceptsAnotherCopyOfTheCorpusAndOtherTypes(t *testing.T) {
	theirs := withLookup(t, whole(2), small())
	check(t, theirs.retype(map[string]string{"GPE": "LOC"}, []string{"LOC", "PERSON"}))
	backwards := documents(2, "train", "dev", "test")
	slices.Reverse(backwards)
	own := finish(t, blank(study.New(parse(backwards), must(study.NewRecipe(whole(2), small())), nil)), tagger.Lookup)
	v := must(own.Verify(reread(t, theirs.Results()), "theirs.json"))
	if v.Count(study.Reproduced) != 4 || len(v.Warnings) != 1 || own.Recipe.Map != nil || own.Results().Recipe.Map != nil {
		t.Errorf("got %q, with the warnings %v", verdicts(v), v.Warnings)
	}
}

func TestVerifyPassesOverTwinsThatChangedPlaces(t *testing.T) {
	missingTwins := func(numbers ...int) *growing {
		s, twin := start(whole(2), study.Options{Skip: []study.Experiment{study.Perturbations}}), 0
		addLabels(t, s, "bert", func(tokens, labels []string) {
			if tokens[0] == "thanks" {
				if twin++; slices.Contains(numbers, twin) {
					labels[1] = "O"
				}
			}
		})
		return s
	}
	theirs := missingTwins(1).Results()
	if v := must(missingTwins(2).Verify(theirs, "theirs.json")); v.Count(study.Reproduced) != 1 {
		t.Errorf("got %q", verdicts(v))
	}
	if v := must(missingTwins(1, 2).Verify(theirs, "theirs.json")); v.Count(study.Differs) != 1 || len(v.Checks[0].Differences[0].Sentences) != 1 {
		t.Errorf("got %+v", v.Checks)
	}
}

func TestVerifyRefusesAnotherStudyAndWarnsOfLittleToCompare(t *testing.T) {
	theirs, reseeded := withLookup(t, whole(2), small()).Results(), small()
	reseeded.Seed = 2
	for want, c := range map[string]*corpus.Corpus{"differ in seed. Make your kit": whole(2), "differ in corpus": whole(3)} {
		_, err := start(c, reseeded).Verify(theirs, "theirs.json")
		refused(t, err, want)
	}
	older := must(study.NewRecipe(whole(2), small()))
	older.Taggers[tagger.Perceptron] = 1
	v := must(blank(study.New(whole(2), older, nil)).Verify(theirs, "theirs.json"))
	if len(v.Warnings) != 2 || !strings.Contains(v.Warnings[0].Cause, "other versions") || !strings.Contains(v.Warnings[1].Cause, "nothing was compared") {
		t.Errorf("got the warnings %v", v.Warnings)
	}
}

func TestVerifyFindsEditedFigures(t *testing.T) {
	s := withLookup(t, whole(2), small())
	addLabels(t, s, "bert", missing("Oslo"))
	text := resultsJSON(t, s.Results())
	for key, want := range map[string]string{"": "", "f1": "systems[0].standard.micro.f1", "drop": "all.drop", "p_holm": "all.p_holm"} {
		edited := text
		if at := regexp.MustCompile(`"` + key + `": [\d.]+`).FindStringIndex(text); key != "" {
			edited = text[:at[0]] + `"` + key + `": 0.987` + text[at[1]:]
		}
		v := must(s.Verify(must(study.ReadResults("r.json", strings.NewReader(edited))), "r.json"))
		if got := strings.Join(v.Edited, " "); !strings.HasSuffix(got, want) || len(v.Edited) != min(len(key), 1) {
			t.Errorf("with %q edited, it finds %q", key, got)
		}
	}
}
