package study

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/internal/typenames"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/split"
	"nerprobe/core/study/internal/sets"
	"nerprobe/core/tagger"
)

// A Study is a recipe replayed on its corpus. It never changes, so any goroutine may use it.
type Study struct {
	Recipe   *Recipe
	ID       string // of the sentences, sets and jobs; predictions repeat it
	Jobs     []Job
	LeftOut  []Omission       // the recipe's, and what this copy of the corpus cannot replay
	Warnings []*notice.Notice // about the corpus
	From     *corpus.Corpus   // that it was made from, with its files' names and other columns
	Part     string           // of the corpus as it was read, that is the standard test set

	corpus   *corpus.Corpus
	sets     *sets.Store
	lists    []*perturb.List
	standard standard
	draws    []perturb.Summary
	splits   *split.Plan // may be nil, as may the next two
	unseen   *split.Plan
	genres   *split.Plan
	notes    map[Experiment][]string
	prepared *tagger.Prepared
	names    *typenames.Names
	folds    func() []split.Split
	drawn    *Study // before its gold was corrected, or nil

	placed *memory // what the sets alone decide, such as predictions in their order
	memory *memory // all that depends on the choice of types too
}

// New replays a recipe. It refuses another corpus than the recipe's, naming the part that differs. A copy that lacks
// the recipe's sources or documents replays what needs none. An error from progress, which may be nil, cancels.
func New(c *corpus.Corpus, recipe *Recipe, progress func(done, total int) error, lists ...*perturb.List) (*Study, error) {
	if recipe.DrawnFrom != nil {
		return newCorrected(c, recipe, progress, lists)
	}
	s := &Study{
		Recipe: recipe, LeftOut: slices.Clone(recipe.LeftOut), From: c, lists: lists,
		notes: map[Experiment][]string{}, placed: newMemory(), memory: newMemory(),
	}
	repairs, err := recipe.Repair.Check(c, "gold")
	if err := cmp.Or(recipe.check(), err); err != nil {
		return nil, err
	}
	if c = repaired(c, recipe.Repair); repairs != nil {
		s.Warnings = append(s.Warnings, repairs)
	}
	got := fingerprintOf(c)
	if err := recipe.match(got); err != nil {
		return nil, err
	}
	lacksSources := s.lacks("sources", recipe.Corpus.Sources, got.Sources)
	lacksDocuments := s.lacks("documents", recipe.Corpus.Documents, got.Documents)
	s.corpus, err = sets.Strip(c, got.Sources == recipe.Corpus.Sources, got.Documents == recipe.Corpus.Documents)
	if err != nil {
		return nil, err
	}
	s.standard, s.prepared = standardSplit(s.corpus, recipe.TestPart), tagger.Prepare(s.corpus)
	if s.Part = s.standard.part; len(s.standard.test) == 0 {
		return nil, notice.New("the recipe tests the %s part, which its corpus lacks", s.Part)
	}
	s.folds = sync.OnceValue(func() []split.Split { return folds(s.corpus, s.Recipe.Seed) })
	s.names = typenames.Of(s.corpus, true)
	s.sets = sets.New(s.corpus)
	steps := 0
	step := func() error { // before each set, the splits and the hash
		if steps++; progress == nil {
			return nil
		}
		return progress(steps-1, len(recipe.Perturbations)+2)
	}
	if err := s.addStandardJob(lacksDocuments, step); err != nil {
		return nil, err
	}
	if err := step(); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.addSplitJobs(lacksSources, lacksDocuments), step()); err != nil {
		return nil, err
	}
	s.ID = s.identify()
	return s, nil
}

// Replay is [New] for a corpus as it was read. A recipe that counts files which reading now leaves out, such as
// OntoNotes' unannotated ones, gets them back. So does one that calls the sentences in no part its test part.
func Replay(loaded *format.Loaded, recipe *Recipe, progress func(done, total int) error, lists ...*perturb.List) (*Study, error) {
	s, err := New(loaded.Corpus, recipe, progress, lists...)
	if c := loaded.Corpus; err != nil && evaluation.TestPart(c) == corpus.Unsplit.String() && len(evaluation.Parts(c)) > 1 {
		renamed, _ := c.Assign(func(at int) (corpus.Split, string) { return cmp.Or(c.Sentences[at].Split, corpus.Test), c.Source(at) })
		if s, err := New(renamed, recipe, progress, lists...); err == nil {
			s.Part = corpus.Unsplit.String()
			return s, nil
		}
	}
	if err == nil || loaded.Whole == nil {
		return s, err
	}
	s, wholeErr := New(loaded.Whole, recipe, progress, lists...)
	if wholeErr != nil {
		return nil, err
	}
	s.Warnings = append(s.Warnings,
		notice.New("the recipe counts %s in files that are otherwise left out, so this study includes them",
			notice.Count(loaded.Whole.Len()-loaded.Corpus.Len(), "sentence")).
			Fix("Where those were never annotated, right answers count as errors: to leave them out, start a study "+
				"without the recipe"))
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

func (s *Study) identify() string {
	sum := s.sets.Hash()
	for _, job := range s.Jobs {
		fmt.Fprintln(sum, job.Name, job.Seed, strings.Join(job.Tag, " "))
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// Corpus is the study's corpus as a kit stores it: without file names, lines, document ids or other columns.
func (s *Study) Corpus() *corpus.Corpus { return s.corpus }

// Lists gives the user's own lists of names that the study was made with.
func (s *Study) Lists() []*perturb.List { return s.lists }

// Set copies out the sentences of a set that a job names, with their gold entities and sources.
func (s *Study) Set(name string) (*corpus.Corpus, error) { return s.sets.Copy(name) }

// Retyped is the same study, scored with the type map, naming and choice of types of some settings.
func (s *Study) Retyped(settings evaluation.Settings) (*Study, error) {
	if _, err := settings.CheckTypes(s.corpus.Entities.Types, nil); err != nil {
		return nil, err
	}
	return s.retyped(settings), nil
}

func (s *Study) retyped(settings evaluation.Settings) *Study {
	recipe := s.Recipe.retyped(settings)
	if recipe.Naming == s.Recipe.Naming && s.Recipe.Scores(settings) {
		return s
	}
	other := *s
	other.Recipe = recipe
	other.memory = remember(s.memory, fmt.Sprintf("types/%q%q%q", evaluation.MapItems(recipe.Map), recipe.OnlyTypes, settings.Thresholds.Items()), nil, newMemory)
	return &other
}

// Text is what the predictions for a set belong to.
func (s *Study) Text(set string) *predict.Text { return s.sets.Text(set) }
