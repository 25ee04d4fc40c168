package ontonotes

import (
	"strings"

	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// treeWords are the words of an LDC .parse file as CoNLL-2012 counts them, handed out a sentence at a time.
type treeWords struct {
	name      string
	words     [][]byte
	sentences []treeSentence // that are left
}

type treeSentence struct{ first, end, line int }

// emptiedTree is the word that stands for a sentence of nothing but false starts.
const emptiedTree = "nullp"

// A treeParser follows the brackets of a .parse file without building its trees.
type treeParser struct {
	treeWords
	open    treeSentence
	depth   int
	dropped int  // the depth of the bracket whose words are dropped, or 0
	labels  bool // the next word is a bracket's label
}

func parseTrees(name string, text []byte) (*treeWords, error) {
	p := treeParser{treeWords: treeWords{name: name}}
	lines := scan.LinesOf(text)
	for lines.Next() {
		line := lines.Line
		comment := len(line) > 0 && strings.IndexByte(";<*", line[0]) >= 0
		if !comment && !p.parseLine(line, lines.Number) {
			return nil, brokenTree(name, lines.Number)
		}
	}
	if p.depth > 0 {
		return nil, brokenTree(name, p.open.line)
	}
	return &p.treeWords, nil
}

func brokenTree(name string, line int) error {
	return notice.At(name, line, "the brackets of a tree do not balance, so the file may be truncated").
		Fix("Unpack the LDC's release again")
}

func (p *treeParser) parseLine(line []byte, number int) bool {
	for at := 0; at < len(line); at++ {
		switch c := line[at]; {
		case scan.IsGap(c):
		case c == '(':
			if p.depth++; p.depth == 1 {
				p.open = treeSentence{first: len(p.words), line: number}
			}
			p.labels = true
		case p.depth == 0:
			return false
		case c == ')':
			p.closeBracket()
		default:
			start := at
			for at+1 < len(line) && !scan.IsGap(line[at+1]) && line[at+1] != '(' && line[at+1] != ')' {
				at++
			}
			p.addWord(line[start : at+1])
		}
	}
	return true
}

// addWord drops false starts, under EDITED, and traces, under -NONE-.
func (p *treeParser) addWord(word []byte) {
	switch {
	case p.dropped > 0:
	case !p.labels:
		p.words = append(p.words, word)
	case string(word) == "EDITED", string(word) == "-NONE-":
		p.dropped = p.depth
	}
	p.labels = false
}

func (p *treeParser) closeBracket() {
	if p.dropped == p.depth {
		p.dropped = 0
	}
	if p.depth, p.labels = p.depth-1, false; p.depth > 0 {
		return
	}
	if len(p.words) == p.open.first {
		p.words = append(p.words, []byte(emptiedTree))
	}
	p.open.end = len(p.words)
	p.sentences = append(p.sentences, p.open)
}

// word is a word of the current sentence. Past its end there is none, which endSentence then refuses.
func (t *treeWords) word(at int) []byte {
	if len(t.sentences) == 0 || t.sentences[0].first+at >= t.sentences[0].end {
		return nil
	}
	return t.words[t.sentences[0].first+at]
}

const matchVersions = "Use the skeletons with release 5.0 of OntoNotes, both unchanged"

// endSentence checks the current sentence against the skeleton's, and moves on.
func (t *treeWords) endSentence(length int, skeleton string, line int) error {
	if len(t.sentences) == 0 {
		return notice.At(skeleton, line, "the skeleton has more sentences than %s", t.name).Fix(matchVersions)
	}
	if s := t.sentences[0]; s.end-s.first != length {
		return notice.At(skeleton, line, "the sentence has %s, and its tree in %s has %d",
			notice.Count(length, "word"), notice.Place(t.name, s.line), s.end-s.first).Fix(matchVersions)
	}
	t.sentences = t.sentences[1:]
	return nil
}

// checkUsedUp refuses trees that are left over. t may be nil.
func (t *treeWords) checkUsedUp(skeleton string) error {
	if t == nil || len(t.sentences) == 0 {
		return nil
	}
	return notice.At(skeleton, 0, "the skeleton has %s fewer than %s", notice.Count(len(t.sentences), "sentence"), t.name).
		Fix(matchVersions)
}
