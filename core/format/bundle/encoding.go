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

// Encodings has an encoding for each of [format.Targets].
var Encodings = map[format.Name]Encoding{
	format.Columns: Columns,
	format.JSON:    rows(format.JSON, ".jsonl"),
	format.SpaCy:   rows(format.SpaCy, ".json"),
}

func rows(to format.Name, extension string) Encoding {
	return Encoding{extension, func(c *corpus.Corpus) (Selector, error) {
		return func(w io.Writer, sentences []int) error {
			_, err := format.Write(w, c, sentences, to, corpus.IOB2) // the losses would be repeated for every file
			return err
		}, nil
	}}
}
