package session

import (
	"slices"
	"strconv"

	"nerprobe/core/corpus"
	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// scoredEntry finds a run's prediction for the part that is scored.
func (s *Session) scoredEntry(r *Run) (e entry, found bool) {
	at := slices.IndexFunc(r.entries, func(e entry) bool {
		if e.scored != nil || e.test != standardTest {
			return e.scored != nil
		}
		b, _ := s.built() // the entry fits it
		return s.sharesTest(b)
	})
	if at < 0 {
		return e, false
	}
	return r.entries[at], true
}

// Scored reports whether a run is on the Scores screen.
func (s *Session) Scored(r *Run) bool {
	_, found := s.scoredEntry(r)
	return found
}

// systemNumbers stands in for names, so that a rename needs no scoring.
func (s *Session) systemNumbers(store Store) (numbers map[string]string, runs []*Run) {
	numbers, runs = map[string]string{}, where(store.Runs, s.Scored)
	for _, r := range runs {
		if numbers[r.System] == "" {
			numbers[r.System] = strconv.Itoa(len(numbers) + 1)
		}
	}
	return numbers, runs
}

func (s *Session) scoresKey(store Store) string {
	parts := []any{s.goldKey(), s.Settings}
	numbers, runs := s.systemNumbers(store)
	for _, r := range runs {
		e, _ := s.scoredEntry(r)
		parts = append(parts, numbers[r.System], e.key)
	}
	return keyOf(parts...)
}

// Evaluation scores every run that fits. It is nil, with no error, until there is one. It is signed by [Session.Sign].
func (s *Session) Evaluation() (*evaluation.Evaluation, error) {
	store := s.Store()
	numbers, runs := s.systemNumbers(store)
	if len(runs) == 0 {
		return nil, nil
	}
	key := s.scoresKey(store)
	return s.cache.named.get(s.cache, keyOf(key, store.names()), func() (*evaluation.Evaluation, error) {
		e, err := s.cache.evaluations.get(s.cache, key, func() (*evaluation.Evaluation, error) { return s.evaluate(runs, numbers) })
		if err != nil {
			return nil, err
		}
		names := map[string]string{}
		for name, number := range numbers {
			names[number] = name
		}
		return e.Renamed(names, reportedF1s(runs, func(r *Run) string { return r.System })), nil
	})
}

func (s *Session) evaluate(runs []*Run, numbers map[string]string) (*evaluation.Evaluation, error) {
	settings, err := s.Scoring()
	if err != nil {
		return nil, err
	}
	var store Store
	for _, r := range runs {
		e, _ := s.scoredEntry(r)
		if e.scored == nil {
			st, err := s.Study()
			if err != nil {
				return nil, err
			}
			entities, _ := st.Predicted(r.Label, standardTest)
			e.scored = &evaluation.Prediction{Entities: entities}
		}
		store.Runs = append(store.Runs, &Run{System: numbers[r.System], entries: []entry{e}})
	}
	s.announce("Scoring")
	gold := *s.Corpus().Gold
	gold.Warnings = append(slices.Clip(gold.Warnings), TypesDiffer(&gold, settings)...)
	return evaluation.EvaluateUnsigned(&gold, store.Predictions(), settings, nil)
}

// Sign gives the evaluation its signature, which hashes the test set and so is worth leaving until the scores are shown.
func (s *Session) Sign(e *evaluation.Evaluation) {
	if e.Signature == "" {
		e.Sign(s.Corpus().Gold)
	}
}

func reportedF1s(runs []*Run, nameOf func(*Run) string) map[string]score.Ratio {
	reported := map[string]score.Ratio{}
	for _, r := range runs {
		if f1, err := evaluation.ParseF1(r.Reported); err == nil {
			reported[nameOf(r)] = f1
		}
	}
	return reported
}

// TypesDiffer warns of a training set that seems to be another corpus's: each side has types that the other lacks,
// and they share fewer than half.
func TypesDiffer(gold *evaluation.Gold, settings evaluation.Settings) []*notice.Notice {
	if gold.Train == nil {
		return nil
	}
	settings.OnlyTypes = nil
	scored := func(c *corpus.Corpus) []string {
		entities, _ := settings.Prepare(corpus.Entities{Types: c.Entities.Types})
		return entities.Types
	}
	test, train := scored(gold.Test), scored(gold.Train)
	onlyTrain := where(train, func(name string) bool { return !slices.Contains(test, name) })
	shared := len(train) - len(onlyTrain)
	if len(onlyTrain) == 0 || shared == len(test) || 2*shared >= len(test)+len(onlyTrain) {
		return nil
	}
	return []*notice.Notice{notice.New("the training set's types differ from the test set's: it has %s, and lacks %d of the test set's %d",
		notice.List(onlyTrain[:min(len(onlyTrain), 8)]), len(test)-shared, len(test)).
		Fix("If it is from another corpus, remove it, since the figures on seen names come from it")}
}

// Follow carries a filter over from an earlier session, through changes of systems' names, of the type map and of genres.
func (s *Session) Follow(earlier *Session, f diagnose.Filter) diagnose.Filter {
	was, now := earlier.names(), s.names()
	for _, system := range []*string{&f.System, &f.Right} {
		if at := slices.IndexFunc(earlier.Runs, func(r run) bool { return was[r.ID] == *system }); at >= 0 {
			*system = now[earlier.Runs[at].ID]
		}
	}
	if s.goldKey() != earlier.goldKey() || s.Settings == earlier.Settings {
		return f
	}
	before, _ := earlier.Scoring() // settings that do not fit leave the filter as it is
	after, _ := s.Scoring()
	for _, name := range []*string{&f.Type, &f.GoldType, &f.PredictedType} {
		if to, renamed := after.Map[*name]; renamed && before.Map[*name] == "" {
			*name = to
		}
	}
	f.Genre = regrouped(f.Genre, before.Genres, after.Genres)
	return f
}
