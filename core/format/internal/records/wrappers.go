package records

import (
	"slices"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/ontonotes"
)

// wrappedRows gives the rows inside an object that is not itself one.
func wrappedRows(o object) []any {
	if _, tokens := o.Find(tokenKeys...); tokens != nil {
		if list, _ := tokens.([]any); len(list) > 0 && isList(list[0]) {
			return bySentence(o, tokenKeys)
		}
		return nil
	}
	if _, hasText := o.Text(textKeys...); hasText || o.Has(promptKey) && o.Has("predictions") {
		return nil
	}
	if keys := labelLists(o); len(keys) > 1 && slices.ContainsFunc(keys, choose.NamesPrediction) ||
		slices.ContainsFunc(keys, func(key string) bool { return isLabelList(o.Get(key).([]any)[0]) && !slices.Contains(wrapperKeys, key) }) {
		return bySentence(o, keys)
	}
	key, value := o.Find(wrapperKeys...)
	if inner, ok := jsonrows.AsObject(value); ok && key == "sentences" {
		return bySentence(inner, tokenKeys)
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

// labelLists gives the keys that have a list of labels for each sentence, as in {"y_true": [["O"]], "y_pred": [["O"]]}.
func labelLists(o object) (keys []string) {
	isOther := func(cell string) bool { return !labels.IsLabelOrID(cell) && !labels.IsFiller([]byte(cell)) }
	for key, value := range o.All() {
		if sentences, _ := value.([]any); len(sentences) > 0 {
			if cells, _ := jsonrows.Scalars(sentences[0]); len(cells) > 0 && !slices.ContainsFunc(cells, isOther) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return keys
}

// bySentence transposes an object. Labels that have too few or too many sentences are kept, so that the fault shows.
func bySentence(o object, leading []string) []any {
	rows := o.Transpose(leading...)
	for _, key := range labelLists(o) {
		sentences := o.Get(key).([]any)
		if !isLabelList(sentences[0]) && !choose.NamesLabels(key) {
			continue
		}
		for i, sentence := range sentences {
			if i == len(rows) {
				rows = append(rows, jsonrows.ObjectOf())
			}
			rows[i].(object).Set(key, sentence)
		}
	}
	return rows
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
				if inner.Get(key) == nil {
					inner.Set(key, outer.Get(key))
				}
			}
			row = inner
		}
		if row == nil { // as the NER Annotator writes for a text that was skipped
			r.Remark(collect.EmptyRow, r.line, "")
		} else if err := r.addValue(row); err != nil {
			return err
		}
	}
	return nil
}
