package study

import (
	"cmp"
	"slices"

	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/random"
	"nerprobe/core/split"
)

// A Job is what one model trains and tunes on, and the sets that it tags. It is an entry of a kit's jobs.json.
type Job struct {
	Number        int      `json:"number"`
	Name          string   `json:"name"`
	Train         *string  `json:"train"`
	Dev           *string  `json:"dev"`
	Tag           []string `json:"tag"`
	Seed          int      `json:"seed"`
	NeedsTraining bool     `json:"needs_training"`
}

func (s *Study) addStandardJob(lacksDocuments string, step func() error) error {
	s.sets.Add(predict.StandardSet, s.standard.test)
	tag, perturber := []string{predict.StandardSet}, s.standard.perturber(s.corpus, s.lists)
	for _, spec := range s.Recipe.Perturbations {
		if err := step(); err != nil {
			return err
		}
		if lacksDocuments != "" && spec.Style.ByDocument() {
			if spec.Draw <= 1 {
				s.LeftOut = append(s.LeftOut, Omission{Perturbations, spec.Name(), lacksDocuments})
			}
			continue
		}
		made, err := perturber.Apply(spec, s.Recipe.Seed)
		if err != nil {
			return err
		}
		if err := s.sets.AddChanged(made.Name, predict.StandardSet, made.Corpus, made.Changed, spec.Style.ByDocument()); err != nil {
			return err
		}
		tag, s.draws = append(tag, made.Name), append(s.draws, made.Summary)
		if made.Spec.Draw == 1 {
			s.note(Perturbations, made.Warnings)
		}
	}
	s.note(Perturbations, perturb.Cautions(s.draws))
	s.addJob(predict.StandardJob, predict.StandardJob, "", s.standard.train, s.standard.dev, tag)
	return s.sets.EndChanges()
}

func (s *Study) addSplitJobs(lacksSources, lacksDocuments string) (err error) {
	if spec := s.Recipe.Splits; spec != nil {
		lack := ""
		if spec.Unit == split.Document {
			lack = lacksDocuments
		}
		if s.splits, err = s.addPlan(RandomSplits, usualSplits(*spec), lack); err == nil && lack == "" && spec.Mode == split.Unseen {
			s.unseen, err = s.addPlan(RandomSplits, *spec, "")
		}
		if err != nil {
			return err
		}
	}
	if spec := s.Recipe.CrossGenre; spec != nil {
		if !s.Recipe.Corpus.Complete() { // each genre is first split by document
			lacksSources = cmp.Or(lacksSources, lacksDocuments)
		}
		s.genres, err = s.addPlan(CrossGenre, *spec, lacksSources)
	}
	return err
}

// Plans lists the series of splits that the study has. They number the sentences of [Study.Corpus].
func (s *Study) Plans() []*split.Plan {
	return slices.DeleteFunc([]*split.Plan{s.splits, s.unseen, s.genres}, func(plan *split.Plan) bool { return plan == nil })
}

// usualSplits are those that a spec asks for or, for unseen splits, the random ones that they are set beside.
func usualSplits(spec split.Spec) split.Spec {
	if spec.Mode == split.Unseen {
		spec.Mode = split.Random
	}
	return spec
}

func (s *Study) addPlan(e Experiment, spec split.Spec, lack string) (*split.Plan, error) {
	if lack != "" {
		s.LeftOut = append(s.LeftOut, Omission{Experiment: e, Reason: lack})
		return nil, nil
	}
	plan, err := split.Make(s.corpus, s.Recipe.Genres, spec, s.Recipe.Seed)
	if err != nil {
		return nil, err
	}
	s.note(e, plan.Notes)
	for _, one := range plan.Splits {
		var tag []string
		for _, part := range one.Tests {
			t := testOf(plan, one, part)
			s.sets.Add(t.Set, part.Sentences)
			tag = append(tag, t.Set)
		}
		job := testOf(plan, one, one.Tests[0]).Job
		training := job
		if one.Design == split.Single { // these models are to differ in their dev parts alone
			training = string(split.Single)
		}
		s.addJob(job, training, job+".", one.Train, one.Dev, tag)
	}
	return plan, nil
}

func testOf(plan *split.Plan, one split.Split, part split.Test) predict.Test {
	if plan.Spec.Mode == split.CrossGenre {
		return predict.Test{Job: one.Name, Set: part.Name}
	}
	job := string(plan.Spec.Mode) + "-" + one.Name
	return predict.Test{Job: job, Set: job + "." + part.Name}
}

// addJob gives one seed to the jobs of one training.
func (s *Study) addJob(name, training, prefix string, train, dev []int, tag []string) {
	part := func(name string, sentences []int) *string {
		if len(sentences) == 0 {
			return nil
		}
		s.sets.Add(name, sentences)
		return &name
	}
	s.Jobs = append(s.Jobs, Job{
		Number: len(s.Jobs) + 1, Name: name, Train: part(prefix+"train", train), Dev: part(prefix+"dev", dev), Tag: tag,
		Seed: int(random.New(s.Recipe.Seed, "job", training).Uint64() >> 33), NeedsTraining: name != predict.StandardJob,
	})
}

func (s *Study) note(e Experiment, notes []*notice.Notice) {
	for _, n := range notes {
		if !slices.Contains(s.notes[e], n.Shareable()) {
			s.notes[e] = append(s.notes[e], n.Shareable())
		}
	}
}

func (s *Study) job(name string) (Job, error) {
	at := slices.IndexFunc(s.Jobs, func(job Job) bool { return job.Name == name })
	if at < 0 {
		return Job{}, notice.New("the study has no job %s", notice.Excerpt(name))
	}
	return s.Jobs[at], nil
}
