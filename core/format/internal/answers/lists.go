package answers

import (
	"maps"
	"slices"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
)

// lists is the JSON, or Python, that stands among an answer's remarks.
type lists struct {
	best    []item // of the last list that names something in the text, or else of the last
	several bool   // another such list differs from it
	loose   []item // that stand in no list, or have no type
	empty   bool   // there is a list with nothing in it
	broken  bool   // one is cut short, or is not valid
}

var opensValue = pattern(`\[\s*([\[({]\s*)*(["'\]}]|\d+\s*,|$)|\{\s*(["'}]|$)|\(\s*["']`)

func (p *parser) findLists(answer string) (found lists) {
	bestIsInText := false
	for at := opensValue().FindStringIndex(answer); at != nil; at = opensValue().FindStringIndex(answer) {
		answer = answer[at[0]:]
		const longestTuple = 1000
		candidate, isTuple := answer, answer[0] == '('
		if isTuple { // a remark may as well open so
			candidate, _, _ = strings.Cut(answer[:min(len(answer), longestTuple)], "\n")
		}
		value, length, closed := jsonrows.ParseStart(candidate)
		if found.broken = found.broken || value == nil && !isTuple; !closed && !isTuple {
			break
		}
		answer = answer[max(length, 1):]
		items, ok := p.itemsOf(value)
		inText := slices.ContainsFunc(items, func(it item) bool { return p.has(it.Text) || p.has(it.Type) })
		switch {
		case !ok:
		case len(items) == 0:
			found.empty = true
		case isOneItem(value) || !slices.ContainsFunc(items, func(it item) bool { return it.Type != "" }):
			found.loose = append(found.loose, items...)
		case inText || !bestIsInText:
			found.several = found.several || bestIsInText && !slices.Equal(items, found.best)
			found.best, bestIsInText = items, inText
		}
	}
	return found
}

// The keys of an item, in order of preference, and of a list of items.
var (
	typeKeys    = strings.Fields("entity_group label labels type entity_type entitytype tag category class ner entity")
	mentionKeys = strings.Fields("text mention entity_text entity_name name span surface value word token phrase entity")
	listKeys    = strings.Fields("entities named_entities ents spans mentions ner ner_tags output answer result results items")
	remarkKeys  = strings.Fields("text sentence input tokens words reasoning explanation thoughts note notes comment confidence")
)

func isOneItem(value any) bool {
	if o, ok := jsonrows.AsObject(value); ok {
		_, mention := o.Find(mentionKeys...)
		_, typeName := o.Find(typeKeys...)
		return jsonrows.IsScalar(mention) && !o.Has(listKeys...) && (sole(typeName) != "" || len(o) == 1) ||
			(o.Has("start") || len(o) == 1) && jsonrows.IsScalar(typeName)
	}
	cells, ok := jsonrows.Scalars(value)
	return ok && len(cells) > 0 && !labels.IsLabel(cells[0])
}

// sole reads a string, which may be alone in a list.
func sole(value any) string {
	if list, _ := value.([]any); len(list) == 1 {
		value = list[0]
	}
	return jsonrows.Scalar(value)
}

// itemsOf reads a list of items, a list for each type, a type for each name, a label for each token, or one item.
func (p *parser) itemsOf(value any) (items []item, ok bool) {
	if tags, ok := jsonrows.Scalars(value); ok && len(tags) > 0 && !slices.ContainsFunc(tags, isNoLabel) {
		return p.fromLabels(strings.Fields(p.text), tags)
	} else if ok && len(tags) > 0 {
		return p.fromCells(tags)
	}
	if isOneItem(value) {
		return []item{p.fromObject(value)}, true
	}
	switch value := value.(type) {
	case []any:
		return p.fromList(value)
	case map[string]any:
		return p.fromGroups(value)
	}
	return nil, false
}

func isNoLabel(cell string) bool { return !labels.IsLabel(cell) }

func (p *parser) fromList(list []any) (items []item, ok bool) {
	for _, element := range list {
		cells, isCells := jsonrows.Scalars(element)
		inner, ok := p.itemsOf(element)
		if isCells && len(cells) == 2 {
			inner = []item{{Text: cells[0], Type: cells[1]}}
		} else if !ok {
			inner = []item{{Text: jsonrows.Scalar(element)}}
		}
		items = append(items, inner...)
	}
	return p.joinTokens(items)
}

// fromCells reads a name and its type, with or without offsets, or else names without any type.
func (p *parser) fromCells(cells []string) (items []item, ok bool) {
	var words []string
	var offsets []any
	for i, cell := range cells {
		if _, isNumber := jsonrows.WholeNumber(cell); isNumber && len(cells) > 2 && (i > 0 || len(cells) == 3) {
			offsets = append(offsets, cell)
		} else {
			words = append(words, cell)
		}
	}
	switch {
	case len(offsets) == 2 && len(words) == 1:
		return []item{p.withOffsets(item{Type: words[0]}, offsets[0], offsets[1])}, true
	case len(offsets) == 2 && len(words) == 2:
		return []item{p.withOffsets(item{Text: words[0], Type: words[1]}, offsets[0], offsets[1])}, true
	case len(words) > 1 && (p.types.knows(words[0]) || p.types.knows(words[1]) || p.has(words[0]) != p.has(words[1])):
		return []item{{Text: words[0], Type: words[1]}}, true
	}
	for _, word := range words {
		items = append(items, item{Text: word})
	}
	return items, slices.ContainsFunc(words, p.has)
}

func (p *parser) fromObject(value any) item {
	o, _ := jsonrows.AsObject(value)
	mentionKey, mention := o.Find(mentionKeys...)
	it := item{Text: jsonrows.Scalar(mention)}
	if typeKey, typeName := o.Find(typeKeys...); typeKey != mentionKey {
		it.Type = sole(typeName)
	} else if o.Has("start") {
		it = item{Type: it.Text}
	}
	_, start := o.Find("start", "start_char", "start_index", "start_offset", "begin")
	_, end := o.Find("end", "end_char", "end_index", "end_offset")
	return p.withOffsets(it, start, end)
}

// withOffsets trusts offsets only where they give the item's text, or it has none: models count badly.
func (p *parser) withOffsets(it item, start, end any) item {
	from, hasStart := jsonrows.WholeNumber(start)
	to, hasEnd := jsonrows.WholeNumber(end)
	if !hasStart || !hasEnd {
		return it
	}
	extent, fits := p.finder.Ruler().Extent(from, to)
	if fits && (it.Text == "" || passage.Squeeze(p.text[extent.Start:extent.End]) == passage.Squeeze(it.Text)) {
		it.Text, it.at = strings.TrimSpace(p.text[extent.Start:extent.End]), extent
	}
	return it
}

// fromGroups reads {"PER": ["Mira"]} and {"Mira": "PER"}, or the list that an object wraps.
func (p *parser) fromGroups(groups map[string]any) (items []item, ok bool) {
	o, _ := jsonrows.AsObject(groups)
	if _, inner := o.Find(listKeys...); inner != nil {
		return p.parse(inner)
	}
	_, typeNames := o.Find(typeKeys...)
	if _, isColumn := typeNames.([]any); isColumn && o.Has("text", "start") { // as datasets stores a list of objects
		return p.fromList(o.Transpose(typeKeys...))
	}
	ok = len(groups) == 0
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		if slices.Contains(remarkKeys, strings.ToLower(key)) && !p.types.knows(key) {
			continue
		}
		group, isList := groups[key].([]any)
		if name, isText := groups[key].(string); isText && (p.types.knows(key) || p.types.knows(name) || p.has(key) || p.has(name)) {
			group = []any{name}
		} else if !isList && groups[key] != nil {
			continue
		}
		ok = ok || isList || group != nil || p.types.knows(key)
		for _, member := range group {
			if it := p.member(key, member); it.Text != "" && (!saysNone(it.Text) || p.has(it.Text)) {
				items = append(items, it)
			}
		}
	}
	if !ok {
		return nil, false
	}
	return p.joinTokens(items)
}

func (p *parser) member(key string, value any) item {
	it := item{Text: jsonrows.Scalar(value)}
	if cells, ok := jsonrows.Scalars(value); ok && len(cells) > 0 {
		it.Text = cells[0]
	} else if !jsonrows.IsScalar(value) {
		it = p.fromObject(value)
	}
	if it.Type == "" {
		it.Type = key
	}
	if jsonrows.IsScalar(value) && p.isReversed(it) { // a type for each name is as good a form as the other
		it.Text, it.Type = it.Type, it.Text
	}
	return it
}
