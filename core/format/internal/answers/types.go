package answers

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
)

// hiddenType stands for every type that may be a piece of the corpus. Types go into results that people share, and
// a model can write anything in the place of one.
const hiddenType = "UNKNOWN"

// mostUnknown keeps a model that writes a new type for each name below the limit on types.
const mostUnknown = corpus.MaxTypes / 2

var usualTypes = scan.SetOf(`per pers person people loc location place geo gpe org organization organisation company corporation
	group misc miscellaneous other norp nationality fac facility product prod event work_of_art creative-work law language
	date time percent money quantity ordinal cardinal number country city chemical disease gene protein species drug`)

// types tells the types of a file from the other things that a model writes.
type types struct {
	gold    map[string]bool // in lower case
	only    string          // the gold's type, if it has just one, which marks without a type then stand for
	unknown map[string]*unknownType
}

// An unknownType is neither the gold's nor a usual one.
type unknownType struct {
	lines     []int // of each use
	apart     int   // the texts that had the name that it was given to, and none of its own words
	lastApart string
}

func newTypes(gold *corpus.Corpus) types {
	t := types{gold: map[string]bool{}, unknown: map[string]*unknownType{}}
	if gold != nil {
		for _, name := range gold.Entities.Types {
			t.gold[strings.ToLower(name)] = true
		}
		if len(gold.Entities.Types) == 1 {
			t.only = gold.Entities.Types[0]
		}
	}
	return t
}

func (t *types) knows(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	return t.gold[name] || usualTypes[strings.TrimSuffix(name, "s")] || usualTypes[name] || usualTypes[strings.ReplaceAll(name, " ", "_")]
}

var glossed = pattern(`^([^()]+?)\s*\(([^()]+)\)$`)

// named takes the known type out of a heading such as "PER entities" or "Person (PER)", the gold's own first.
func (t *types) named(heading string) string {
	if name, ok := strings.CutSuffix(heading, " entities"); ok && t.knows(name) {
		return name
	}
	match := glossed().FindStringSubmatch(heading)
	switch {
	case match == nil || !t.knows(match[1]) || !t.knows(match[2]):
		return heading
	case t.gold[strings.ToLower(match[1])]:
		return match[1]
	}
	return match[2]
}

// looksLikeType takes a few words, of which the first starts with a letter.
func looksLikeType(name string) bool {
	const mostBytes, mostSpaces = 80, 3
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && len(name) <= mostBytes && strings.Count(name, " ") <= mostSpaces &&
		!strings.ContainsFunc(name, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(" _./&:-", r)
		})
}

// use notes that a type was given to a name, which was found in the text or not. It gives the type to go on with.
func (t *types) use(name, text string, found bool, line int) string {
	if t.knows(name) {
		return name
	}
	name = strings.TrimSpace(name)
	folded := strings.ToLower(name)
	if !looksLikeType(name) || t.unknown[folded] == nil && len(t.unknown) >= mostUnknown {
		name, folded, found = hiddenType, strings.ToLower(hiddenType), false
	}
	u := t.unknown[folded]
	if u == nil {
		u = &unknownType{}
		t.unknown[folded] = u
	}
	u.lines = append(u.lines, line)
	if found && u.apart < enoughApart && text != u.lastApart && !sharesWord(folded, wordsOf(text)) {
		u.apart, u.lastApart = u.apart+1, text
	}
	return name
}

// enoughApart is how many texts must show that a type was not copied from them, if the file has its words elsewhere.
const enoughApart = 2

var hidden = reader.Remark{
	Noun: "item", Cause: "gave the type " + hiddenType + " to %s whose own is unknown and may be words of the corpus",
	Remedy: "Each counts as an error; results are shared, and so must not repeat it",
}

// hideDoubtful renames each unknown type, unless its uses show that it is no piece of the text.
func (t *types) hideDoubtful(c *corpus.Corpus, f *reader.File) *corpus.Corpus {
	if len(t.unknown) == 0 {
		return c
	}
	words := map[string]bool{}
	for sentence := range c.Len() {
		maps.Copy(words, wordsOf(corpus.Words(c.SentenceKey(sentence))))
	}
	var lines []int
	doubtful := map[string]bool{}
	for name, u := range t.unknown {
		if u.apart == 0 || u.apart < enoughApart && sharesWord(name, words) {
			doubtful[name], lines = true, append(lines, u.lines...)
		}
	}
	slices.Sort(lines)
	for _, line := range lines {
		f.Remark(hidden, line, "")
	}
	rename := func(name string) string {
		if doubtful[strings.ToLower(name)] {
			return hiddenType
		}
		return name
	}
	var kept []string
	for _, name := range c.Entities.Types {
		kept = append(kept, rename(name))
	}
	slices.Sort(kept)
	return c.With(c.Entities.Retype(slices.Compact(kept), rename))
}

func sharesWord(name string, words map[string]bool) bool {
	for word := range wordsOf(name) {
		if words[word] {
			return true
		}
	}
	return false
}

var unspaced = pattern(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]`)

// wordsOf gives a text's words in lower case. In scripts without spaces each character counts as one.
func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	spaced := unspaced().ReplaceAllString(strings.ToLower(text), " $0 ")
	for w := range strings.FieldsFuncSeq(spaced, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[w] = true
	}
	return words
}
