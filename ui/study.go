package ui

import (
	"nerprobe/core/align"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/report"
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
			a.warn(
				notice.New(
					"the study has changed, so it leaves out %s for sets that it no longer has",
					countOf(dropped, "prediction"),
				),
			)
		}
	}
	test, err := s.Set(study.StandardSet)
	a.study = s
	a.studyState = studyState{built: true, sharesTest: err == nil && align.Likeness(a.corpus.gold.Test, test) == 1}
	a.changed()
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
