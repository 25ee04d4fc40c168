package study

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A Detached is one system's entities for one set, apart from any study. Every study that has the same sentences, in
// any order, and the same training can take it. It holds no corpus text, and never changes.
type Detached struct {
	Test        `json:"test"`
	Description Description   `json:"description"`
	Sentences   string        `json:"sentences"`        // the fingerprint of the set
	Training    string        `json:"training"`         // of the job's seed, train and dev; empty for a pretrained model
	Repair      corpus.Repair `json:"repair,omitempty"` // only where labels were repaired
	Spans       spanList      `json:"spans"`            // in the order of the sentences' identities
}

// Detach gives each set of one of this study's predictions a life of its own.
func (s *Study) Detach(p *Prediction) []*Detached {
	job, _ := s.job(p.Job) // a prediction is made only for a job that is there
	training := ""
	if job.NeedsTraining || p.System.Trained != nil && *p.System.Trained {
		training = s.trainingFingerprint(job)
	}
	var all []*Detached
	for _, t := range p.Tests() {
		l := p.sets[t.Set]
		d := &Detached{Test: t, Description: p.System.Description, Sentences: s.sets.Fingerprint(t.Set), Training: training}
		l.entities = l.entities.Subset(s.sets.ByIdentity(t.Set))
		l.entities = l.entities.Retype(presentTypes(l.entities), func(name string) string { return name })
		if d.Spans = l.spans(); l.repairs > 0 {
			d.Repair = s.Recipe.Repair
		}
		all = append(all, d)
	}
	return all
}

// Fits says why the study cannot take a detached prediction, or is nil if it can.
func (s *Study) Fits(d *Detached) error {
	job, err := s.job(d.Job)
	switch {
	case err != nil || !slices.Contains(job.Tag, d.Set):
		return notice.New("the study has no set %s", notice.Excerpt(d.String()))
	case d.Sentences != s.sets.Fingerprint(d.Set):
		return notice.New("the set %s now has other sentences than those that were tagged", d.Test)
	case (d.Training != "" || job.NeedsTraining) && d.Training != s.trainingFingerprint(job):
		return notice.New("the model for %s was trained on other sentences or with another seed", d.Test)
	case d.Repair != "" && d.Repair != s.Recipe.Repair:
		return notice.New("the labels for %s were repaired by another rule than the study's", d.Test)
	}
	return s.checkVersion(d.Description)
}

// Attach makes a detached prediction one of this study's. It leaves the study as it is: pass the result to [Study.Add].
func (s *Study) Attach(system string, d *Detached) (*Prediction, error) {
	if err := s.Fits(d); err != nil {
		return nil, err
	}
	order, list := s.sets.ByIdentity(d.Set), d.Spans
	if len(list.Sentences) != len(order) {
		return nil, wrongLength(len(list.Sentences), s.sets.Lengths(d.Set))
	}
	list.Sentences = make([][]int32, len(order))
	for rank, at := range order {
		list.Sentences[at] = d.Spans.Sentences[rank]
	}
	l, err := fromSpans(list, s.sets.Lengths(d.Set))
	if err != nil {
		return nil, err
	}
	p := &Prediction{System: System{system, d.Description}, Job: d.Job, kit: s.ID, sets: map[string]labelled{d.Set: l}}
	return p, p.System.check()
}

// Adopt takes over another study's predictions for each test that is the same here: the same sentences in any order
// and, unless the model was pretrained, the same training. It counts the tests whose predictions it had to drop.
func (s *Study) Adopt(old *Study) (dropped int) {
	for _, system := range old.Systems() {
		for _, was := range old.Predictions(system) {
			for _, d := range old.Detach(was) {
				if p, err := s.Attach(system, d); err != nil || s.Add(p) != nil {
					dropped++
				}
			}
		}
	}
	return dropped
}

func (s *Study) trainingFingerprint(job Job) string {
	sum := sha256.New()
	fmt.Fprintln(sum, job.Seed)
	for _, part := range []*string{job.Train, job.Dev} {
		if part != nil {
			fmt.Fprint(sum, s.sets.Fingerprint(*part))
		}
		fmt.Fprintln(sum)
	}
	return hex.EncodeToString(sum.Sum(nil))
}
