package ui

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/core/study"
	"nerprobe/ui/view"
)

// An engine computes the predictions of taggers other than the baselines, in workers of its own.
type engine struct {
	run, stop func(*App) // with the buttons that run and stop the study
	busy      func(*App) bool
	status    func(*App) templ.Component // for the strip at the foot of the page, while it is busy
}

var engines []engine

func init() {
	moves["run"], moves[Cancel] = (*App).startRun, (*App).cancel
	for _, name := range []string{"job-progress", "job-done", "job-failed"} {
		signals[name] = (*App).hearJob
	}
	afterSteps = append(afterSteps, (*App).stopStaleRun)
}

// A run is the built-in systems at work, in job workers.
type run struct {
	study       string       // its id
	waiting     []study.Task // with those under way, which come first
	jobs        int
	cost, spent float64
	underWay    float64 // in jobs
	started     time.Time
	nextShow    time.Time
	unshown     bool // a job has ended since the screen was drawn
}

func (r *run) share() float64 {
	return min((r.spent+r.underWay*float64(r.waiting[0].Cost))/r.cost, 1)
}

func (r *run) describe() string {
	return fmt.Sprintf("Training and tagging: %d of %d jobs done", r.jobs-len(r.waiting), r.jobs) + timeLeft(r.started, r.share())
}

func (a *App) startRun(Event) error {
	s, err := a.session().Study()
	if s == nil || a.run != nil {
		return err
	}
	for _, e := range engines {
		e.run(a)
	}
	r := &run{study: s.ID, waiting: baselineTasks(a.session(), s), started: time.Now()}
	if len(r.waiting) == 0 {
		return nil
	}
	a.draw("status", view.Waiting("Starting the workers"))
	var setup bytes.Buffer
	if err := bundle.Pack(&setup, s.BlankFiles()); err != nil {
		return err
	}
	var tasks []string
	for _, task := range r.waiting {
		tasks, r.jobs, r.cost = append(tasks, taskName(task)), r.jobs+1, r.cost+float64(max(task.Cost, 1))
	}
	// Each worker holds the corpus and its features, so a large corpus gets fewer.
	const tokensInAll = 8_000_000
	a.host.StartJobs(setup.Bytes(), tasks, max(1, tokensInAll/s.Corpus().TokenCount()))
	a.run = r
	return nil
}

// baselineTasks lists what the baselines have yet to do, in the order of the report's tables.
func baselineTasks(s *session.Session, st *study.Study) (tasks []study.Task) {
	taggers := s.Taggers()
	for _, job := range st.Jobs {
		for _, t := range taggers {
			at := slices.IndexFunc(t.Tasks, func(task session.Task) bool { return task.Job == job.Name })
			if name, builtIn := strings.CutPrefix(t.ID, session.BuiltIn); builtIn && at >= 0 {
				tasks = append(tasks, study.Task{Job: job.Name, System: name, Cost: t.Tasks[at].Cost})
			}
		}
	}
	return tasks
}

func taskName(task study.Task) string {
	name, _ := json.Marshal(task) // strings and a number
	return string(name)
}

func (a *App) stopRun() {
	if a.run != nil {
		a.run = nil
		a.host.StopJobs()
	}
}

func (a *App) stopStaleRun() {
	if a.run == nil {
		return
	}
	if s, _ := a.session().Study(); s == nil || s.ID != a.run.study {
		a.stopRun()
		a.warn(notice.New("the run has stopped, because the study has changed").
			Fix("Its finished jobs are kept, and running again does what is missing"))
	}
}

func (a *App) cancel(Event) error {
	a.say("Cancelled.")
	if a.page().Running {
		a.say("Stopped. The finished jobs are kept, and running again does the rest.")
	}
	a.stopRun()
	for _, e := range engines {
		e.stop(a)
	}
	return nil
}

// hearJob draws the tables again as often as it can without slowing the job workers.
func (a *App) hearJob(e Event) (redraw, keep bool) {
	if e.Replayed {
		return false, a.recordJob(e.Bytes) == nil
	}
	r := a.run
	if r == nil {
		return false, false // sent just before the run was stopped
	}
	a.status.message = ""
	if e.Action == "job-progress" {
		r.underWay, _ = strconv.ParseFloat(e.Value, 64)
	} else if at := slices.IndexFunc(r.waiting, func(t study.Task) bool { return taskName(t) == e.Value }); at >= 0 {
		keep, r.unshown = a.finishJob(r.waiting[at], e), true
		r.spent, r.waiting, r.underWay = r.spent+float64(r.waiting[at].Cost), slices.Delete(r.waiting, at, at+1), 0
	}
	if len(r.waiting) == 0 {
		a.stopRun()
		a.say(fmt.Sprintf("The study finished in %.1f s.", time.Since(r.started).Seconds()))
	} else if now := time.Now(); r.unshown && now.After(r.nextShow) {
		a.show()
		r.unshown, r.nextShow = false, time.Now().Add(250*time.Millisecond+8*time.Since(now))
	}
	return a.run == nil, keep
}

func (a *App) finishJob(task study.Task, e Event) (done bool) {
	var err error = notice.New("job %s of %s failed: %s", task.Job, task.System, e.Fields.Get("cause")).
		Fix("The other jobs go on, and running the study again retries it")
	if e.Action == "job-done" {
		err = a.recordJob(e.Bytes)
	}
	if err != nil {
		a.refuse(err)
	}
	return err == nil
}

func (a *App) recordJob(result []byte) error {
	s, err := a.session().Study()
	if s == nil {
		return cmp.Or(err, errors.New("there is no study"))
	}
	p, err := s.ReadPrediction("a job's result", bytes.NewReader(result))
	if err != nil {
		return err
	}
	return a.record(session.BuiltIn+p.System.Name, p)
}

// record keeps a tagger's prediction. All that arrive in a row are one step, and those of the demo are part of it.
func (a *App) record(taggerID string, p *study.Prediction) error {
	next, err := a.session().Record(taggerID, p)
	if err != nil {
		return err
	}
	what := "train and tag"
	if a.history.Undoes() == demoStep {
		what, a.saved = demoStep, next
	}
	a.history.Extend(what, next)
	return nil
}

// A JobWorker trains and tags for the page, in a worker of its own.
type JobWorker struct {
	study *study.Study
	err   error
}

// SetUp takes what [Host.StartJobs] was given. A fault in it fails every task.
func (w *JobWorker) SetUp(setup []byte) {
	var kit *zip.Reader
	if kit, w.err = zip.NewReader(bytes.NewReader(setup), int64(len(setup))); w.err == nil {
		w.study, w.err = study.Open("the kit", kit, corpus.MaxPageTokens)
	}
}

// Run does one task, and gives its predictions as a kit stores them.
func (w *JobWorker) Run(name string, progress func(share float64)) ([]byte, error) {
	var task study.Task
	if err := json.Unmarshal([]byte(name), &task); err != nil || w.err != nil {
		return nil, errors.Join(err, w.err)
	}
	last := time.Now()
	p, err := w.study.Run(task, func(done, total int) error {
		if time.Since(last) > 400*time.Millisecond {
			last = time.Now()
			progress(float64(done) / float64(max(total, 1)))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = p.Write(&out)
	return out.Bytes(), err
}
