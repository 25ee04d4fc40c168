package session

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// A run is one model's predictions, for any number of sets. Predictions join a run once, and never leave it, so two
// models are in one row only where the user has given them one name.
type run struct {
	ID       int    `json:"id"`
	Family   string `json:"family"`             // what the names of its files share, or the name that it came with
	Stem     string `json:"stem,omitempty"`     // the path of its first file, less the set's name
	Tagger   string `json:"tagger,omitempty"`   // that computes it
	Name     string `json:"name,omitempty"`     // that the user gave it
	Reported string `json:"reported,omitempty"` // F1, as typed
	Rival    int    `json:"rival,omitempty"`    // the run that it may be meant to replace, until the user says
}

// recorded is a prediction that came from a kit or a job worker, and so has no file.
type recorded struct {
	Run int `json:"run"`
	*study.Detached

	serial int64
}

func (s *Session) filesOf(r run) []*File {
	return where(s.Kept, func(f *File) bool { return f.Run == r.ID })
}

func (s *Session) run(id int) *run {
	if at := slices.IndexFunc(s.Runs, func(r run) bool { return r.ID == id }); at >= 0 {
		return &s.Runs[at]
	}
	return nil
}

func (s *Session) newRun(r run) int {
	r.ID = s.newID()
	s.Runs = append(s.Runs, r)
	return r.ID
}

// testsOf lists what a run has predictions for, whether or not they fit now.
func (s *Session) testsOf(r run) (tests []study.Test) {
	for _, f := range s.filesOf(r) {
		tests = append(tests, f.Place.Test)
	}
	for _, p := range s.Recorded {
		if p.Run == r.ID {
			tests = append(tests, p.Test)
		}
	}
	return tests
}

func (s *Session) forgetEmptyRuns() {
	s.Runs = where(s.Runs, func(r run) bool { return len(s.testsOf(r)) > 0 })
	for i, r := range s.Runs {
		if s.run(r.Rival) == nil {
			s.Runs[i].Rival = 0
		}
	}
}

// adopt records a kit's predictions for one system. They join the run of that name unless it has other predictions.
func (s *Session) adopt(name string, predictions []*study.Detached) {
	store, tagger := s.Store(), builtInTagger(name, predictions[0].Description)
	id := 0
	for _, r := range slices.Backward(store.Runs) {
		own := s.run(r.ID)
		if r.Label != name && (tagger == "" || own.Tagger != tagger) && (own.Family != name || own.Tagger != tagger) {
			continue
		}
		news := where(predictions, func(d *study.Detached) bool { return !s.holds(r, d) })
		repeats := len(news) < len(predictions)
		if (repeats || own.Tagger == tagger) && !slices.ContainsFunc(news, func(d *study.Detached) bool { return s.competes(*own, d) }) {
			s.record(r.ID, news)
			return
		}
		if own.Tagger == "" && tagger == "" {
			id = cmp.Or(id, r.ID)
		}
	}
	if slices.ContainsFunc(s.Runs, func(r run) bool { return r.Tagger == tagger }) {
		tagger = ""
	}
	s.record(s.newRun(run{Family: name, Stem: name, Tagger: tagger, Rival: id}), predictions)
}

func (s *Session) record(id int, predictions []*study.Detached) {
	for _, d := range predictions {
		s.Recorded = append(s.Recorded, recorded{id, d, serials.Add(1)})
	}
}

func samePlace(a, b *study.Detached) bool {
	return a.Test == b.Test && a.Sentences == b.Sentences && a.Training == b.Training && a.Repair == b.Repair
}

func (s *Session) competes(r run, d *study.Detached) bool {
	return slices.ContainsFunc(s.filesOf(r), func(f *File) bool { return f.Place.Test == d.Test }) ||
		slices.ContainsFunc(s.Recorded, func(p recorded) bool {
			return p.Run == r.ID && p.Test == d.Test && p.Sentences == d.Sentences && p.Training == d.Training
		})
}

// holds reports whether a run has that very prediction.
func (s *Session) holds(r *Run, d *study.Detached) bool {
	same := func(own *study.Detached) bool { return samePlace(own, d) && reflect.DeepEqual(own.Spans, d.Spans) }
	if slices.ContainsFunc(s.Recorded, func(p recorded) bool { return p.Run == r.ID && same(p.Detached) }) {
		return true
	}
	b, err := s.built()
	return err == nil && slices.ContainsFunc(r.entries, func(e entry) bool {
		if e.test != d.Test {
			return false
		}
		p, err := e.prediction(b.Study, r.Label)
		return err == nil && same(b.Detach(p)[0])
	})
}

func (s *Session) editRun(id int, change func(draft *Session, r *run) error) (*Session, error) {
	return s.step(func(draft *Session) error {
		if r := draft.run(id); r != nil {
			return change(draft, r)
		}
		return notice.New("that system is no longer loaded")
	})
}

// Describe gives a run its system's name and reported F1. Runs with one name are one system.
func (s *Session) Describe(id int, name, reported string) (*Session, error) {
	const longestName = 150 // bytes; a study takes 200, with the run's number
	return s.editRun(id, func(draft *Session, r *run) error {
		if _, err := evaluation.ParseF1(reported); reported != "" && err != nil {
			return &FieldError{"reported", err}
		}
		if name = strings.TrimSpace(name); len(name) > longestName {
			return &FieldError{"name", notice.New("the name is too long").Fix("Keep it within %d bytes", longestName)}
		}
		if r.Reported = reported; name != s.names()[id] {
			draft.rename(r, name)
		}
		return nil
	})
}

// rename fixes the name of any run that is shown under the new one, since default names never meet.
func (s *Session) rename(r *run, name string) {
	shown := s.names()
	for i, other := range s.Runs {
		if shown[other.ID] == name {
			s.Runs[i].Name = name
		}
	}
	r.Name, r.Rival = name, 0
}

// RemoveRun takes away all of a run's predictions.
func (s *Session) RemoveRun(id int) (*Session, error) {
	return s.editRun(id, func(draft *Session, r *run) error {
		draft.removeRun(*r)
		return nil
	})
}

func (s *Session) removeRun(r run) {
	s.forget(s.filesOf(r)...)
	s.forget(where(s.Kept, func(f *File) bool {
		t := s.taggerOf(f)
		return t != nil && t.ID == r.Tagger
	})...)
	s.Recorded = where(s.Recorded, func(p recorded) bool { return p.Run != r.ID })
}

// An Answer says what new predictions are to the system whose name they have.
type Answer string

// The answers.
const (
	Replaces      Answer = "replaces"
	AnotherSystem Answer = "another"
	AnotherRun    Answer = "run"
)

// Answer settles the question that a run has. Replacing takes away all of the old one, so that none of it is mixed in.
func (s *Session) Answer(id int, answer Answer) (*Session, error) {
	return s.editRun(id, func(draft *Session, r *run) error {
		rival := draft.run(r.Rival)
		switch r.Rival = 0; {
		case rival == nil:
		case answer == Replaces:
			r.Name, r.Rival = rival.Name, rival.Rival
			draft.removeRun(*rival)
		case answer == AnotherRun:
			draft.rename(r, s.names()[rival.ID])
		}
		return nil
	})
}
