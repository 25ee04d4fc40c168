package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// mostFiles is how many files a table lists. OntoNotes has thousands.
const mostFiles = 40

// Inventory is the report on what a corpus holds.
func Inventory(inv *evaluation.Inventory) *Document {
	files := Section{ID: "files-section", Title: "Files", Tables: []*Table{fileTable(inv.Files)}}
	return &Document{
		Title: "Corpus", Lead: InventoryLead(inv), Sections: append(InventorySections(inv), files, readingSection(inv.Choices)),
		Warnings: inv.Warnings, Signature: inv.Signature, Data: inv,
	}
}

// InventoryLead sums a corpus up in a sentence or two.
func InventoryLead(inv *evaluation.Inventory) string {
	lead := fmt.Sprintf(
		"%s, %s and %s of %s, read as %s",
		notice.Count(inv.Sentences, "sentence"),
		notice.Count(
			inv.Tokens,
			"token",
		),
		notice.Count(inv.Entities, "entity"),
		notice.Count(len(inv.Types), "type"),
		inv.ReadAs,
	)
	if inv.Scheme != "" {
		lead += " with labels in " + string(inv.Scheme)
	}
	if inv.OntoNotes != "" {
		return lead + ". " + inv.OntoNotes
	}
	return lead + "."
}

// InventorySections count a corpus by split, source and type.
func InventorySections(inv *evaluation.Inventory) []Section {
	var splits []string
	for _, split := range corpus.Splits {
		if _, has := inv.Splits[split.String()]; has {
			splits = append(splits, split.String())
		}
	}
	contents := Section{ID: "contents", Title: "Contents", Tables: []*Table{sizeTable("split", splits, inv.Splits, inv.Size)}}
	if len(inv.Sources) > 0 {
		contents.Tables = append(
			contents.Tables,
			sizeTable("source", slices.Sorted(maps.Keys(inv.Sources)), inv.Sources, inv.Size),
		)
	}
	if len(inv.Types) > 0 {
		contents.Tables = append(contents.Tables, typeTable(inv))
	}
	leakage := Section{ID: "leakage-section", Title: "Leakage between the splits"}
	if inv.Leakage != nil {
		leakage.Tables = []*Table{LeakageTable(*inv.Leakage)}
	}
	return []Section{contents, leakage}
}

func sizeTable(noun string, names []string, sizes map[string]evaluation.Size, all evaluation.Size) *Table {
	t := &Table{
		ID:      noun + "-sizes",
		Title:   capitalised(noun) + "s",
		Columns: []string{capitalised(noun), "Documents", "Sentences", "Tokens", "Entities"},
	}
	row := func(name string, s evaluation.Size) []Cell {
		return []Cell{label(name), count(s.Documents), count(s.Sentences), count(s.Tokens), count(s.Entities)}
	}
	for _, name := range names {
		t.Add(row(name, sizes[name])...)
	}
	if len(names) > 1 {
		t.AddTotal(row("All", all)...)
	}
	return t
}

func typeTable(inv *evaluation.Inventory) *Table {
	t := &Table{ID: "type-sizes", Title: "Types", Columns: []string{"Type", "Entities", "Per cent"}}
	names := slices.Sorted(maps.Keys(inv.Types))
	slices.SortStableFunc(names, func(a, b string) int { return inv.Types[b] - inv.Types[a] })
	for _, name := range names {
		t.Add(label(name), count(inv.Types[name]), heat(score.Share(inv.Types[name], inv.Entities)))
	}
	return t
}

func fileTable(files []evaluation.File) *Table {
	t := &Table{
		ID:      "files",
		Title:   "What was detected",
		Columns: []string{"File", "Format", "Scheme", "Split", "Source", "Sentences"},
	}
	for _, f := range files[:min(len(files), mostFiles)] {
		t.Add(label(f.Name), label(string(f.ReadAs)), label(cmp.Or(string(f.Scheme), Dash)), label(cmp.Or(f.Split, Dash)),
			label(cmp.Or(f.Source, Dash)), count(f.Sentences))
	}
	if more := len(files) - mostFiles; more > 0 {
		t.Notes = []string{fmt.Sprintf("The JSON lists %s more.", notice.Count(more, "file"))}
	}
	return t
}
