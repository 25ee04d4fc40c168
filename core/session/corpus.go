package session

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/intake"
	"nerprobe/core/notice"
	"nerprobe/core/patch"
)

// A Corpus is the gold's files, read as one and corrected.
type Corpus struct {
	Loaded    *format.Loaded // with the user's assignments
	Gold      *evaluation.Gold
	Inventory func() *evaluation.Inventory

	Given       *Corpus // without the corrections, which is itself where there are none
	Corrections *Corrections

	detected    *format.Loaded // before the assignments
	usualPart   string
	trainsApart bool                // the training set is not one of its parts
	index       func() *patch.Index // of the given corpus
	parts       map[string][]int

	fits, patches, corrected, reviews memo // what follows from it, and goes when it does
}

// An Assignment overrides one file's split or source. An empty field leaves what was detected.
type Assignment struct {
	Split  string `json:"split,omitempty"`
	Source string `json:"source,omitempty"`
}

// Corpus is nil while there is none. [Session.Waiting] says why, if files were given for it.
func (s *Session) Corpus() *Corpus {
	c, _ := s.corpus()
	return c
}

var errNoCorpus = notice.New("there is no corpus yet").Fix("Add one, with gold labels")

// givenKey spells out all that the corpus depends on, but for its corrections and the part that is scored.
func givenKey(s *Session) string {
	return once(s, "corpus", func() string {
		key := keysOf(s.Files(intake.Gold)) + "|" + keysOf(s.Files(intake.Training))
		if len(s.Assigned) > 0 {
			key += keyOf(s.Assigned)
		}
		return key
	})
}

// corpusKey is [givenKey] with the corrections.
func corpusKey(s *Session) string {
	key := givenKey(s)
	if s.Drawn != nil {
		key += s.Drawn.Name
	}
	if s.Decided == nil && len(s.Files(intake.Patch)) == 0 || s.Corpus() == nil {
		return key
	}
	if c := s.Corpus().Corrections; len(c.Edits)+len(c.Conflicts)+len(c.patched.warnings) > 0 {
		key += keyOf(c.Name, c.Patch.Name, len(c.Conflicts), len(c.patched.warnings))
	}
	return key
}

// AsRead is the corpus's files, with no assignment or correction.
func (s *Session) AsRead() (*format.Loaded, error) {
	files := s.Files(intake.Gold)
	if len(files) == 0 {
		return nil, errNoCorpus
	}
	return read(s.cache, files)
}

// givenCorpus is the corpus without its corrections.
func (s *Session) givenCorpus() (*Corpus, error) {
	if len(s.Files(intake.Gold)) == 0 {
		return nil, errNoCorpus
	}
	return remember(s.cache, &s.cache.corpora, givenKey(s)+s.Part, func() (*Corpus, error) {
		detected, err := s.AsRead()
		if err != nil {
			return nil, err
		}
		loaded := *detected
		if loaded.Corpus, err = assign(detected.Corpus, s.Assigned); err != nil {
			return nil, err
		}
		part := s.Part
		if !s.cache.Command && part != evaluation.WholeCorpus && !slices.Contains(evaluation.Parts(loaded.Corpus), part) {
			part = "" // its file has been removed
		}
		gold, err := evaluation.NewGold(&loaded, part)
		if training := s.Files(intake.Training); err == nil && training != nil {
			err = addTraining(s.cache, gold, training)
		}
		if err != nil {
			return nil, err
		}
		c := newCorpus(&loaded, detected, gold)
		c.Given, c.Corrections, c.usualPart = c, &Corrections{Combination: new(patch.Combination)}, evaluation.TestPart(loaded.Corpus)
		c.index, c.parts = sync.OnceValue(func() *patch.Index { return patch.NewIndex(loaded.Corpus) }), map[string][]int{}
		c.trainsApart, c.reviews.older = len(s.Files(intake.Training)) > 0, 5
		return c, nil
	})
}

func newCorpus(loaded, detected *format.Loaded, gold *evaluation.Gold) *Corpus {
	return &Corpus{
		Loaded: loaded, Gold: gold, detected: detected, fits: memo{older: 20 * evaluation.MaxSystems},
		Inventory: sync.OnceValue(func() *evaluation.Inventory { return evaluation.Inspect(loaded) }),
	}
}

// Sentences lists those of a part, by its name. Do not change them.
func (c *Corpus) Sentences(part string) []int {
	if split, _ := corpus.ParseSplit(part); c.parts[part] == nil {
		c.parts[part] = c.Loaded.Corpus.Where(func(sentence int) bool {
			return part == evaluation.WholeCorpus || c.Loaded.Corpus.Sentences[sentence].Split == split
		})
	}
	return c.parts[part]
}

func addTraining(c *cache, gold *evaluation.Gold, files []*File) error {
	loaded, err := readGroup(c, files)
	if err != nil {
		return err
	}
	gold.Warnings = append(gold.Warnings, loaded.Warnings...)
	gold.Types = slices.Compact(slices.Sorted(slices.Values(slices.Concat(gold.Types, loaded.Corpus.Entities.Types))))
	train, err := evaluation.TakePart(loaded.Corpus, "", corpus.Train)
	gold.SetTrain(train)
	return err
}

func assign(c *corpus.Corpus, assigned map[string]Assignment) (*corpus.Corpus, error) {
	if len(assigned) == 0 {
		return c, nil
	}
	return c.Assign(func(sentence int) (corpus.Split, string) {
		own := assigned[c.Files[c.Document(sentence).File]]
		split, _ := corpus.ParseSplit(cmp.Or(own.Split, c.Sentences[sentence].Split.String()))
		return split, cmp.Or(own.Source, c.Source(sentence))
	})
}

// read takes files together where they are read alike, since their paths give their sources.
func read(c *cache, files []*File) (*format.Loaded, error) {
	return remember(c, &c.readings, keysOf(files), func() (*format.Loaded, error) {
		var groups []*format.Loaded
		for _, group := range groupBy(files, func(f *File) string { return keyOf(f.Reading, f.Pair, f.Packed) }) {
			loaded, err := readGroup(c, group)
			if err != nil {
				return nil, err
			}
			groups = append(groups, loaded)
		}
		return join(groups, c.maxTokens())
	})
}

func canRead(c *cache, files []*File) bool {
	_, err := read(c, files)
	return err == nil
}

func readGroup(c *cache, files []*File) (*format.Loaded, error) {
	switch f := files[0]; {
	case f.Packed:
		return kitCorpus(f)
	case f.Pair:
		gold, _, err := readPair(c, files)
		return gold, err
	}
	o, err := c.options(files[0].Reading, describe(inputsOf(files)))
	if err != nil {
		return nil, err
	}
	return format.Read(inputsOf(files), o)
}

// join makes one corpus of several, in an order of their own. The one that is scored gives the format and scheme.
func join(groups []*format.Loaded, maxTokens int) (*format.Loaded, error) {
	if len(groups) == 1 {
		return groups[0], nil
	}
	order := func(l *format.Loaded) corpus.Split { return cmp.Or(l.Corpus.Sentences[0].Split, corpus.Test) }
	slices.SortStableFunc(groups, func(a, b *format.Loaded) int { return cmp.Compare(order(a), order(b)) })
	all := *groups[len(groups)-1]
	all.Files, all.Skipped, all.Warnings, all.Choices = nil, nil, nil, nil
	for _, g := range groups {
		all.Files, all.Skipped = append(all.Files, g.Files...), append(all.Skipped, g.Skipped...)
		all.Warnings, all.Choices = append(all.Warnings, g.Warnings...), append(all.Choices, g.Choices...)
		all.LabelsOnly = all.LabelsOnly || g.LabelsOnly
	}
	concat := func(textOf func(*format.Loaded) *corpus.Corpus) (*corpus.Corpus, error) {
		b := corpus.Builder{MaxTokens: maxTokens}
		for _, g := range groups {
			for sentence := range textOf(g).Len() {
				b.Copy(textOf(g), sentence)
			}
		}
		return b.Corpus()
	}
	var err error
	if all.Corpus, err = concat(func(g *format.Loaded) *corpus.Corpus { return g.Corpus }); err == nil &&
		slices.ContainsFunc(groups, func(g *format.Loaded) bool { return g.Whole != nil }) {
		all.Whole, err = concat(func(g *format.Loaded) *corpus.Corpus { return cmp.Or(g.Whole, g.Corpus) })
	}
	return &all, err
}

// StrayTraining warns of a training set that seems to be another corpus's. It is mostly nil.
func (c *Corpus) StrayTraining(settings evaluation.Settings) *notice.Notice {
	if c.Gold.Train() == nil {
		return nil
	}
	settings.OnlyTypes = nil
	scored := func(part *corpus.Corpus) []string {
		entities, _ := settings.Prepare(corpus.Entities{Types: part.Entities.Types})
		return entities.Types
	}
	test, train := scored(c.Gold.Test), scored(c.Gold.Train())
	if !typesDiffer(test, train) {
		return nil
	}
	onlyTrain := where(train, func(name string) bool { return !slices.Contains(test, name) })
	return notice.New("the training set's types differ from the test set's: it has %s, and lacks %d of the test set's %d",
		notice.List(onlyTrain[:min(len(onlyTrain), 8)]), len(test)-len(train)+len(onlyTrain), len(test)).
		Fix("If it is from another corpus, remove it, since the figures on seen names come from it")
}

// Assign sets the split and source of one of the corpus's files, by its name.
func Assign(file string, a Assignment) Step {
	return func(d draft) error {
		assigned := map[string]Assignment{}
		maps.Copy(assigned, d.Assigned)
		if assigned[file] = a; a == (Assignment{}) {
			delete(assigned, file)
		}
		if d.Assigned = assigned; len(assigned) == 0 {
			d.Assigned = nil
		}
		_, err := d.corpus()
		return err
	}
}

// ChoosePart sets the part that is scored, and that the study tests.
func ChoosePart(part string) Step {
	return func(d draft) error {
		c, err := d.corpus()
		if err != nil || part == c.Gold.Part {
			return err
		}
		d.leaveRecipe()
		d.setPart(c, part)
		_, err = d.corpus()
		return err
	}
}

func (d draft) setPart(c *Corpus, part string) {
	if d.Part = part; part == c.usualPart {
		d.Part = ""
	}
}
