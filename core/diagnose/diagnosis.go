package diagnose

import (
	"nerprobe/core/corpus"
	"nerprobe/core/score"
)

// A Diagnosis is the kinds of one system's mistakes, as counts. It holds no corpus text.
type Diagnosis struct {
	Errors    Errors              `json:"errors"`
	Fair      score.Average       `json:"fair"`
	SemEval   SemEval             `json:"semeval"`
	Confusion Confusion           `json:"confusion"`
	Mentions  *Mentions           `json:"mentions,omitempty"`
	Buckets   map[string][]Bucket `json:"buckets"` // by the name of a [Dimension]
}

// Confusion compares the types of entities with the same span. An entity without such a partner is missed or spurious,
// so a gold type's row adds up to its support.
type Confusion struct {
	Pairs    map[string]map[string]int `json:"pairs"` // by gold type, then predicted type; zeros are left out
	Missed   map[string]int            `json:"missed"`
	Spurious map[string]int            `json:"spurious"`
}

// Diagnose adds up the runs of one system. They must have the gold's sentences and list of types. memory may be nil.
func Diagnose(gold *corpus.Corpus, runs []corpus.Entities, memory *Memory) Diagnosis {
	var d Diagnosis
	var s sentence
	var paired pairings
	confused := newConfusionCounts(len(gold.Entities.Types))
	for _, predicted := range runs {
		for at := range gold.Len() {
			s.load(gold.Entities.Of(at), predicted.Of(at))
			paired.add(&s)
			confused.add(&s)
			s.classify(func(m Match) { *d.Errors.Of(m.Class)++ })
		}
	}
	d.Fair, d.SemEval, d.Confusion = d.Errors.Fair(), paired.modes(), confused.named(gold.Entities.Types)
	d.Buckets = fillBuckets(gold, runs, memory)
	if memory != nil {
		d.Mentions = memory.mentions(gold, runs)
	}
	return d
}

type confusionCounts struct {
	right, missed, spurious []int
	wrong                   map[[2]corpus.Type]int
}

func newConfusionCounts(types int) confusionCounts {
	return confusionCounts{make([]int, types), make([]int, types), make([]int, types), map[[2]corpus.Type]int{}}
}

func (c confusionCounts) add(s *sentence) {
	for _, p := range s.exact {
		if p.gold.Type == p.predicted.Type {
			c.right[p.gold.Type]++
		} else {
			c.wrong[[2]corpus.Type{p.gold.Type, p.predicted.Type}]++
		}
	}
	for _, r := range s.gold {
		c.missed[r.Type]++
	}
	for _, r := range s.predicted {
		c.spurious[r.Type]++
	}
}

func (c confusionCounts) named(types []string) Confusion {
	named := func(counts []int) map[string]int {
		byName := map[string]int{}
		for i, count := range counts {
			if count > 0 {
				byName[types[i]] = count
			}
		}
		return byName
	}
	out := Confusion{Pairs: map[string]map[string]int{}, Missed: named(c.missed), Spurious: named(c.spurious)}
	for name, count := range named(c.right) {
		out.Pairs[name] = map[string]int{name: count}
	}
	for pair, count := range c.wrong {
		gold := types[pair[0]]
		if out.Pairs[gold] == nil {
			out.Pairs[gold] = map[string]int{}
		}
		out.Pairs[gold][types[pair[1]]] = count
	}
	return out
}

// TokenCounts scores tokens in place of entities: a token is right if both sides give it the same type.
func TokenCounts(gold, predicted corpus.Entities) score.Counts {
	var shared, golds, predictions int
	flat := func(spans []corpus.Span) ([]corpus.Span, int) {
		if corpus.Overlap(spans) {
			spans = corpus.Flatten(spans)
		}
		tokens := 0
		for _, span := range spans {
			tokens += span.Len()
		}
		return spans, tokens
	}
	for at := range gold.Len() {
		left, inGold := flat(gold.Of(at))
		right, inPredicted := flat(predicted.Of(at))
		golds, predictions = golds+inGold, predictions+inPredicted
		for len(left) > 0 && len(right) > 0 {
			if left[0].Type == right[0].Type {
				shared += left[0].Shared(right[0])
			}
			if left[0].End < right[0].End {
				left = left[1:]
			} else {
				right = right[1:]
			}
		}
	}
	return score.Counts{TP: shared, FP: predictions - shared, FN: golds - shared}
}
