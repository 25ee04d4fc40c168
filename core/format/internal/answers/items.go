package answers

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/internal/typenames"
)

// The keys of an item, in order of preference.
var (
	typeKeys    = strings.Fields("entity_group label labels type entity_type entitytype tag category class ner entity")
	mentionKeys = strings.Fields("text mention entity_text entity_name name span surface value word token phrase entity")
	startKeys   = strings.Fields("start start_char start_index start_offset start_pos char_start begin beginoffset startindex offset")
	endKeys     = strings.Fields("end end_char end_index end_offset end_pos char_end endoffset endindex")
	pairKeys    = strings.Fields("span offsets offset position indices range")

	offsetKey = lazy.Regexp(`start|begin|offset|span|interval|^(from|pos|position|indices|range)$`)
)

// fields has the keys of an item as headings spell them, each with what it holds.
var fields = func() map[string]string {
	fields := map[string]string{}
	for _, key := range typeKeys {
		fields[typenames.Key(key)] = "type"
	}
	for _, key := range append([]string{"named entity"}, mentionKeys...) {
		fields[typenames.Key(key)] = "name"
	}
	return fields
}()

func typeKey(heading string) bool { return lookUp(fields, heading) == "type" }

func fieldKey(heading string) bool { return lookUp(fields, heading) != "" }

// fromObject reads an object that is one item, or several of one type. In a list, its keys may be in any language.
func (p *parser) fromObject(value jsonrows.Object, under string, inList bool) (items []item, ok bool) {
	o, _ := jsonrows.AsObject(value)
	if o.Has(listKeys...) {
		return nil, false
	}
	typeKey, typeName := p.typeIn(o)
	mentionKey, names := p.namesIn(o, typeKey)
	if typeKey == "entity" && names == nil && !o.Has(startKeys...) {
		typeKey, typeName, mentionKey, names = "", "", typeKey, []string{typeName}
	}
	if typeKey == "" && under == "" || mentionKey == "" && !o.Has(startKeys...) {
		typeKey, mentionKey = p.guessKeys(value, typeKey, mentionKey, inList)
		if typeName = sole(o.Get(typeKey)); names == nil && mentionKey != "" {
			names = []string{o.Name(mentionKey)}
		}
	}
	if typeName == "" || !p.types.knows(typeName) && p.types.rank(under) == own {
		typeName = under
	}
	switch {
	case names == nil && typeName != "" && (o.Has(startKeys...) || o.Has(pairKeys...) || typeKey != "" && o.Len() == 1):
		names = []string{""}
	case names == nil, typeName == "" && (!inList && o.Len() > 1 || isList(o.Get(mentionKey)) || p.hasGroups(value)):
		return nil, false
	}
	_, score := o.Find(collect.ScoreKeys...)
	for _, name := range names {
		it := p.withOffsetsIn(o, item{Text: name, Type: typeName})
		it.detail = collect.DetailOf(score, typeName)
		items = append(items, it)
	}
	for key, inner := range o.All() {
		if key != mentionKey && key != typeKey && !jsonrows.IsScalar(inner) && !p.isRemarkKey(key) {
			p.checkValue(inner, false)
		}
	}
	return items, true
}

// hasGroups recognises {"text": "Mira left", "PER": ["Mira"]}.
func (p *parser) hasGroups(o jsonrows.Object) bool {
	for key, value := range o.All() {
		if p.types.knows(key) || !jsonrows.IsScalar(value) && !isNumbers(value) && value != nil && !p.isRemarkKey(key) {
			return true
		}
	}
	return false
}

// typeIn takes the surest type, as from {"label": "Mira", "type": "PER"}.
func (p *parser) typeIn(o jsonrows.Object) (key, typeName string) {
	best := rank(-1)
	for _, candidate := range typeKeys {
		if name := p.types.named(sole(o.Get(candidate))); name != "" && p.types.rank(name) > best && (candidate != "entity" || key == "" || !p.has(name)) {
			if key, typeName, best = candidate, name, p.types.rank(name); best == own {
				break
			}
		}
	}
	return key, typeName
}

// namesIn prefers a name that the text has, and that is not all of it. A list is of tokens, or else of names.
func (p *parser) namesIn(o jsonrows.Object, typeKey string) (key string, names []string) {
	for _, candidate := range mentionKeys {
		value := o.Get(candidate)
		if value == nil || candidate == typeKey || isNumbers(value) {
			continue
		}
		if key != "" && p.isName(names[0]) {
			break
		}
		found, _ := jsonrows.Scalars(value)
		if jsonrows.IsScalar(value) {
			found = []string{jsonrows.Scalar(value)}
		} else if joined := strings.Join(found, " "); p.has(joined) {
			found = []string{joined}
		}
		if len(found) > 0 && (key == "" || p.isName(found[0])) {
			key, names = candidate, found
		}
	}
	return key, names
}

// guessKeys finds a missing key by its value: the one name of the text, and the one known type or else the one other word.
func (p *parser) guessKeys(o jsonrows.Object, typeKey, mentionKey string, inList bool) (string, string) {
	var names, known, either, others []string
	keys := o.Keys()
	keysInText := countFunc(keys, func(key string) bool { return !fieldKey(key) && p.has(key) }) // as with a type for each name
	for _, written := range keys {
		key := strings.ToLower(written)
		switch value, isText := o.Get(written).(string); {
		case key == typeKey || key == mentionKey || p.isRemarkKey(key):
		case p.types.knows(key), keysInText > 1:
			return typeKey, mentionKey
		case !isText:
		case p.isType(value):
			known = append(known, key)
		case p.types.knows(value):
			either = append(either, key)
		case p.has(value):
			names = append(names, key)
		case looksLikeType(value) && inList:
			others = append(others, key)
		}
	}
	if known == nil && typeKey == "" && either != nil { // the text has the word album, too
		known, either = either[len(either)-1:], either[:len(either)-1]
	}
	if names == nil {
		names = either
	}
	if known == nil {
		known = others
	}
	if typeKey == "" && len(known) == 1 && (mentionKey != "" || len(names) == 1) {
		typeKey = known[0]
	}
	if mentionKey == "" && typeKey != "" && len(names) == 1 {
		mentionKey = names[0]
	} else if mentionKey == "" && typeKey != "" && names == nil && len(others) == 1 && others[0] != typeKey {
		mentionKey = others[0]
	}
	return typeKey, mentionKey
}

// sole reads a string, which may be alone in a list.
func sole(value any) string {
	if list, _ := jsonrows.Scalars(value); len(slices.Compact(list)) == 1 {
		return list[0]
	}
	return jsonrows.Scalar(value)
}

func isNumbers(value any) bool {
	list, _ := value.([]any)
	return len(list) > 0 && !slices.ContainsFunc(list, func(element any) bool { _, ok := element.(float64); return !ok })
}

// fromTuple reads a name and its type, in either order and among offsets and remarks, or else names without any type.
func (p *parser) fromTuple(tuple []any, under string) (items []item, ok bool) {
	if tokens, _ := jsonrows.Scalars(tuple); under != "" && !isNumbers(tuple) && p.has(strings.Join(tokens, " ")) {
		return []item{{Text: strings.Join(tokens, " "), Type: under}}, true
	}
	words, offsets, names := p.sortCells(tuple)
	var it item
	switch joined := strings.Join(words, " "); {
	case len(words) == 1 && names != nil:
		return p.fromList(names, words[0])
	case names != nil || len(words) == 0 && (under == "" || len(offsets) < 2):
		return nil, false
	case under != "" && len(words) > 1 && p.isType(words[1]):
		it = item{Text: words[0], Type: words[1]}
	case under != "" && len(words) > 1 && p.has(words[0]) && !p.has(words[1]):
		it = item{Text: words[0], Type: under}
	case under != "":
		it = item{Text: joined, Type: under}
	case len(words) == 1 && len(offsets) >= 2 && (p.types.knows(words[0]) || !p.has(words[0])):
		it = item{Type: words[0]}
	case len(words) > 1 && p.isPair(words[0], words[1]):
		if it = (item{Text: words[0], Type: words[1]}); offsets != nil && p.isReversed(it) {
			it.Text, it.Type = it.Type, it.Text
		}
		p.checkValue(tuple[min(len(tuple), 2):], false)
	default:
		for _, word := range words {
			items = append(items, item{Text: word})
		}
		p.checkValue(tuple, false)
		return items, slices.ContainsFunc(words, p.has)
	}
	if len(offsets) >= 2 {
		it = p.withOffsets(it, offsets[0], offsets[1])
	}
	if score, isNumber := tuple[len(tuple)-1].(float64); isNumber && (score != math.Trunc(score) || score <= 1 && len(offsets) != 2) {
		it.detail = corpus.Confident(score)
	}
	return []item{it}, true
}

func (p *parser) isPair(a, b string) bool {
	return p.types.knows(a) || p.types.knows(b) || !isNoLabel(b) || p.types.only == "" && p.has(a) != p.has(b)
}

// sortCells gives a tuple's strings, its whole numbers, and any list of names in it.
func (p *parser) sortCells(tuple []any) (words []string, offsets []int, names []any) {
	digits := countFunc(tuple, func(cell any) bool { _, ok := jsonrows.WholeNumber(cell); return ok })
	for i, cell := range tuple {
		text, isText := cell.(string)
		number, isWhole := jsonrows.WholeNumber(cell)
		switch list, _ := cell.([]any); {
		case isWhole && (digits == 2 && len(tuple) > 2 && (!isText || len(tuple) < 5) || digits > 2 && i > 0):
			offsets = append(offsets, number)
		case isText:
			words = append(words, text)
		case isWhole && i == 0 && len(tuple) == 2: // a year
			words = append(words, jsonrows.Scalar(cell))
		case isNumbers(cell) && len(list) == 2:
			offsets = append(offsets, int(list[0].(float64)), int(list[1].(float64)))
		case list != nil:
			if tokens, _ := jsonrows.Scalars(list); p.has(strings.Join(tokens, " ")) {
				words = append(words, strings.Join(tokens, " "))
			} else {
				names = list
			}
		}
	}
	return words, offsets, names
}

func (p *parser) withOffsetsIn(o jsonrows.Object, it item) item {
	if o.Len() <= 2 && it.Text != "" {
		return it
	}
	_, start := o.Find(startKeys...)
	_, end := o.Find(endKeys...)
	for _, key := range pairKeys {
		if pair, _ := o.Get(key).([]any); len(pair) == 2 && isNumbers(pair) {
			start, end = pair[0], pair[1]
		}
	}
	if from, ok := jsonrows.WholeNumber(start); ok {
		to, _ := jsonrows.WholeNumber(end)
		length, _ := jsonrows.WholeNumber(o.Get("length"))
		return p.withOffsets(it, from, cmp.Or(to, from+length))
	}
	for key, value := range o.All() {
		if _, isText := value.(string); !isText && value != nil && offsetKey.MatchString(key) {
			it.counted = true
		}
	}
	return it
}

// withOffsets trusts the start of an item that has a text only if that text stands there: models count badly.
func (p *parser) withOffsets(it item, start, end int) item {
	if it.counted = start >= 0; it.Text != "" {
		byCharacters, _ := p.finder.Ruler().Extent(start, start+1)
		places := p.finder.Whole(it.Text)
		at := slices.IndexFunc(places, func(e passage.Extent) bool { return e.Start == byCharacters.Start && byCharacters.End > 0 })
		if at < 0 || p.inTokens {
			byWords, fits := p.wordExtent(start, start+1)
			at = slices.IndexFunc(places, func(e passage.Extent) bool { return fits && e.Start == byWords.Start })
		}
		if exact, fits := p.finder.Ruler().Extent(start, end); fits && p.text[exact.Start:exact.End] == it.Text {
			it.at = exact
		} else if at >= 0 {
			it.at = places[at]
		}
		return it
	}
	extent, fits := p.finder.Ruler().Extent(start, end)
	if p.inTokens {
		extent, fits = p.wordExtent(start, end)
	}
	if p.measured++; fits {
		it.Text, it.at = strings.TrimSpace(p.text[extent.Start:extent.End]), extent
	}
	if !fits || !slices.Contains(p.finder.Whole(it.Text), extent) {
		p.miscounted++
	}
	return it
}

// wordExtent counts the words between the text's spaces.
func (p *parser) wordExtent(start, end int) (passage.Extent, bool) {
	words, _ := passage.FindTokens(p.text, strings.Fields(p.text))
	if start < 0 || end <= start || end > len(words) {
		return passage.Extent{}, false
	}
	return passage.Extent{Start: words[start].Start, End: words[end-1].End}, true
}
