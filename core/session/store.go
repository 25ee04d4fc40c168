package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// A Store holds the predictions that fit, by system, run and set. Scores and the study both draw on it.
type Store struct {
	Runs []*Run
}

// A Run is one model's predictions.
type Run struct {
	ID       int
	System   string
	Label    string // the system's name, with the run's number where it has several
	Reported string // F1, as typed
	Files    []*File
	Rival    *Run // that it may be meant to replace, until [Session.Answer]
	Waits    []Wait
	Warnings []*notice.Notice // of reading its files for the study's sets

	entries []entry
}

// An entry is a run's prediction for one test.
type entry struct {
	test   study.Test
	key    string                 // of all that it depends on, beside the gold or the study
	scored *evaluation.Prediction // or else
	tagged *study.Detached
}

// A Wait is something given that does not count now, and why.
type Wait struct {
	File   *File // nil for predictions that came from a kit or a job worker
	Sets   int   // how many of those
	Reason error
}

// Tests lists what a run has predictions for that fit.
func (r *Run) Tests() []study.Test {
	tests := make([]study.Test, len(r.entries))
	for i, e := range r.entries {
		tests[i] = e.test
	}
	return tests
}

func (r *Run) add(e entry) error {
	if slices.Contains(r.Tests(), e.test) {
		return notice.New("%s already has predictions for %s", r.System, e.test).Fix("Remove the ones that you do not want")
	}
	r.entries = append(r.entries, e)
	return nil
}

func (e entry) prediction(st *study.Study, system string) (*study.Prediction, error) {
	if e.tagged != nil {
		return st.Attach(system, e.tagged)
	}
	return st.Aligned(system, e.test, e.scored.Entities)
}

// Store sorts what was given into what fits and what waits.
func (s *Session) Store() Store {
	if s.keys == nil || s.cache.stepping {
		return s.sortPredictions()
	}
	if s.cache.storeOf != s {
		s.cache.store, s.cache.storeOf = s.sortPredictions(), s
	}
	return Store{slices.Clone(s.cache.store.Runs)}
}

func (s *Session) sortPredictions() Store {
	var store Store
	names, byID := s.names(), map[int]*Run{}
	for _, given := range s.Runs {
		r := &Run{ID: given.ID, System: names[given.ID], Reported: given.Reported, Files: s.filesOf(given), Rival: byID[given.Rival]}
		for _, f := range r.Files {
			fit, err := s.fit(f)
			if err == nil {
				r.Warnings = append(r.Warnings, fit.warnings...)
				err = r.add(entry{fit.place.Test, f.key(), fit.scored, fit.tagged})
			}
			if err != nil {
				r.Waits = append(r.Waits, Wait{File: f, Reason: err})
			}
		}
		s.addRecorded(r)
		store.Runs, byID[r.ID] = append(store.Runs, r), r
	}
	store.label(func(r *Run) []study.Test { return s.testsOf(*s.run(r.ID)) })
	return store
}

func (s *Session) addRecorded(r *Run) {
	own := where(s.Recorded, func(p recorded) bool { return p.Run == r.ID })
	if len(own) == 0 {
		return
	}
	var waiting Wait
	b, studyErr := s.built()
	for _, p := range own {
		err := studyErr
		if err == nil {
			err = b.Fits(p.Detached)
		}
		if err == nil {
			err = r.add(entry{test: p.Test, key: strconv.FormatInt(p.serial, 10), tagged: p.Detached})
		}
		if err != nil {
			waiting = Wait{Sets: waiting.Sets + 1, Reason: cmp.Or(waiting.Reason, err)}
		}
	}
	if waiting.Sets > 0 {
		r.Waits = append(r.Waits, waiting)
	}
}

// label numbers a system's runs. Those that have no test in common are halves of one run, which the user has joined.
func (store Store) label(testsOf func(*Run) []study.Test) {
	for _, runs := range groupBy(store.Runs, func(r *Run) string { return r.System }) {
		var covered [][]study.Test
		numbers := make([]int, len(runs))
		for i, r := range runs {
			own := testsOf(r)
			numbers[i] = slices.IndexFunc(append(covered, nil), func(tests []study.Test) bool {
				return !slices.ContainsFunc(tests, func(t study.Test) bool { return slices.Contains(own, t) })
			})
			if numbers[i] == len(covered) {
				covered = append(covered, nil)
			}
			covered[numbers[i]] = append(covered[numbers[i]], own...)
		}
		for i, r := range runs {
			if r.Label = r.System; len(covered) > 1 {
				r.Label = fmt.Sprintf("%s, run %d", r.System, numbers[i]+1)
			}
		}
	}
}

func (store Store) names() (all []string) {
	for _, r := range store.Runs {
		all = append(all, r.System, r.Reported)
	}
	return all
}

// A Named prediction is one that the command line has read. Its name is the user's own, or else its path's.
type Named struct {
	*evaluation.Prediction
	Path   string
	Chosen bool // the user wrote the name
}

// Pool stores predictions as the command line does: those with one name are runs of one system. It warns where only
// the names of their files made them so.
func Pool(predictions []Named) (store Store, warnings []*notice.Notice) {
	for i, p := range predictions {
		store.Runs = append(store.Runs, &Run{ID: i + 1, System: p.Name, entries: []entry{{test: standardTest, scored: p.Prediction}}})
	}
	store.label((*Run).Tests)
	for _, runs := range groupBy(predictions, func(p Named) string { return p.Name }) {
		if len(runs) > 1 && slices.ContainsFunc(runs, func(p Named) bool { return !p.Chosen }) {
			warnings = append(warnings, notice.At(runs[1].Path, 0,
				"%d files are pooled as runs of one system, only because each is called %s", len(runs), notice.Excerpt(runs[0].Name)).
				Fix("Write --pred NAME=PATH, with one name for runs and different names for different systems"))
		}
	}
	return store, warnings
}

// Predictions lists the runs that were aligned with the gold, under their systems' names.
func (store Store) Predictions() (predictions []*evaluation.Prediction) {
	for _, r := range store.Runs {
		for _, e := range r.entries {
			if e.scored != nil {
				named := *e.scored
				named.Name = r.System
				predictions = append(predictions, &named)
			}
		}
	}
	return predictions
}

// Waiting lists the files that belong to no run and do not count, each with its reason.
func (s *Session) Waiting() (waits []Wait) {
	for _, f := range s.Kept {
		if err := s.whyWaiting(f); err != nil && f.Run == 0 && f.Role != Unused {
			waits = append(waits, Wait{File: f, Reason: err})
		}
	}
	return waits
}

func (s *Session) whyWaiting(f *File) (err error) {
	switch check := f.Role.Kind().Check; {
	case f.Why != "":
		err = setAside(f.Why)
	case f.Role == Gold:
		_, err = s.corpus()
	case f.Role == Predictions:
		_, err = s.fit(f)
	case check != nil:
		err = check(s, f)
	}
	return err
}

type setAside string

func (why setAside) Error() string { return string(why) }

// ForCorpus reports whether all that is missing is a corpus.
func (w Wait) ForCorpus() bool { return errors.Is(w.Reason, errNoCorpus) }
