package format

import (
	"bytes"

	"nerprobe/core/format/internal/jsonrows"
)

// JSON is every format that is JSON Lines or a JSON array. What is detected is given one of the more exact names.
const JSON Name = "jsonl"

// The kinds of JSON that are told apart.
const (
	SpaCy        Name = "spacy"
	prodigy      Name = "prodigy"
	doccano      Name = "doccano"
	labelStudio  Name = "label-studio"
	transformers Name = "transformers"
)

var jsonReader = reader{name: JSON, recognise: recogniseJSON, read: readJSON}

// jsonAs lets the user name a kind of JSON, as it is shown when detected.
func jsonAs(name Name) reader {
	return reader{name: name, recognise: func(*file) bool { return false }, read: readJSON}
}

var jsonExtensions = setOf(".json .jsonl .ndjson")

func recogniseJSON(f *file) bool {
	start := bytes.TrimSpace(f.head)
	return jsonrows.Opens(start) || jsonExtensions[f.ext] && len(start) > 0 && (start[0] == '[' || start[0] == '{')
}

func readJSON(f *file) (*piece, error) {
	r := newRowReader(f)
	r.format = f.options.Format
	if err := jsonrows.Read(f.text, isPartOfRow, r.add); err != nil {
		return nil, err
	}
	return r.finish()
}

// isPartOfRow recognises a label, a text or a span, which make an array one row and not a file of them.
func isPartOfRow(element any) bool {
	o, _ := asObject(element)
	return isScalar(element) || o.has("entity_group") || o.has("entity") && o.has("score") && !o.has(spanKeys...)
}
