package session

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// A Corpus is the gold's files, read as one.
type Corpus struct {
	Loaded    *format.Loaded // with the user's assignments
	Gold      *evaluation.Gold
	Part      string // that is scored
	Inventory func() *evaluation.Inventory

	detected      *corpus.Corpus // before the assignments
	commonestType func() string
}

// An Assignment overrides one file's split or source. An empty field leaves what was detected.
type Assignment struct {
	Split  string `json:"split,omitempty"`
	Source string `json:"source,omitempty"`
}

// TestPart names the part that is scored unless the user chooses another: the test part, or else the sentences that
// are in no part, or else the dev part, or else the only part.
func TestPart(c *corpus.Corpus) string {
	parts := evaluation.Parts(c)
	for _, split := range []corpus.Split{corpus.Test, corpus.Unsplit, corpus.Dev} {
		if slices.Contains(parts, split.String()) {
			return split.String()
		}
	}
	return corpus.Train.String()
}

// NewGold takes the part to score, which is the [TestPart] if part is empty. It warns where that was a choice.
func NewGold(loaded *format.Loaded, part string) (*evaluation.Gold, error) {
	parts, usual := evaluation.Parts(loaded.Corpus), TestPart(loaded.Corpus)
	if part != "" || len(parts) < 2 || usual == corpus.Test.String() {
		return evaluation.NewGold(loaded, part)
	}
	gold, err := evaluation.NewGold(loaded, usual)
	if err == nil {
		gold.Warnings = append(gold.Warnings, notice.New("the corpus has no test part, so its %s part is scored", usual).
			Fix("To score another, choose a --part"))
	}
	return gold, err
}

// Corpus is nil while there is none. [Session.Waiting] says why, if files were given for it.
func (s *Session) Corpus() *Corpus {
	c, _ := s.corpus()
	return c
}

var errNoCorpus = notice.New("there is no corpus yet").Fix("Add one, with gold labels")

func (s *Session) corpusKey() string {
	return s.key("corpus", func() string {
		if len(s.Assigned) == 0 {
			return keysOf(s.Files(Gold))
		}
		return keysOf(s.Files(Gold)) + keyOf(s.Assigned)
	})
}

func (s *Session) goldKey() string { return s.corpusKey() + s.Part }

func (s *Session) corpus() (*Corpus, error) {
	files := s.Files(Gold)
	if len(files) == 0 {
		return nil, errNoCorpus
	}
	return s.cache.corpora.get(s.cache, s.goldKey(), func() (*Corpus, error) {
		detected, err := s.read(files)
		if err != nil {
			return nil, err
		}
		loaded := *detected
		if loaded.Corpus, err = s.assign(detected.Corpus, !files[0].Packed); err != nil {
			return nil, err
		}
		part := s.Part
		if part != evaluation.WholeCorpus && !slices.Contains(evaluation.Parts(loaded.Corpus), part) {
			part = "" // the choice waits for a corpus that has that part
		}
		gold, err := NewGold(&loaded, part)
		if err != nil {
			return nil, err
		}
		return &Corpus{
			Loaded: &loaded, Gold: gold, Part: cmp.Or(part, TestPart(loaded.Corpus)), detected: detected.Corpus,
			Inventory:     sync.OnceValue(func() *evaluation.Inventory { return evaluation.Inspect(&loaded) }),
			commonestType: sync.OnceValue(func() string { return commonestType(loaded.Corpus) }),
		}, nil
	})
}

// assign applies the user's assignments. Sentences in no part then become the test part if they are the ones scored,
// so that the study tests on them too.
func (s *Session) assign(c *corpus.Corpus, nameTest bool) (_ *corpus.Corpus, err error) {
	if from := c; len(s.Assigned) > 0 {
		c, err = from.Assign(func(sentence int) (corpus.Split, string) {
			own := s.Assigned[from.Files[from.Document(sentence).File]]
			split, _ := corpus.ParseSplit(cmp.Or(own.Split, from.Sentences[sentence].Split.String()))
			return split, cmp.Or(own.Source, from.Source(sentence))
		})
	}
	chosen := slices.ContainsFunc(slices.Collect(maps.Values(s.Assigned)), func(a Assignment) bool {
		return a.Split == corpus.Unsplit.String()
	})
	if err != nil || chosen || !nameTest || len(evaluation.Parts(c)) < 2 || TestPart(c) != corpus.Unsplit.String() {
		return c, err
	}
	return c.Assign(func(sentence int) (corpus.Split, string) {
		return cmp.Or(c.Sentences[sentence].Split, corpus.Test), c.Source(sentence)
	})
}

// read takes files together where they are read alike, since their paths give their sources.
func (s *Session) read(files []*File) (*format.Loaded, error) {
	return s.cache.readings.get(s.cache, keysOf(files), func() (*format.Loaded, error) {
		var groups []*format.Loaded
		for _, group := range groupBy(files, func(f *File) string { return keyOf(f.Reading, f.Pair, f.Packed) }) {
			loaded, err := s.readGroup(group)
			if err != nil {
				return nil, err
			}
			groups = append(groups, loaded)
		}
		return join(groups)
	})
}

func (s *Session) readGroup(files []*File) (*format.Loaded, error) {
	o, err := s.options(files[0].Reading, describe(inputsOf(files)))
	switch {
	case err != nil:
		return nil, err
	case files[0].Packed:
		return kitCorpus(files[0])
	case files[0].Pair:
		gold, _, err := format.ReadPair(inputsOf(files), o)
		return gold, err
	}
	return format.Read(inputsOf(files), o)
}

// join makes one corpus of several, in an order of their own. The one that is scored gives the format and scheme.
func join(groups []*format.Loaded) (*format.Loaded, error) {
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
		b := corpus.Builder{MaxTokens: corpus.MaxPageTokens}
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

// groupBy keeps the order in which keys and items are met.
func groupBy[T any, Key comparable](items []T, keyOf func(T) Key) (groups [][]T) {
	met := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, known := met[key]; !known {
			met[key], groups = len(groups), append(groups, nil)
		}
		groups[met[key]] = append(groups[met[key]], item)
	}
	return groups
}

func isNotData(err error) bool { return errors.Is(err, format.ErrNotData) }

// Assign sets the splits and sources of the corpus's files, by their names, and the part to score.
func (s *Session) Assign(assigned map[string]Assignment, part string) (*Session, error) {
	return s.step(func(draft *Session) error {
		if c := s.Corpus(); c != nil && part == TestPart(c.Loaded.Corpus) {
			part = ""
		}
		draft.Assigned, draft.Part = maps.Clone(assigned), part
		maps.DeleteFunc(draft.Assigned, func(_ string, a Assignment) bool { return a == Assignment{} })
		if len(draft.Assigned) == 0 {
			draft.Assigned = nil
		}
		_, err := draft.corpus()
		return err
	})
}
