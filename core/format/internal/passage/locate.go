package passage

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Mention is an entity as a language model gives it: its words and type, with no offsets.
type Mention struct{ Text, Type string }

// Searchable reports whether [Locate] would be quick, though each mention may be sought in all of the text.
func Searchable(text string, mentions []Mention) bool {
	const mostSteps, bytesInStep = 1 << 25, 32
	steps := 0
	for _, mention := range mentions {
		steps += len(text) * (1 + len(mention.Text)/bytesInStep)
	}
	return steps <= mostSteps
}

// Locate finds each mention once in a text, whatever its spacing and, failing an exact match, its letter case.
// Where all can be found from left to right they are taken so. Otherwise the longest chooses first, and takes the
// first place that no other holds. A mention that is not there gets an empty extent.
func Locate(text string, mentions []Mention) []Entity {
	s := search{text: text, spellings: [2]spelling{spell(text, keepCase), spell(text, unicode.ToLower)}}
	if entities, ok := s.inOrder(mentions); ok {
		return entities
	}
	longestFirst := make([]int, len(mentions))
	for i := range longestFirst {
		longestFirst[i] = i
	}
	slices.SortStableFunc(longestFirst, func(a, b int) int { return len(mentions[b].Text) - len(mentions[a].Text) })
	entities, held, placed := make([]Entity, len(mentions)), make([]bool, len(text)), map[Entity]bool{}
	for _, i := range longestFirst {
		entities[i].Type = mentions[i].Type
		for _, place := range s.places(mentions[i].Text) {
			if !slices.Contains(held[place.Start:place.End], true) {
				entities[i].Extent = place
				break
			}
			if entities[i].End == 0 && !placed[Entity{place, mentions[i].Type}] {
				entities[i].Extent = place // nested, unless a free place follows
			}
		}
		placed[entities[i]] = true
		for at := entities[i].Start; at < entities[i].End; at++ {
			held[at] = true
		}
	}
	return entities
}

type search struct {
	text      string
	spellings [2]spelling
}

func (s search) inOrder(mentions []Mention) ([]Entity, bool) {
	entities, reach := make([]Entity, len(mentions)), 0
	for i, mention := range mentions {
		entities[i].Type = mention.Type
		for _, place := range s.places(mention.Text) {
			if place.Start >= reach {
				entities[i].Extent, reach = place, place.End
				break
			}
			entities[i].End = -1
		}
		if entities[i].End < 0 {
			return nil, false
		}
	}
	return entities, true
}

// places gives the occurrences of the best kind that there is: whole words, whole words in another letter case, or
// parts of words. Those that a hyphen joins to another word come last.
func (s search) places(mention string) []Extent {
	var alone, hyphenated, parts []Extent
	for i, spelling := range s.spellings {
		for place := range spelling.occurrences(mention) {
			switch {
			case insideWord(s.text, place.Start) || insideWord(s.text, place.End):
				if i == 0 {
					parts = append(parts, place)
				}
			case insideCompound(s.text, place.Start) || insideCompound(s.text, place.End):
				hyphenated = append(hyphenated, place)
			default:
				alone = append(alone, place)
			}
		}
		if whole := slices.Concat(alone, hyphenated); len(whole) > 0 {
			return whole
		}
	}
	return parts
}

// insideWord reports whether an offset has a letter or digit on both sides, in a script that spaces its words.
func insideWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return inWord(before) && inWord(after)
}

// insideCompound is [insideWord] that also looks across a hyphen.
func insideCompound(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(text[:offset], "-"))
	after, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[offset:], "-"))
	return inWord(before) && inWord(after)
}

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) &&
		(r < utf8.RuneSelf || !unicode.In(r, unspacedScripts...))
}

// A spelling is a text without its white space, and where each byte came from.
type spelling struct {
	letters      string
	starts, ends []int32
	fold         func(rune) rune
}

func keepCase(r rune) rune { return r }

func spell(text string, fold func(rune) rune) spelling {
	s := spelling{fold: fold}
	var letters strings.Builder
	for at, r := range text {
		if unicode.IsSpace(r) {
			continue
		}
		size, _ := letters.WriteRune(fold(r))
		for range size {
			s.starts, s.ends = append(s.starts, int32(at)), append(s.ends, int32(at+utf8.RuneLen(r)))
		}
	}
	s.letters = letters.String()
	return s
}

func (s spelling) occurrences(mention string) iter.Seq[Extent] {
	sought := spell(mention, s.fold).letters
	return func(yield func(Extent) bool) {
		for at := 0; sought != ""; at++ {
			skipped := strings.Index(s.letters[at:], sought)
			if at += skipped; skipped < 0 || !yield(Extent{int(s.starts[at]), int(s.ends[at+len(sought)-1])}) {
				return
			}
		}
	}
}
