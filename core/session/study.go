package session

import (
	"cmp"
	"slices"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/perturb"
	"nerprobe/core/study"
)

// A builtStudy is the costly part of a study, its sets and splits, which many sessions share. [Session.Study] brings
// its predictions into line with the session that asks, so that only what differs is counted again.
type builtStudy struct {
	*study.Study
	key     string
	from    *corpus.Corpus
	tasks   []study.Task // all that the baselines could do
	types   string
	entered map[string][]string // the keys of each system's entries

	perturber *perturb.Perturber // made when first asked for
}

func (s *Session) replayKey(recipe *File) string {
	return keyOf(s.corpusKey(), recipe.content.serial, keysOf(s.Files(List)))
}

func (s *Session) studyKey() string {
	return s.key("study", func() string {
		if f := s.Followed(); f != nil {
			return s.replayKey(f)
		}
		settings, _ := s.Scoring() // with a fault in them, no study is built
		o := s.studyOptions(settings)
		return keyOf(s.corpusKey(), setsKey(settings), o.Perturbations, o.Draws, o.Splits, o.CrossGenre, o.Skip)
	})
}

func (s *Session) built() (*builtStudy, error) {
	c, err := s.corpus()
	if err != nil {
		return nil, err
	}
	if f := s.Followed(); f != nil {
		return s.replay(f)
	}
	settings, err := s.Scoring()
	if err != nil {
		return nil, err
	}
	key := s.studyKey()
	return s.cache.studies.get(s.cache, key, func() (*builtStudy, error) {
		s.announce("Making the sets and splits")
		options := s.studyOptions(settings)
		options.Scheme = c.Loaded.Scheme
		recipe, err := study.NewRecipe(c.Loaded.Corpus, options)
		if err != nil {
			return nil, err
		}
		return s.build(key, &format.Loaded{Corpus: c.Loaded.Corpus}, recipe)
	})
}

// replay tries a recipe on the corpus as it is here, and then as the command line reads it, with no assignments.
func (s *Session) replay(f *File) (*builtStudy, error) {
	key, c := s.replayKey(f), s.Corpus()
	return s.cache.studies.get(s.cache, key, func() (*builtStudy, error) {
		s.announce("Making the sets and splits")
		recipe, _ := s.recipe(f) // it has been read
		b, refusal := s.build(key, c.Loaded, recipe)
		if refusal != nil && c.detected != c.Loaded.Corpus {
			if plain, err := s.build(key, &format.Loaded{Corpus: c.detected}, recipe); err == nil {
				return plain, nil
			}
		}
		return b, refusal
	})
}

func (s *Session) build(key string, loaded *format.Loaded, recipe *study.Recipe) (*builtStudy, error) {
	st, err := study.Replay(loaded, recipe, s.lists()...)
	if err != nil {
		return nil, err
	}
	b := &builtStudy{Study: st, key: key, from: loaded.Corpus, tasks: st.Tasks(), entered: map[string][]string{}}
	if st.Corpus().Len() != b.from.Len() {
		b.from = loaded.Whole
	}
	return b, nil
}

// sharesTest reports whether a study's standard test set is the part that is scored.
func (s *Session) sharesTest(b *builtStudy) bool {
	shares, _ := typed(s.cache, &s.cache.others, keyOf("shares", b.key, s.Part), func() (bool, error) {
		test, err := b.Set(study.StandardSet)
		return err == nil && align.Likeness(s.Corpus().Gold.Test, test) == 1, nil
	})
	return shares
}

// SharesTest reports whether the study's standard test set is the one that [Session.Evaluation] scores.
func (s *Session) SharesTest() bool {
	b, err := s.built()
	return err == nil && s.sharesTest(b)
}

// Study has every prediction that fits it, under its run's label. It is nil, with no error, without a corpus.
// Do not change it, or keep it past another session's call.
func (s *Session) Study() (*study.Study, error) {
	b, _, err := s.filled()
	if b == nil {
		return nil, err
	}
	return b.Study, nil
}

// filled gives the study and the store that it was filled from.
func (s *Session) filled() (*builtStudy, Store, error) {
	if s.Corpus() == nil {
		return nil, Store{}, nil
	}
	store := s.Store()
	settings, settingsErr := s.Scoring()
	b, err := s.built()
	if err = cmp.Or(err, settingsErr); err == nil {
		err = cmp.Or(b.retype(settings), b.fill(store, s.sharesTest(b)))
	}
	if err != nil {
		return nil, store, err
	}
	return b, store, nil
}

func (b *builtStudy) retype(settings evaluation.Settings) error {
	types := keyOf(evaluation.MapItems(settings.Map), settings.OnlyTypes)
	if types == b.types {
		return nil
	}
	err := b.Retype(settings.Map, settings.OnlyTypes)
	if err == nil {
		b.types = types
	}
	return err
}

func (b *builtStudy) fill(store Store, sharesTest bool) error {
	wanted := map[string][]entry{}
	for _, r := range store.Runs {
		wanted[r.Label] = append(wanted[r.Label], where(r.entries, func(e entry) bool {
			return e.tagged != nil || sharesTest && e.test == standardTest
		})...)
	}
	for label, keys := range b.entered {
		if slices.ContainsFunc(keys, func(key string) bool {
			return !slices.ContainsFunc(wanted[label], func(e entry) bool { return e.key == key })
		}) {
			b.Remove(label)
			delete(b.entered, label)
		}
	}
	for _, r := range store.Runs {
		for _, e := range wanted[r.Label] {
			if slices.Contains(b.entered[r.Label], e.key) {
				continue
			}
			p, err := e.prediction(b.Study, r.Label)
			if err == nil {
				err = b.Add(p)
			}
			if err != nil {
				return err
			}
			b.entered[r.Label] = append(b.entered[r.Label], e.key)
		}
	}
	return nil
}

// StudyCorpus is the corpus that the study's sets are made from, with its files' names and other columns.
func (s *Session) StudyCorpus() *corpus.Corpus {
	if b, err := s.built(); err == nil {
		return b.from
	}
	return nil
}

func (s *Session) results(f *File) (*study.Results, error) {
	return parsed(s, f, "", study.ReadResults)
}

// mergeResults merges the results files that go with the first, and says why each of the others does not.
func (s *Session) mergeResults() (*study.Results, map[int]error) {
	type outcome struct {
		merged   *study.Results
		refusals map[int]error
	}
	files := s.Files(Results)
	if len(files) == 0 {
		return nil, nil
	}
	o, _ := Derive(s, files[0], keysOf(files), func() (outcome, error) {
		o := outcome{refusals: map[int]error{}}
		for at, f := range files {
			results, err := s.results(f)
			if err == nil && o.merged != nil {
				results, err = study.Merge(o.merged, results, f.Name)
			}
			if o.refusals[at] = err; err == nil {
				o.merged = results
			}
		}
		return o, nil
	})
	return o.merged, o.refusals
}

func (s *Session) checkResults(f *File) error {
	_, refusals := s.mergeResults()
	return refusals[slices.Index(s.Files(Results), f)]
}

// OpenedResults merges the results files that were given. It is nil if there are none.
func (s *Session) OpenedResults() *study.Results {
	merged, _ := s.mergeResults()
	return merged
}

// Summary has the study's figures, with those of any opened results. Results of another recipe are shown alone.
// It is nil, with no error, without either.
func (s *Session) Summary() (*study.Summary, error) {
	b, store, err := s.filled()
	opened := s.OpenedResults()
	if b == nil && opened == nil {
		return nil, err
	}
	key := keysOf(s.Files(Results))
	if b != nil {
		key += keyOf(b.key, b.types, b.entered, store.names())
	}
	return s.cache.summaries.get(s.cache, key, func() (*study.Summary, error) {
		if b == nil || opened != nil && len(b.Recipe.Differences(opened.Recipe)) > 0 {
			return opened.Summary(), nil
		}
		s.announce("Working out the tables")
		results := b.Results()
		if opened != nil {
			if results, err = study.Merge(results, opened, study.ResultsFile); err != nil {
				return nil, err
			}
		}
		summary, reported := results.Summary(), reportedF1s(store.Runs, func(r *Run) string { return r.Label })
		for i, system := range summary.Systems {
			if f1, given := reported[system.Name]; given {
				summary.Systems[i].Reported = &f1
			}
		}
		return summary, nil
	})
}
