package records

import (
	"maps"
	"regexp"
	"slices"

	"nerprobe/core/format/internal/reader"
)

var (
	declinedRow = reader.Remark{
		Noun: "example", Cause: "left out %s that the annotator rejected or ignored",
	}
	declinedSpan = reader.Remark{
		Noun: "span", Cause: "left out %s that the annotator rejected or ignored",
	}
	repeatedText = reader.Remark{
		Noun: "example", Cause: "found %s with the text of an earlier one",
		Remedy: "Each is read as a sentence of its own; merge them first if several people annotated the same texts",
	}
	unannotatedTask = reader.Remark{
		Noun: "task", Cause: "left out %s with no annotation",
	}
	severalResults = reader.Remark{
		Noun: "task", Cause: "found %s with several annotations or predictions",
		Remedy: "The one marked as ground truth is read, or else the first",
	}
)

func isFromProdigy(o object) bool { return o["answer"] == "accept" || o.has("_input_hash") }

// isDeclined reports whether a Prodigy example or span was given any answer but accept.
func isDeclined(o object) bool { return o["answer"] == "reject" || o["answer"] == "ignore" }

func (r *rowReader) skipsExample(o object) bool {
	if isDeclined(o) {
		r.Remark(declinedRow, r.line, "")
		return true
	}
	if hash := o.name("_input_hash"); r.hashes[hash] {
		r.Remark(repeatedText, r.line, "")
	} else if hash != "" {
		r.hashes[hash] = true
	}
	return false
}

func isLabelStudioTask(o object) bool {
	_, hasData := o["data"].(map[string]any)
	return hasData && o.has("annotations", "completions", "predictions")
}

var address = regexp.MustCompile(`^([a-z0-9-]+://|/data/)\S+$`)

func (r *rowReader) addTask(task object) error {
	r.format = labelStudio
	data, _ := asObject(task["data"])
	text := taskText(data)
	if address.MatchString(text) {
		return r.refuse("the task holds the address of its text, and not the text").
			Fix("Put each text itself under data; nerprobe fetches nothing")
	}
	_, annotations := task.find("annotations", "completions")
	results, predicted := resultsOf(annotations), resultsOf(task["predictions"])
	usesPredictions := r.Role == reader.AsPrediction && len(predicted) > 0
	if usesPredictions {
		results = predicted
	}
	if len(results) == 0 {
		r.Remark(unannotatedTask, r.line, "")
		return nil
	}
	if err := r.settle(!usesPredictions); err != nil {
		return err
	}
	if len(results) > 1 {
		r.Remark(severalResults, r.line, "")
	}
	spans, err := r.parseSpans(labelledRegions(results[0]))
	if err != nil {
		return err
	}
	r.enter(data)
	return r.addText(nil, "", text, spans)
}

// taskText is the field called text or else, since each project names its own, the longest.
func taskText(data object) string {
	text, named := data.text("text")
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if other, _ := data.text(key); !named && len(other) > len(text) {
			text = other
		}
	}
	return text
}

// resultsOf gives the result of each annotation that was not cancelled, the ground truth first.
func resultsOf(annotations any) [][]any {
	var results [][]any
	list, _ := annotations.([]any)
	truth := 0
	for _, element := range list {
		o, _ := asObject(element)
		if result, ok := o["result"].([]any); ok && o["was_cancelled"] != true && o["skipped"] != true {
			if results = append(results, result); o["ground_truth"] == true {
				truth = len(results) - 1
			}
		}
	}
	if truth > 0 {
		results[0], results[truth] = results[truth], results[0]
	}
	return results
}

// labelledRegions gives a span for each label of each region, and passes over choices, relations and the like.
func labelledRegions(result []any) []any {
	var spans []any
	for _, element := range result {
		region, _ := asObject(element)
		value, _ := asObject(region["value"])
		if value.has("hypertextlabels", "paragraphlabels") {
			spans = append(spans, nil) // not offsets into plain text, so it must be refused
		}
		tags, _ := value["labels"].([]any)
		for _, label := range tags {
			spans = append(spans, map[string]any{
				"start": value["start"], "end": value["end"], "text": value["text"], "label": label,
			})
		}
	}
	return spans
}
