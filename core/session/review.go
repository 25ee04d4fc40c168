package session

import (
	"cmp"
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/intake"
	"nerprobe/core/notice"
	"nerprobe/core/patch"
	"nerprobe/core/random"
	"nerprobe/core/suspect"
)

// A Ranking lists the suspects in one part of the corpus. It leaves out the sentences that patches have corrected, and
// does not follow the user's decisions, so that a review keeps its order.
type Ranking struct {
	suspect.Case // with the types as they are scored
	Suspects     []suspect.Suspect
	Warnings     []*notice.Notice
	Signature    func() string
}

// Ranking is for a part by its name. Predictions count only for the one that is scored.
func (s *Session) Ranking(part string) (*Ranking, error) {
	c, err := s.corpus()
	if _, settingsErr := s.Scoring(); cmp.Or(err, settingsErr) != nil {
		return nil, cmp.Or(err, settingsErr)
	}
	p, err := s.patched(c)
	if err != nil {
		return nil, err
	}
	rs := s.runs()
	key, r := []any{part, keysOf(s.Files(intake.Patch)), s.Settings, rs.settings.Map}, &Ranking{Warnings: slices.Concat(c.Given.Gold.Warnings, p.warnings)}
	var predicted []corpus.Entities
	var types []string
	for _, own := range rs.onScores() {
		if part == c.Gold.Part {
			key, predicted = append(key, own.Label(), own.Serial()), append(predicted, own.Entities)
			r.Systems, types = append(r.Systems, suspect.System{Name: own.Label()}), append(types, own.Entities.Types...)
			r.Warnings = append(r.Warnings, own.Warnings...)
		}
	}
	return remember(s.cache, &c.Given.reviews, keyOf(key...), func() (*Ranking, error) {
		r.Progress = s.cache.begin("Looking for faults", c)
		repairs, err := rs.settings.Repair.Check(p.corpus, "gold")
		warnings, typesErr := rs.settings.CheckTypes(c.Gold.Types, types)
		if err = cmp.Or(err, typesErr); err != nil {
			return nil, err
		} else if r.Warnings = append(r.Warnings, warnings...); repairs != nil {
			r.Warnings = append(r.Warnings, repairs)
		}
		r.Signature = sync.OnceValue(func() string {
			return rs.settings.Signature(corpus.FingerprintOf(p.corpus.Subset(r.Sentences).Identities()), c.Gold.Scheme) +
				evaluation.PatchField(correct(c.index(), p, nil).Name)
		})
		gold, predicted := rs.settings.Prepare(p.corpus.Entities, predicted...)
		for i := range predicted {
			r.Systems[i].Entities = predicted[i]
		}
		r.Gold, r.Sentences, r.Seed = p.corpus.With(gold), c.Sentences(part), rs.settings.Seed
		r.Suspects, err = suspect.Rank(r.Case)
		r.Suspects = slices.DeleteFunc(r.Suspects, func(own suspect.Suspect) bool { return p.Edits[r.Sentences[own.Sentence]] != nil })
		return r, err
	})
}

// Restate gives a sentence's labels after a change that is stated in the types as they are scored. So the corpus keeps
// its own names for types, and the entities that are not scored. It is nil if the user has changed those tokens since.
func (s *Session) Restate(sentence int, from, to patch.Labels) patch.Labels {
	c, settings := s.Corpus(), s.runs().settings
	p, _ := s.patched(c) // it has given the corpus
	types := p.corpus.Entities.Types
	scored := scoredNames(settings, types)
	base, added := patch.LabelsOf(p.corpus.Entities, sentence), to.Without(from)
	changed := slices.DeleteFunc(slices.Clone(base), func(e patch.Entity) bool {
		if e.Type = scored[e.Type]; from.Has(e) {
			return !to.Has(e)
		}
		return slices.ContainsFunc(added, e.Overlaps)
	})
	for _, e := range added {
		if at := slices.IndexFunc(types, func(name string) bool { return scored[name] == e.Type }); at >= 0 && scored[e.Type] != e.Type {
			e.Type = types[at]
		}
		changed = changed.With(e)
	}
	merged, _ := patch.Merge(base, patch.LabelsOf(c.Loaded.Corpus.Entities, sentence), changed)
	return merged
}

// scoredNames gives the name under which each type is scored, if it is.
func scoredNames(settings evaluation.Settings, types []string) map[string]string {
	var b corpus.EntitiesBuilder
	for _, name := range types {
		b.AddSpan(0, 1, name)
		b.EndSentence()
	}
	each, _ := b.Entities() // a corpus has them all
	each, _ = settings.Prepare(each)
	names := map[string]string{}
	for i, name := range types {
		for _, span := range each.Of(i) {
			names[name] = each.Types[span.Type]
		}
	}
	return names
}

// Sample puts a part's sentences in a random order, and counts the faults in as many as have been reviewed from its start.
func (s *Session) Sample(part string) ([]int, suspect.Estimate) {
	c, settings := s.Corpus(), s.runs().settings
	order, _ := remember(s.cache, &c.Given.reviews, keyOf(part, settings.Seed), func() ([]int, error) {
		s.cache.announce("Drawing the sample", c)
		ids := c.Given.Loaded.Corpus.TextIdentities()
		order := slices.SortedFunc(slices.Values(c.Sentences(part)), func(a, b int) int { return cmp.Or(ids[a].Compare(&ids[b]), a-b) })
		random.Shuffle(random.New(settings.Seed, "sample"), order)
		return order, nil
	})
	e := suspect.Estimate{Sentences: len(order)}
	for ; e.Reviewed < len(order) && c.Corrections.Reviewed[order[e.Reviewed]]; e.Reviewed++ {
		if c.Corrections.Edits[order[e.Reviewed]] != nil {
			e.Faulty++
		}
	}
	return order, e
}

// OtherUses finds where else the corpus has a phrase that was corrected in one sentence, and labels it otherwise.
func (s *Session) OtherUses(sentence int) []suspect.Use {
	c := s.Corpus()
	return where(suspect.OtherUses(c.Loaded.Corpus, sentence, patch.LabelsOf(c.Given.Loaded.Corpus.Entities, sentence)), func(u suspect.Use) bool {
		return !c.Corrections.Reviewed[u.Sentence]
	})
}

// DecideUses gives some uses of a phrase their types. Their sentences are not reviewed by that.
func DecideUses(uses []suspect.Use) Step {
	return func(d draft) error {
		c, err := d.corpus()
		if err != nil {
			return err
		}
		edits, nested := patch.Edits{}, c.Nests()
		for _, use := range uses {
			if edits[use.Sentence] == nil && use.Sentence >= 0 && use.Sentence < c.Loaded.Corpus.Len() {
				edits[use.Sentence] = patch.LabelsOf(c.Loaded.Corpus.Entities, use.Sentence)
			}
			edits[use.Sentence] = edits[use.Sentence].Put(use.Entity, nested)
		}
		return Decide(edits, false)(d)
	}
}

// Nests reports whether the corpus, as it was given, has entities that overlap.
func (c *Corpus) Nests() bool {
	given := c.Given.Loaded.Corpus
	for sentence := range given.Len() {
		if corpus.Overlap(given.Entities.Of(sentence)) {
			return true
		}
	}
	return false
}

// Readings gives each run's entities for one sentence, and those that [Session.Restate] starts from, all in the types as
// they are scored. A sentence outside the part that is scored has none.
func (s *Session) Readings(sentence int) (gold patch.Labels, readings []patch.Reading) {
	c, rs := s.Corpus(), s.runs()
	p, _ := s.patched(c) // it has given the corpus
	at, scored := slices.BinarySearch(c.Sentences(c.Gold.Part), sentence)
	if !scored {
		return nil, nil
	}
	for _, own := range rs.onScores() {
		ours, theirs := rs.settings.Prepare(p.corpus.Entities.Subset([]int{sentence}), own.Entities.Subset([]int{at}))
		gold, readings = patch.LabelsOf(ours, 0), append(readings, patch.Reading{By: own.Label(), Labels: patch.LabelsOf(theirs[0], 0).With()})
	}
	return gold, readings
}
