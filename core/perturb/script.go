package perturb

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"nerprobe/core/corpus"
)

const latin = "Latin"

// scripts are those that are told apart. Kana count as Han, since Japanese mixes them.
var scripts = []struct {
	name    string
	letters []*unicode.RangeTable
}{
	{"Han", []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana}},
	{latin, []*unicode.RangeTable{unicode.Latin}},
	{"Cyrillic", []*unicode.RangeTable{unicode.Cyrillic}},
	{"Greek", []*unicode.RangeTable{unicode.Greek}},
	{"Arabic", []*unicode.RangeTable{unicode.Arabic}},
	{"Hebrew", []*unicode.RangeTable{unicode.Hebrew}},
	{"Devanagari", []*unicode.RangeTable{unicode.Devanagari}},
	{"Bengali", []*unicode.RangeTable{unicode.Bengali}},
	{"Tamil", []*unicode.RangeTable{unicode.Tamil}},
	{"Thai", []*unicode.RangeTable{unicode.Thai}},
	{"Hangul", []*unicode.RangeTable{unicode.Hangul}},
}

// scriptOf names the script of a token's first character, or is empty if that is no letter.
func scriptOf(first rune) string {
	switch {
	case !unicode.IsLetter(first):
		return ""
	case first < utf8.RuneSelf:
		return latin
	}
	for _, script := range scripts {
		if unicode.In(first, script.letters...) {
			return script.name
		}
	}
	return "another"
}

// commonest gives the script with the most tokens, or is empty if there is none.
func commonest(tokens map[string]int) (script string) {
	delete(tokens, "")
	for _, name := range slices.Sorted(maps.Keys(tokens)) {
		if tokens[name] > tokens[script] {
			script = name
		}
	}
	return script
}

// A writing says how a corpus is written and cut into tokens.
type writing struct {
	script      string
	byCharacter bool // each character of that script is a token, as in most Chinese corpora
	latinWords  bool // words in Latin letters are kept whole all the same
}

func writingOf(c *corpus.Corpus) writing {
	tokens, longer := map[string]int{}, map[string]int{}
	for sentence := range c.Len() {
		for at := range c.Length(sentence) {
			token := c.Token(sentence, at)
			first, size := utf8.DecodeRune(token)
			script := scriptOf(first)
			tokens[script]++
			if second, _ := utf8.DecodeRune(token[size:]); unicode.IsLetter(second) {
				longer[script]++
			}
		}
	}
	w := writing{script: commonest(tokens), latinWords: 2*longer[latin] > tokens[latin]}
	w.byCharacter = w.script != "" && w.script != latin && 20*longer[w.script] <= tokens[w.script]
	return w
}

// tokenise cuts names as the corpus is cut. Like a [List]'s, they come sorted and distinct.
func (w writing) tokenise(names []string) []string {
	if !w.byCharacter {
		return names
	}
	inWord := func(r rune) bool { return w.latinWords && (scriptOf(r) == latin || unicode.IsDigit(r)) }
	cut := make([]string, len(names))
	for i, name := range names {
		var spaced strings.Builder
		last := ' '
		for _, r := range name {
			if !unicode.IsMark(r) {
				if !inWord(last) || !inWord(r) {
					spaced.WriteByte(' ')
				}
				last = r
			}
			spaced.WriteRune(r)
		}
		cut[i] = strings.Join(strings.Fields(spaced.String()), " ")
	}
	slices.Sort(cut)
	return slices.Compact(cut)
}

// checkScript notes new names that are mostly in another script than the text.
func (mk *maker) checkScript(names []string) {
	counts := map[string]int{}
	for _, name := range names {
		first, _ := utf8.DecodeRuneInString(name)
		counts[scriptOf(first)]++
	}
	if script, own := commonest(counts), mk.writing().script; script != "" && own != "" && script != own {
		mk.otherScript = script
	}
}
