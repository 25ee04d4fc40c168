package columns

import (
	"bytes"

	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// Sentences is text to be tagged: a sentence on each line, with spaces between its tokens and no labels.
var Sentences = reader.Format{Name: "sentences", Recognise: holdsSentences, Read: readSentences}

// holdsSentences tells lines of words from columns. Those have tabs or labels, or else one width throughout: a single
// cell, or several in blocks between blank lines.
func holdsSentences(f *reader.File) bool {
	const mostRows = 1000
	if !f.Options.Unlabelled || !f.Named && !f.NamedAsData {
		return false
	}
	rows, columnar, blocks, inBlock, widths := 0, 0, 0, false, map[int]int{}
	var cells [][]byte
	for lines := f.HeadLines(); rows < mostRows && lines.Next(); {
		switch line := scan.TrimGaps(lines.Line); {
		case len(line) == 0, scan.StartsWith(line, scan.DocumentMarker):
			inBlock = false
		case !bytes.HasPrefix(line, []byte("# ")):
			if !inBlock {
				blocks++
			}
			cells, rows, inBlock = scan.SplitOnGaps(cells, line), rows+1, true
			widths[len(cells)]++
			if bytes.IndexByte(line, '\t') >= 0 || labels.IsPlain(cells[len(cells)-1]) {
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

func readSentences(f *reader.File) (*reader.Contents, error) {
	if !f.Options.Unlabelled {
		return nil, notice.New("plain sentences have no labels, so they can only be tagged").Fix("Name another format, or none")
	}
	b, lines := f.Builder(), f.Lines()
	var tokens [][]byte
	for lines.Next() {
		tokens = scan.SplitOnGaps(tokens, lines.Line)
		for _, token := range tokens {
			b.AddToken(token, lines.Number)
		}
		b.EndSentence()
		if err := b.Err(); err != nil {
			return nil, err
		}
	}
	if lines.Err != nil {
		return nil, lines.Err
	}
	c, err := b.Corpus()
	return &reader.Contents{Corpus: c}, err
}
