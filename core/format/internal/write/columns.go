package write

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// documentLine opens a document. spaCy knows it by exactly these bytes, so there is no room in it for an id.
const documentLine = "-DOCSTART- -X- O O\n\n"

// AsColumns writes sentences in the given order, a token on each line and its label last. The scheme defaults to
// IOB2. Overlapping entities are flattened. Nothing is written if a token or type cannot be.
func AsColumns(w io.Writer, c *corpus.Corpus, sentences []int, scheme corpus.Scheme) error {
	r, err := newRenderer(c, sentences, scheme)
	if err != nil {
		return err
	}
	var text []byte
	return writeSentences(w, c, sentences, func(sentence int) []byte {
		text = r.render(text[:0], sentence)
		return text
	})
}

// A ColumnText is a corpus as [AsColumns] gives it, from which many selections can be written at little cost.
type ColumnText struct {
	corpus *corpus.Corpus
	text   []byte
	starts []int // of each sentence, and of the end
}

// RenderColumns renders every sentence once.
func RenderColumns(c *corpus.Corpus, scheme corpus.Scheme) (*ColumnText, error) {
	r, err := newRenderer(c, c.All(), scheme)
	if err != nil {
		return nil, err
	}
	t := &ColumnText{corpus: c, text: make([]byte, 0, r.size), starts: make([]int, c.Len()+1)}
	for sentence := range c.Len() {
		t.text = r.render(t.text, sentence)
		t.starts[sentence+1] = len(t.text)
	}
	return t, nil
}

// Write writes sentences in the given order. Several goroutines may call it at once.
func (t *ColumnText) Write(w io.Writer, sentences []int) error {
	return writeSentences(w, t.corpus, sentences, func(sentence int) []byte {
		return t.text[t.starts[sentence]:t.starts[sentence+1]]
	})
}

// writeSentences marks each change of document, where the corpus marks its documents.
func writeSentences(w io.Writer, c *corpus.Corpus, sentences []int, render func(sentence int) []byte) error {
	out := bufio.NewWriterSize(w, 256<<10)
	document, marking := int32(-1), false
	for _, sentence := range sentences {
		if next := c.Sentences[sentence].Document; next != document {
			document, marking = next, marking || c.Documents[next].Marked
			if marking {
				_, _ = out.WriteString(documentLine) // a bufio.Writer repeats its error
			}
		}
		if _, err := out.Write(render(sentence)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A renderer turns sentences into lines that all have the same columns.
type renderer struct {
	corpus  *corpus.Corpus
	scheme  corpus.Scheme
	gap     byte // a space, which most tools expect, unless a cell is empty or holds one
	extras  int  // columns between token and label
	size    int  // about how many bytes the sentences take
	letters []byte
}

func newRenderer(c *corpus.Corpus, sentences []int, scheme corpus.Scheme) (*renderer, error) {
	r := &renderer{corpus: c, scheme: cmp.Or(scheme, corpus.IOB2), gap: ' '}
	for _, name := range c.Entities.Types {
		label, ok := corpus.ParseLabel("B-" + name)
		if !ok || label.Type != name || !r.admit([]byte(name)) || strings.HasSuffix(name, " ") {
			return nil, notice.New("the type %q cannot be written as a label", name).Fix("Rename it with --map, or write JSONL")
		}
	}
	for _, sentence := range sentences {
		if err := r.survey(sentence); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// admit reports whether a line can hold a cell, and turns to tabs if spaces would not part it from the next.
func (r *renderer) admit(cell []byte) bool {
	if len(cell) == 0 {
		r.gap = '\t'
	}
	for _, c := range cell {
		switch {
		case c > ' ':
		case c == ' ':
			r.gap = '\t'
		case c == '\t', c == '\n', c == '\r', c == 0:
			return false
		}
	}
	return true
}

func (r *renderer) survey(sentence int) error {
	c := r.corpus
	for at := range c.Length(sentence) {
		token, extra := c.Token(sentence, at), c.Extra(sentence, at)
		if !r.admit(token) || len(token) > 0 && misread(token) {
			file, line := c.Place(sentence, at)
			return notice.At(file, line, "a column file cannot hold a token that is a marker, has a tab or line break, "+
				"or starts or ends with a space").Quoting("%s", notice.Excerpt(token)).Fix("Change the token, or write JSONL")
		}
		if len(extra) > 0 {
			cells := 0
			for cell := range bytes.SplitSeq(extra, []byte{'\t'}) {
				r.admit(cell)
				cells++
			}
			r.extras = max(r.extras, cells)
		}
		r.size += len(token) + len(extra) + len(" O\n") + min(len(extra), 1)
	}
	for _, span := range c.Entities.Of(sentence) {
		r.size += span.Len() * (1 + len(c.Entities.Types[span.Type]))
	}
	r.size++
	return nil
}

// misread reports whether a token would come back as something else.
func misread(token []byte) bool {
	switch first := token[0]; {
	case len(token) > scan.MaxLine/2:
		return true
	case first == ' ' || token[len(token)-1] == ' ':
		return len(scan.TrimGaps(token)) > 0
	case first == '-':
		return scan.StartsWith(token, scan.DocumentMarker) || scan.StartsWith(token, scan.SentenceMarker)
	case first == '#':
		return scan.IsKeyedComment(token)
	}
	return false
}

func (r *renderer) render(text []byte, sentence int) []byte {
	c := r.corpus
	spans := c.Entities.Of(sentence)
	if corpus.Overlap(spans) || slices.ContainsFunc(spans, func(span corpus.Span) bool { return span.Len() == 0 }) {
		spans = corpus.Flatten(spans)
	}
	r.letters = slices.Grow(r.letters[:0], c.Length(sentence))[:c.Length(sentence)]
	r.scheme.Letters(spans, r.letters)
	for at, letter := range r.letters {
		token := c.Token(sentence, at)
		if len(token) > 0 && token[0] == scan.ByteOrderMark[0] && bytes.HasPrefix(token, []byte(scan.ByteOrderMark)) {
			text = append(text, scan.ByteOrderMark...) // reading takes one away
		}
		text = append(append(text, token...), r.gap)
		if r.extras > 0 {
			text = r.appendExtras(text, c.Extra(sentence, at))
		}
		text = append(text, letter)
		if letter != 'O' {
			text = append(append(text, '-'), c.Entities.Types[spans[0].Type]...)
			if int(spans[0].End) == at+1 {
				spans = spans[1:]
			}
		}
		text = append(text, '\n')
	}
	return append(text, '\n')
}

// appendExtras fills up with _ where a corpus's files had different columns.
func (r *renderer) appendExtras(text, extra []byte) []byte {
	cells := 0
	if len(extra) > 0 {
		for cell := range bytes.SplitSeq(extra, []byte{'\t'}) {
			text = append(append(text, cell...), r.gap)
			cells++
		}
	}
	for ; cells < r.extras; cells++ {
		text = append(text, '_', r.gap)
	}
	return text
}
