package session

import (
	"cmp"
	"fmt"

	"nerprobe/core/evaluation"
	"nerprobe/core/format/bundle"
	"nerprobe/core/intake"
	"nerprobe/core/predict"
	"nerprobe/core/study"
)

// built is a study's sets and splits, which are costly and which many sessions share.
type built struct {
	*study.Study
	fits memo // of predictions, which go when the study does
}

func replayKey(s *Session, recipe *File) string {
	return keyOf(corpusKey(s), recipe.content.serial, keysOf(s.Files(intake.List)))
}

func (s *Session) studyKey() string {
	return once(s, "study", func() string {
		if f := s.Followed(); f != nil {
			return replayKey(s, f)
		}
		o, _ := studyOptions(s) // with a fault in them, no study is built
		return keyOf(corpusKey(s), setsKey(o.Settings), o.Part, o.Perturbations, o.ListNames, o.Draws, o.Splits, o.CrossGenre, o.Skip)
	})
}

func (s *Session) built() (*built, error) {
	c, err := s.corpus()
	if err != nil {
		return nil, err
	}
	if f := s.Followed(); f != nil {
		return replay(s, f)
	}
	return remember(s.cache, &s.cache.studies, s.studyKey(), func() (*built, error) {
		progress := s.cache.begin("Making the sets and splits", c)
		options, err := studyOptions(s)
		if err != nil {
			return nil, err
		}
		recipe, err := study.NewRecipe(c.Loaded.Corpus, options)
		if err != nil {
			return nil, err
		}
		return newBuilt(study.New(c.Loaded.Corpus, recipe, progress, options.Lists...))
	})
}

func newBuilt(s *study.Study, err error) (*built, error) {
	if err != nil {
		return nil, err
	}
	return &built{s, memo{older: 40 * evaluation.MaxSystems}}, nil
}

// replay tries a recipe on the corpus as it is here, and then as it was detected, with no assignments.
func replay(s *Session, f *File) (*built, error) {
	return remember(s.cache, &s.cache.studies, replayKey(s, f), func() (*built, error) {
		c := s.Corpus()
		progress := s.cache.begin("Making the sets and splits", c)
		recipe, _ := f.recipe() // it has been read
		b, refusal := newBuilt(study.Replay(c.Loaded, recipe, progress, s.lists()...))
		if refusal != nil && c.detected.Corpus != c.Loaded.Corpus {
			if plain, err := newBuilt(study.Replay(c.detected, recipe, progress, s.lists()...)); err == nil {
				return plain, nil
			}
		}
		return b, refusal
	})
}

// SharesTest reports whether the study's standard test set is the one that [Session.Evaluation] scores. It is, unless a
// recipe counts files that are otherwise left out, or the user has moved sentences since.
func (s *Session) SharesTest() bool {
	b, err := s.built()
	return err == nil && b.Text(predict.StandardSet).Fingerprint() == s.Corpus().Gold.Text.Fingerprint()
}

// Study has every prediction that fits it. It is nil, with no error, without a corpus.
func (s *Session) Study() (*study.Kit, error) {
	if s.Corpus() == nil {
		return nil, nil
	}
	b, err := s.built()
	settings, settingsErr := s.Scoring()
	if err = cmp.Or(err, settingsErr); err != nil {
		return nil, err
	}
	return remember(s.cache, &s.cache.kits, kitKey(s), func() (*study.Kit, error) {
		typed, err := b.Retyped(settings)
		if err != nil {
			return nil, err
		}
		var predictions []*predict.Prediction
		for _, r := range s.runs().all {
			predictions = append(predictions, where(r.Predictions, func(p *predict.Prediction) bool {
				return p.Test != predict.Standard || p.Text != s.Corpus().Gold.Text || s.SharesTest()
			})...)
		}
		return typed.With(predictions...)
	})
}

func kitKey(s *Session) string {
	parts := []any{s.studyKey(), s.Settings.Map, s.Settings.OnlyTypes, s.Settings.Threshold}
	for _, r := range s.runs().all {
		for _, p := range r.Predictions {
			parts = append(parts, r.Label, p.Serial())
		}
	}
	return fmt.Sprintf("%q", parts)
}

// Bundle is [study.Kit.Bundle]. It is nil without a corpus.
func (s *Session) Bundle(what string) ([]bundle.File, error) {
	kit, err := s.Study()
	if kit == nil {
		return nil, err
	}
	return kit.Bundle(what, s.cache.progress("Making the sets"))
}

// Summary has the study's figures, with those of any opened results. Results of another recipe are shown alone.
// It is nil, with no error, without either.
func (s *Session) Summary() (*study.Summary, error) {
	kit, err := s.Study()
	opened := s.OpenedResults()
	if kit == nil && opened == nil {
		return nil, err
	}
	key := keysOf(s.Files(intake.Results))
	if kit != nil {
		key += kitKey(s) + keyOf(s.runs().names())
	}
	return remember(s.cache, &s.cache.summaries, key, func() (*study.Summary, error) {
		if kit == nil || opened != nil && len(kit.Recipe.Differences(opened.Recipe)) > 0 {
			return opened.Summary(), nil
		}
		s.cache.announce("Working out the tables", s.Corpus())
		results := kit.Results()
		if opened != nil {
			if results, err = study.Merge(results, opened, study.ResultsFile); err != nil {
				return nil, err
			}
		}
		summary, reported := results.Summary(), s.runs().reported()
		for i, system := range summary.Systems {
			if f1, given := reported[system.Name]; given {
				summary.Systems[i].Reported = &f1
			}
		}
		return summary, nil
	})
}
