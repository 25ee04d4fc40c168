package ui

import (
	"cmp"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/report"
	"nerprobe/core/score"
	"nerprobe/core/study"
)

// A workspace is everything that the user has loaded and chosen, and what has been worked out from it.
type workspace struct {
	corpus      *loadedCorpus
	refused     *corpusFiles // kept so that they can be read again with other options
	predictions []*predictionFile
	numbered    int // predictions so far
	choices     choices
	plan        plan
	opened      *study.Results // from results files
	isDemo      bool

	study      *study.Study
	studyState studyState

	scores  cached[*evaluation.Evaluation]
	summary cached[*study.Summary]
	faults  cached[*report.Document]
}

// A cached value is worked out when it is first shown. Its zero value has not been.
type cached[T any] struct {
	value T
	err   error
	known bool
}

func (c *cached[T]) get(compute func() (T, error)) (T, error) {
	if !c.known {
		value, err := compute()
		*c = cached[T]{value, err, true}
	}
	return c.value, c.err
}

// changed forgets every figure.
func (w *workspace) changed() {
	w.scores.known, w.summary.known, w.faults.known, w.studyState.entered = false, false, false, false
}

// choices are the scoring settings as the user typed them. A fault in one shows in place of the scores.
type choices struct {
	renames, onlyTypes, genres, repair, seed string
}

func (w *workspace) settings() (evaluation.Settings, error) {
	c := w.choices
	s := evaluation.Settings{
		Repair: cmp.Or(corpus.Repair(c.repair), corpus.Conlleval), OnlyTypes: evaluation.ParseList([]string{c.onlyTypes}),
		Seed: evaluation.DefaultSeed,
	}
	var err error
	if c.seed != "" {
		if s.Seed, err = strconv.ParseUint(c.seed, 10, 64); err != nil {
			return s, notice.New("%q is not a seed", c.seed).Fix("Write a whole number, such as 1")
		}
	}
	if s.Map, err = evaluation.ParseMap([]string{c.renames}); err != nil {
		return s, err
	}
	groups := strings.FieldsFunc(c.genres, func(r rune) bool { return r == ';' })
	s.Genres, err = corpus.ParseGenres(w.corpus.loaded.Corpus, groups)
	return s, err
}

func choicesOf(s evaluation.Settings) choices {
	return choices{
		renames:   strings.Join(evaluation.MapItems(s.Map), ", "),
		onlyTypes: strings.Join(s.OnlyTypes, ", "),
		genres: strings.Join(
			evaluation.GenreItems(s.Genres),
			"; ",
		),
		repair: string(s.Repair),
		seed:   strconv.FormatUint(s.Seed, 10),
	}
}

func (a *App) choose(e Event) error {
	f := e.Fields
	a.setChoices(choices{f.Get("map"), f.Get("only-types"), f.Get("genres"), f.Get("repair"), f.Get("seed")})
	return nil
}

func (a *App) setChoices(next choices) {
	sets := func(c choices) choices {
		return choices{genres: c.genres, repair: cmp.Or(c.repair, string(corpus.Conlleval)), seed: cmp.Or(c.seed, "1")}
	}
	if sets(next) != sets(a.choices) {
		a.replan()
	}
	a.choices = next
	a.changed()
}

// proposal offers a type map for whatever the screen shows, or is nil.
func (a *App) proposal(of string) *evaluation.Proposal {
	if of == "study" {
		if s, _ := a.currentSummary(); s != nil && a.study != nil {
			return s.Proposal
		}
	} else if e, _ := a.evaluation(); e != nil {
		return e.Proposal
	}
	return nil
}

func (a *App) acceptProposal(e Event) error {
	if p := a.proposal(e.Value); p != nil {
		next, proposed := a.choices, choicesOf(evaluation.Settings{Map: p.Map, OnlyTypes: p.OnlyTypes})
		next.renames, next.onlyTypes = proposed.renames, proposed.onlyTypes
		a.setChoices(next)
	}
	return nil
}

// evaluation is nil, with no error, until there is something to score.
func (a *App) evaluation() (*evaluation.Evaluation, error) {
	return a.scores.get(func() (*evaluation.Evaluation, error) {
		a.explore.found.known = false
		predictions := append(a.aligned(), a.studyPredictions()...)
		if len(predictions) == 0 {
			return nil, nil
		}
		settings, err := a.settings()
		if err != nil {
			return nil, err
		}
		reported := map[string]score.Ratio{}
		for _, p := range a.predictions {
			if p.reported != "" && p.aligned != nil {
				if reported[p.name], err = evaluation.ParseF1(p.reported); err != nil {
					return nil, err
				}
			}
		}
		a.announce("Scoring")
		return evaluation.EvaluateUnsigned(a.corpus.gold, predictions, settings, reported)
	})
}

// replace sets the workspace aside for another, in a way that can be undone.
func (a *App) replace(next *workspace) {
	a.stopRun()
	if a.corpus != nil && !a.isDemo || a.opened != nil {
		a.replaced = a.workspace
	}
	a.workspace, a.explore, a.preview = next, exploring{}, ""
}

func (a *App) undo(Event) error {
	if back := a.replaced; back != nil {
		a.replace(back)
		a.replaced = nil
	}
	return nil
}

func (a *App) reset(Event) error {
	a.replace(new(workspace))
	a.replaced = nil
	a.turnTo("data")
	return nil
}
