package records

import (
	"maps"
	"regexp"
	"slices"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
)

var (
	unannotatedTask = reader.Remark{
		Noun: "task", Cause: "left out %s with no annotation",
	}
	severalResults = reader.Remark{
		Noun: "task", Cause: "found %s with several annotations or predictions",
		Remedy: "The one marked as ground truth is read, or else the first",
	}
	longestField = reader.Remark{
		Noun: "task", Cause: "took the longest field of %s for its text, since no span shows which it is",
		Remedy: "If that is wrong, call the right field text",
	}
)

// A task is a row of Label Studio's export: its fields, and a list of spans for each annotation and prediction.
type task struct {
	data                   object
	annotated, predicted   [][]any
	predictedByID, minimal bool
}

// minimalKeys are what the JSON-MIN export adds to a task's own fields.
var minimalKeys = []string{"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time"}

func asTask(o object) (t task, ok bool) {
	if data, hasData := jsonrows.AsObject(o["data"]); hasData && o.Has("annotations", "completions", "predictions") {
		_, annotations := o.Find("annotations", "completions")
		ids, _ := jsonrows.Scalars(o["predictions"])
		return task{data, resultsOf(annotations), resultsOf(o["predictions"]), len(ids) > 0, false}, true
	}
	if _, named := o["annotation_id"]; !named || o.Has(predictedKeys...) {
		return t, false
	}
	if _, named := o["lead_time"]; !named {
		return t, false
	}
	// JSON-MIN has a row for each annotation, and no key at all for a kind of label that was not used in it.
	t, spans := task{data: object{}, minimal: true}, []any{}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		regions, _ := o[key].([]any)
		for _, region := range regions {
			spans = appendSpans(spans, region)
		}
		if !slices.Contains(minimalKeys, key) {
			t.data[key] = o[key]
		}
	}
	if o.Name("annotation_id") != "" {
		t.annotated = [][]any{spans}
	}
	return t, true
}

var address = regexp.MustCompile(`^([a-z0-9-]+://|/data/)\S+$`)

func (r *rowReader) addTask(t task, id string) error {
	r.format = labelStudio
	results, usesPredictions := t.annotated, r.Role == reader.AsPrediction && len(t.predicted) > 0
	switch text, _ := t.data.Text(r.textField, "text"); {
	case address.MatchString(text):
		return r.textIsElsewhere()
	case usesPredictions:
		results = t.predicted
	case r.Role == reader.AsPrediction && t.predictedByID:
		return r.refuse("the export lists its predictions by id only, and the annotations are no prediction").
			Fix("Export a snapshot that includes the predictions themselves, or give the file that they were imported from")
	}
	if len(results) == 0 {
		r.Remark(unannotatedTask, r.line, "")
		return nil
	}
	if err := r.settle(!usesPredictions); err != nil {
		return err
	}
	repeated := t.minimal && id != "" && r.seenIDs[id]
	if r.seenIDs[id] = true; repeated || len(results) > 1 {
		r.Remark(severalResults, r.line, "")
	}
	if repeated {
		return nil
	}
	spans, err := r.parseSpans(results[0])
	if err != nil {
		return err
	}
	text := r.taskText(t.data, spans)
	if address.MatchString(text) {
		return r.textIsElsewhere()
	}
	r.enter(t.data)
	return r.addText(nil, "", text, spans)
}

func (r *rowReader) textIsElsewhere() error {
	return r.refuse("the task holds the address of its text, and not the text").
		Fix("Put each text itself under data; nerprobe fetches nothing")
}

// taskText is the field that spans have been seen to fit, since each project names its own. Failing that it is the
// one called text, or else the longest.
func (r *rowReader) taskText(data object, spans []collect.Span) string {
	if field := fittingField(data, spans, r.textField); field != "" {
		r.textField = field
	}
	if text, ok := data.Text(r.textField, "text"); ok {
		return text
	}
	longest, texts := "", 0
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if text, ok := data.Text(key); ok {
			if texts++; len(text) > len(longest) {
				longest = text
			}
		}
	}
	if texts > 1 {
		r.Remark(longestField, r.line, "")
	}
	return longest
}

// fittingField names the field in which the spans have the text that they quote or, if they quote none, the only one
// that is long enough. It is empty where they do not tell.
func fittingField(data object, spans []collect.Span, likeliest string) (field string) {
	const mostFields = 50
	if len(spans) == 0 {
		return ""
	}
	for _, key := range append([]string{likeliest, "text"}, slices.Sorted(maps.Keys(data))[:min(len(data), mostFields)]...) {
		switch text, ok := data.Text(key); {
		case !ok || !collect.Fit(text, spans):
		case spans[0].Quote != "" || key == likeliest || key == "text":
			return key
		case field != "":
			return ""
		default:
			field = key
		}
	}
	return field
}

// textField is [fittingField] for a task that is not being read yet.
func (t task) textField() string {
	var spans []collect.Span
	if results := slices.Concat(t.annotated, t.predicted); len(results) > 0 {
		for _, value := range results[0] {
			span, _ := parseSpan(value)
			spans = append(spans, span)
		}
	}
	return fittingField(t.data, spans, "")
}

// resultsOf gives the spans of each annotation that was not cancelled, the ground truth first.
func resultsOf(annotations any) [][]any {
	var results [][]any
	list, _ := annotations.([]any)
	truth := 0
	for _, element := range list {
		o, _ := jsonrows.AsObject(element)
		regions, ok := o["result"].([]any)
		if !ok || o["was_cancelled"] == true || o["skipped"] == true {
			continue
		}
		var spans []any
		for _, element := range regions {
			region, _ := jsonrows.AsObject(element)
			spans = appendSpans(spans, region["value"])
		}
		if results = append(results, spans); o["ground_truth"] == true {
			truth = len(results) - 1
		}
	}
	if truth > 0 {
		results[0], results[truth] = results[truth], results[0]
	}
	return results
}

// appendSpans adds a span for each label of a region, and passes over choices, relations and the like.
func appendSpans(spans []any, region any) []any {
	o, _ := jsonrows.AsObject(region)
	if o.Has("hypertextlabels", "paragraphlabels") {
		spans = append(spans, nil) // not offsets into plain text, so it must be refused
	}
	tags, _ := o["labels"].([]any)
	for _, label := range tags {
		spans = append(spans, map[string]any{"start": o["start"], "end": o["end"], "text": o["text"], "label": label})
	}
	return spans
}
