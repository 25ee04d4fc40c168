package format

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/parquet"
	"nerprobe/core/notice"
)

// A LabelList is what the label ids of a well-known data set stand for.
type LabelList struct {
	Name, Description string
	Labels            []string // from id 0
}

// LabelLists are offered for a file that has ids and no names. None is ever chosen for the user: the first two have
// the same 37 labels in different orders.
var LabelLists = []LabelList{
	{"tner", "OntoNotes as tner/ontonotes5", strings.Fields(`
		O B-CARDINAL B-DATE I-DATE B-PERSON I-PERSON B-NORP B-GPE I-GPE B-LAW
		I-LAW B-ORG I-ORG B-PERCENT I-PERCENT B-ORDINAL B-MONEY I-MONEY B-WORK_OF_ART I-WORK_OF_ART
		B-FAC B-TIME I-CARDINAL B-LOC B-QUANTITY I-QUANTITY I-NORP I-LOC B-PRODUCT I-TIME
		B-EVENT I-EVENT I-FAC B-LANGUAGE I-PRODUCT I-ORDINAL I-LANGUAGE`)},
	{"conll2012", "OntoNotes as conll2012_ontonotesv5", labelsOfTypes(`
		PERSON NORP FAC ORG GPE LOC PRODUCT DATE TIME PERCENT
		MONEY QUANTITY ORDINAL CARDINAL EVENT WORK_OF_ART LAW LANGUAGE`)},
	{"conll2003", "CoNLL-2003 as conll2003", labelsOfTypes("PER ORG LOC MISC")},
}

func labelsOfTypes(types string) []string {
	labels := []string{"O"}
	for name := range strings.FieldsSeq(types) {
		labels = append(labels, "B-"+name, "I-"+name)
	}
	return labels
}

// labelNamesRemedy says every way to give the names.
func labelNamesRemedy() string {
	var lists []string
	for _, list := range LabelLists {
		lists = append(lists, list.Name+" ("+list.Description+")")
	}
	return "Give --labels the names in order, as in O,B-PER,I-PER; a file that has them, such as a model's " +
		"config.json; or a known list: " + strings.Join(lists, ", ")
}

// ParseLabelNames reads the name of one of [LabelLists], or names with commas between them, for [Options.LabelNames].
func ParseLabelNames(text string) ([]string, error) {
	for _, list := range LabelLists {
		if strings.EqualFold(text, list.Name) {
			return list.Labels, nil
		}
	}
	names := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",\r\n\t []'\"", r) })
	if !areLabelNames(names) {
		return nil, notice.New("%s is not a list of labels", notice.Excerpt(text)).Fix("%s", labelNamesRemedy())
	}
	return names, nil
}

func areLabelNames(names []string) bool {
	return len(names) > 1 && !slices.ContainsFunc(names, func(name string) bool {
		_, ok := corpus.ParseLabel(name)
		return !ok || strings.HasPrefix(name, unnamedLabel)
	})
}

// LabelNamesIn finds the names of label ids in a file: one on each line, a JSON list or map, a model's config.json,
// a dataset_info.json, or a Parquet file from datasets.
func LabelNamesIn(name string, data []byte) ([]string, error) {
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if bytes.HasPrefix(data, []byte(parquet.Magic)) {
		if f, err := parquet.Open(data); err == nil {
			data = []byte(f.Metadata(huggingFaceKey))
		}
	}
	names, err := ParseLabelNames(string(data))
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		names, err = labelNamesInJSON(jsonrows.Parse(string(data))), nil
	}
	if err != nil || !areLabelNames(names) {
		return nil, notice.At(name, 0, "the file has no list of label names").Fix("%s", labelNamesRemedy())
	}
	return names, nil
}

func labelNamesInJSON(value any) []string {
	o, _ := value.(map[string]any)
	if _, inner := object(o).find("id2label", "label2id"); inner != nil {
		return labelNamesInJSON(inner)
	}
	features := classLabels(value)
	for _, key := range goldKeys {
		if features[key] != nil {
			return features[key]
		}
	}
	names := make([]string, len(o))
	for _, key := range slices.Sorted(maps.Keys(o)) {
		id, name := key, scalar(o[key])
		if !isNumber([]byte(id)) {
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
		case map[string]any:
			if names, ok := scalars(value["names"]); ok && value["_type"] == "ClassLabel" {
				found[field] = names
			}
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if key == "feature" {
					walk(field, value[key])
				} else {
					walk(strings.ToLower(key), value[key])
				}
			}
		}
	}
	walk("", features)
	return found
}

// unnamedLabel starts the labels of a transformers model whose configuration has no names.
const unnamedLabel = "LABEL_"

// nameLabel gives a label that is an id its name, and leaves any other as it is.
func (s *sink) nameLabel(label string) (string, *notice.Notice) {
	digits := strings.TrimPrefix(label, unnamedLabel)
	if !isNumber([]byte(strings.TrimPrefix(digits, "-"))) {
		return label, nil
	}
	id, err := strconv.Atoi(digits)
	switch {
	case id < 0:
		return "", notice.New("a token is unlabelled: its label id is %d", id).
			Fix("Use a split whose labels are public; where -100 marks pieces of words, keep one label for each word")
	case s.names == nil:
		return "", notice.New("the labels are numbers, and the file does not say what they stand for").
			Fix("%s", labelNamesRemedy())
	case err != nil || id >= len(s.names):
		return "", notice.New("the label id %d has no name: the list stops at %d", id, len(s.names)-1).
			Fix("%s", labelNamesRemedy())
	}
	s.usedIDs = true
	return s.names[id], nil
}

// doubtLabelNames notices ids that were read with another data set's names, which makes many entities open with I-.
func doubtLabelNames(file string, names []string, c *corpus.Corpus, scheme corpus.Scheme) []*notice.Notice {
	hasBeginnings := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "B-") })
	beginningsUnused := hasBeginnings && (scheme == corpus.IO || scheme == corpus.IOB1)
	if !beginningsUnused && 5*len(c.Entities.IllFormed()) <= c.Entities.Count() {
		return nil
	}
	return []*notice.Notice{notice.At(file, 0,
		"with these label names many entities do not open with B-, so the names may be another data set's").
		Fix("Check their order against the source of the file")}
}
