package diagnose

import (
	"cmp"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// MostWeaknesses is how many a search gives for one system.
const MostWeaknesses = 5

// A Weakness is a slice of the gold entities on which a system's recall is significantly lower than on the rest.
// It holds no corpus text.
type Weakness struct {
	Slice     string      `json:"slice"`
	Support   int         `json:"support"`
	Recall    score.Ratio `json:"recall"`
	Elsewhere score.Ratio `json:"recall_elsewhere"`
	Holm      stats.P     `json:"p_holm"`
	Cost      score.Ratio `json:"cost"`   // the recall, over all entities, that closing the gap would gain
	Became    []Outcome   `json:"became"` // of its missed entities in all runs, the commonest first
}

// An Outcome is one thing that missed entities became.
type Outcome struct {
	Class string `json:"class"`          // a code; a wrong type is le, whatever the span
	Type  string `json:"type,omitempty"` // that was predicted in its place
	Count int    `json:"count"`
}

// A Search looks for systems' weaknesses on one test set.
type Search struct {
	types   []string
	names   []string // of the slices
	cutOf   []int    // by slice
	cuts    int
	members []uint16 // for each gold entity, its slice in each cut
	units   []placed // the gold entities, by unit
}

type placed struct {
	unit, entity int32
	found        int32 // by how many of a system's runs
}

// NewSearch cuts a test set into slices. memory may be nil.
func NewSearch(gold *corpus.Corpus, units score.Units, memory *Memory) *Search {
	cuts, count := cutsOf(gold, memory), gold.Entities.Count()
	s := &Search{
		types: gold.Entities.Types, names: sliceNames(cuts), cuts: len(cuts),
		members: make([]uint16, 0, count*len(cuts)), units: make([]placed, 0, count),
	}
	for i, c := range cuts {
		s.cutOf = append(s.cutOf, slices.Repeat([]int{i}, len(c.values))...)
	}
	for sentence := range gold.Len() {
		for _, span := range gold.Entities.Of(sentence) {
			first := 0
			for i := range cuts {
				s.members = append(s.members, uint16(first+cuts[i].of(sentence, span)))
				first += len(cuts[i].values)
			}
			s.units = append(s.units, placed{unit: units.Of(int32(sentence)), entity: int32(len(s.units))})
		}
	}
	if units.ByDocument {
		slices.SortFunc(s.units, func(a, b placed) int { return int(a.unit - b.unit) })
	}
	return s
}

func (s *Search) slicesOf(entity int) []uint16 { return s.members[entity*s.cuts:][:s.cuts] }

// Weaknesses gives a system's costliest, in order.
//
// Slices overlap, so one weakness shows in several. They are taken from the best attested down, and each must still hold
// once the entities of those before it are set aside.
func (s *Search) Weaknesses(fates Fates) []Weakness {
	rest := slices.Clone(s.units) // the entities that no weakness has taken
	for i := range rest {
		rest[i].found = int32(fates.found(int(rest[i].entity)))
	}
	whole := s.contrasts(rest, len(fates), 0, s.cuts)
	ps := make([]stats.P, len(whole))
	for slice, c := range whole {
		ps[slice] = c.P()
	}
	var candidates []int
	ps = stats.Holm(ps)
	for slice, p := range ps {
		if p.Significant() {
			candidates = append(candidates, slice)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int {
		return cmp.Or(cmp.Compare(whole[b].Evidence(), whole[a].Evidence()), whole[a].Slice.Gold-whole[b].Slice.Gold)
	})
	const mostTaken = 3 * MostWeaknesses // bounds the passes over the entities
	var found []Weakness
	left := map[int][]stats.Contrast{} // by cut
	for _, slice := range candidates {
		if cut := s.cutOf[slice]; len(found) > 0 {
			if left[cut] == nil {
				left[cut] = s.contrasts(rest, len(fates), cut, cut+1)
			}
			if !(left[cut][slice].P() * stats.P(len(candidates))).Significant() {
				continue
			}
		}
		c := whole[slice]
		found = append(found, Weakness{
			Slice: s.names[slice], Support: c.Slice.Gold / len(fates), Recall: c.Slice.Recall(), Elsewhere: c.Rest().Recall(),
			Holm: ps[slice], Cost: c.Gap() * score.Share(c.Slice.Gold, c.All.Gold), Became: s.became(slice, fates),
		})
		rest = s.without(rest, slice)
		if clear(left); len(found) == mostTaken {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b Weakness) int { return cmp.Or(cmp.Compare(b.Cost, a.Cost), a.Support-b.Support) })
	return found[:min(len(found), MostWeaknesses)]
}

// contrasts counts the slices of the cuts from first up to end, in one pass over some entities.
func (s *Search) contrasts(entities []placed, runs, first, end int) []stats.Contrast {
	contrasts, inUnit := make([]stats.Contrast, len(s.names)), make([]score.Found, len(s.names))
	met, count := make([]uint16, len(s.names)+1), 0
	var all, unit score.Found
	var together stats.Products
	for at, e := range entities {
		own := score.Found{Gold: runs, Found: int(e.found)}
		unit = unit.Plus(own)
		for _, slice := range s.slicesOf(int(e.entity))[first:end] {
			sum := &inUnit[slice]
			met[count] = slice
			count += 1 - min(sum.Gold, 1)
			*sum = sum.Plus(own)
		}
		if at+1 < len(entities) && entities[at+1].unit == e.unit {
			continue
		}
		for _, slice := range met[:count] {
			c, own := &contrasts[slice], inUnit[slice]
			c.Own.Add(own, own)
			c.Crossed.Add(own, unit)
			c.Slice, inUnit[slice] = c.Slice.Plus(own), score.Found{}
		}
		together.Add(unit, unit)
		all, unit, count = all.Plus(unit), score.Found{}, 0
	}
	for slice := range contrasts {
		contrasts[slice].All, contrasts[slice].Together = all, together
	}
	return contrasts
}

func (s *Search) holds(slice, entity int) bool {
	return int(s.members[entity*s.cuts+s.cutOf[slice]]) == slice
}

// without sets a slice's entities aside, in place.
func (s *Search) without(entities []placed, slice int) []placed {
	kept := 0
	for _, e := range entities {
		if entities[kept] = e; !s.holds(slice, int(e.entity)) {
			kept++
		}
	}
	return entities[:kept]
}

// became says what a slice's missed entities became.
func (s *Search) became(slice int, fates Fates) (became []Outcome) {
	counts := map[fate]int{}
	for _, run := range fates {
		for entity, f := range run {
			if f.class != Correct && s.holds(slice, entity) {
				counts[f]++
			}
		}
	}
	for f, count := range counts {
		outcome := Outcome{Class: f.class.Code(), Count: count}
		if f.class == WrongType {
			outcome.Type = s.types[f.as]
		}
		became = append(became, outcome)
	}
	slices.SortFunc(became, func(a, b Outcome) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Class, b.Class), cmp.Compare(a.Type, b.Type))
	})
	return became
}
