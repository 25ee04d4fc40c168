package records

import "nerprobe/core/format/internal/reader"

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
)

func isFromProdigy(o object) bool { return o.Get("answer") == "accept" || o.Has("_input_hash") }

func isProdigyVerdict(key string, value any) bool {
	return key == "answer" && (value == "accept" || value == "reject" || value == "ignore")
}

// isDeclined reports whether a Prodigy example or span was given any answer but accept.
func isDeclined(o object) bool { return o.Get("answer") == "reject" || o.Get("answer") == "ignore" }

func (r *rowReader) skipsExample(o object) bool {
	if isDeclined(o) || o.Has(leftOutKey) {
		text, _ := o.Text(textKeys...)
		r.LeaveOut(text, map[bool]reader.Remark{true: declinedRow, false: unannotatedTask}[isDeclined(o)], r.line)
		return true
	}
	if o.Has(severalKey) {
		r.Remark(severalResults, r.line, "")
	}
	if hash := o.Name("_input_hash"); r.seenIDs[hash] {
		r.Remark(repeatedText, r.line, "")
	} else if hash != "" {
		r.seenIDs[hash] = true
	}
	return false
}
