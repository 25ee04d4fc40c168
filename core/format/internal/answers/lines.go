package answers

import (
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/jsonrows"
)

var (
	bullet   = pattern(`^([-*•+]|#+|\d+[.)])\s+`)
	emphasis = strings.NewReplacer("**", "", "`", "")
	// A heading such as these names no type. What follows it is the answer, the text again, or talk about the answer.
	answerHeading = pattern(`(?i)^(final )?(answer|output|result|response|(named )?entities|entity|ner)( found)?:\s*`)
	textHeading   = pattern(`(?i)^(sentence|text|input):`)
	talkHeading   = pattern(`(?i)^(explanations?|notes?|reason(ing|s)?|comments?)\b[^:]{0,20}:`)
	// Nor does one that is a sentence.
	prose = pattern(`(?i)entit|\b(are|is|the|found|here)\b`)

	nextType     = pattern(`[;|,]\s+(\pL[\pL_-]*):\s`)
	bracketed    = pattern(`\s*[(\[](\pL[\pL\pN_. -]*)[)\]]\s*(?:[,;.]|$)`)
	unquotedPair = pattern(`\(([^()]+),\s*([^(),]+)\)`)
	nameThenType = pattern(`^(.+)(?:\s(?:-+|–|—|=)\s|->|=>|→|[:|,\t])\s*(?i:type:\s*)?([^:|,\t]+?)[.,;]?$`)
	withRemark   = pattern(`^(.+?)(?::|\s[-–—]|->|\s\()\s*(\pL[\pL_]*)\)?\s*[,;(:–—-]`)
	comma        = pattern(`,\s+|[，、]`)
)

// lines reads "PER: Mira, Teo", a type with a name on each line below it, and "Mira (PER)" or "Mira - PER".
// Any other line is a remark.
func (p *parser) lines(answer string) (items []item, usable bool) {
	heading := ""
	answer = p.breakBeforeTypes(emphasis.Replace(answer))
	for line := range strings.Lines(answer) {
		line = strings.Trim(line, " \t\r\n|;")
		listed, titled := bullet().MatchString(line), strings.HasPrefix(line, "#")
		line = answerHeading().ReplaceAllString(bullet().ReplaceAllString(line, ""), "")
		if usable && (talkHeading().MatchString(line) || textHeading().MatchString(line)) {
			break
		}
		if line == "" || talkHeading().MatchString(line) || textHeading().MatchString(line) {
			continue
		}
		left, right, hasColon := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
		left, right = p.types.named(unquote(left)), strings.TrimSpace(right)
		if right == "" && (p.types.knows(left) && (hasColon || !p.has(left)) || (hasColon || titled) && mayBeType(left)) {
			heading, usable = left, usable || p.types.knows(left)
			continue
		}
		found, ok := p.typeWithNames(left, right)
		if !ok {
			found, ok = p.namesWithTypes(line, heading != "")
		}
		if name := unquote(line); !ok && heading != "" && (p.has(name) || listed && p.types.knows(heading) && !saysNone(name)) {
			found, ok = []item{{Text: name, Type: heading}}, true
		}
		if !ok && p.mayNameEntity(line) {
			p.doubt(passedOver)
		}
		items, usable = append(items, found...), usable || ok
	}
	return items, usable
}

// mayNameEntity looks for a type, and for a word of the text that has a capital letter.
func (p *parser) mayNameEntity(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	return slices.ContainsFunc(words, p.types.knows) && slices.ContainsFunc(words, func(word string) bool {
		return word != strings.ToLower(word) && !prose().MatchString(word) && strings.Contains(p.text, word) && p.has(word)
	})
}

func mayBeType(heading string) bool { return looksLikeType(heading) && !prose().MatchString(heading) }

// breakBeforeTypes gives each type of "PER: Mira; LOC: Oslo" its own line.
func (p *parser) breakBeforeTypes(answer string) string {
	return nextType().ReplaceAllStringFunc(answer, func(match string) string {
		if !p.has(strings.TrimRight(match, ": \t\r\n")) { // as it has in "Kell, Orlu: LOC"
			return "\n" + match[1:]
		}
		return match
	})
}

func (p *parser) typeWithNames(typeName, list string) (items []item, ok bool) {
	known := p.types.knows(typeName)
	if list == "" || !known && !mayBeType(typeName) || p.has(typeName) && p.startsWithType(list) && (!known || !p.has(list)) {
		return nil, false
	}
	for _, name := range p.names(list) {
		if name != "" && (!saysNone(name) || name != "-" && strings.Contains(p.text, name)) {
			items = append(items, item{Text: name, Type: typeName})
		}
	}
	return items, known || slices.ContainsFunc(items, func(it item) bool { return p.has(it.Text) })
}

func (p *parser) startsWithType(list string) bool {
	first, _, _ := strings.Cut(list, " ")
	return p.types.knows(list) || p.types.knows(strings.TrimRight(first, ",;."))
}

// names parts a list at its quotation marks, or else its semicolons, or else its commas.
func (p *parser) names(list string) []string {
	list = strings.TrimSuffix(strings.TrimPrefix(list, "["), "]")
	if names, ok := jsonrows.Scalars(jsonrows.Parse("[" + list + "]")); ok && strings.ContainsAny(list, `"'`) {
		return names
	}
	names := strings.Split(list, ";")
	p.semicolons = p.semicolons || len(names) > 1 && !strings.Contains(p.text, ";")
	if len(names) == 1 && !p.semicolons {
		names = comma().Split(list, -1)
		for i := 1; i < len(names); i++ {
			if p.has(names[i-1] + "," + names[i]) {
				p.doubt(partedAtComma)
			}
		}
	}
	for i, name := range names {
		names[i] = unquote(name)
	}
	// A full stop that closes the line is no part of the last name, as that of "Inc." is.
	last := &names[len(names)-1]
	short := strings.TrimSuffix(*last, ".")
	if !strings.Contains(p.text, *last) || strings.HasSuffix(p.text, *last) && !strings.Contains(short, ".") {
		*last = short
	}
	return names
}

// namesWithTypes takes only known types from under a heading, where "Mira (the singer)" is a name with a remark.
func (p *parser) namesWithTypes(line string, underHeading bool) (items []item, ok bool) {
	add := func(name, typeName string) {
		it := item{Text: unquote(name), Type: p.types.named(unquote(typeName))}
		if p.types.knows(it.Text) && p.isReversed(it) {
			it.Text, it.Type = it.Type, it.Text
		}
		oneWord := looksLikeType(it.Type) && !strings.Contains(it.Type, " ")
		if p.types.knows(it.Type) || !underHeading && oneWord && p.has(it.Text) && !p.has(it.Type) {
			items = append(items, it)
		}
	}
	done := 0
	for _, at := range bracketed().FindAllStringSubmatchIndex(line, -1) {
		add(line[done:at[0]], line[at[2]:at[3]])
		done = at[1]
	}
	if items == nil {
		for _, pair := range unquotedPair().FindAllStringSubmatch(line, -1) {
			add(pair[1], pair[2])
		}
	}
	if pair := nameThenType().FindStringSubmatch(line); items == nil && pair != nil {
		add(pair[1], pair[2])
	}
	if pair := withRemark().FindStringSubmatch(line); items == nil && pair != nil && p.types.knows(pair[2]) && p.has(unquote(pair[1])) {
		add(pair[1], pair[2])
	}
	return items, items != nil
}

func unquote(name string) string {
	name = strings.TrimSpace(name)
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if inner, opens := strings.CutPrefix(name, quotes[0]); opens && strings.HasSuffix(inner, quotes[1]) {
			return strings.TrimSuffix(inner, quotes[1])
		}
	}
	return name
}
