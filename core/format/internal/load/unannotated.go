package load

import (
	"maps"
	"slices"

	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

const whyUnannotated = "a file of OntoNotes with no entity annotation"

// withoutUnannotated leaves out the gold files of OntoNotes that have no entity. Version 12 has whole outlets without
// that layer, in which right answers would count as errors.
func (l *loader) withoutUnannotated(placed []placedFile) []placedFile {
	annotated := func(p placedFile) bool { return p.Corpus.Entities.Count() > 0 || !ontonotes.IsOwn(p.Format, p.Corpus) }
	if l.role != reader.AsGold || l.options.KeepUnannotated || l.options.Unlabelled || !slices.ContainsFunc(placed, annotated) {
		return placed
	}
	files, sentences, outlets := 0, 0, map[string]bool{}
	kept := keep(placed, func(p placedFile) bool {
		if !annotated(p) {
			l.files.Skip(p.entry.Name, whyUnannotated)
			files, sentences, outlets[ontonotes.Outlet(p.Corpus.Documents[0].ID)] = files+1, sentences+p.Corpus.Len(), true
		}
		return annotated(p)
	})
	if files > 0 {
		l.warn(notice.New("left out %s of OntoNotes with no entity (%s, in %s), where right answers would count as errors",
			notice.Count(files, "file"), notice.Count(sentences, "sentence"), notice.List(slices.Sorted(maps.Keys(outlets)))).
			Fix("Give --keep-unannotated to keep them"))
	}
	return kept
}
