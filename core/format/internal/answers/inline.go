package answers

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/internal/lazy"
)

// inlineMarks reads a copy of the text in which the entities are marked.
func (p *parser) inlineMarks(answer string) ([]item, bool) {
	var copied string
	var marked []passage.Entity
	if (strings.Contains(answer, "</") || strings.Contains(answer, "[/")) && !hasFieldTags(answer) {
		copied, marked = p.pairedTags(answer)
	}
	for _, form := range enclosures {
		if len(marked) == 0 && (strings.Contains(answer, "[") || strings.Contains(answer, "@@")) {
			copied, marked = p.enclosed(answer, form())
		}
	}
	if len(marked) == 0 {
		return nil, false
	}
	if !p.isText(copied) {
		for line := range strings.Lines(copied) {
			if !isTalk(headingOf(withoutEmphasis(line))) {
				p.checkCells(line)
			}
		}
	}
	return p.fromCopy(copied, marked), true
}

var (
	tag           = lazy.Regexp(`^[<\[](/?)(\pL[\pL\pN_.:-]*(?: \pL+){0,2}?)((?:\s+[\w-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[\w-]+))*)\s*[>\]]`)
	typeAttribute = lazy.Regexp(`(?i)\b(?:type|class|label|category|tag)\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w-]+))`)
	// Tags with these names lay the answer out, and name no type.
	layoutTags = strings.Fields("p b i em strong div br ul li html body root xml text sentence entities named_entities annotated")
	// These mark an entity, and leave its type to an attribute.
	entityTags = strings.Fields("entity ent e ne span mark enamex timex numex")
)

// tagsIn gives the places of each tag and of its parts. It is much quicker than a search with the pattern.
func tagsIn(answer string) iter.Seq[[]int] {
	const longestTag = 1000
	return func(yield func([]int) bool) {
		for start, end := 0, 0; start < len(answer); start++ {
			if start < end || answer[start] != '<' && answer[start] != '[' {
				continue
			}
			rest := answer[start:min(len(answer), start+longestTag)]
			at := tag().FindStringSubmatchIndex(rest[:strings.IndexAny(rest, ">]")+1])
			for i := range at {
				at[i] += start
			}
			if at != nil {
				if end = at[1]; !yield(at) {
					return
				}
			}
		}
	}
}

// pairedTags reads <PER>Mira</PER>, <entity type="PER">Mira</entity> and [PER]Mira[/PER], which may nest.
func (p *parser) pairedTags(answer string) (copied string, marked []passage.Entity) {
	type opening struct {
		name, typeName string
		start          int
	}
	var open []opening
	var plain strings.Builder
	done := 0
	for at := range tagsIn(answer) {
		closes, name := at[3] > at[2], answer[at[4]:at[5]]
		if strings.Contains(p.text, answer[at[0]:at[1]]) || len(open) > corpus.MaxDepth {
			continue
		}
		plain.WriteString(answer[done:at[0]])
		done = at[1]
		folded := strings.ToLower(name)
		if slices.Contains(layoutTags, folded) && !p.types.knows(name) {
			continue
		}
		if !closes {
			if attribute := typeAttribute().FindStringSubmatch(answer[at[6]:at[7]]); attribute != nil {
				name = cmp.Or(attribute[1:]...)
			} else if slices.Contains(entityTags, folded) {
				name = ""
			}
			open = append(open, opening{folded, name, plain.Len()})
			continue
		}
		for i, o := range slices.Backward(open) {
			if o.name == folded {
				marked = append(marked, passage.Entity{Extent: passage.Extent{Start: o.start, End: plain.Len()}, Type: o.typeName})
				open = slices.Delete(open, i, i+1)
				break
			}
		}
	}
	return plain.String() + answer[done:], marked
}

const typeName = `(?P<type>\pL[\pL\pN_.-]*(?: \pL+){0,2})`

// enclosures are the marks that hold a name and its type together.
var enclosures = []lazy.Pattern{
	lazy.Regexp(`@@(?P<name>[^\n]+?)##(?P<type>\pL[\pL\pN_-]*)?`),                      // GPT-NER
	lazy.Regexp(`\[(?P<name>[^\[\]\n]+)\]\(` + typeName + `\)`),                        // Rasa
	lazy.Regexp(`\[(?P<name>[^\[\]\n|]+)\|\s*` + typeName + `\s*\]`),                   // TANL
	lazy.Regexp(`\[(?P<name>[^\[\]\n]+)\][_/]?\{?(?P<type>\pL[\pL_-]*)\}?`),            // [Mira]PER
	lazy.Regexp(`\[\s*(?P<type>\pL[\pL\pN_.-]*)(?:\s*:\s*|\s+)(?P<name>[^\[\]\n]+)\]`), // CoNLL's papers
	lazy.Regexp(`\[(?P<name>[^\[\]\n]+?)\s*[:/]\s*` + typeName + `\s*\]`),              // [Mira: PER]
}

func (p *parser) enclosed(answer string, form *regexp.Regexp) (copied string, marked []passage.Entity) {
	var plain strings.Builder
	done, name, kind := 0, 2*form.SubexpIndex("name"), 2*form.SubexpIndex("type")
	for _, at := range form.FindAllStringSubmatchIndex(answer, -1) {
		mention, typeName := answer[at[name]:at[name+1]], ""
		if at[kind] >= 0 {
			if typeName = answer[at[kind]:at[kind+1]]; at[kind+1] == at[1] {
				typeName = p.beforeText(mention, typeName)
				at[1] = at[kind] + len(typeName)
			}
		}
		// Brackets are common in texts and in remarks.
		doubtful := answer[at[0]] != '@' && !p.types.knows(typeName)
		if p.has(answer[at[0]:at[1]]) || doubtful && (!p.has(mention) || p.has(typeName+" "+mention) || p.types.knows(mention)) {
			continue
		}
		plain.WriteString(answer[done:at[0]])
		marked = append(marked, passage.Entity{Extent: passage.Extent{Start: plain.Len(), End: plain.Len() + len(mention)}, Type: typeName})
		plain.WriteString(mention)
		done = at[1]
	}
	return plain.String() + answer[done:], marked
}

// beforeText gives the part of a word that is a type, where the text may go on without a space: @@Orlu##LOC-based.
func (p *parser) beforeText(mention, word string) string {
	if !p.types.knows(word) && len(word) <= longestType {
		for at := range word {
			if strings.Contains(p.text, mention+word[at:]) {
				return word[:at]
			}
		}
	}
	return word
}
