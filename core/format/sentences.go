package format

import (
	"bytes"
	"slices"

	"nerprobe/core/notice"
)

// Sentences is text to be tagged: a sentence on each line, with spaces between its tokens and no labels.
const Sentences Name = "sentences"

var sentenceReader = reader{name: Sentences, recognise: holdsSentences, read: readSentences}

// holdsSentences tells lines of words from columns, which have labels, tabs, or the same width line after line.
func holdsSentences(f *file) bool {
	const mostRows, rowsToShowAWidth = 1000, 5
	if !f.options.Unlabelled || !f.entry.named && !namedAsData(f.name) {
		return false
	}
	rows, columnar, widths := 0, 0, map[int]int{}
	var cells [][]byte
	for lines := f.headLines(); rows < mostRows && lines.next(); {
		line := trimGaps(lines.line)
		if len(line) == 0 || line[0] == '#' && len(line) > 1 && isGap(line[1]) || startsWith(line, documentMarker) {
			continue
		}
		cells = splitOnGaps(cells, line)
		rows++
		widths[len(cells)]++
		if bytes.IndexByte(line, '\t') >= 0 || slices.ContainsFunc(cells, isPlainLabel) {
			columnar++
		}
	}
	for width, count := range widths {
		if 10*count >= 9*rows && (width == 1 || rows >= rowsToShowAWidth) {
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
