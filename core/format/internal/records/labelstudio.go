package records

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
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
	annotated, predicted   []result
	predictedByID, minimal bool
}

// A result is one annotation or prediction of a task.
type result struct {
	spans []any
	model string
}

// minimalKeys are what the JSON-MIN export adds to a task's own fields.
var minimalKeys = []string{"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time"}

func asTask(o object) (t task, ok bool) {
	if data, hasData := jsonrows.AsObject(o.Get("data")); hasData && o.Has("annotations", "completions", "predictions") {
		_, annotations := o.Find("annotations", "completions")
		ids, _ := jsonrows.Scalars(o.Get("predictions"))
		return task{data, resultsOf(annotations), resultsOf(o.Get("predictions")), len(ids) > 0, false}, true
	}
	if !o.Names("annotation_id") || o.Has(predictedKeys...) {
		return t, false
	}
	if !o.Names("lead_time") {
		return t, false
	}
	// JSON-MIN has a row for each annotation, and no key at all for a kind of label that was not used in it.
	t, spans := task{data: jsonrows.ObjectOf(), minimal: true}, []any{}
	for _, key := range o.Keys() {
		regions, _ := o.Get(key).([]any)
		for _, region := range regions {
			spans = appendSpans(spans, region, key, nil)
		}
		if !slices.Contains(minimalKeys, key) {
			t.data.Set(key, o.Get(key))
		}
	}
	if o.Name("annotation_id") != "" {
		t.annotated = []result{{spans: spans}}
	}
	return t, true
}

var address = lazy.Regexp(`^([a-z0-9-]+://|/data/)\S+$`)

// isAddress tells the place where a task's text is kept from a text that is only a link, as a post may be. Unless its
// spans show which it is, the other tasks do: a project keeps all its texts in one way.
func (r *rowReader) isAddress(text string, spans []collect.Span) bool {
	if !address.MatchString(text) {
		r.hasOwnText = r.hasOwnText || text != ""
		return false
	}
	r.hasAddress, r.hasOwnText = true, r.hasOwnText || len(spans) > 0 && spans[0].Quote != ""
	return !collect.Fit(text, spans)
}

func (r *rowReader) addTask(t task, id string) error {
	r.format = labelStudio
	results, usesPredictions := t.annotated, r.Role == reader.AsPrediction && len(t.predicted) > 0
	text, _ := t.data.Text(r.textField, "text")
	switch {
	case usesPredictions:
		var err error
		if results, err = r.oneModel(t.predicted); err != nil {
			return err
		}
	case r.Role == reader.AsPrediction && t.predictedByID:
		return r.refuse("the export lists its predictions by id only, and the annotations are no prediction").
			Fix("Export a snapshot that includes the predictions themselves, or give the file that they were imported from")
	}
	if len(results) == 0 {
		r.isAddress(text, nil)
		r.LeaveOut(text, unannotatedTask, r.line)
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
	regions, err := r.inOneField(t.data, results[0].spans)
	if err != nil {
		return err
	}
	spans, err := r.parseSpans(regions)
	if err != nil {
		return err
	}
	if text = r.taskText(t.data, spans); r.isAddress(text, spans) {
		return r.textIsElsewhere()
	}
	r.enter(t.data)
	return r.addText(nil, "", text, spans)
}

// oneModel keeps the predictions of the version that the user names, and doubts those of several.
func (r *rowReader) oneModel(results []result) ([]result, error) {
	var models []string
	for _, p := range results {
		if p.model != "" && !slices.Contains(models, p.model) {
			models = append(models, p.model)
		}
	}
	if at := slices.IndexFunc(results, func(p result) bool { return slices.Contains(r.Options.LabelColumns, p.model) }); at >= 0 {
		r.model = results[at].model
		return results[at : at+1], nil
	}
	if r.model != "" {
		return nil, r.lacksPrediction()
	}
	if len(models) < 2 {
		return results, nil
	}
	return nil, reader.Doubtful(r.refuse("the task has the predictions of %s", notice.List(models)).
		Fix("Choose one with --label-column"), "label-column", models...)
}

// askedField is the one that the user names as the column of the gold or of this file.
func (r *rowReader) askedField(data object) string {
	for _, asked := range slices.Concat(r.Options.LabelColumns, r.Options.GoldColumns) {
		if _, ok := data.Text(strings.ToLower(asked)); ok {
			return strings.ToLower(asked)
		}
	}
	return ""
}

// inOneField keeps the spans in the field that the user names. Without one, all of a file's must lie in the same.
func (r *rowReader) inOneField(data object, regions []any) (kept []any, err error) {
	asked := r.askedField(data)
	for _, region := range regions {
		target := strings.ToLower(jsonrows.Scalar(follow(region, "to_name")))
		if _, named := data.Text(target); r.targets[target] == "" && named {
			r.targets[target] = target
		} else if span, _ := parseSpan(region); r.targets[target] == "" {
			r.targets[target] = fittingField(data, []collect.Span{span}, r.textField)
		}
		if field := r.targets[target]; asked == "" || field == "" || field == asked {
			kept = append(kept, region)
		}
	}
	fields := slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(r.targets))), func(field string) bool { return field == "" })
	if asked == "" && len(fields) > 1 {
		return nil, reader.Doubtful(r.refuse("the spans lie in the fields %s, and one is read as the text", notice.List(fields)).
			Fix("Choose it with --label-column"), "label-column", fields...)
	}
	return kept, nil
}

func regionKey(region any) string {
	return fmt.Sprint(follow(region, "to_name"), follow(region, "value.start"), "-", follow(region, "value.end"))
}

func (r *rowReader) textIsElsewhere() error {
	return r.refuse("the task holds the address of its text, and not the text").
		Fix("Put each text itself under data; nerprobe fetches nothing")
}

// taskText is the field that spans have been seen to fit, since each project names its own. Failing that it is the
// one called text, or else the longest.
func (r *rowReader) taskText(data object, spans []collect.Span) string {
	if field := cmp.Or(r.askedField(data), fittingField(data, spans, r.textField)); field != "" {
		r.textField = field
	}
	if text, ok := data.Text(r.textField, "text"); ok {
		return text
	}
	longest, texts := "", 0
	for _, key := range data.Keys() {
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
	for _, key := range append([]string{likeliest, "text"}, data.Keys()[:min(data.Len(), mostFields)]...) {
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
		for _, value := range results[0].spans {
			span, _ := parseSpan(value)
			spans = append(spans, span)
		}
	}
	return fittingField(t.data, spans, "")
}

// resultsOf gives the spans of each annotation that was not cancelled, the ground truth first.
func resultsOf(annotations any) []result {
	var results []result
	list, _ := annotations.([]any)
	truth := 0
	for _, element := range list {
		o, _ := jsonrows.AsObject(element)
		regions, ok := o.Get("result").([]any)
		if !ok || o.Get("was_cancelled") == true || o.Get("skipped") == true {
			continue
		}
		var spans []any
		labelled := map[string]bool{} // a taxonomy on such a region only says more of it
		for _, region := range regions {
			if follow(region, "value.labels.0") != nil {
				labelled[regionKey(region)] = true
			}
		}
		for _, region := range regions {
			if follow(region, "value.taxonomy") == nil || !labelled[regionKey(region)] {
				spans = appendSpans(spans, follow(region, "value"), jsonrows.Scalar(follow(region, "to_name")), follow(region, "score"))
			}
		}
		if results = append(results, result{spans, o.Name("model_version")}); o.Get("ground_truth") == true {
			truth = len(results) - 1
		}
	}
	if truth > 0 {
		results[0], results[truth] = results[truth], results[0]
	}
	return results
}

// appendSpans adds a span for each label of a region, and passes over choices, relations and the like.
func appendSpans(spans []any, region any, target string, score any) []any {
	o, _ := jsonrows.AsObject(region)
	if score == nil {
		score = o.Get("score")
	}
	if o.Has("hypertextlabels", "paragraphlabels") {
		spans = append(spans, nil) // not offsets into plain text, so it must be refused
	}
	tags, _ := o.Get("labels").([]any)
	if branches, _ := o.Get("taxonomy").([]any); o.Has("start") && tags == nil {
		for _, branch := range branches {
			names, _ := jsonrows.Scalars(branch)
			tags = append(tags, strings.Join(names, "/"))
		}
	}
	for _, label := range tags {
		spans = append(spans, jsonrows.ObjectOf(
			"start", o.Get("start"), "end", o.Get("end"), "text", o.Get("text"), "label", label, "to_name", target, "score", score,
		))
	}
	return spans
}
