package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/intake"
	"nerprobe/core/notice"
	"nerprobe/core/patch"
	"nerprobe/core/predict"
)

// A decision is the user's word on one sentence. It finds the sentence as a patch does, and so outlives its file.
type decision struct {
	Text patch.Text `json:"text"`
	patch.Change
	Open bool     `json:"open,omitempty"` // the sentence is changed, but has yet to be reviewed as a whole
	Saw  []string `json:"saw,omitempty"`  // the names of the patches that it overrules
}

// decisions never change.
type decisions struct {
	All    []decision `json:"all"`
	serial int64
}

func (d *decisions) key() int64 {
	if d == nil {
		return 0
	}
	if d.serial == 0 {
		d.serial = serials.Add(1)
	}
	return d.serial
}

// own stands for the user among the parties to a conflict.
const own = "You"

// Corrections are what the patches and the user's decisions make of a corpus.
type Corrections struct {
	*patch.Combination
	Patch    *patch.Patch // of them all
	Name     string       // in signatures; empty while nothing is changed
	Reviewed map[int]bool // the sentences that the user has settled or a patch has corrected
	Stray    int          // decisions on other sentences, which wait for them

	patched *patched
	decided map[int]int // the number of each sentence's decision
}

// patched is a corpus with its patch files applied, and without the user's decisions.
type patched struct {
	*patch.Combination
	corpus   *corpus.Corpus
	names    map[string]string // of the patches that fit, by their files
	refusals map[*content]error
	warnings []*notice.Notice
}

func (f *File) patch() (*patch.Patch, error) { return parsed(f, "", patch.Read) }

func applyPatches(x *patch.Index, files []*File) (p *patched, err error) {
	p = &patched{Combination: x.Combine(), names: map[string]string{}, refusals: map[*content]error{}}
	// One that was made on the outcome of another fits once that has been applied, whichever came first.
	for before := -1; len(files) > 0 && len(files) != before; {
		before, files = len(files), where(files, func(f *File) bool {
			read, err := f.patch()
			elsewhere, by := 0, unlike(f.Name, append(slices.Collect(maps.Keys(p.names)), own))
			if err == nil {
				elsewhere, err = p.Add(by, read)
			}
			if p.refusals[f.content] = err; err == nil {
				p.names[by] = read.Name
			}
			if elsewhere > 0 {
				p.warnings = append(p.warnings, notice.At(f.Name, 0, "%s of its %s are for a part of the corpus that is not among these files",
					notice.Number(elsewhere), notice.Count(read.Len(), "correction")))
			}
			return err != nil
		})
	}
	p.corpus, err = p.Edits.Apply(x.Corpus())
	return p, err
}

// unlike numbers a name that is taken, as those of files from several folders may be.
func unlike(name string, taken []string) string {
	numbered := name
	for n := 2; slices.Contains(taken, numbered); n++ {
		numbered = fmt.Sprintf("%s (%d)", name, n)
	}
	return numbered
}

func (p *patched) distinct() []string { return slices.Compact(slices.Sorted(maps.Values(p.names))) }

// Loaded is the corpus's files with their patches, for work that scores no part of them. It fails if a patch does.
func (s *Session) Loaded() (*format.Loaded, error) { return s.load(false) }

// LoadedBeside is [Session.Loaded] for files that the patches need not be for, such as a dev set beside a training set.
func (s *Session) LoadedBeside() (*format.Loaded, error) { return s.load(true) }

func (s *Session) load(beside bool) (*format.Loaded, error) {
	detected, err := s.AsRead()
	files := s.Files(intake.Patch)
	if err != nil || len(files) == 0 {
		return detected, err
	}
	x := patch.NewIndex(detected.Corpus)
	p, err := applyPatches(x, files)
	for _, f := range files {
		if read, _ := f.patch(); read == nil || x.Reaches(read) || !beside {
			err = cmp.Or(err, p.refusals[f.content])
		}
	}
	out := *detected
	out.Corpus, out.Warnings = p.corpus, slices.Concat(out.Warnings, p.warnings)
	return &out, cmp.Or(err, p.Conflict())
}

// PatchesOfCorpus takes those of some patches that are for the corpus's text, and notes their names in taken.
func PatchesOfCorpus(patches []format.Input, taken map[string]bool) Step {
	return func(d draft) error {
		for _, in := range patches {
			f := d.newFile(intake.Patch, d.newID(), in)
			read, err := f.patch()
			c, corpusErr := d.givenCorpus()
			if err = cmp.Or(err, corpusErr); err != nil {
				return err
			}
			if c.index().Reaches(read) {
				d.Kept, taken[in.Name] = append(d.Kept, f), true
			}
		}
		return nil
	}
}

func (s *Session) patched(c *Corpus) (*patched, error) {
	files := s.Files(intake.Patch)
	return remember(s.cache, &c.Given.patches, keysOf(files), func() (*patched, error) { return applyPatches(c.index(), files) })
}

// corpus is the corpus as it was given, with the corrections made.
func (s *Session) corpus() (*Corpus, error) {
	given, err := s.givenCorpus()
	files := s.Files(intake.Patch)
	if err != nil || len(files) == 0 && s.Decided == nil {
		return given, err
	}
	return remember(s.cache, &given.corrected, keyOf(keysOf(files), s.Decided.key()), func() (*Corpus, error) {
		p, err := s.patched(given)
		if err != nil {
			return nil, err
		}
		return given.with(correct(given.index(), p, s.Decided))
	})
}

func correct(x *patch.Index, p *patched, made *decisions) *Corrections {
	c := &Corrections{Combination: p.Clone(), Reviewed: map[int]bool{}, patched: p, decided: map[int]int{}}
	for sentence := range p.Edits {
		c.Reviewed[sentence] = true
	}
	for i, d := range cmp.Or(made, &decisions{}).All {
		sentence, err := x.Find(d.Text, d.Place)
		if err != nil || !d.To.Fit(x.Corpus().Length(sentence)) {
			c.Stray++
			continue
		}
		unseen := func(r patch.Reading) bool { return r.By != own && !slices.Contains(d.Saw, p.names[r.By]) }
		if reading := (patch.Reading{By: own, Labels: d.To}); slices.ContainsFunc(c.Readings(sentence), unseen) {
			c.Merge(sentence, reading)
		} else {
			c.Settle(sentence, reading)
		}
		c.decided[sentence], c.Reviewed[sentence] = i, !d.Open && c.Conflicts[sentence] == nil
	}
	maps.DeleteFunc(c.Reviewed, func(_ int, reviewed bool) bool { return !reviewed })
	c.Patch = x.Make(c.Edits)
	if names := p.distinct(); len(names) == 1 && len(c.Edits) > 0 && maps.EqualFunc(c.Edits, p.Edits, patch.Labels.Equal) {
		c.Name = names[0] // which a copy in another order might not give
	} else if len(c.Edits) > 0 {
		c.Name = c.Patch.Name
	}
	return c
}

// with shares all that depends on the text alone, so that nothing is read or aligned again.
func (c *Corpus) with(made *Corrections) (*Corpus, error) {
	whole, err := made.Edits.Apply(c.Loaded.Corpus)
	test, testErr := within(made.Edits, c.Sentences(c.Gold.Part)).Apply(c.Gold.Test)
	train, trainErr := c.Gold.Train(), error(nil)
	if train != nil && !c.trainsApart {
		train, trainErr = within(made.Edits, c.Sentences(corpus.Train.String())).Apply(train)
	}
	if err = cmp.Or(err, testErr, trainErr); err != nil {
		return nil, err
	}
	gold, err := c.Gold.Corrected(test, train, whole.Entities.Types)
	loaded, detected, warnings := *c.Loaded, *c.detected, made.patched.warnings
	if n := len(made.Conflicts); n > 0 {
		warnings = append(slices.Clip(warnings), notice.New("the corrections conflict in %s, left as the corpus has them", notice.Count(n, "sentence")).
			Fix("Settle them under Correct"))
	}
	loaded.Corpus, loaded.Warnings, gold.Warnings = whole, slices.Concat(loaded.Warnings, warnings), slices.Concat(gold.Warnings, warnings)
	if detected.Corpus = whole; c.detected.Corpus != c.Loaded.Corpus {
		detected.Corpus = c.detected.Corpus.With(whole.Entities)
	}
	out := newCorpus(&loaded, &detected, gold)
	out.Given, out.Corrections, out.usualPart, out.index, out.parts = c, made, c.usualPart, c.index, c.parts
	return out, err
}

// within numbers the edits of some sentences, which are in rising order, by their places among those.
func within(edits patch.Edits, sentences []int) patch.Edits {
	own := patch.Edits{}
	for sentence, labels := range edits {
		if at, found := slices.BinarySearch(sentences, sentence); found {
			own[at] = labels
		}
	}
	return own
}

// checkPatch says why a patch is not applied.
func checkPatch(s *Session, f *File) error {
	if _, err := f.patch(); err != nil {
		return err
	}
	c, err := s.givenCorpus()
	if err != nil {
		return err
	}
	p, err := s.patched(c)
	return cmp.Or(p.refusals[f.content], err)
}

// Decide gives some of the corpus's sentences their labels, which may be those that they have. Unless they are reviewed,
// they may still come up as suspects.
func Decide(edits patch.Edits, reviewed bool) Step {
	return func(d draft) error {
		c, err := d.corpus()
		if err != nil {
			return err
		}
		made := &decisions{All: slices.Clone(cmp.Or(d.Decided, &decisions{}).All)}
		for _, sentence := range edits.Sentences() {
			if sentence < 0 || sentence >= c.Loaded.Corpus.Len() || !edits[sentence].Fit(c.Loaded.Corpus.Length(sentence)) {
				return notice.New("the corpus has no such sentence, or the entities do not fit it")
			}
			next := decision{Open: !reviewed && !c.Corrections.Reviewed[sentence], Change: patch.Change{To: edits[sentence]}}
			if next.Text, next.Place = c.index().Address(sentence); c.Corrections.patched != nil {
				next.Saw = c.Corrections.patched.distinct()
			}
			if at, again := c.Corrections.decided[sentence]; again {
				made.All[at] = next
			} else {
				made.All = append(made.All, next)
			}
		}
		d.Decided = made
		_, err = d.corpus()
		return err
	}
}

// ForgetDecisions drops all of the user's own.
func ForgetDecisions(d draft) error {
	d.Decided = nil
	return nil
}

// Effect is what the corrections do to the scores. It is nil while there are none.
func (s *Session) Effect() *evaluation.Effect {
	c := s.Corpus()
	if c == nil || c.Corrections.Name == "" {
		return nil
	}
	effect, _ := FromScores(s, "effect", func() (*evaluation.Effect, error) {
		rs := s.runs()
		return &evaluation.Effect{
			Name: c.Corrections.Name, Sentences: len(within(c.Corrections.Edits, c.Sentences(c.Gold.Part))),
			Systems: rs.settings.Shifts(c.Given.Gold.Test.Entities, c.Gold.Test.Entities, rs.onScores()),
		}, nil
	})
	return effect
}

// onScores gives the predictions for the part that is scored, under their systems' names.
func (rs runs) onScores() (predictions []*predict.Prediction) {
	for _, r := range rs.all {
		if r.Scored != nil {
			predictions = append(predictions, r.Scored)
		}
	}
	return predictions
}
