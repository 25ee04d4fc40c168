package answers

import (
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
)

// A leftover is words of the text that stand beside a type or offsets, in a part of the answer that was not read.
// One without a name is unread whatever else the answer says.
type leftover struct{ name, part string }

func (p *parser) leave(name, part string) { p.leftovers = append(p.leftovers, leftover{name, part}) }

// unread gives the first part of the answer that has such words, unless it only speaks again of what was read.
func (p *parser) unread(items []item) string {
	if len(p.leftovers) == 0 {
		return ""
	}
	fold := func(text string) string { return strings.ToLower(passage.Squeeze(text)) }
	var read strings.Builder
	for _, it := range items {
		if p.isReversed(it) {
			it.Text = it.Type
		}
		read.WriteString(" " + fold(it.Text) + " ")
	}
	checked := map[string]bool{}
	for _, l := range p.leftovers {
		name := fold(l.name)
		if checked[name] {
			continue
		}
		checked[name] = true
		if name == "" || !strings.Contains(read.String(), " "+name+" ") && strings.Count(read.String(), name) < len(p.finder.Whole(l.name)) {
			return l.part
		}
	}
	return ""
}

// checkValue looks through JSON that was passed over. It is typed if its key may be a type.
func (p *parser) checkValue(value any, typed bool) {
	found := findings{typed: typed}
	if p.search(value, &found); found.typed || found.numbers >= 2 {
		for _, name := range found.names {
			p.leave(name, name)
		}
	}
}

type findings struct {
	names   []string
	typed   bool
	numbers int
}

func (p *parser) search(value any, found *findings) {
	switch value := value.(type) {
	case string:
		switch {
		case p.isType(value):
			found.typed = true
		case p.isName(value):
			found.names = append(found.names, value)
		default:
			p.checkCells(value)
		}
	case float64:
		found.numbers++
	case []any:
		for _, element := range value {
			p.search(element, found)
		}
	case jsonrows.Object:
		for _, key := range value.Keys() {
			if found.typed = found.typed || p.isType(key) || typeKey(key); !p.isRemarkKey(key) {
				p.search(value.Get(key), found)
			}
			if p.isType(jsonrows.Scalar(value.Get(key))) && p.isName(key) {
				found.names = append(found.names, key)
			}
		}
	}
}

// isType takes a known type, or a label of one, that the text does not have as a word of its own.
func (p *parser) isType(word string) bool {
	if len(word) > 2 && labels.IsPlain([]byte(word[:3])) {
		word = word[2:]
	}
	return p.types.knows(word) && !strings.Contains(p.text, word)
}

func (p *parser) isName(words string) bool {
	return strings.ContainsFunc(words, unicode.IsLetter) && p.has(words) && (strings.Count(p.text, " ") <= 2 || !p.isText(words))
}

// checkRemarks looks through the text around a list, but for what says that it is talk or denies something. Sentences
// that come before the list are reasoning.
func (p *parser) checkRemarks(text string, afterList bool) {
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || isTalk(headingOf(withoutBullet(withoutEmphasis(line)))) || denies(line):
		case afterList:
			p.checkLine(line)
		default:
			p.checkCells(p.withoutText(line))
		}
	}
}

var (
	denials = scan.SetOf("no not none neither nor never without isn aren don doesn didn excluded omitted ignored skipped")
	// These usual types are common words, too.
	plainWords = scan.SetOf("other others time times number numbers group groups place law language event date")
	// These start remarks as well as sentences.
	openers = scan.SetOf("i a an the this that these those there here it they we you all and but so if in as for of to " +
		"sure okay ok yes let please hope only is are what which each entities entity type types")
)

func wordsOf(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
}

func denies(line string) bool {
	return slices.ContainsFunc(wordsOf(line), func(word string) bool { return lookUp(denials, word) })
}

// namesType is [parser.isType] for a word of a sentence.
func (p *parser) namesType(word string) bool {
	return p.isType(word) && word != "per" && (!plainWords[word] || p.types.rank(word) == own)
}

func (p *parser) withoutText(line string) string {
	if strings.Count(p.text, " ") < 2 {
		return line
	}
	return strings.ReplaceAll(line, strings.TrimSpace(p.text), "")
}

// checkLine also takes "Mira is a person": a word of the text with a capital letter, near a type.
func (p *parser) checkLine(line string) {
	const mostBefore, mostAfter = 3, 8
	rest := p.withoutText(line)
	if p.checkCells(rest); strings.Contains(rest, "_") {
		p.checkCells(strings.ReplaceAll(rest, "_", "|"))
	}
	for sentence := range strings.SplitSeq(rest, ". ") {
		words := wordsOf(sentence)
		if !slices.ContainsFunc(words, p.namesType) || denies(sentence) {
			continue
		}
		for i, word := range words {
			if word != strings.ToLower(word) && !lookUp(openers, word) && !p.types.knows(word) && strings.Contains(p.text, word) &&
				slices.ContainsFunc(words[max(i-mostBefore, 0):min(i+mostAfter, len(words))], p.namesType) && p.has(word) {
				p.leave(word, line)
			}
		}
	}
}

func piecesOf(line string) []string {
	pieces := strings.FieldsFunc(strings.ReplaceAll(line, " - ", "|"), func(r rune) bool {
		return r != ' ' && !unicode.IsLetter(r) && strings.ContainsRune("()[]{}<>:|,;=\"“”*`\t\n–—→：，、（）", r)
	})
	for i, piece := range pieces {
		pieces[i] = strings.Trim(piece, " .'-/_")
	}
	return pieces
}

// checkCells looks for a type and a name that each stand alone between punctuation.
func (p *parser) checkCells(line string) {
	pieces := piecesOf(line)
	if !slices.ContainsFunc(pieces, p.namesType) {
		return
	}
	for _, piece := range pieces {
		for _, name := range slices.Compact([]string{piece, withoutBullet(piece)}) {
			if !p.types.knows(name) && !lookUp(openers, name) && !fieldKey(name) && p.isName(name) {
				p.leave(name, line)
			}
		}
	}
}

var offsets = lazy.Regexp(`^\d+\s*[-–:]\s*\d+$`)

// checkInvented doubts a name that the text lacks, if it is made of nothing but names that the text has, types and
// numbers. That is a form of answer which was cut at the wrong places, and no invention.
func (p *parser) checkInvented(items []item) {
	for _, it := range items {
		if typeName, rest, _ := strings.Cut(it.Type, " "); !p.types.knows(it.Type) && p.types.rank(typeName) == own && p.has(rest) {
			p.leave("", it.Type) // the next name, as in "Mira|PER Orlu|LOC"
		}
		if it.placed() || p.finder.HasPart(it.Text) || p.isReversed(it) {
			continue
		}
		if offsets.MatchString(it.Text) && !lookUp(aboutAnswer, it.Type) {
			p.leave("", it.Type+": "+it.Text)
		}
		words := strings.Fields(strings.Join(piecesOf(strings.ReplaceAll(it.Text, "/", "|")), " | "))
		for i, word := range words {
			if p.namesType(word) && strings.ToUpper(word) == word || scan.IsNumber([]byte(word)) && !strings.Contains(p.text, word) && len(words) > 2 && i == 0 {
				words[i] = "|"
			}
		}
		names := slices.DeleteFunc(piecesOf(strings.Join(words, " ")), func(name string) bool { return name == "" || p.isType(name) })
		if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !p.has(name) }) {
			p.leave("", it.Text)
		}
	}
}
