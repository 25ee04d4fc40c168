package study

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/random"
	"nerprobe/core/split"
	"nerprobe/core/tagger"
)

// The names of the job and the set behind Tables 2 to 5.
const (
	StandardJob = "standard"
	StandardSet = "test"
)

// A Study is a recipe replayed on its corpus, and the predictions made so far.
// [Study.Run] may be called from any goroutine at any time; other methods, from one at a time.
type Study struct {
	Recipe   *Recipe
	ID       string // of the sentences, sets and jobs; predictions repeat it
	Jobs     []Job
	LeftOut  []Omission       // the recipe's, and what this copy of the corpus cannot replay
	Warnings []*notice.Notice // about the corpus, and the kit's files that could not be read

	seed     uint64
	taggers  map[string]int
	corpus   *corpus.Corpus
	changed  *corpus.Corpus // the sentences that perturbations made, whose numbers follow the corpus's
	origins  []int          // the sentence that each of those was made from
	sets     map[string][]int
	lists    []*perturb.List
	standard standard
	draws    []perturb.Summary
	splits   *split.Plan // may be nil, as may genres
	genres   *split.Plan
	notes    map[Experiment][]string
	prepared *tagger.Prepared

	folds     func() []split.Split
	documents func() []corpus.Identity

	// What is worked out once for each set.
	orders, identityOrders map[string][]int
	fingerprints           map[string]string

	predictions map[string]map[string]*Prediction // by system and job
	folders     map[string]string                 // by system, where a kit has named one
	results     *Results                          // made when first asked for
}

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

// New replays a recipe. It refuses another corpus than the recipe's, naming the part that differs. A copy that lacks
// the recipe's sources or documents replays what needs none.
func New(c *corpus.Corpus, recipe *Recipe, lists ...*perturb.List) (*Study, error) {
	s := &Study{
		Recipe: recipe, LeftOut: slices.Clone(recipe.LeftOut), seed: recipe.Seed, taggers: recipe.Taggers, lists: lists,
		sets: map[string][]int{}, orders: map[string][]int{}, notes: map[Experiment][]string{},
		identityOrders: map[string][]int{}, fingerprints: map[string]string{},
		predictions: map[string]map[string]*Prediction{}, folders: map[string]string{},
	}
	repairs, err := recipe.Repair.Check(c, "gold")
	if err := cmp.Or(recipe.check(), err); err != nil {
		return nil, err
	}
	if c = repaired(c, recipe.Repair); repairs != nil {
		s.Warnings = append(s.Warnings, repairs)
	}
	got := fingerprintOf(c)
	if err := recipe.Corpus.match(got); err != nil {
		return nil, err
	}
	lacksSources := s.lacks("sources", recipe.Corpus.Sources, got.Sources)
	lacksDocuments := s.lacks("documents", recipe.Corpus.Documents, got.Documents)
	s.corpus, err = stripped(c, got.Sources == recipe.Corpus.Sources, got.Documents == recipe.Corpus.Documents)
	if err != nil {
		return nil, err
	}
	s.standard, s.prepared = standardSplit(s.corpus), tagger.Prepare(s.corpus)
	s.folds = sync.OnceValue(func() []split.Split { return folds(s.corpus, s.seed) })
	s.documents = sync.OnceValue(s.corpus.DocumentIdentities)
	if err := s.addStandardJob(lacksDocuments); err != nil {
		return nil, err
	}
	if err := s.addSplitJobs(lacksSources, lacksDocuments); err != nil {
		return nil, err
	}
	s.ID = s.identify()
	return s, nil
}

// Remarks says how the study departs from the paper's: what it leaves out, and what stands in for a missing part.
func (s *Study) Remarks() []*notice.Notice {
	remarks := Omitted(s.LeftOut)
	if s.standard.note != "" {
		remarks = append(remarks, notice.New("%s", s.standard.note))
	}
	return append(remarks, perturb.Cautions(s.draws)...)
}

// Draws says what each perturbed set changed, and what it left alone.
func (s *Study) Draws() []perturb.Summary { return s.draws }

// lacks says why this copy cannot stand in for the recipe's sources or documents, or is empty if it can.
func (s *Study) lacks(what, want, got string) string {
	if want == "" || want == got {
		return ""
	}
	reason := "this copy of the corpus has other " + what + " than the recipe's"
	if got == "" {
		reason = "this copy of the corpus does not mark its " + what
	}
	s.Warnings = append(s.Warnings, notice.New("%s, so the study does without them", reason).
		Fix("For the whole study, load a copy in the format that the recipe was made from"))
	return reason
}

func (s *Study) addStandardJob(lacksDocuments string) error {
	s.sets[StandardSet] = s.standard.test
	tag, perturber := []string{StandardSet}, s.standard.perturber(s.corpus, s.lists)
	var changed corpus.Builder
	for _, spec := range s.Recipe.Perturbations {
		if lacksDocuments != "" && spec.Style.ByDocument() {
			if spec.Draw <= 1 {
				s.LeftOut = append(s.LeftOut, Omission{Perturbations, spec.Name(), lacksDocuments})
			}
			continue
		}
		made, err := perturber.Apply(spec, s.seed)
		if err != nil {
			return err
		}
		set := slices.Clone(s.standard.test)
		for _, at := range made.Changed {
			s.origins, set[at] = append(s.origins, set[at]), s.corpus.Len()+len(s.origins)
			addSentence(&changed, made.Corpus, at)
		}
		if err := changed.Err(); err != nil {
			return err
		}
		s.sets[made.Name], tag, s.draws = set, append(tag, made.Name), append(s.draws, made.Summary)
		if made.Spec.Draw == 1 {
			s.note(Perturbations, made.Warnings)
		}
	}
	s.note(Perturbations, perturb.Cautions(s.draws))
	s.addJob(StandardJob, StandardJob, "", s.standard.train, s.standard.dev, tag)
	var err error
	s.changed, err = changed.Corpus()
	return err
}

func (s *Study) addSplitJobs(lacksSources, lacksDocuments string) (err error) {
	if spec := s.Recipe.Splits; spec != nil {
		lack := ""
		if spec.Unit == split.Document {
			lack = lacksDocuments
		}
		if s.splits, err = s.addPlan(RandomSplits, *spec, lack); err != nil {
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

func (s *Study) addPlan(e Experiment, spec split.Spec, lack string) (*split.Plan, error) {
	if lack != "" {
		s.LeftOut = append(s.LeftOut, Omission{Experiment: e, Reason: lack})
		return nil, nil
	}
	plan, err := split.Make(s.corpus, s.Recipe.Genres, spec, s.seed)
	if err != nil {
		return nil, err
	}
	s.note(e, plan.Notes)
	for _, one := range plan.Splits {
		var tag []string
		for _, part := range one.Tests {
			t := testOf(plan, one, part)
			s.sets[t.Set], tag = part.Sentences, append(tag, t.Set)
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

// A Test is a set as tagged by one job's model.
type Test struct {
	Job string `json:"job"`
	Set string `json:"set"`
}

func (t Test) String() string {
	if t.Job == StandardJob || strings.HasPrefix(t.Set, t.Job) {
		return t.Set
	}
	return t.Job + "/" + t.Set
}

func testOf(plan *split.Plan, one split.Split, part split.Test) Test {
	if plan.Spec.Mode == split.CrossGenre {
		return Test{one.Name, part.Name}
	}
	job := string(plan.Spec.Mode) + "-" + one.Name
	return Test{job, job + "." + part.Name}
}

// addJob gives one seed to the jobs of one training.
func (s *Study) addJob(name, training, prefix string, train, dev []int, tag []string) {
	part := func(name string, sentences []int) *string {
		if len(sentences) == 0 {
			return nil
		}
		s.sets[name] = sentences
		return &name
	}
	s.Jobs = append(s.Jobs, Job{
		Number: len(s.Jobs) + 1, Name: name, Train: part(prefix+"train", train), Dev: part(prefix+"dev", dev), Tag: tag,
		Seed: int(random.New(s.seed, "job", training).Uint64() >> 33), NeedsTraining: name != StandardJob,
	})
}

func (s *Study) note(e Experiment, notes []*notice.Notice) {
	for _, n := range notes {
		s.notes[e] = append(s.notes[e], n.Shareable())
	}
}

func (s *Study) identify() string {
	sum := sha256.New()
	for _, id := range slices.Concat(s.corpus.Identities(), s.changed.Identities()) {
		sum.Write(id[:])
	}
	var numbers []byte
	for _, name := range slices.Sorted(maps.Keys(s.sets)) {
		fmt.Fprintln(sum, name, len(s.sets[name]))
		numbers = numbers[:0]
		for _, number := range s.sets[name] {
			numbers = binary.AppendUvarint(numbers, uint64(number))
		}
		sum.Write(numbers)
	}
	for _, job := range s.Jobs {
		fmt.Fprintln(sum, job.Name, job.Seed, strings.Join(job.Tag, " "))
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

func (s *Study) job(name string) (Job, error) {
	at := slices.IndexFunc(s.Jobs, func(job Job) bool { return job.Name == name })
	if at < 0 {
		return Job{}, notice.New("the study has no job %s", notice.Excerpt(name))
	}
	return s.Jobs[at], nil
}

// locate finds a sentence by its number in the kit.
func (s *Study) locate(number int) (*corpus.Corpus, int) {
	if number < s.corpus.Len() {
		return s.corpus, number
	}
	return s.changed, number - s.corpus.Len()
}

// origin is the corpus's sentence that a sentence was made from, or is.
func (s *Study) origin(number int) int {
	if number < s.corpus.Len() {
		return number
	}
	return s.origins[number-s.corpus.Len()]
}

// Corpus is the study's corpus as a kit stores it: without file names, lines, document ids or other columns.
func (s *Study) Corpus() *corpus.Corpus { return s.corpus }

// Lists gives the user's own lists of names that the study was made with.
func (s *Study) Lists() []*perturb.List { return s.lists }

// Set copies out the sentences of a set that a job names, with their gold entities and sources.
func (s *Study) Set(name string) (*corpus.Corpus, error) {
	var b corpus.Builder
	document := int32(-1)
	for _, number := range s.sets[name] {
		origin := s.origin(number)
		if next := s.corpus.Sentences[origin].Document; next != document {
			b.StartFile("the set " + name)
			if document = next; s.corpus.Document(origin).Marked {
				b.StartDocument("")
			}
		}
		b.Source = s.corpus.Source(origin)
		from, sentence := s.locate(number)
		addSentence(&b, from, sentence)
	}
	return b.Corpus()
}

// A shape is a set as [corpus.Lengths].
type shape struct {
	study   *Study
	numbers []int
}

func (s *Study) shape(set string) shape { return shape{s, s.sets[set]} }

func (s shape) Len() int { return len(s.numbers) }

func (s shape) Length(at int) int {
	from, sentence := s.study.locate(s.numbers[at])
	return from.Length(sentence)
}

func (s shape) tokens() (n int) {
	for at := range s.numbers {
		n += s.Length(at)
	}
	return n
}
