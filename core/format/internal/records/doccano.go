package records

import (
	"strconv"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
)

// nameDoccanoText serves the versions of doccano from 2021, which call the text data.
func nameDoccanoText(o object) {
	if text, ok := o.Get("data").(string); ok && !o.Has(textKeys...) && o.Has("label", "labels", "entities") {
		o.Set("text", text)
	}
}

// isFromDoccano recognises [start, end, type] under its keys.
func isFromDoccano(o object, key string, spans []collect.Span) bool {
	return len(spans) > 0 && spans[0].Placed && spans[0].Tool == "" && spans[0].Quote+spans[0].Word == "" &&
		(key == "label" || key == "labels" || o.Has("username") && o.Has("doc_id"))
}

// doccanoLabels reads a project's exported labels, which name the ids in the exports of early versions. Those ids
// are a database's, and so have gaps.
func doccanoLabels(value any) (names []string) {
	const highestID = 100_000
	list, _ := value.([]any)
	for _, element := range list {
		o, _ := jsonrows.AsObject(element)
		id, ok := jsonrows.WholeNumber(o.Get("id"))
		if !ok || id < 0 || id > highestID || o.Name("text") == "" {
			return nil
		}
		for len(names) <= id {
			names = append(names, "unused"+strconv.Itoa(len(names)))
		}
		names[id] = o.Name("text")
	}
	return names
}
