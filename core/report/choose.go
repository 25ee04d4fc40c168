package report

import (
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

var shortIDs = map[string]string{
	"ranking": "overall", "perturbations": "robustness", "over-splits": "splits", "error-classes": "errors", "examples": "errors",
	"ranking-chart": "overall", "support-chart": "by-type", "drops-chart": "robustness",
}

// ShortID gives the name by which a user asks for a table or a figure. Unlike their IDs, which a page keeps apart, a
// table and its figure share one.
func ShortID(id string) string {
	return cmp.Or(shortIDs[id], strings.NewReplacer("-chart", "", "-table", "").Replace(id))
}

// Tables lists the tables of every section.
func (d *Document) Tables() (all []*Table) {
	for _, s := range d.Sections {
		all = append(all, s.Tables...)
	}
	return all
}

// choosable lists the tables that can be asked for alone.
func (d *Document) choosable() []*Table {
	all := slices.DeleteFunc(d.Tables(), func(t *Table) bool { return t.Glance })
	for _, s := range d.Sections {
		all = append(all, s.Records...)
	}
	return all
}

// Figures lists the figures of every section.
func (d *Document) Figures() (all []*Figure) {
	for _, s := range d.Sections {
		all = append(all, s.Figures...)
	}
	return all
}

// Figure finds a figure by its short id.
func (d *Document) Figure(id string) (*Figure, error) {
	return find("figure", id, d.Figures(), func(f *Figure) string { return f.ID })
}

// TableAlone gives a document that is written as one of this one's tables and no more. The table is chosen by its short
// id, and keeps the chosen columns, if there are any.
func (d *Document) TableAlone(id string, columns []string) (*Document, error) {
	t, err := find("table", id, d.choosable(), func(t *Table) string { return t.ID })
	if err == nil && len(columns) > 0 {
		t, err = t.Choose(columns)
	}
	if err != nil {
		return nil, err
	}
	return d.around(t), nil
}

func (d *Document) around(t *Table) *Document {
	shown := *t
	shown.Minor = false
	return &Document{
		Title: d.Title, Lead: d.Lead, HoldsText: d.HoldsText, Warnings: d.Warnings, Signature: d.Signature, Colour: d.Colour,
		Sections: []Section{{ID: "alone", Tables: []*Table{&shown}}}, alone: &shown,
	}
}

// whyAbsent says what a table or a figure needs, for those that people will look for.
var whyAbsent = map[string]string{
	"table by-source":         " The test set needs sources.",
	"table by-genre":          " The test set needs sources.",
	"table gate":              " It needs --min, --max or --no-worse-than.",
	"table changes":           " It needs two systems, or --no-worse-than.",
	"table target":            " It needs --target.",
	"table thresholds":        " The predictions need confidences.",
	"figure precision-recall": " The predictions need confidences.",
	"figure reliability":      " The predictions need confidences from 0 to 1.",
	"figure overall":          " It needs two systems.",
	"table robustness":        " It comes from a study with tagged sets.",
	"table splits":            " It comes from a study with tagged splits, or from compare.",
}

func find[T any](kind, id string, all []T, idOfItem func(T) string) (item T, err error) {
	var ids []string
	for _, item := range all {
		own := idOfItem(item)
		if ids = append(ids, ShortID(own)); idOf(id) == own || idOf(id) == ShortID(own) {
			return item, nil
		}
	}
	if at := slices.Index(ids, bySource.id); at >= 0 && idOf(id) == byGenre.id { // each source is its own genre
		return all[at], nil
	}
	if len(ids) == 0 {
		return item, notice.New("this report has no %s", kind).Fix("Leave out --%s", kind)
	}
	return item, notice.New("this report has no %s %q", kind, id).
		Fix("%s", strings.TrimSpace(whyAbsent[kind+" "+idOf(id)]+" Choose from "+strings.Join(ids, ", ")))
}

// Contents gives a document that lists this one's tables, with their columns, and its figures.
func (d *Document) Contents() *Document {
	t := &Table{ID: "list", Title: "Tables and figures", Columns: []string{"ID", "Kind", "Title", "Columns"}}
	for _, table := range d.choosable() {
		t.Add(label(ShortID(table.ID)), label("table"), label(table.Title), label(strings.Join(table.ColumnIDs(), ",")))
	}
	for _, f := range d.Figures() {
		t.Add(label(ShortID(f.ID)), label("figure"), label(f.Title), Cell{})
	}
	list := (&Document{Title: d.Title}).around(t)
	list.listing = func(p textPrinter) {
		for _, row := range t.Rows {
			p.wrapped("--"+row[1].Text+" "+row[0].Text+"  ", row[2].Text)
			if row[3].Text != "" {
				p.wrapped("    columns: ", strings.ReplaceAll(row[3].Text, ",", ", "))
			}
		}
	}
	return list
}

// Choose gives the table with the named columns, in that order, after those that name the rows. A column goes by its
// name or its id. The name of a group chooses all its columns, and a name beneath the groups chooses it in each.
func (t *Table) Choose(columns []string) (*Table, error) {
	var kept []int
	for i := range t.keys() {
		kept = append(kept, i)
	}
	for _, name := range columns {
		found := t.columnsNamed(name)
		if len(found) == 0 && t.Wider != nil {
			return t.Wider.Choose(columns)
		} else if len(found) == 0 {
			return nil, notice.New("table %s has no column %q", ShortID(t.ID), name).Fix("Choose from %s", strings.Join(t.ColumnIDs(), ", "))
		}
		kept = append(kept, slices.DeleteFunc(found, func(i int) bool { return slices.Contains(kept, i) })...)
	}
	chosen := *t
	chosen.Columns, chosen.Groups, chosen.Rows, chosen.InCSV, chosen.Paper.Columns = nil, nil, make([][]Cell, len(t.Rows)), nil, nil
	for _, i := range t.grouped(kept) {
		group, _ := t.Header(i)
		if last := len(chosen.Groups) - 1; last >= 0 && chosen.Groups[last].Name == group {
			chosen.Groups[last].Count++
		} else if group != "" {
			chosen.Groups = append(chosen.Groups, ColumnGroup{group, len(chosen.Columns), 1})
		}
		addColumn(&chosen, t.Columns[i], func(row int) Cell { return t.Rows[row][i] })
	}
	return &chosen, nil
}

// columnsNamed passes over the columns that name the rows, which are always kept, unless no other has the name.
func (t *Table) columnsNamed(name string) []int {
	ids := t.ColumnIDs()
	spelt := func(text string) bool { return text == name }
	alike := func(text string) bool { return text != "" && idOf(text) == idOf(name) }
	for _, is := range []func(string) bool{spelt, alike} {
		var found []int
		for i := t.keys(); i < len(ids); i++ {
			if group, head := t.Header(i); is(ids[i]) || spelt(t.Columns[i]) || is(group) || is(head) {
				found = append(found, i)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	if at := slices.Index(ids, idOf(name)); at >= 0 {
		return []int{at}
	}
	return nil
}

// grouped moves each column up to the first of its group.
func (t *Table) grouped(columns []int) []int {
	place := func(column int) int {
		group, _ := t.Header(column)
		return slices.IndexFunc(columns, func(other int) bool {
			otherGroup, _ := t.Header(other)
			return other == column || group != "" && otherGroup == group
		})
	}
	return slices.SortedStableFunc(slices.Values(columns), func(a, b int) int { return place(a) - place(b) })
}

// paperNumber opens the titles of tables and figures that repeat one of Vajjala and Balasubramaniam's.
var paperNumber = lazy.Regexp(`^(Table|Figure) \d+(?:, as in the paper)?[:,]? (\pL)?`)

func withoutNumber(title string) string {
	if found := paperNumber().FindStringSubmatch(title); found != nil {
		return strings.ToUpper(found[2]) + title[len(found[0]):]
	}
	return title
}

// paperCaption leaves the numbering to the paper that the caption goes into.
func paperCaption(title string, sentences ...string) string {
	return strings.Join(strings.Fields(withoutNumber(title)+". "+strings.Join(sentences, " ")), " ")
}
