package perturb

import (
	"cmp"
	"io"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
)

// An Augmented is a training set followed by its changed copies.
type Augmented struct {
	Manifest // of the training set and its copies
	Text     *corpus.Corpus
	Warnings []*notice.Notice
}

// Write writes all the sentences as one file.
func (a *Augmented) Write(w io.Writer, encoding bundle.Encoding) error {
	return writeAll(w, a.Text, encoding)
}

// AugmentOptions say which copies [Augment] makes.
type AugmentOptions struct {
	Specs     []Spec // without their draws
	Lists     []*List
	Copies    int // of each random set; 0 means 1
	Seed      uint64
	MaxTokens int                         // of the result; 0 means [corpus.MaxTokens]
	Progress  func(done, total int) error // may be nil; an error cancels
}

// Augment adds changed copies to a training set. Their names come from the half of each pool that [HeldOutNames] never
// draws from. A copy is whole, with its unchanged sentences, so that entities stay as frequent as they were.
func Augment(train *corpus.Corpus, o AugmentOptions) (*Augmented, error) {
	copies := cmp.Or(o.Copies, 1)
	if copies < 1 || copies > MaxDraws {
		return nil, notice.New("a set cannot have %d copies", copies).Fix("Ask for 1 to %d", MaxDraws)
	}
	var specs []Spec
	var once []string
	for _, spec := range o.Specs {
		spec.Names, spec.Unseen = TrainingNames, false
		draws := spec.Draws(copies)
		if specs = append(specs, draws...); len(draws) < copies && !slices.Contains(once, spec.Name()) {
			once = append(once, spec.Name())
		}
	}
	limit := cmp.Or(o.MaxTokens, corpus.MaxTokens)
	if len(specs) == 0 {
		return nil, notice.New("no set is chosen").Fix("Choose the sets to make copies with")
	} else if (1+len(specs))*train.TokenCount() > limit {
		return nil, notice.New("the training set and %s would pass the limit of %s", notice.Count(len(specs), "copy"),
			notice.Count(limit, "token")).Fix("Ask for fewer sets or copies")
	}
	text := corpus.Builder{MaxTokens: limit}
	add := func(c *corpus.Corpus) error {
		for sentence := range c.Len() {
			text.Copy(c, sentence)
		}
		return text.Err()
	}
	if err := add(train); err != nil {
		return nil, err
	}
	p := New(train, nil, o.Lists...)
	p.noun = "training set"
	batch, err := p.batch(specs, o.Seed, o.Progress, add)
	if err != nil {
		return nil, err
	}
	a := &Augmented{Manifest: batch.Manifest, Warnings: batch.Warnings}
	if once != nil {
		a.Warnings = append(a.Warnings, notice.New("all copies of %s would be the same, so there is one", notice.List(once)))
	}
	a.Text, err = text.Corpus()
	return a, err
}
