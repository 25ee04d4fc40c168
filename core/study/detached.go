package study

import (
	"cmp"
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
		d := &Detached{Test: t, Description: p.System.Description, Sentences: s.fingerprint(t.Set), Training: training}
		l.entities = l.entities.Subset(s.byIdentity(t.Set))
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
		return notice.New("the study has no set %s", notice.Excerpt(d.Test.String()))
	case d.Sentences != s.fingerprint(d.Set):
		return notice.New("the set %s now has other sentences than those that were tagged", d.Test)
	case (d.Training != "" || job.NeedsTraining) && d.Training != s.trainingFingerprint(job):
		return notice.New("the model for %s was trained on other sentences or with another seed", d.Test)
	case d.Repair != "" && d.Repair != s.Recipe.Repair:
		return notice.New("the labels for %s were repaired by another rule than the study's", d.Test)
	}
	return nil
}

// Attach makes a detached prediction one of this study's. It leaves the study as it is: pass the result to [Study.Add].
func (s *Study) Attach(system string, d *Detached) (*Prediction, error) {
	if err := s.Fits(d); err != nil {
		return nil, err
	}
	order, list := s.byIdentity(d.Set), d.Spans
	if len(list.Sentences) != len(order) {
		return nil, wrongLength(len(list.Sentences), s.shape(d.Set))
	}
	list.Sentences = make([][]int32, len(order))
	for rank, at := range order {
		list.Sentences[at] = d.Spans.Sentences[rank]
	}
	l, err := fromSpans(list, s.shape(d.Set))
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

// fingerprint identifies a set's sentences in any order.
func (s *Study) fingerprint(set string) string {
	if _, known := s.fingerprints[set]; !known {
		s.fingerprints[set] = corpus.FingerprintOf(s.identities(set))
	}
	return s.fingerprints[set]
}

func (s *Study) trainingFingerprint(job Job) string {
	sum := sha256.New()
	fmt.Fprintln(sum, job.Seed)
	for _, part := range []*string{job.Train, job.Dev} {
		if part != nil {
			fmt.Fprint(sum, s.fingerprint(*part))
		}
		fmt.Fprintln(sum)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// byIdentity lists a set's positions in the order of their sentences' identities. Twins keep their order.
func (s *Study) byIdentity(set string) []int {
	if _, known := s.identityOrders[set]; !known {
		ids, order := s.identities(set), positions(len(s.sets[set]))
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(ids[i].Compare(&ids[j]), i-j) })
		s.identityOrders[set] = order
	}
	return s.identityOrders[set]
}

func (s *Study) identities(set string) []corpus.Identity {
	ids := make([]corpus.Identity, len(s.sets[set]))
	for at, number := range s.sets[set] {
		ids[at] = s.identity(number)
	}
	return ids
}

func (s *Study) identity(number int) corpus.Identity {
	from, sentence := s.locate(number)
	return from.Identities()[sentence]
}

// positions counts from 0 up to n.
func positions(n int) []int {
	all := make([]int, n)
	for at := range all {
		all[at] = at
	}
	return all
}
