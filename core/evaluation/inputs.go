package evaluation

import (
	"cmp"
	"slices"
	"sync"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/predict"
)

// MaxSystems bounds one comparison, since every pair is tested.
const MaxSystems = 100

// WholeCorpus is the name of the part that has every sentence.
const WholeCorpus = "all"

// A Gold is the text and entities that predictions are scored against.
type Gold struct {
	Test     *corpus.Corpus
	Part     string        // of the corpus
	Text     *predict.Text // of Test
	Types    []string      // of the whole corpus
	Scheme   corpus.Scheme
	Warnings []*notice.Notice
	Choices  []format.Choice

	train       func() *corpus.Corpus // or nil
	whole       *corpus.Corpus        // the corpus with the files that were left out of it, or nil
	labelsOnly  bool
	repairs     predict.Repairs
	fingerprint func() string
}

// TestPart names the part that is scored unless the user chooses another: the test part, or else the sentences that
// are in no part, or else the dev part, or else the only part.
func TestPart(c *corpus.Corpus) string {
	parts := Parts(c)
	for _, split := range []corpus.Split{corpus.Test, corpus.Unsplit, corpus.Dev} {
		if slices.Contains(parts, split.String()) {
			return split.String()
		}
	}
	return corpus.Train.String()
}

// NewGold takes one part of a corpus: a split's name, [WholeCorpus], or by default the [TestPart], with a warning where
// that was a choice. The corpus's train part, if it has one besides, is the training set.
func NewGold(loaded *format.Loaded, part string) (*Gold, error) {
	g := &Gold{
		Part: cmp.Or(part, TestPart(loaded.Corpus)), Types: loaded.Corpus.Entities.Types, Scheme: loaded.Scheme,
		Warnings: slices.Clone(loaded.Warnings), Choices: loaded.Choices, whole: loaded.Whole, labelsOnly: loaded.LabelsOnly,
	}
	parts := Parts(loaded.Corpus)
	if part == "" && len(parts) > 1 && g.Part != corpus.Test.String() {
		g.Warnings = append(g.Warnings, notice.New("the corpus has no test part, so its %s part is scored", g.Part).
			Fix("To score another, choose a --part"))
	}
	test, err := TakePart(loaded.Corpus, g.Part, corpus.Test)
	if err != nil {
		return nil, err
	}
	g.Test, g.Text, g.repairs = test, predict.TextOf(test), predict.FindRepairs(test, "gold")
	g.fingerprint = sync.OnceValue(func() string { return textFingerprint(test) })
	if train := corpus.Train.String(); g.Part != train && g.Part != WholeCorpus && slices.Contains(parts, train) {
		g.train = sync.OnceValue(func() *corpus.Corpus { return loaded.Corpus.Part(corpus.Train) })
	}
	return g, checkDepth(test)
}

// Train is the training set, or nil. It is most of a corpus, and so is copied out only for those who ask.
func (g *Gold) Train() *corpus.Corpus {
	if g.train == nil {
		return nil
	}
	return g.train()
}

// SetTrain gives the gold another training set, which may be nil.
func (g *Gold) SetTrain(train *corpus.Corpus) { g.train = func() *corpus.Corpus { return train } }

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
	if name == WholeCorpus || len(parts) == 1 && (name == "" || name == parts[0]) {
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

// Align fits a file of predictions to the gold. Of a folder with several splits it takes the gold's.
func (g *Gold) Align(name string, loaded *format.Loaded) (*predict.Prediction, error) {
	own := loaded.Corpus
	if err := checkDepth(own); err != nil {
		return nil, err
	}
	if own.Len() != g.Test.Len() && len(Parts(own)) > 1 {
		if part, err := TakePart(own, g.Part, corpus.Test); err == nil {
			own = part
		}
	}
	entities, warnings, err := g.fit(own, loaded.LabelsOnly || g.labelsOnly)
	if err != nil {
		return nil, err
	}
	if align.SameEntities(g.Test.Entities, entities) {
		warnings = append(warnings, align.EqualsGold(own.Files[0]))
	}
	p := predict.New(name, g.Text, entities)
	p.Warnings, p.Choices, p.Answers = slices.Concat(loaded.Warnings, warnings), loaded.Choices, loaded.Answers
	p.Repairs = predict.FindRepairs(own, "predicted")
	return p, nil
}

// fit also takes predictions that cover the gold files which were left out, and sets those sentences aside.
func (g *Gold) fit(own *corpus.Corpus, labelsOnly bool) (corpus.Entities, []*notice.Notice, error) {
	whole := g.whole
	if whole != nil && g.Part != WholeCorpus {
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

// Settle is [Settings.Settle] for predictions of the test set.
func (g *Gold) Settle(s Settings, predictions []*predict.Prediction) (Settings, *Proposal) {
	tagged := make([]Tagged, len(predictions))
	for i, p := range predictions {
		tagged[i] = Tagged{p, g.Test.Entities}
	}
	return s.Settle(g.Types, tagged)
}
