package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/report"
	"nerprobe/core/split"
	"nerprobe/core/study"
)

var standardTest = study.Test{Job: study.StandardJob, Set: study.StandardSet}

// studyState says how far the workspace's study follows its other contents. The zero value asks for a new one.
type studyState struct {
	built      bool
	err        error
	entered    bool // the study has the current predictions and type map
	sharesTest bool // its standard test set is the one on the Scores screen
	perturber  *perturb.Perturber
	sizes      cached[[]report.Section]
}

// currentStudy is built only when a screen needs it, since on a large corpus that takes a moment.
// It is nil, with no error, without a corpus.
func (a *App) currentStudy() (*study.Study, error) {
	if a.corpus == nil {
		return nil, nil
	}
	state := &a.studyState
	if !state.built {
		a.announce("Making the sets and splits")
		s, err := a.buildStudy()
		if state.built, state.err = true, err; err == nil {
			a.install(s)
		}
	}
	if state.err != nil {
		return nil, state.err
	}
	if !state.entered {
		if err := a.enterPredictions(); err != nil {
			return nil, err
		}
		state.entered = true
	}
	return a.study, nil
}

func (a *App) buildStudy() (*study.Study, error) {
	c, recipe := a.corpus.loaded.Corpus, a.plan.recipe
	if recipe == nil {
		settings, err := a.settings()
		if err != nil {
			return nil, err
		}
		options, err := a.plan.options(settings)
		if err != nil {
			return nil, err
		}
		if recipe, err = study.NewRecipe(c, options); err != nil {
			return nil, err
		}
	}
	return study.New(c, recipe, a.plan.nameLists()...)
}

// install puts a study in the place of the last, whose predictions it takes over where their sets are unchanged.
func (a *App) install(s *study.Study) {
	if a.study != nil {
		if dropped := s.Adopt(a.study); dropped > 0 {
			a.warn(notice.New("the study has changed, so it leaves out %s for sets that it no longer has", countOf(dropped, "prediction")))
		}
	}
	test, err := s.Set(study.StandardSet)
	a.study = s
	a.studyState = studyState{built: true, sharesTest: err == nil && align.Likeness(a.corpus.gold.Test, test) == 1}
	a.changed()
}

// enterPredictions gives the study the type map, and the systems of the Scores screen.
func (a *App) enterPredictions() error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	if err := a.study.Retype(settings.Map, settings.OnlyTypes); err != nil || !a.studyState.sharesTest {
		return err
	}
	labels := evaluation.RunLabels(a.aligned())
	for _, p := range a.predictions {
		if p.aligned == nil {
			continue
		}
		name := labels[0]
		if labels = labels[1:]; p.entered != "" && p.entered != name {
			if err := a.renameInStudy(p.entered, name); err != nil {
				return err
			}
		}
		prediction, err := a.study.Aligned(name, standardTest, p.aligned.Entities)
		if err == nil {
			p.entered, err = name, a.study.Add(prediction)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *App) renameInStudy(old, name string) error {
	if old == name {
		return nil
	}
	for _, job := range a.study.Jobs {
		for _, set := range job.Tag {
			test := study.Test{Job: job.Name, Set: set}
			if entities, found := a.study.Predicted(old, test); found {
				p, err := a.study.Aligned(name, test, entities)
				if err == nil {
					err = a.study.Add(p)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	a.study.Remove(old)
	return nil
}

// studySystems lists the systems that the study has from elsewhere than the list of predictions.
func (w *workspace) studySystems() []string {
	if w.study == nil {
		return nil
	}
	return slices.DeleteFunc(w.study.Systems(), func(name string) bool {
		return slices.ContainsFunc(w.predictions, func(p *predictionFile) bool {
			return p.aligned != nil && (p.entered == name || p.name == name)
		})
	})
}

// studyPredictions brings the study's other systems to the Scores and Errors screens.
func (a *App) studyPredictions() []*evaluation.Prediction {
	if len(a.studySystems()) == 0 {
		return nil
	}
	if s, _ := a.currentStudy(); s == nil || !a.studyState.sharesTest {
		return nil // the study's own screens say what is wrong with it
	}
	var predictions []*evaluation.Prediction
	for _, name := range a.studySystems() {
		if entities, found := a.study.Predicted(name, standardTest); found {
			predictions = append(predictions, &evaluation.Prediction{Name: name, Entities: entities})
		}
	}
	return predictions
}

// match adds a file to the study if it is for a perturbed set or a split.
func (a *App) match(l study.Loose) (added bool, err error) {
	s, err := a.currentStudy()
	if err != nil {
		return false, err
	}
	p, warnings, err := s.Match(l)
	if err != nil || p.Tests()[0] == standardTest && a.studyState.sharesTest {
		return false, err
	}
	p.System.Name = a.owner(p.System.Name)
	if err := s.Add(p); err != nil {
		return false, err
	}
	a.warn(warnings...)
	a.say(fmt.Sprintf("Matched to %s of %s.", p.Tests()[0], printable(p.System.Name)))
	a.changed()
	return true, nil
}

// owner finds the system on the Scores screen whose file has the same name but for "test". The Data screen renames others.
func (w *workspace) owner(name string) string {
	for _, p := range w.predictions {
		rest := strings.Trim(strings.Replace(p.entered, study.StandardSet, "", 1), "-_. ")
		if p.entered != "" && cmp.Or(rest, "system") == name {
			return p.entered
		}
	}
	return name
}

// currentSummary has the study's figures, with those of any opened results. It is nil, with no error, without either.
func (a *App) currentSummary() (*study.Summary, error) {
	s, err := a.currentStudy()
	if err != nil && a.opened == nil {
		return nil, err
	}
	return a.summary.get(func() (*study.Summary, error) {
		switch {
		case s == nil && a.opened == nil:
			return nil, nil
		case s == nil || a.opened != nil && len(s.Recipe.Differences(a.opened.Recipe)) > 0:
			return a.opened.Summary(), nil
		case a.opened == nil:
			a.announce("Working out the tables")
			return s.Results().Summary(), nil
		}
		merged, err := study.Merge(s.Results(), a.opened, study.ResultsFile)
		if err != nil {
			return nil, err
		}
		return merged.Summary(), nil
	})
}

// perturber makes the sets to preview and download, as the study makes its own.
func (a *App) perturber() *perturb.Perturber {
	if a.studyState.perturber == nil {
		test, _ := a.study.Set(study.StandardSet) // every study has it
		var train *corpus.Corpus
		if name := a.study.Jobs[0].Train; name != nil {
			train, _ = a.study.Set(*name)
		}
		a.studyState.perturber = perturb.New(test, train, a.study.Lists()...)
	}
	return a.studyState.perturber
}

// firstDraws lists the study's perturbed sets.
func firstDraws(s *study.Study) []perturb.Spec {
	return slices.DeleteFunc(slices.Clone(s.Recipe.Perturbations), func(spec perturb.Spec) bool { return spec.Draw != 1 })
}

func (a *App) choosePreview(e Event) error {
	a.preview = e.Fields.Get("set")
	return nil
}

// previewed makes the chosen set, or else the first.
func (a *App) previewed(s *study.Study) (*perturb.Result, error) {
	specs := firstDraws(s)
	at := slices.IndexFunc(specs, func(spec perturb.Spec) bool { return spec.Name() == a.preview })
	return a.perturber().Apply(specs[max(at, 0)], s.Recipe.Seed)
}

func (a *App) genreNames() []string {
	settings, _ := a.settings() // without valid genres, the sources stand for themselves
	var names []string
	for _, source := range a.corpus.loaded.Corpus.SourceNames() {
		names = append(names, settings.Genres.Of(source))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// splitSizes gives the size and leakage of every split of the study.
func (a *App) splitSizes() []report.Section {
	s, _ := a.currentStudy()
	if s == nil {
		return nil
	}
	sections, _ := a.studyState.sizes.get(func() ([]report.Section, error) {
		c, section := a.corpus.loaded.Corpus, report.Section{ID: "split-sizes", Title: "Sizes and leakage"}
		for _, spec := range []*split.Spec{s.Recipe.Splits, s.Recipe.CrossGenre} {
			if spec == nil {
				continue
			}
			plan, err := split.Make(c, s.Recipe.Genres, *spec, s.Recipe.Seed)
			if err != nil {
				continue // this copy of the corpus cannot replay it, as the study's own sections say
			}
			audit := plan.Audit(c)
			for _, t := range []*report.Table{report.LeakageTable(audit...), report.PartTypesTable(audit...)} {
				t.ID, t.Title = t.ID+"-"+string(spec.Mode), t.Title+" ("+string(spec.Mode)+")"
				section.Tables = append(section.Tables, t)
			}
		}
		return []report.Section{section}, nil
	})
	return sections
}
