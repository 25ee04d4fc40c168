package records

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
)

// What the keys of an unknown layout say of themselves.
var (
	startName  = lazy.Regexp(`start|begin|^(char_?)?(offset|from|first)$`)
	endName    = lazy.Regexp(`end|stop|^to$`)
	lengthName = lazy.Regexp(`^len|length`)
	tokensName = lazy.Regexp(`tok|word|sent|line|para`)
)

// guessOffsets gives the paths of what look like a span's offsets: a number named as a start, or two that rise.
func guessOffsets(span object) (start, end, length string) {
	var walk func(o object, above string)
	walk = func(o object, above string) {
		for _, key := range o.Keys() {
			value, path := o.Get(key), above+key
			if pairs, _ := value.([]any); len(pairs) == 1 {
				value, path = pairs[0], path+".0"
			}
			_, isNumber := value.(float64)
			better := func(known string) bool {
				return known == "" || tokensName.MatchString(known) && !tokensName.MatchString(key)
			}
			switch inner, isObject := jsonrows.AsObject(value); {
			case isObject && above == "" && key != outerKey:
				walk(inner, path+".")
			case isRange(value) && better(start):
				start, end = path+".0", path+".1"
			case !isNumber:
			case startName.MatchString(key) && better(start):
				start = path
			case lengthName.MatchString(key):
				length = path
			case endName.MatchString(key) && better(end):
				end = path
			}
		}
	}
	walk(span, "")
	return start, end, length
}

func isRange(value any) bool {
	list, _ := value.([]any)
	if len(list) != 2 {
		return false
	}
	first, isWhole := jsonrows.WholeNumber(list[0])
	last, isWholeToo := jsonrows.WholeNumber(list[1])
	return isWhole && isWholeToo && first <= last
}

func hasOffsets(span object) bool {
	start, end, length := guessOffsets(span)
	return start != "" && end+length != ""
}

// findSpans looks through a value for a list of objects that have offsets, and gives its path and the first of them.
func findSpans(value any) (path string, first object) {
	list, isList := value.([]any)
	if isList && len(list) > 0 {
		value = list[0]
	}
	o, _ := jsonrows.AsObject(value)
	if isList && hasOffsets(o) {
		return "", o
	}
	for _, key := range o.Keys() {
		if slices.Contains(tokenKeys, key) || slices.Contains(otherLayerKeys, key) && !slices.Contains(wrapperKeys, key) {
			continue
		}
		if path, first := findSpans(o.Get(key)); first != nil {
			return strings.TrimSuffix(key+"."+path, "."), first
		}
	}
	return "", nil
}

// otherLayerKeys hold what tools save beside a text's entities.
var otherLayerKeys = strings.Fields("sents sentences paragraphs relations events clusters corefs comments cats warnings errors meta metadata " +
	"vectors embeddings statistics usage drafts " + nestedKey)

// unknownLayout refuses spans whose parts cannot be told, and proposes fields where their keys suggest some.
func (r *rowReader) unknownLayout(path string, span object) error {
	var proposed []string
	for _, given := range r.Options.Fields {
		if strings.HasPrefix(given, "text=") || strings.HasPrefix(given, "id=") {
			proposed = append(proposed, given)
		}
	}
	start, end, length := guessOffsets(span)
	typeKey, _ := usual.typeName.in(span)
	texts := slices.DeleteFunc(span.Keys(), func(key string) bool {
		_, isText := span.Get(key).(string)
		return !isText || key == "id" || slices.Contains(usual.quote, key)
	})
	if len(texts) == 1 {
		typeKey = cmp.Or(typeKey, texts[0])
	}
	if path != "" {
		proposed = append(proposed, "spans="+path)
	}
	ending := "end=" + end
	if end == "" {
		ending = "length=" + length
	}
	n := r.refuse("the row's spans are in no known layout").Fix("Say where their parts are, as in --fields spans=found,start=from,end=to,type=kind")
	doubt := &reader.Doubt{Notice: n, Option: "fields"}
	if start != "" && end+length != "" && typeKey != "" {
		doubt.Answers = []string{strings.Join(append(proposed, "start="+start, ending, "type="+typeKey), ",")}
		n.Remedy = "If that is where their parts are, give --fields " + doubt.Answers[0]
	}
	if r.rows == 0 {
		return reader.Marked(n, errors.Join(reader.ErrNotData, doubt))
	}
	return doubt
}

// isUnknownSpan recognises an object that has offsets and no known layout. It is no answer, to be sought by its words.
func isUnknownSpan(value any) bool {
	o, isObject := value.(object)
	if !isObject || o.Get("start") != nil && o.Get("label") != nil {
		return false
	}
	folded, _ := jsonrows.AsObject(value)
	_, ok := parseSpan(value)
	return !ok && hasOffsets(folded)
}

var nothingFound = lazy.Regexp(`(?i)^\W*(\[\s*\]|\{\s*\}|none|no (named )?entities.*)\W*$`)

// addUnread notes whether a value could be a system's output, should its key turn out not to be read.
func (k *keyProfile) addUnread(o object, key string) {
	if k.unread || k.usual || k.spans || slices.Contains(otherLayerKeys, key) {
		return
	}
	list, isList := spanList(o.Get(key))
	written, _ := o.Get(key).(string)
	_, first := findSpans(o.Get(key))
	k.unread = slices.ContainsFunc(first.Keys(), func(key string) bool { return isText(first.Get(key)) })
	if isList && len(list) == 0 || len(written) < 100 && nothingFound.MatchString(written) {
		k.blank = true
	} else if text, _ := answerText(o); isList && len(list) > 0 {
		span, ok := parseSpan(list[0])
		k.unread = k.unread || ok && span.Quote != "" && strings.Contains(text, span.Quote)
	}
}

// unread gives the keys that are not read, and have no other known use.
func (s *keySurvey) unread() (unread []choose.Column) {
	read := s.columns()
	for _, key := range slices.Sorted(maps.Keys(s.keys)) {
		k, c := s.keys[key], keyColumn(key)
		if slices.Contains(read, c) || choose.NamesOtherData(key) || choose.NamesGold(key) || c.Usual > 0 && !k.unread {
			continue
		}
		ids := k.HoldsIDs() && c.MayHoldUnread(&k.Profile)
		if c.Spans, c.Empty = k.unread, !k.unread && (!ids || k.Zeros() == k.Numbers); k.unread || ids || k.blank && k.Cells == 0 {
			unread = append(unread, c)
		}
	}
	return unread
}

// unknownRowLike looks for spans in an unknown layout first.
func (r *rowReader) unknownRowLike(o object) error {
	if path, first := findSpans(o); first != nil {
		if text, _ := answerText(o); strings.Contains(path, ".") && strings.Contains(strings.ToLower(text), path[strings.LastIndex(path, ".")+1:]) {
			first = nil // the keys are names, which a remedy must not hold
		}
		return r.unknownLayout(path, first)
	}
	return r.unknownRow()
}

func holdsSpans(o object) bool {
	_, first := findSpans(o)
	return first != nil
}
