package report

import (
	"fmt"
	"maps"
	"slices"

	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
)

// A slicing is one way to cut the test set.
type slicing struct {
	id, title, noun string
	of              func(evaluation.Breakdown) map[string]evaluation.Scored
	filter          func(slice string) diagnose.Filter
}

var (
	byType = slicing{"by-type", "Table 3: F1 by type", "type",
		func(b evaluation.Breakdown) map[string]evaluation.Scored { return b.ByType },
		func(slice string) diagnose.Filter { return diagnose.Filter{Type: slice} }}
	bySource = slicing{"by-source", "Table 4: F1 by source", "source",
		func(b evaluation.Breakdown) map[string]evaluation.Scored { return b.BySource },
		func(slice string) diagnose.Filter { return diagnose.Filter{Source: slice} }}
	byGenre = slicing{"by-genre", "Table 5: F1 by genre", "genre",
		func(b evaluation.Breakdown) map[string]evaluation.Scored { return b.ByGenre },
		func(slice string) diagnose.Filter { return diagnose.Filter{Genre: slice} }}
)

// supports lists the slices, the largest first, with their numbers of gold entities.
func (by slicing) supports(systems []standing) ([]string, map[string]int) {
	support := map[string]int{}
	for _, s := range systems {
		for name, slice := range by.of(s.Breakdown) {
			support[name] = s.support(slice)
		}
	}
	names := slices.Sorted(maps.Keys(support))
	slices.SortStableFunc(names, func(a, b string) int { return support[b] - support[a] })
	return names, support
}

// extremes names a system's weakest and strongest slices among those with gold entities. Both are empty if there is none.
func (by slicing) extremes(s standing) (lowest, highest string) {
	all := by.of(s.Breakdown)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if all[name].Support() == 0 {
			continue
		}
		if lowest == "" || all[name].F1 < all[lowest].F1 {
			lowest = name
		}
		if highest == "" || all[name].F1 > all[highest].F1 {
			highest = name
		}
	}
	return lowest, highest
}

// table is the paper's Table 3, 4 or 5 in full, or nil where there are no slices.
func (by slicing) table(systems []standing) *Table {
	systems = ranked(systems)
	names, support := by.supports(systems)
	if len(names) == 0 {
		return nil
	}
	t := by.rows(systems, names, support)
	total := func(name string, first Cell, cell func(standing) Cell) {
		row := []Cell{label(name), first}
		for _, s := range systems {
			row = append(row, cell(s))
		}
		t.AddTotal(append(row, make([]Cell, len(t.Columns)-len(row))...)...)
	}
	total("All", count(systems[0].support(systems[0].Micro)), func(s standing) Cell {
		return percent(s.Micro.F1).within(s.Micro.Interval).opening(diagnose.Filter{System: s.Name})
	})
	if len(systems) == 1 {
		copy(t.Rows[len(names)][3:], details(systems[0].Micro, diagnose.Filter{System: systems[0].Name}))
	}
	if len(names) > 1 {
		total("Lowest", Cell{}, func(s standing) Cell { lowest, _ := by.extremes(s); return by.plain(s, lowest) })
		total("Highest", Cell{}, func(s standing) Cell { _, highest := by.extremes(s); return by.plain(s, highest) })
	}
	return t
}

func (by slicing) rows(systems []standing, names []string, support map[string]int) *Table {
	t := &Table{
		ID: by.id, Title: by.title, Caption: "Micro F1 with its 95% interval. Support is the number of gold entities.",
		Columns: append([]string{capitalised(by.noun), "Support"}, systemNames(systems)...),
	}
	if len(systems) == 1 {
		t.Columns = append(t.Columns[:2], "F1", "Precision", "Recall", "TP", "FP", "FN")
	}
	for _, name := range names {
		everything := by.filter(name)
		everything.Class = diagnose.AllClasses
		row := []Cell{label(name), count(support[name]).opening(everything)}
		for _, s := range systems {
			slice := by.of(s.Breakdown)[name]
			if row = append(row, by.plain(s, name).within(slice.Interval).shaded(slice.Counts.F1())); len(systems) == 1 {
				row = append(row, details(slice, *row[2].Opens)...)
			}
		}
		t.Add(row...)
	}
	return t
}

func (by slicing) plain(s standing, slice string) Cell {
	f := by.filter(slice)
	f.System = s.Name
	return percent(by.of(s.Breakdown)[slice].Counts.F1()).opening(f)
}

// details is a slice's precision, recall and counts.
func details(s evaluation.Scored, f diagnose.Filter) []Cell {
	found, wrong, missed := f, f, f
	found.Class = diagnose.Correct.Code()
	wrong.Class, wrong.Type, wrong.PredictedType = diagnose.WrongPredictions, "", f.Type
	missed.Class, missed.Type, missed.GoldType = diagnose.NotFound, "", f.Type
	return []Cell{
		percent(s.Precision).opening(wrong), percent(s.Recall).opening(missed),
		count(s.TP).opening(found), count(s.FP).opening(wrong), count(s.FN).opening(missed),
	}
}

// frequentAndRareTable is Table 3 as the paper prints it, or nil where that would leave no type out.
func frequentAndRareTable(systems []standing) *Table {
	const each = 4
	systems = ranked(systems)
	names, support := byType.supports(systems)
	names = slices.DeleteFunc(names, func(name string) bool { return support[name] == 0 })
	if len(names) <= 2*each {
		return nil
	}
	t := byType.rows(systems, slices.Concat(names[:each], names[len(names)-each:]), support)
	t.ID, t.Title, t.Totals = "frequent-and-rare", "Table 3, as in the paper: the four most and four least frequent types", each
	return t
}

// spread says how far a system's slices lie apart, or is empty where there are fewer than two.
func (by slicing) spread(s standing) string {
	lowest, highest := by.extremes(s)
	if lowest == highest {
		return ""
	}
	all := by.of(s.Breakdown)
	return fmt.Sprintf("By %s, %s runs from %s on %s (%s) to %s on %s.", by.noun, s.Name, percent(all[lowest].F1).Text, lowest,
		notice.Count(s.support(all[lowest]), "gold entity"), percent(all[highest].F1).Text, highest)
}

// section holds one slicing's table. It is empty where there are no slices.
func (by slicing) section(systems []standing) Section {
	s := Section{ID: by.id + "-section", Title: "By " + by.noun}
	if t := by.table(systems); t != nil {
		s.Tables = append(s.Tables, t)
	}
	if names, _ := by.supports(systems); by.noun != byType.noun && len(names) > 1 && len(names)*len(systems) <= mostDots {
		s.Figures = []*Figure{by.figure(systems)}
	}
	if text := by.spread(ranked(systems)[0]); text != "" {
		s.Text = append(s.Text, text)
	}
	return s
}
