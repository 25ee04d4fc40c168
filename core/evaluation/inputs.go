package evaluation

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// MaxSystems bounds one comparison, since every pair is tested.
const MaxSystems = 100

// WholeCorpus is the name of the part that has every sentence.
const WholeCorpus = "all"

// A Gold is the text and entities that predictions are scored against.
type Gold struct {
	Test     *corpus.Corpus
	Train    *corpus.Corpus // nil where there is none
	Scheme   corpus.Scheme
	Warnings []*notice.Notice
	Choices  []format.Choice

	whole       *corpus.Corpus // the corpus with the files that were left out of it, or nil
	part        string
	labelsOnly  bool
	repairs     Repairs
	fingerprint func() string
}

// NewGold takes one part of a corpus: a split's name, [WholeCorpus], or by default the test part.
// The corpus's train part, if it has one besides, is the training set.
func NewGold(loaded *format.Loaded, part string) (*Gold, error) {
	test, err := TakePart(loaded.Corpus, part, corpus.Test)
	if err != nil {
		return nil, err
	}
	if err := checkDepth(test); err != nil {
		return nil, err
	}
	g := &Gold{
		Test:        test,
		Scheme:      loaded.Scheme,
		Warnings:    slices.Clone(loaded.Warnings),
		Choices:     loaded.Choices,
		whole:       loaded.Whole,
		part:        part,
		repairs:     findRepairs(test, "gold"),
		labelsOnly:  loaded.LabelsOnly,
		fingerprint: sync.OnceValue(func() string { return textFingerprint(test) }),
	}
	if len(test.In(corpus.Train)) == 0 && len(loaded.Corpus.In(corpus.Train)) > 0 {
		g.Train = loaded.Corpus.Part(corpus.Train)
	}
	return g, nil
}

// HashAhead starts to hash the test set, which a signature will need, and does not wait for it.
func (g *Gold) HashAhead() { go g.fingerprint() }

func checkDepth(c *corpus.Corpus) error {
	at, found := c.Entities.TooDeep()
	if !found {
		return nil
	}
	file, line := c.Place(at.Sentence, min(at.Token, c.Length(at.Sentence)-1))
	return notice.At(file, line, "more than %d entities share one token, which is the limit", corpus.MaxDepth).
		Fix("Keep the spans that were chosen, and not every candidate")
}

// textFingerprint ignores splits, so that a test set signs alike whatever its file is called.
func textFingerprint(c *corpus.Corpus) string {
	return corpus.FingerprintOf(c.Identities())
}

// Parts names the splits that a corpus has.
func Parts(c *corpus.Corpus) []string {
	var has [corpus.Test + 1]bool
	for _, s := range c.Sentences {
		has[s.Split] = true
	}
	var names []string
	for _, split := range corpus.Splits {
		if has[split] {
			names = append(names, split.String())
		}
	}
	return names
}

// TakePart gives the named part of a corpus. With no name, a corpus of one part is taken whole, and of several, the usual.
func TakePart(c *corpus.Corpus, name string, usual corpus.Split) (*corpus.Corpus, error) {
	parts := Parts(c)
	if name == WholeCorpus || name == "" && len(parts) == 1 {
		return c, nil
	}
	if name == "" {
		name = usual.String()
	}
	if !slices.Contains(parts, name) {
		return nil, notice.New("the corpus has no %s part, only %s", name, notice.List(parts)).
			Fix("Name the one file to use, or choose a --part")
	}
	split, _ := corpus.ParseSplit(name)
	return c.Part(split), nil
}

// A Prediction is one run of a system, on the gold's sentences.
type Prediction struct {
	Name     string
	Entities corpus.Entities
	Warnings []*notice.Notice
	Choices  []format.Choice
	Answers  format.Answers

	repairs Repairs
}

// Read reads one run's predictions and aligns them.
func (g *Gold) Read(name string, inputs []format.Input, o format.Options) (*Prediction, error) {
	return ReadBeside(func() (*Gold, error) { return g, nil }, name, inputs, o)
}

// ReadBeside is [Gold.Read] while the gold is still being read. gold blocks until it has been.
func ReadBeside(gold func() (*Gold, error), name string, inputs []format.Input, o format.Options) (*Prediction, error) {
	loaded, err := format.ReadPredictionBeside(inputs, func() (*corpus.Corpus, corpus.Scheme) {
		if g, _ := gold(); g != nil {
			return g.Test, g.Scheme
		}
		return nil, ""
	}, o)
	g, goldErr := gold()
	if err = cmp.Or(goldErr, err); err != nil {
		return nil, err
	}
	return g.Align(name, loaded)
}

// Align fits a file of predictions to the gold. Of a folder with several splits it takes the gold's.
func (g *Gold) Align(name string, loaded *format.Loaded) (*Prediction, error) {
	own := loaded.Corpus
	if err := checkDepth(own); err != nil {
		return nil, err
	}
	if own.Len() != g.Test.Len() && len(Parts(own)) > 1 {
		if part, err := TakePart(own, g.part, corpus.Test); err == nil {
			own = part
		}
	}
	entities, warnings, err := g.fit(own, loaded.LabelsOnly || g.labelsOnly)
	if err != nil {
		return nil, err
	}
	if n := format.CheckLayers(g.Choices, loaded.Choices); n != nil {
		warnings = append(warnings, n)
	}
	if align.SameEntities(g.Test.Entities, entities) {
		warnings = append(warnings, align.EqualsGold(own.Files[0]))
	}
	return &Prediction{
		Name: name, Entities: entities, Warnings: slices.Concat(loaded.Warnings, warnings),
		Choices: loaded.Choices, Answers: loaded.Answers, repairs: findRepairs(own, "predicted"),
	}, nil
}

// fit also takes predictions that cover the gold files which were left out, and sets those sentences aside.
func (g *Gold) fit(own *corpus.Corpus, labelsOnly bool) (corpus.Entities, []*notice.Notice, error) {
	whole := g.whole
	if whole != nil && g.part != WholeCorpus {
		whole = whole.Part(g.Test.Sentences[0].Split)
	}
	if whole == nil || whole.Len() == g.Test.Len() || own.Len() != whole.Len() {
		return align.To(g.Test, own, labelsOnly)
	}
	entities, warnings, err := align.To(whole, own, labelsOnly)
	if err != nil {
		return entities, nil, err
	}
	scored := map[string]bool{}
	for _, file := range g.Test.Files {
		scored[file] = true
	}
	kept := whole.Where(func(sentence int) bool { return scored[whole.Files[whole.Document(sentence).File]] })
	return entities.Subset(kept), append(warnings, notice.At(own.Files[0], 0, "%s not scored, since the gold's files for them are left out",
		notice.Count(whole.Len()-len(kept), "predicted sentence"))), nil
}

// DefaultName is a file's name without its folder and extension.
func DefaultName(file string) string {
	name := strings.TrimSuffix(path.Base(file), ".gz")
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), path.Base(file))
}

// RunLabels names each prediction, with its number where its system has several.
func RunLabels(predictions []*Prediction) []string {
	runs, labels := map[string][]int{}, make([]string, len(predictions))
	for i, p := range predictions {
		runs[p.Name], labels[i] = append(runs[p.Name], i), p.Name
	}
	for name, numbers := range runs {
		for n, i := range numbers {
			if len(numbers) > 1 {
				labels[i] = fmt.Sprintf("%s, run %d", name, n+1)
			}
		}
	}
	return labels
}
