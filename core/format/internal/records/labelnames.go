package records

import (
	"bytes"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/parquet"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// LabelNamesIn finds the names of label ids in a file: one on each line, a JSON list or map, a model's config.json,
// a dataset_info.json, or a Parquet file from datasets.
func LabelNamesIn(name string, data []byte) ([]string, error) {
	data = bytes.TrimPrefix(data, []byte(scan.ByteOrderMark))
	if bytes.HasPrefix(data, []byte(parquet.Magic)) {
		if f, err := parquet.Open(data); err == nil {
			data = []byte(f.Metadata(huggingFaceKey))
		}
	}
	names, err := labels.ParseNames(string(data))
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		names, err = labelNamesInJSON(jsonrows.Parse(string(data))), nil
	}
	if ids := doccanoLabels(jsonrows.Parse(string(data))); ids != nil {
		names, err = ids, nil
	}
	if err != nil || !labels.AreNames(names) {
		return nil, notice.At(name, 0, "the file has no list of label names").Fix("%s", labels.NamesRemedy())
	}
	return names, nil
}

func labelNamesInJSON(value any) []string {
	o, _ := value.(object)
	if _, inner := o.Find("id2label", "label2id"); inner != nil {
		return labelNamesInJSON(inner)
	}
	features := classLabels(value)
	for _, key := range goldKeys {
		if features[key] != nil {
			return features[key]
		}
	}
	names := make([]string, o.Len())
	for _, key := range o.Keys() {
		id, name := key, jsonrows.Scalar(o.Get(key))
		if !scan.IsNumber([]byte(id)) {
			id, name = name, id
		}
		if at, err := strconv.Atoi(id); err == nil && 0 <= at && at < len(names) {
			names[at] = name
		}
	}
	return names
}

// classLabels gives the names of every ClassLabel among the features of a Hugging Face data set, by its field.
func classLabels(features any) map[string][]string {
	found := map[string][]string{}
	var walk func(field string, value any)
	walk = func(field string, value any) {
		switch value := value.(type) {
		case []any:
			for _, element := range value {
				walk(field, element)
			}
		case object:
			if names, ok := jsonrows.Scalars(value.Get("names")); ok && value.Get("_type") == "ClassLabel" {
				found[field] = names
			}
			for _, key := range value.Keys() {
				if key == "feature" {
					walk(field, value.Get(key))
				} else {
					walk(strings.ToLower(key), value.Get(key))
				}
			}
		}
	}
	walk("", features)
	return found
}
