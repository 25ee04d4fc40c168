package answers

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
)

// namesOfList parts a list at its quotation marks, or else its semicolons, or else its commas.
func (p *parser) namesOfList(list string) []string {
	if strings.HasPrefix(list, "[") && !p.has(list) {
		list = strings.TrimSuffix(strings.TrimSuffix(list[1:], "."), "]")
	}
	if strings.IndexAny(list, `"'`) == 0 {
		if names, ok := jsonrows.Scalars(jsonrows.Parse("[" + list + "]")); ok {
			return names
		}
	}
	list = p.withoutRemarks(list)
	names := p.cutAt(semicolon, list)
	if p.semicolons = p.semicolons || len(names) > 1; !p.semicolons {
		names = p.cutAt(comma, list)
	}
	// A full stop that closes the line is no part of the last name, as that of "Inc." is.
	last := strings.TrimSpace(names[len(names)-1])
	short := strings.TrimSuffix(last, ".")
	if !strings.Contains(p.text, last) || strings.HasSuffix(p.text, last) && !strings.Contains(short, ".") && !strings.HasSuffix(short, " ") {
		names[len(names)-1] = short
	}
	var parted []string
	for _, name := range names {
		for _, it := range p.several(item{Text: p.unquoted(name)}) {
			if parted = append(parted, it.Text); strings.ContainsAny(it.Text, "(:") && !p.has(it.Text) {
				p.checkCells(it.Text)
			}
		}
	}
	return parted
}

var comma, semicolon = lazy.Regexp(`,\s*|[，、]`), lazy.Regexp(`;\s*`)

// cutAt keeps a comma or semicolon that is spaced as a token. Where the text has another one too, and the gold has a name
// with it, there is no telling which was meant.
func (p *parser) cutAt(separator lazy.Pattern, list string) (names []string) {
	if !strings.ContainsAny(list, ",;，、") {
		return []string{list}
	}
	start, run := 0, 0 // of the name, and of the names that follow one another in the text
	cuts := append(separator().FindAllStringIndex(list, -1), []int{len(list), len(list)})
	for i, cut := range cuts[:len(cuts)-1] {
		through := strings.TrimSuffix(list[:cuts[i+1][0]], ".")
		if len(through) < cut[1] {
			through = list[:cut[1]]
		}
		before, spaced := strings.CutSuffix(list[:cut[0]], " ")
		if (spaced || list[cut[0]:cut[1]] == ",") && strings.Contains(p.text, list[strings.LastIndex(before, " ")+1:cut[1]]+strings.TrimRight(firstWord(list[cut[1]:]), ",;.")) {
			continue
		}
		if scan.IsNumber([]byte(list[max(cut[0]-1, 0):cut[0]]+list[cut[0]+1:min(cut[0]+2, len(list))])) && list[cut[0]:cut[1]] == "," { // 1,000
			continue
		}
		if !p.has(through[run:]) {
			run = cut[1]
		} else if p.names != nil && (p.names.Has(through[run:]) || p.names.Has(through[start:])) {
			p.leave(through[run:], list)
		}
		names, start = append(names, list[start:cut[0]]), cut[1]
	}
	return append(names, list[start:])
}

var (
	aside = lazy.Regexp(`\s*\([^()]*\)`)
	dash  = lazy.Regexp(`\s(?:-+|–|—|//|#)\s`)
)

// withoutRemarks drops what stands in brackets or after a dash, unless the text has it.
func (p *parser) withoutRemarks(names string) string {
	if !strings.ContainsAny(names, "(-–—/#:") || p.has(names) {
		return names
	}
	names = aside().ReplaceAllStringFunc(names, func(remark string) string {
		if p.has(remark) {
			return remark
		}
		p.checkCells(remark)
		return ""
	})
	for _, at := range dash().FindAllStringIndex(names, -1) {
		before, after := names[:at[0]], strings.TrimRight(firstWord(names[at[1]:]), ",;")
		if !p.has(before[strings.LastIndex(before, " ")+1:] + names[at[0]:at[1]] + after) {
			// In "Mira - a singer, Teo - a sailor" the remark hides a name.
			for _, part := range comma().Split(names[at[1]:], -1)[1:] {
				if name := dash().Split(part, 2)[0]; p.isName(name) {
					p.leave(name, names)
				}
			}
			return before
		}
	}
	if name, _, ok := strings.Cut(names, ": "); ok && p.has(name) && !strings.Contains(p.text, ":") {
		return name
	}
	return names
}

var conjunction = lazy.Regexp(`\s*(?:[,;，、/|]\s*(?:and\s)?|(?:^|\s)(?:and|&)\s)\s*`)

// several parts a name that the text lacks, if it is a list of names that the text has.
func (p *parser) several(it item) (items []item) {
	if !strings.ContainsAny(it.Text, ",;，、&/|") && !strings.Contains(it.Text, "and ") || p.has(it.Text) {
		return []item{it}
	}
	parts := p.cutAt(comma, it.Text)
	if !slices.ContainsFunc(parts, func(part string) bool { return !p.has(unquote(part)) }) {
		for _, part := range parts {
			items = append(items, item{Text: unquote(part), Type: it.Type})
		}
		return items
	}
	for _, part := range conjunction().Split(it.Text, -1) {
		if part = unquote(part); part != "" && !p.has(part) {
			return []item{it}
		} else if part != "" {
			items = append(items, item{Text: part, Type: it.Type})
		}
	}
	if items == nil {
		return []item{it}
	}
	return items
}

// ofOneType reads a string that may be one name or a list of them.
func (p *parser) ofOneType(names, typeName string) (items []item) {
	if strings.Contains(p.text, names) || !strings.ContainsAny(names, ",;") {
		return p.several(item{Text: names, Type: typeName})
	}
	for _, name := range p.namesOfList(names) {
		items = append(items, item{Text: name, Type: typeName})
	}
	return items
}

// unquoted keeps the quotation marks of a name that was copied with the spaces inside them.
func (p *parser) unquoted(name string) string {
	name = strings.TrimSpace(name)
	if inner := strings.Trim(name, "*_"); inner != name && !strings.Contains(p.text, name) { // in italics
		return inner
	}
	if inner := unquote(name); inner == strings.TrimSpace(inner) || !p.has(name) {
		return inner
	}
	return name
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
