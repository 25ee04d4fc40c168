package records

import (
	"slices"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/ontonotes"
)

// wrappedRows gives the rows inside an object that is not itself one.
func wrappedRows(o object) []any {
	if _, tokens := o.Find(tokenKeys...); tokens != nil {
		if list, _ := tokens.([]any); len(list) > 0 && isList(list[0]) {
			return o.Transpose(tokenKeys...)
		}
		return nil
	}
	if _, hasText := o.Text(textKeys...); hasText || o.Has(promptKey) && o.Has("predictions") {
		return nil
	}
	key, value := o.Find(wrapperKeys...)
	if inner, ok := jsonrows.AsObject(value); ok && key == "sentences" {
		return inner.Transpose(tokenKeys...)
	}
	list, _ := value.([]any)
	if len(list) == 0 || jsonrows.IsScalar(list[0]) {
		return nil
	}
	if _, isSpan := parseSpan(list[0]); isSpan && !isLabelList(list[0]) {
		return nil
	}
	return list
}

func isList(value any) bool {
	_, ok := value.([]any)
	return ok
}

func isLabelList(value any) bool {
	cells, _ := jsonrows.Scalars(value)
	return len(cells) > 0 && labels.IsLabel(cells[0])
}

// addWrapped reads the rows inside an object, such as the sentences of a document of the Hub's OntoNotes.
func (r *rowReader) addWrapped(outer object, rows []any) error {
	if ontonotes.IsBible(outer.Name(documentKeys...)) {
		r.Warn(ontonotes.BibleLeftOut())
		return nil
	}
	if outer.Has("sentences") && !outer.Has(documentKeys...) {
		r.Corpus.StartDocument("")
	}
	for _, row := range rows {
		if inner, ok := jsonrows.AsObject(row); ok {
			for _, key := range slices.Concat(documentKeys, sourceKeys, []string{"split"}) {
				if inner[key] == nil {
					inner[key] = outer[key]
				}
			}
			row = map[string]any(inner)
		}
		if row == nil { // as the NER Annotator writes for a text that was skipped
			r.Remark(collect.EmptyRow, r.line, "")
		} else if err := r.addValue(row); err != nil {
			return err
		}
	}
	return nil
}
