package ui

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// A run is the built-in systems at work, in job workers.
type run struct {
	waiting     []study.Task // with those under way, which come first
	jobs        int
	cost, spent float64
	underWay    float64 // in jobs
	started     time.Time
	nextShow    time.Time
}

func (r *run) share() float64 {
	return min((r.spent+r.underWay*float64(r.waiting[0].Cost))/r.cost, 1)
}

func (r *run) describe() string {
	text := fmt.Sprintf("Training and tagging: %d of %d jobs done", r.jobs-len(r.waiting), r.jobs)
	if share := r.share(); share > 0.03 {
		left := time.Since(r.started).Seconds() * (1 - share) / share
		if left > 90 {
			return fmt.Sprintf("%s, about %.0f min left", text, left/60)
		}
		return fmt.Sprintf("%s, about %.0f s left", text, left+0.5)
	}
	return text
}

func (a *App) startRun(Event) error {
	s, err := a.currentStudy()
	if s == nil || a.run != nil || len(s.Tasks()) == 0 {
		return err
	}
	a.announce("Starting the workers")
	var setup bytes.Buffer
	if err := bundle.Pack(&setup, s.BlankFiles()); err != nil {
		return err
	}
	r := &run{waiting: s.Tasks(), started: time.Now()}
	var tasks []string
	for _, task := range r.waiting {
		tasks, r.jobs, r.cost = append(tasks, taskName(task)), r.jobs+1, r.cost+float64(max(task.Cost, 1))
	}
	// Each worker holds the corpus and its features, so a large corpus gets fewer.
	const tokensInAll = 8_000_000
	a.host.StartJobs(setup.Bytes(), tasks, max(1, tokensInAll/a.corpus.loaded.Corpus.TokenCount()))
	a.run = r
	return nil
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

func (a *App) cancel(Event) error {
	if a.run != nil {
		a.stopRun()
		a.say("Stopped. The finished jobs are kept, and running again does the rest.")
	} else {
		a.say("Cancelled.")
	}
	return nil
}

// handleJob hears from the job workers. It draws the tables again as often as it can without slowing them.
func (a *App) handleJob(e Event) (keep bool) {
	if e.Replayed {
		return a.addKitPrediction("", bytes.NewReader(e.Bytes)) == nil
	}
	r := a.run
	if r == nil {
		return false // sent just before the run was stopped
	}
	a.status.message = ""
	if e.Action == "job-progress" {
		r.underWay, _ = strconv.ParseFloat(e.Value, 64)
	} else if at := slices.IndexFunc(r.waiting, func(t study.Task) bool { return taskName(t) == e.Value }); at >= 0 {
		keep = a.finishJob(r.waiting[at], e)
		r.spent, r.waiting, r.underWay = r.spent+float64(r.waiting[at].Cost), slices.Delete(r.waiting, at, at+1), 0
	}
	if len(r.waiting) == 0 {
		a.stopRun()
		a.say(fmt.Sprintf("The study finished in %.1f s.", time.Since(r.started).Seconds()))
	}
	if now := time.Now(); a.run == nil || !a.summary.known && now.After(r.nextShow) {
		a.show()
		r.nextShow = time.Now().Add(250*time.Millisecond + 8*time.Since(now))
	} else {
		a.showStatus()
	}
	return keep
}

func (a *App) finishJob(task study.Task, e Event) (done bool) {
	var err error = notice.New("job %s of %s failed: %s", task.Job, task.System, e.Fields.Get("cause")).
		Fix("The other jobs go on, and running the study again retries it")
	if e.Action == "job-done" {
		err = a.addKitPrediction(task.Job, bytes.NewReader(e.Bytes))
	}
	if err != nil {
		a.problems, a.summary.known = append(a.problems, problem{text: printable(err.Error())}), false
	}
	return err == nil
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
