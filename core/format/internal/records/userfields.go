package records

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// fields is the layout that the user gives. What they leave out is where it usually is.
type fields struct {
	layout
	text, spans string
	scored      bool // they say where the confidence is
}

// userFields gives nil if there are none. A path to the spans also chooses them from among a row's other lists.
func userFields(f *reader.File) *fields {
	given, _ := reader.ParseFields(f.Options.Fields) // checked already
	if len(given) == 0 {
		return nil
	}
	path := func(key string, otherwise paths) paths {
		if given[key] == "" {
			return otherwise
		}
		return paths{strings.ToLower(given[key])}
	}
	u := &fields{text: strings.ToLower(given["text"]), spans: strings.ToLower(given["spans"]), layout: layout{
		start: path("start", usual.start), end: path("end", usual.end), last: path("last", nil), length: path("length", nil),
		typeName: path("type", usual.typeName), confidence: path("confidence", usual.confidence), id: path("id", nil),
		quote: anyOf("text mention entity_text surface"),
	}}
	u.scored = given["confidence"] != ""
	if u.last != nil || u.length != nil {
		u.end = nil
	}
	if given["start"]+given["end"]+given["last"]+given["length"]+given["type"] == "" {
		u.start = nil // so that a known tool's spans are read as its own
	}
	chosen := &f.Options.LabelColumns
	if f.Role == reader.AsPair {
		chosen = &f.Options.PredictedColumns
	}
	if u.spans != "" && len(*chosen) == 0 {
		*chosen = []string{u.spans}
	}
	return u
}

func (u *fields) open(o object, line int) error {
	text, spans := follow(o, u.text), gather(o, u.spans)
	if rows := wrappedRows(o); rows != nil && (u.spans == "" || spans == nil) {
		return u.openEach(rows, line)
	}
	if _, isText := text.(string); u.text != "" && !isText {
		return lacksPath(o, "text", u.text, line)
	} else if isText {
		o.Set("text", text)
	}
	if _, id := u.id.in(o); id != nil {
		o.Set(numberKey, id)
		o.Set("custom_id", id)
	}
	if _, scores := u.confidence.in(o); u.scored && scores != nil {
		o.Set(scoresKey, scores)
	}
	if u.spans == "" {
		for key, value := range o.All() {
			if !slices.Contains(tokenKeys, key) {
				o.Set(key, u.convert(value))
			}
		}
		return nil
	}
	if spans == nil && !o.Names(u.spans) {
		return lacksPath(o, "spans", u.spans, line)
	}
	if outer, _, _ := strings.Cut(u.spans, "."); slices.Contains(wrapperKeys, outer) {
		o.Delete(outer)
	}
	o.Set(u.spans, u.convert(spans))
	return nil
}

func (u *fields) openEach(rows []any, line int) error {
	for i, row := range rows {
		if o, ok := jsonrows.AsObject(row); ok {
			if err := u.open(o, line); err != nil {
				return err
			}
			rows[i] = o
		}
	}
	return nil
}

func lacksPath(o object, key, path string, line int) error {
	keys := o.Keys()
	return notice.At("", line, "the row has no %s at %s", key, path).
		Quoting("its keys are %s", notice.Excerpt(strings.Join(keys, ", "))).Fix("Correct the path in --fields")
}

// convert reads the elements of a list that are spans by this layout.
func (u *fields) convert(value any) any {
	list, _ := value.([]any)
	for i := 0; u != nil && (u.start != nil || u.scored) && i < len(list); i++ {
		element := list[i]
		if o, ok := jsonrows.AsObject(element); ok {
			if element = o; isDeclined(o) {
				continue
			}
		}
		if u.start != nil {
			if span, ok := u.span(element); ok {
				list[i] = span
			}
		} else if _, score := u.confidence.in(element); score != nil {
			if span, ok := parseSpan(list[i]); ok {
				span.Detail = collect.DetailOf(score, span.Type)
				list[i] = span
			}
		}
	}
	return value
}

// inOrderOfNumbers sorts rows without text that a service may give back in any order, if their ids count them.
func (r *rowReader) inOrderOfNumbers() error {
	var id paths
	if at := slices.IndexFunc(tools, func(l layout) bool { return l.name == r.format }); at >= 0 {
		id = tools[at].id
	}
	asked := r.textless[0].ids.Get(numberKey) != nil
	if asked {
		id = paths{numberKey}
	}
	numbers := make([]int, len(r.textless))
	for i, row := range r.textless {
		_, value := id.in(row.ids)
		var isNumber bool
		if numbers[i], isNumber = jsonrows.WholeNumber(jsonrows.Scalar(value)); !isNumber {
			numbers[i], isNumber = jsonrows.WholeNumber(lastNumber().FindString(jsonrows.Scalar(value)))
		}
		if !isNumber {
			numbers = []int{-1}
			break
		}
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(numbers)))
	if first := sorted[0]; first < 0 || first > 1 || len(sorted) != len(r.textless) || sorted[len(sorted)-1] != first+len(sorted)-1 {
		if asked {
			return notice.At("", r.textless[0].line, "the rows' ids do not count them from 0 or 1").Fix("Add each sentence to its row as text")
		}
		return nil
	}
	for i, row := range slices.Clone(r.textless) {
		r.textless[numbers[i]-sorted[0]] = row
	}
	return nil
}

var lastNumber = lazy.Regexp(`\d+$`)
