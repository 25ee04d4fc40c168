package answers

import (
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/scan"
)

var (
	// listKeys hold an answer's entities, the likeliest first.
	listKeys = strings.Fields("entities named_entities namedentities ents spans mentions names ner ner_tags " +
		"final_answer output answer result results items arguments parameters")
	// remarkKeys hold the request, talk about the answer, or another layer.
	remarkKeys = scan.SetOf(`sentence input tokens words context id model status lang count total summary source steps
		confidence score probability description definition keywords topics sentiment relations relationships coreferences
		types entitytypes labelsused schema rejected excluded ignored discarded notentities nonentities`)
	// aboutAnswer are usual types, which may as well say when, and in which language, an answer was written.
	aboutAnswer = scan.SetOf("language date time number")
)

func (p *parser) isRemarkKey(key string) bool {
	return (lookUp(remarkKeys, key) || isTalk(key)) && p.types.rank(key) != own
}

// itemsOf reads a list of items, a list for each type, a type for each name, a label for each token, or one item.
// Names that have no type of their own get the one that they stand under, if any.
func (p *parser) itemsOf(value any, under string) (items []item, ok bool) {
	switch value := value.(type) {
	case []any:
		if tags, ok := jsonrows.Scalars(value); ok && len(tags) > 0 && under == "" {
			if !slices.ContainsFunc(tags, isNoLabel) {
				return p.fromLabels(strings.Fields(p.text), tags)
			}
			return p.fromTuple(value, "")
		}
		return p.fromList(value, under)
	case jsonrows.Object:
		if items, ok := p.fromObject(value, under, false); ok {
			return items, true
		}
		return p.fromGroups(value, under)
	}
	return nil, false
}

func isNoLabel(cell string) bool { return !labels.IsLabel(cell) }

func (p *parser) fromList(list []any, under string) (items []item, ok bool) {
	for _, element := range list {
		var inner []item
		switch element := element.(type) {
		case nil:
			continue
		case []any:
			if pair, isPair := jsonrows.Scalars(element); isPair && len(pair) == 2 && under == "" && !isNumbers(element) {
				inner, ok = []item{{Text: pair[0], Type: pair[1]}}, true
			} else if len(element) > 1 && slices.ContainsFunc(element, jsonrows.IsScalar) || len(element) == 1 && under != "" {
				inner, ok = p.fromTuple(element, under)
			} else {
				inner, ok = p.itemsOf(element, under)
			}
		case jsonrows.Object:
			if inner, ok = p.fromObject(element, under, true); !ok {
				inner, ok = p.fromGroups(element, under)
			}
		default:
			if inner, ok = []item{{Text: jsonrows.Scalar(element), Type: under}}, true; p.isNone(inner[0].Text) {
				continue
			}
		}
		if !ok {
			p.checkValue(element, false)
			inner = []item{{}}
		}
		items = append(items, inner...)
	}
	return p.joinTokens(items)
}

func (p *parser) isNone(name string) bool { return name == "" || saysNone(name) && !p.has(name) }

// fromGroups reads {"PER": ["Mira"]} and {"Mira": "PER"}, and the list that an object wraps.
func (p *parser) fromGroups(groups jsonrows.Object, under string) (items []item, ok bool) {
	o, _ := jsonrows.AsObject(groups)
	if rows := transposed(o); rows != nil {
		return p.fromList(rows, under)
	}
	listKey, list := o.Find(listKeys...)
	if p.types.rank(listKey) == own {
		listKey, list = "", nil
	}
	keys := groups.Keys()
	around := company{
		wraps: list != nil,
		lists: slices.ContainsFunc(keys, func(key string) bool { return isList(groups.Get(key)) && p.types.rank(key) == own }),
	}
	if typeName := o.Name(typeKeys...); typeName != "" && (around.wraps || p.types.knows(typeName)) {
		under, around.oneType = typeName, true
		p.checkValue(o.Name(mentionKeys...), true)
	}
	if around.wraps {
		items, ok = p.fromMember(list, under)
	} else if !around.lists && !p.types.knows("error") && envelope.Failed(groups) {
		return nil, false
	}
	for _, key := range keys {
		if strings.EqualFold(key, listKey) || p.passesOver(key, groups.Get(key), around) {
			continue
		}
		more, read := p.fromGroup(key, groups.Get(key), under)
		switch ok = ok || read; {
		case !read:
			p.checkValue(jsonrows.ObjectOf(key, groups.Get(key)), false)
		case around.wraps:
			items = p.merge(items, more)
		default:
			items = append(items, more...)
		}
	}
	if !ok && groups.Len() > 0 {
		return nil, false
	}
	return p.joinTokens(items)
}

// company is what else an object has, which says what one of its keys may be.
type company struct {
	wraps   bool // a list of entities
	lists   bool // a list for one of the gold's types
	oneType bool // the type of all its names, as in {"type": "PER", "names": ["Mira"]}
}

// passesOver reports whether a key holds no entities to read. Unless it is known why, its value is checked.
func (p *parser) passesOver(key string, value any, around company) bool {
	word, isScalar := jsonrows.Scalar(value), jsonrows.IsScalar(value)
	switch {
	case p.isRemarkKey(key) && !p.types.knows(word):
	case isScalar && fieldKey(key) && p.types.rank(key) != own && (around != company{} || p.isText(word)):
	case isScalar && strings.EqualFold(key, "language") && (around.wraps || len(word) == len("en")):
	case p.types.knows(key):
		return false
	case around.wraps:
		_, isWords := jsonrows.Scalars(value)
		p.checkValue(jsonrows.ObjectOf(key, value), isWords)
	case around.lists && isScalar && !p.isType(word):
		p.checkValue(value, true)
	default:
		return false
	}
	return true
}

// fromMember reads the value of one of the listKeys, which may be an answer in words.
func (p *parser) fromMember(value any, under string) (items []item, ok bool) {
	written, isText := value.(string)
	switch {
	case !isText:
		return p.itemsOf(value, under)
	case under != "":
		return p.ofOneType(written, under), true
	case written == "":
		return nil, true
	}
	return p.fromText(written)
}

// transposed turns a list of names and a list of their types into items. datasets stores a list of objects so.
func transposed(o jsonrows.Object) []any {
	typeKey, typeNames := o.Find("type", "label", "types", "labels", "tags", "ner_tags", "entity_type", "entity_group", "category")
	column, _ := jsonrows.Scalars(typeNames)
	if len(column) == 0 {
		return nil
	}
	for _, key := range slices.Concat(mentionKeys, []string{"tokens", "words", "entities", "names", "start"}) {
		if names, ok := jsonrows.Scalars(o.Get(key)); ok && len(names) == len(column) {
			columns := o.Clone()
			columns.Delete(typeKey)
			if columns.Set("type", typeNames); key != "start" {
				columns.Delete(key)
				columns.Set("text", o.Get(key))
			}
			return columns.Transpose("type")
		}
	}
	return nil
}

// fromGroup reads a type with its names, or a name with its type.
func (p *parser) fromGroup(key string, value any, under string) (items []item, ok bool) {
	typeName, known := p.types.named(key), p.types.knows(p.types.named(key))
	if items, ok := p.fromNameKey(key, value, under); ok {
		return items, true
	}
	if !known && p.types.rank(under) == own || !looksLikeType(typeName) && under != "" {
		typeName, known = under, true
	}
	if scan.IsNumber([]byte(typeName)) && !jsonrows.IsScalar(value) { // the keys number the items
		typeName = ""
	}
	switch value := value.(type) {
	case nil:
		return nil, known
	case string:
		if p.isNone(value) {
			return nil, known
		}
		if items = p.ofOneType(value, typeName); !p.has(items[0].Text) && (!known || lookUp(aboutAnswer, key)) {
			return nil, false
		}
		p.checkInvented(items)
		return items, true
	case float64:
		return []item{{Text: jsonrows.Scalar(value), Type: typeName}}, known && p.has(jsonrows.Scalar(value))
	}
	items, ok = p.itemsOf(value, typeName)
	// Under a key that is no known type, a list may be of anything.
	mayBeName := func(it item) bool {
		return it.placed() || p.has(it.Text) || it.Type != typeName || !p.types.knows(it.Text) && strings.Count(it.Text, " ") < 3
	}
	return items, ok && (known || len(items) == 0 || slices.ContainsFunc(items, mayBeName))
}

// fromNameKey reads {"Mira": "PER"}, {"Mira": {"type": "PER"}}, and {"Mira": 0.9} under a type.
func (p *parser) fromNameKey(name string, value any, under string) (items []item, ok bool) {
	typeNames, isWords := jsonrows.Scalars(value)
	if o, isObject := value.(jsonrows.Object); isObject {
		if inner, _ := jsonrows.AsObject(o); inner.Has(mentionKeys...) || inner.Has(listKeys...) || !inner.Has(typeKeys...) && (under == "" || !p.has(name)) {
			return nil, false
		}
		named := o.Clone()
		named.Set("text", name)
		return p.fromObject(named, under, false)
	} else if !isWords {
		typeNames = []string{jsonrows.Scalar(value)}
	}
	if _, isNumber := value.(float64); (isNumber || isNumbers(value)) && under != "" && p.has(name) {
		return []item{{Text: name, Type: under, detail: collect.DetailOf(value, under)}}, true
	}
	if len(typeNames) == 0 || !p.isReversed(item{Text: typeNames[0], Type: name}) && (typeNames[0] != "O" || p.types.knows(name)) ||
		!p.has(name) && len(typeNames) > 1 {
		return nil, false
	}
	for _, typeName := range typeNames {
		items = append(items, item{Text: name, Type: cmp.Or(typeName, under)})
	}
	return items, true
}
