package session

import (
	"slices"

	"nerprobe/core/notice"
	"nerprobe/core/study"
	"nerprobe/core/tagger"
)

// A Tagger is a system whose predictions job workers compute: a baseline, or a model that the user gave.
type Tagger struct {
	ID    string // the same wherever it is loaded
	Name  string // of its system, until the user gives another
	Tasks []Task
}

// A Task is some of one job's sets, for one tagger.
type Task struct {
	Tagger string   `json:"tagger"`
	Job    string   `json:"job"`
	Sets   []string `json:"sets"`
	Cost   int      `json:"cost"` // roughly in proportion to its time
}

// BuiltIn starts the id of a baseline, which ends with its name.
const BuiltIn = "built-in:"

// builtInTagger is the id of the baseline that made a kit's prediction, or empty.
func builtInTagger(name string, d study.Description) string {
	if _, known := tagger.KindNamed(name); known && d.Library == "nerprobe" {
		return BuiltIn + name
	}
	return ""
}

func (s *Session) taggerOf(f *File) *Tagger {
	if of := f.Role.Kind().Tagger; of != nil {
		return of(s, f)
	}
	return nil
}

// Taggers lists the baselines and then the user's models, each with the tasks that it has yet to do. Without a study
// there are none.
func (s *Session) Taggers() (taggers []Tagger) {
	b, err := s.built()
	if err != nil {
		return nil
	}
	for _, tasks := range groupBy(b.tasks, func(t study.Task) string { return t.System }) {
		t := Tagger{ID: BuiltIn + tasks[0].System, Name: tasks[0].System}
		for _, task := range tasks {
			job := b.Jobs[slices.IndexFunc(b.Jobs, func(job study.Job) bool { return job.Name == task.Job })]
			t.Tasks = append(t.Tasks, Task{t.ID, job.Name, job.Tag, task.Cost})
		}
		taggers = append(taggers, t)
	}
	for _, f := range s.Kept {
		if t := s.taggerOf(f); t != nil && f.Why == "" {
			taggers = append(taggers, *t)
		}
	}
	for i, t := range taggers {
		done := s.tagged(t.ID, b)
		taggers[i].Tasks = where(t.Tasks, func(task Task) bool {
			return slices.ContainsFunc(task.Sets, func(set string) bool { return !done[study.Test{Job: task.Job, Set: set}] })
		})
	}
	return taggers
}

func (s *Session) tagged(taggerID string, b *builtStudy) map[study.Test]bool {
	done := map[study.Test]bool{}
	for _, p := range s.Recorded {
		if s.run(p.Run).Tagger == taggerID && b.Fits(p.Detached) == nil {
			done[p.Test] = true
		}
	}
	return done
}

// Tagged reports whether a tagger has done a test of today's study.
func (s *Session) Tagged(taggerID string, t study.Test) bool {
	b, err := s.built()
	return err == nil && s.tagged(taggerID, b)[t]
}

// Record keeps a tagger's prediction for today's study. A tagger has a run of its own, whatever others are called.
func (s *Session) Record(taggerID string, p *study.Prediction) (*Session, error) {
	return s.step(func(draft *Session) error {
		b, err := draft.built()
		if err != nil {
			return err
		}
		if taggerID == "" {
			return notice.New("the prediction names no tagger")
		}
		at := slices.IndexFunc(draft.Runs, func(r run) bool { return r.Tagger == taggerID })
		if at < 0 {
			at = len(draft.Runs)
			draft.newRun(run{Family: p.System.Name, Tagger: taggerID})
		}
		id := draft.Runs[at].ID
		for _, d := range b.Detach(p) {
			draft.Recorded = where(draft.Recorded, func(old recorded) bool { return old.Run != id || !samePlace(old.Detached, d) })
			draft.record(id, []*study.Detached{d})
		}
		return nil
	})
}
