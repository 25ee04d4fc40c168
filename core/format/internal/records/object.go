package records

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An object is a JSON object, or a row of Parquet or CSV. Its keys are in lower case.
type object map[string]any

func asObject(value any) (object, bool) {
	o, ok := value.(map[string]any)
	for key := range o {
		if key != strings.ToLower(key) {
			folded := object{}
			for _, key := range slices.Sorted(maps.Keys(o)) {
				folded[strings.ToLower(key)] = o[key]
			}
			return folded, true
		}
	}
	return o, ok
}

// find gives the first of the keys that has a value other than null.
func (o object) find(keys ...string) (string, any) {
	for _, key := range keys {
		if value := o[key]; value != nil {
			return key, value
		}
	}
	return "", nil
}

func (o object) has(keys ...string) bool {
	key, _ := o.find(keys...)
	return key != ""
}

// text gives the first of the keys that has a string.
func (o object) text(keys ...string) (string, bool) {
	for _, key := range keys {
		if text, ok := o[key].(string); ok {
			return text, true
		}
	}
	return "", false
}

// name gives the first of the keys' values as a [scalar].
func (o object) name(keys ...string) string {
	_, value := o.find(keys...)
	return scalar(value)
}

// scalar writes a string or a number, and is empty for anything else.
func scalar(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

func isScalar(value any) bool {
	switch value.(type) {
	case string, float64:
		return true
	}
	return false
}

// scalars reads a list of strings and numbers.
func scalars(value any) ([]string, bool) {
	list, ok := value.([]any)
	texts := make([]string, len(list))
	for i, element := range list {
		if !isScalar(element) {
			return nil, false
		}
		texts[i] = scalar(element)
	}
	return texts, ok
}

// wholeNumber reads an offset, which some tools write as a string.
func wholeNumber(value any) (int, bool) {
	if number, ok := value.(float64); ok {
		return int(max(-1, min(number, math.MaxInt32))), number == math.Trunc(number)
	}
	number, err := strconv.Atoi(scalar(value))
	return number, err == nil
}

// transpose turns an object of lists into a list of objects, as long as the list under one of the keys.
// datasets and pandas store lists of objects so.
func (o object) transpose(keys ...string) []any {
	_, leading := o.find(keys...)
	list, _ := leading.([]any)
	rows := make([]any, len(list))
	for i := range rows {
		rows[i] = map[string]any{}
	}
	for key, value := range o {
		if column, ok := value.([]any); ok && len(column) == len(rows) {
			for i, cell := range column {
				rows[i].(map[string]any)[key] = cell
			}
		}
	}
	return rows
}

// Scalars reads a list of strings and numbers, as [jsonrows.Parse] gives it.
func Scalars(value any) ([]string, bool) { return scalars(value) }
