package study

import (
	"fmt"
	"maps"
	"slices"

	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// Results are every system's counts for each test sentence, and what a report needs to read them.
// They hold no corpus text.
type Results struct {
	Recipe *Recipe
	Design *Design

	systems map[string]*entry
	cache   map[string]cached
	renamed []*notice.Notice // in merging
}

// An entry is all that one system has done.
type entry struct {
	descriptions map[string]Description // by job
	counts       map[Test]*counts
	flips        map[string]*Flips // by perturbed set
}

// counts are one system's on one test. They never change, so their address identifies them.
type counts struct {
	tally   score.Tally
	changed score.Found // the entities whose tokens a perturbation changed
	repairs int

	equalsGold bool // before any renaming
}

func newResults(recipe *Recipe, design *Design) *Results {
	return &Results{Recipe: recipe, Design: design, systems: map[string]*entry{}, cache: map[string]cached{}}
}

func (r *Results) entry(system string) *entry {
	if r.systems[system] == nil {
		r.systems[system] = &entry{map[string]Description{}, map[Test]*counts{}, map[string]*Flips{}}
	}
	return r.systems[system]
}

// Has reports whether there are counts of a system on a test.
func (r *Results) Has(system string, t Test) bool {
	return r.systems[system] != nil && r.systems[system].counts[t] != nil
}

func (r *Results) names() []string { return slices.Sorted(maps.Keys(r.systems)) }

// cached is a figure, and the counts that it came from.
type cached struct {
	from  []*counts
	value any
}

// remember works a figure out again only when the counts behind it are others.
func remember[T any](r *Results, key string, from []*counts, work func() T) T {
	if old, known := r.cache[key]; !known || !slices.Equal(old.from, from) {
		r.cache[key] = cached{from, work()}
	}
	return r.cache[key].value.(T)
}

// Merge joins results of one recipe. Systems of one name are one system unless their counts on some test differ; the
// later one is then renamed, and the summary warns of it. file names the second results in a refusal.
func Merge(first, second *Results, file string) (*Results, error) {
	if fields := first.Recipe.Differences(second.Recipe); len(fields) > 0 {
		return nil, notice.At(file, 0, "the results' recipe differs from that of those before, in %s", notice.List(fields)).
			Fix("Have everyone start from one recipe, with nerprobe study init --recipe, and report with the same types")
	}
	design := first.Design
	if !design.covers(second.Design) {
		if design = second.Design; !design.covers(first.Design) {
			return nil, notice.At(file, 0, "the results have the same recipe as those before, but other sets").
				Fix("Run the study again on a copy of the corpus that has its sources and documents")
		}
	}
	merged := newResults(first.Recipe, design)
	merged.renamed = slices.Concat(first.renamed, second.renamed)
	for _, r := range []*Results{first, second} {
		for _, own := range r.names() {
			name := own
			for n := 2; merged.systems[name].contradicts(r.systems[own]) || name != own && r.systems[name] != nil; n++ {
				name = fmt.Sprintf("%s (%d)", own, n)
			}
			if name != own {
				merged.renamed = append(merged.renamed,
					notice.New("two systems called %s have different counts, so the later one is shown as %s",
						notice.Excerpt(own), notice.Excerpt(name)))
			}
			maps.Copy(merged.entry(name).descriptions, r.systems[own].descriptions)
			maps.Copy(merged.entry(name).counts, r.systems[own].counts)
			merged.entry(name).keepFuller(r.systems[own].flips)
		}
	}
	if len(merged.systems) > maxSystems {
		return nil, tooManySystems()
	}
	return merged, nil
}

// keepFuller takes the flips that cover more draws than the entry's own.
func (e *entry) keepFuller(flips map[string]*Flips) {
	for set, theirs := range flips {
		if ours := e.flips[set]; ours == nil || ours.Changed() < theirs.Changed() {
			e.flips[set] = theirs
		}
	}
}

// covers reports whether a design has all that another has, as that of a copy with sources does for one without.
func (d *Design) covers(other *Design) bool {
	ours := map[Test]bool{}
	for _, t := range d.Tests() {
		ours[t] = true
	}
	return !slices.ContainsFunc(other.Tests(), func(t Test) bool {
		a, b := d.Sets[t.Set], other.Sets[t.Set]
		return !ours[t] || a.Sentences != b.Sentences || a.Entities != b.Entities ||
			len(a.Documents) < len(b.Documents) || len(a.Sources) < len(b.Sources)
	})
}

func (e *entry) contradicts(other *entry) bool {
	if e == nil {
		return false
	}
	for test, theirs := range other.counts {
		if ours := e.counts[test]; ours != nil && !sameTally(ours.tally, theirs.tally) {
			return true
		}
	}
	return false
}

func sameTally(a, b score.Tally) bool {
	return slices.EqualFunc(a.Cells, b.Cells, func(x, y score.Cell) bool {
		return x.Sentence == y.Sentence && a.Types[x.Type] == b.Types[y.Type] && x.Counts() == y.Counts()
	})
}
