package answers

import (
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/internal/lazy"
)

// lists is the JSON, or Python, that stands among an answer's remarks.
type lists struct {
	best   []item // of the last list that names something in the text, or else of the last
	loose  []item // that have no type, or may be the names of a line
	empty  bool   // there is a list with nothing in it
	broken bool   // one is cut short, or is not valid
	rest   string // the answer without what has been accounted for
	after  string // the part of that which follows the last list
}

var opensValue = lazy.Regexp(`^(\[\s*([\[({]\s*)*(["'\]}]|\d+\s*,|$)|\{\s*(["'}]|$)|\(\s*["'])`)

// nextValue gives where a list, an object or a tuple seems to start, or -1. The text may have such a thing itself.
func (p *parser) nextValue(answer string) int {
	const longestOpening = 200
	for at := 0; ; at++ {
		skipped := strings.IndexAny(answer[at:], "[{(")
		if at += skipped; skipped < 0 {
			return -1
		}
		opening := answer[at:min(len(answer), at+longestOpening)]
		if next := strings.TrimLeft(opening[1:], " \t\r\n"); next != "" && next[0] >= 'A' && !strings.ContainsAny(next[:1], "[]{}") {
			continue
		}
		if quick := strings.HasPrefix(opening, `{"`) || strings.HasPrefix(opening, `[{"`); (quick || opensValue.MatchString(opening)) &&
			(at == 0 || !strings.Contains(p.text, opening[:min(len(opening), 4)])) {
			return at
		}
	}
}

func (p *parser) findLists(answer string) (found lists) {
	var rest strings.Builder
	for at := p.nextValue(answer); at >= 0; at = p.nextValue(answer) {
		before := answer[:at]
		rest.WriteString(before)
		answer = answer[at:]
		const longestTuple = 1000
		candidate, isTuple := answer, answer[0] == '('
		if isTuple { // a remark may as well open so
			candidate, _, _ = strings.Cut(answer[:min(len(answer), longestTuple)], "\n")
		}
		value, length, closed := jsonrows.ParseStart(candidate)
		if value == nil && isTuple {
			length = 1
		} else if found.broken = found.broken || value == nil; !closed {
			answer = "" // it was cut short
			break
		}
		if value == nil && !isTuple || value != nil && p.addList(&found, value, before) {
			rest.WriteString("\n")
		} else {
			rest.WriteString(answer[:length])
		}
		answer = answer[length:]
	}
	found.rest, found.after = rest.String()+answer, answer
	return found
}

// addList reports whether the value has been accounted for. A list of words may instead be part of a line.
func (p *parser) addList(found *lists, value any, before string) bool {
	lead := strings.TrimRight(before, " \t\r\n")
	lead = withoutBullet(withoutEmphasis(strings.TrimSpace(lead[strings.LastIndexByte(lead, '\n')+1:])))
	heading := p.types.named(unquote(strings.TrimLeft(strings.TrimRight(lead, ":= "), ",; ")))
	cells, isCells := jsonrows.Scalars(value)
	if isTalk(headingOf(lead)) && !strings.HasSuffix(lead, ":") && !strings.HasSuffix(strings.TrimRight(before, " \t"), "\n") && found.best != nil {
		return true
	}
	if isCells && (p.types.knows(heading) || strings.HasSuffix(lead, ":") && mayBeType(heading) && len(cells) > 0 &&
		!slices.ContainsFunc(cells, p.isType)) {
		return false
	}
	if !p.types.knows(heading) {
		heading = ""
	}
	items, ok := p.itemsOf(value, heading)
	switch {
	case !ok:
		p.checkValue(value, false)
		return !isCells
	case len(items) == 0:
		found.empty = true
	case !slices.ContainsFunc(items, func(it item) bool { return it.Type != "" }):
		found.loose = append(found.loose, items...)
		return !isCells
	case found.best == nil:
		found.best = items
	case strings.ContainsFunc(lead, unicode.IsLetter) && heading == "":
		p.supersede(found, items)
	case len(items) == 1 && (isCells || !isList(value)): // one on each line
		found.best = append(found.best, items...)
	case heading != "" || !slices.ContainsFunc(items, func(it item) bool { return it.Type == found.best[0].Type }):
		found.best = p.merge(found.best, items)
	default:
		p.supersede(found, items)
	}
	return true
}

// supersede takes a later list for a correction, unless it is about another text. What it drops is left unread.
func (p *parser) supersede(found *lists, items []item) {
	inText := func(it item) bool { return p.has(it.Text) || p.has(it.Type) }
	if !slices.ContainsFunc(items, inText) && slices.ContainsFunc(found.best, inText) {
		return
	}
	for _, it := range found.best {
		if p.has(it.Text) {
			p.leave(it.Text, it.Text+": "+it.Type)
		}
	}
	found.best = items
}

func isList(value any) bool {
	_, ok := value.([]any)
	return ok
}
