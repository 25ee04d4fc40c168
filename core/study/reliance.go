package study

import (
	"cmp"
	"maps"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
)

// A Cue is what sufficed for a system to find a named entity.
type Cue string

// The cues.
const (
	ByName    Cue = "name"    // found in names-only, and not in context-only
	ByContext Cue = "context" // the opposite
	ByEither  Cue = "either"  // found in each
	ByBoth    Cue = "both"    // found in neither, but only with both together
)

// Cues lists them in the order that they are shown in.
var Cues = []Cue{ByName, ByEither, ByContext, ByBoth}

// CueCounts divide the named entities that a system found in the original text.
type CueCounts struct {
	Found   int `json:"found"`
	Name    int `json:"name"`
	Context int `json:"context"`
	Either  int `json:"either"`
	Both    int `json:"both"`
}

// Of points to the count of one cue.
func (c *CueCounts) Of(cue Cue) *int {
	return map[Cue]*int{ByName: &c.Name, ByContext: &c.Context, ByEither: &c.Either, ByBoth: &c.Both}[cue]
}

func (c CueCounts) with(cue Cue) CueCounts {
	c.Found++
	*c.Of(cue)++
	return c
}

// Reliance says whether a system goes by names or by their context. Its counts are summed over the system's runs.
type Reliance struct {
	CueCounts
	ByType map[string]CueCounts `json:"by_type"`
	// Seen names are those that the study's training set has with the same type. Both are nil without one.
	Seen   *CueCounts `json:"seen"`
	Unseen *CueCounts `json:"unseen"`
}

// sound reports whether counts from a file add up.
func (r *Reliance) sound() bool {
	all := slices.AppendSeq([]CueCounts{r.CueCounts, *cmp.Or(r.Seen, &CueCounts{}), *cmp.Or(r.Unseen, &CueCounts{})}, maps.Values(r.ByType))
	return (r.Seen == nil) == (r.Unseen == nil) && !slices.ContainsFunc(all, func(c CueCounts) bool {
		return min(c.Name, c.Context, c.Either, c.Both) < 0 || c.Name+c.Context+c.Either+c.Both != c.Found
	})
}

// Cues gives the cue of each named entity that a run found. It is nil unless the run has tagged the original text,
// names-only and context-only.
func (k *Kit) Cues(label string) map[GoldEntity]Cue {
	var gold corpus.Entities
	var found [3][][]Outcome
	for i, set := range []string{perturb.NamesOnly, perturb.ContextOnly, predict.StandardSet} {
		p := k.Predicted(label, drawTest(set))
		if p == nil {
			return nil
		}
		var predicted []corpus.Entities
		gold, predicted = k.Scored(set, p)
		for sentence := range gold.Len() {
			found[i] = append(found[i], outcomes(nil, gold.Of(sentence), predicted[0].Of(sentence)))
		}
	}
	named := k.Design().Perturbation(perturb.ContextOnly).Types
	cues, cueOf := map[GoldEntity]Cue{}, map[[2]bool]Cue{{true, false}: ByName, {false, true}: ByContext, {true, true}: ByEither, {}: ByBoth}
	for sentence := range gold.Len() {
		for i, span := range gold.Of(sentence) {
			if found[2][sentence][i] == Found && slices.Contains(named, gold.Types[span.Type]) {
				cues[GoldEntity{sentence, i}] = cueOf[[2]bool{found[0][sentence][i] == Found, found[1][sentence][i] == Found}]
			}
		}
	}
	return cues
}

// reliance is nil where no run has cues.
func (k *Kit) reliance(labels []string) (r *Reliance) {
	gold, _ := k.Scored(predict.StandardSet)
	for _, label := range labels {
		cues := k.Cues(label)
		if cues == nil {
			continue
		}
		trained := k.trainedNames()
		if r == nil {
			if r = (&Reliance{ByType: map[string]CueCounts{}}); trained != nil {
				r.Seen, r.Unseen = &CueCounts{}, &CueCounts{}
			}
		}
		for e, cue := range cues {
			span := gold.Of(e.Sentence)[e.Index]
			name := typedName{gold.Types[span.Type], string(k.corpus.SpanKey(k.standard.test[e.Sentence], span))}
			r.CueCounts, r.ByType[name.typeName] = r.with(cue), r.ByType[name.typeName].with(cue)
			if trained[name] {
				*r.Seen = r.Seen.with(cue)
			} else if trained != nil {
				*r.Unseen = r.Unseen.with(cue)
			}
		}
	}
	return r
}

type typedName struct{ typeName, key string }

// trainedNames is nil without a training set.
func (s *Study) trainedNames() map[typedName]bool {
	return remember(s.memory, "trained names", nil, func() map[typedName]bool {
		if len(s.standard.train) == 0 {
			return nil
		}
		entities, _ := s.Recipe.Settings().Prepare(s.corpus.Entities.Subset(s.standard.train))
		names := map[typedName]bool{}
		for at, sentence := range s.standard.train {
			for _, span := range entities.Of(at) {
				names[typedName{entities.Types[span.Type], string(s.corpus.SpanKey(sentence, span))}] = true
			}
		}
		return names
	})
}
