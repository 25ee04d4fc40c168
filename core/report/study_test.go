package report_test

import (
	"fmt"
	"strings"
	"testing"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/report"
	"nerprobe/core/score"
	"nerprobe/core/split"
	"nerprobe/core/stats"
	"nerprobe/core/study"
	"nerprobe/core/tagger"
)

// lookupStudy runs the lookup baseline where news and the web each name people of their own.
func lookupStudy(t *testing.T, jobs int) *study.Summary {
	t.Helper()
	var lines []string
	for _, part := range []string{"train", "dev", "test"} {
		lines = append(lines, "# "+part+" news", "Mira/B-PERSON left Oslo/B-GPE", "Mira/B-PERSON ran",
			"# "+part+" web", "Kell/B-PERSON saw Oslo/B-GPE")
	}
	c := corpustest.Parse(append(lines, "Teva/B-ORG grew")...)
	recipe, err := study.NewRecipe(c, study.Options{Perturbations: []perturb.Spec{{Set: "1"}}, Splits: split.Spec{N: 2}})
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.New(c, recipe, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all []*predict.Prediction
	for _, job := range s.Jobs[:min(jobs, len(s.Jobs))] {
		p, err := s.Run(study.Task{Job: job.Name, System: tagger.Lookup}, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, p...)
	}
	kit, err := s.With(all...)
	if err != nil {
		t.Fatal(err)
	}
	return kit.Results().Summary()
}

func checkSays(t *testing.T, d *report.Document, wanted ...string) {
	t.Helper()
	var out strings.Builder
	if err := report.Write(&out, d, report.Text); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("the report does not say %q:\n%s", want, out.String())
		}
	}
}

func TestStudyFindingsFollowTheNumbers(t *testing.T) {
	checkSays(t, report.Study(lookupStudy(t, 99)),
		"lookup scores F1 90.91", "runs from 0.00 on ORG",
		"F1 on PERSON falls from 100.00 to 0.00, while overall F1 moves by -40.91",
		"None PERSON 90.91 100.00 perturb-1 (Dodo) PERSON 50.00† 0.00†",
		"Trained on news alone, lookup scores 100.00 there; its lowest on another genre is 50.00, on web.",
		"costs lookup most on news: 50.00, against 100.00 with it",
		"[x] Test on other splits", "Table 7: F1 over random splits", "Figure 1")
}

func TestStudyChecklistNamesTheStep(t *testing.T) {
	checkSays(t, report.Study(lookupStudy(t, 0)), "No system has done a job yet", "[ ] Report F1 for each type")
	partial := lookupStudy(t, 2)
	checkSays(t, report.Study(partial), "[x] Report F1 for each type", "[ ] Test on other splits", "missing for lookup")
	if !report.StudySingleGenre(partial).Empty() || !report.StudyHeldOutGenre(partial).Empty() {
		t.Error("a section without results is not empty")
	}
}

func TestThePaperIsQuotedOnlyForOntoNotes(t *testing.T) {
	s := lookupStudy(t, 99)
	s.Recipe.Corpus.Types = strings.Fields("CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT " +
		"PERSON PRODUCT QUANTITY TIME WORK_OF_ART")
	if !report.StudyBesidePaper(s).Empty() {
		t.Error("a small corpus with OntoNotes' types is taken for it")
	}
	s.Recipe.Corpus.Parts["test"] = study.Part{Sentences: 8262, Entities: 11257}
	checkSays(t, report.Study(s), "Stanza (quoted)", "Obtained 90.91 88.71 89.09 88.60",
		"perturb-1: PERSON 0.00 93.00 91.51 82.98", "news 100.00 89.18", "other pools of names", "may have leaked")
}

func TestComparisonRanksAndTurnsPairs(t *testing.T) {
	systems := []stats.Series{{Name: "low", Scores: []score.Ratio{81, 82, 83}},
		{Name: "high", Scores: []score.Ratio{82, 84, 86}}}
	for ratio, p := range map[float64]string{0: "0.0742", 0.5: "0.1598"} {
		checkSays(t, report.Comparison(systems, ratio, nil), "high vs low 3 of 3 2.00 3.46 0.0742 0.2500",
			fmt.Sprintf("which is not significant (p = %s). The ranking holds on every split.", p))
	}
}
