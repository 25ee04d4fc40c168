package jsonrows

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// AsObject takes a value that is an object. If a key has capitals, it gives a copy with them in lower case.
func AsObject(value any) (Object, bool) {
	o, ok := value.(Object)
	if o == nil || !o.capitals {
		return o, ok
	}
	folded := ObjectOf()
	for _, key := range o.Keys() {
		folded.Set(strings.ToLower(key), o.Get(key))
	}
	return folded, true
}

func isLower(key string) bool {
	for i := range len(key) {
		if c := key[i]; c >= utf8.RuneSelf || 'A' <= c && c <= 'Z' {
			return key == strings.ToLower(key)
		}
	}
	return true
}

// Find gives the first of the keys that has a value other than null.
func (o *members) Find(keys ...string) (string, any) {
	for _, key := range keys {
		if value := o.Get(key); value != nil {
			return key, value
		}
	}
	return "", nil
}

// Has reports whether any of the keys has such a value.
func (o *members) Has(keys ...string) bool {
	key, _ := o.Find(keys...)
	return key != ""
}

// Text gives the first of the keys that has a string.
func (o *members) Text(keys ...string) (string, bool) {
	for _, key := range keys {
		if text, ok := o.Get(key).(string); ok {
			return text, true
		}
	}
	return "", false
}

// Name gives the first of the keys' values as a [Scalar].
func (o *members) Name(keys ...string) string {
	_, value := o.Find(keys...)
	return Scalar(value)
}

// Scalar writes a string or a number, and is empty for anything else.
func Scalar(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// IsScalar reports whether a value is a string or a number.
func IsScalar(value any) bool {
	switch value.(type) {
	case string, float64:
		return true
	}
	return false
}

// Scalars reads a list of strings and numbers.
func Scalars(value any) ([]string, bool) { return ScalarsIn(nil, value) }

// ScalarsIn is [Scalars] in the room of an earlier list.
func ScalarsIn(room []string, value any) ([]string, bool) {
	list, ok := value.([]any)
	if len(list) > 0 && !IsScalar(list[0]) {
		return nil, false
	}
	if room == nil || cap(room) < len(list) {
		room = make([]string, len(list))
	}
	texts := room[:len(list)]
	for i, element := range list {
		text, isText := element.(string)
		if !isText {
			if text = Scalar(element); text == "" {
				return nil, false
			}
		}
		texts[i] = text
	}
	return texts, ok
}

// WholeNumber reads an offset, which some tools write as a string.
func WholeNumber(value any) (int, bool) {
	if number, ok := value.(float64); ok {
		return int(max(-1, min(number, math.MaxInt32))), number == math.Trunc(number)
	}
	number, err := strconv.Atoi(Scalar(value))
	return number, err == nil
}

// Transpose turns an object of lists into a list of objects, as long as the list under one of the keys.
// datasets and pandas store lists of objects so.
func (o *members) Transpose(keys ...string) []any {
	_, leading := o.Find(keys...)
	list, _ := leading.([]any)
	rows := make([]any, len(list))
	for i := range rows {
		rows[i] = ObjectOf()
	}
	for key, value := range o.All() {
		if column, ok := value.([]any); ok && len(column) == len(rows) {
			for i, cell := range column {
				rows[i].(Object).Set(key, cell)
			}
		}
	}
	return rows
}
