package format

import (
	"bytes"

	"nerprobe/core/notice"
)

// Sentences is text to be tagged: a sentence on each line, with spaces between its tokens and no labels.
const Sentences Name = "sentences"

var sentenceReader = reader{name: Sentences, recognise: holdsSentences, read: readSentences}

// holdsSentences tells lines of words from columns. Those have tabs or labels, or else one width throughout: a single
// cell, or several in blocks between blank lines.
func holdsSentences(f *file) bool {
	const mostRows = 1000
	if !f.options.Unlabelled || !f.entry.named && !namedAsData(f.name) {
		return false
	}
	rows, columnar, blocks, inBlock, widths := 0, 0, 0, false, map[int]int{}
	var cells [][]byte
	for lines := f.headLines(); rows < mostRows && lines.next(); {
		switch line := trimGaps(lines.line); {
		case len(line) == 0, startsWith(line, documentMarker):
			inBlock = false
		case !bytes.HasPrefix(line, []byte("# ")):
			if !inBlock {
				blocks++
			}
			cells, rows, inBlock = splitOnGaps(cells, line), rows+1, true
			widths[len(cells)]++
			if bytes.IndexByte(line, '\t') >= 0 || isPlainLabel(cells[len(cells)-1]) {
				columnar++
			}
		}
	}
	for width, count := range widths {
		if 10*count >= 9*rows && (width == 1 || blocks > 1 && rows >= 2*blocks) {
			return false
		}
	}
	return 2*columnar < rows
}

func readSentences(f *file) (*piece, error) {
	if !f.options.Unlabelled {
		return nil, notice.New("plain sentences have no labels, so they can only be tagged").Fix("Name another format, or none")
	}
	b, lines := f.builder(), f.lines()
	var tokens [][]byte
	for lines.next() {
		tokens = splitOnGaps(tokens, lines.line)
		for _, token := range tokens {
			b.AddToken(token, lines.number)
		}
		b.EndSentence()
		if err := b.Err(); err != nil {
			return nil, err
		}
	}
	if lines.err != nil {
		return nil, lines.err
	}
	c, err := b.Corpus()
	return &piece{corpus: c}, err
}
