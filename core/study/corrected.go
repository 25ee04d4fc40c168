package study

import (
	"cmp"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/core/patch"
	"nerprobe/core/perturb"
	"nerprobe/core/tagger"
)

// Earlier is the corpus as it was when a study's sets and splits were drawn. They depend on every label, so a study that
// is corrected afterwards goes on drawing them from this, and keeps its predictions.
type Earlier struct {
	Corpus Fingerprint  `json:"corpus"`
	Undo   *patch.Patch `json:"undo"` // leads back to it
}

// newCorrectedRecipe is [NewRecipe] for options that name an earlier corpus.
func newCorrectedRecipe(c *corpus.Corpus, o Options) (*Recipe, error) {
	earlier := o.DrawnFrom
	o.DrawnFrom = nil
	r, err := NewRecipe(earlier, o)
	if err != nil {
		return nil, err
	}
	c = repaired(c, r.Repair)
	if undo := patch.Between(c.Entities, repaired(earlier, r.Repair).Entities); len(undo) > 0 {
		r.Format, r.DrawnFrom = recipeKind.Newest, &Earlier{r.Corpus, patch.NewIndex(c).Make(undo)}
		r.Corpus = fingerprintOf(c)
	}
	return r, nil
}

// Restore gives a corpus that is the recipe's the entities that its sets were drawn from.
func (r *Recipe) Restore(c *corpus.Corpus) (*corpus.Corpus, error) {
	if r.DrawnFrom == nil {
		return c, nil
	}
	c = repaired(c, r.Repair)
	if err := r.match(fingerprintOf(c)); err != nil {
		return nil, err
	}
	undo, _, err := patch.NewIndex(c).Resolve(r.DrawnFrom.Undo)
	if err != nil {
		return nil, err
	}
	return undo.Apply(c)
}

func (e *Earlier) check() error {
	if e != nil && (e.Undo == nil || e.Undo.Check() != nil) {
		return notice.New("the recipe's drawn_from is damaged").Fix("Get another copy")
	}
	return nil
}

// newCorrected is [New] for a recipe that names an earlier corpus.
func newCorrected(c *corpus.Corpus, recipe *Recipe, progress func(done, total int) error, lists []*perturb.List) (*Study, error) {
	repairs, err := recipe.Repair.Check(c, "gold")
	if err := cmp.Or(recipe.check(), err); err != nil {
		return nil, err
	}
	earlier, err := recipe.Restore(c)
	if err != nil {
		return nil, err
	}
	first := *recipe
	first.Corpus, first.DrawnFrom = recipe.DrawnFrom.Corpus, nil
	drawn, err := New(earlier, &first, progress, lists...)
	if err != nil {
		return nil, err
	}
	s := *drawn
	s.Recipe, s.From, s.drawn, s.placed, s.memory = recipe, c, drawn, newMemory(), newMemory()
	if s.sets, err = drawn.sets.Relabelled(repaired(c, recipe.Repair).Entities); err != nil {
		return nil, err
	}
	if s.corpus, s.prepared = s.sets.Corpus, tagger.Prepare(s.sets.Corpus); repairs != nil {
		s.Warnings = append([]*notice.Notice{repairs}, s.Warnings...)
	}
	return &s, nil
}
