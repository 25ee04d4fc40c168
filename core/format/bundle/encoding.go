package bundle

import (
	"io"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
)

// An Encoding is a format to write a bundle's sentences in.
type Encoding struct {
	Extension string
	// Prepare does the work that all selections from one corpus share.
	Prepare func(*corpus.Corpus) (Selector, error)
}

// A Selector writes some sentences of a corpus. Several goroutines may call it at once.
type Selector func(w io.Writer, sentences []int) error

// Columns has the token first and an IOB2 label last.
var Columns = Encoding{".conll", func(c *corpus.Corpus) (Selector, error) {
	text, err := format.RenderColumns(c, corpus.IOB2)
	if err != nil {
		return nil, err
	}
	return text.Write, nil
}}
