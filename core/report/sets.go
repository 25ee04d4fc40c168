package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/score"
)

// SetCatalogue lists the perturbed sets that can be made.
func SetCatalogue() *Document {
	type entry struct {
		Name        string         `json:"name"`
		Title       string         `json:"title"`
		Description string         `json:"description"`
		Target      perturb.Target `json:"target"`
		Version     int            `json:"version"`
		Random      bool           `json:"random"`
	}
	var entries []entry
	t := &Table{
		ID: "set-catalogue", Title: "Perturbed sets", Caption: "The first six are the paper's, and also go by their number.",
		Columns: []string{"Set", "What it does"},
	}
	for _, set := range perturb.Sets() {
		t.Add(label(set.Name), label(set.Description))
		entries = append(entries, entry{set.Name, set.Title, set.Description, set.Target, set.Version, set.Random})
	}
	return &Document{
		Title: "Test sets that nerprobe can make", Sections: []Section{{ID: "sets", Tables: []*Table{t}}},
		Data: map[string]any{"format": 1, "sets": entries},
	}
}

// SetsMade reports on a batch of perturbed sets. The scheme is the one that the test set was read in.
func SetsMade(b *perturb.Batch, scheme corpus.Scheme) *Document {
	d := &Document{
		Title: "Perturbed test sets",
		Lead: fmt.Sprintf("%s from a test set of %s and %s.", notice.Count(len(b.Sets), "set"),
			notice.Count(b.Sentences, "sentence"), notice.Count(b.Entities, "entity")),
		Sections:  []Section{{ID: "sets", Tables: []*Table{SetsMadeTable(b.Sets)}}},
		Signature: evaluation.Settings{Seed: b.Seed}.Signature(b.Corpus, scheme), Warnings: []string{},
	}
	for _, warning := range b.Warnings {
		d.Warnings = append(d.Warnings, warning.Shareable())
	}
	d.Data = struct {
		perturb.Manifest
		Signature string   `json:"signature"`
		Warnings  []string `json:"warnings"`
	}{b.Manifest, d.Signature, d.Warnings}
	return d
}

// SetsMadeTable says how much each set changed.
func SetsMadeTable(sets []perturb.Summary) *Table {
	t := &Table{
		ID: "sets-made", Title: "What each set changes", Caption: "The sentences and entities whose tokens differ now.",
		Columns: []string{"Set", "Change", "Style", "Types", "Sentences", "Entities"},
	}
	for _, s := range sets {
		types := strings.Join(s.Types, ", ")
		if s.Set.Target == perturb.AllText || s.Set.Target == perturb.AnyEntity && len(s.Spec.Types) == 0 {
			types = "all"
		}
		t.Add(label(s.Name), label(s.Set.Title), label(cmp.Or(string(s.Spec.Style), Dash)), label(types),
			count(s.ChangedSentences), count(s.ChangedEntities))
	}
	if slices.ContainsFunc(sets, func(s perturb.Summary) bool { return s.Seen != nil }) {
		addColumn(t, "Seen %", func(row int) Cell {
			if s := sets[row]; s.Seen != nil {
				return percent(score.Share(*s.Seen, s.Replacements))
			}
			return percent(score.Undefined)
		})
		t.Notes = append(t.Notes, "Seen: the share of replacements that occur in the training set.")
	}
	return t
}
