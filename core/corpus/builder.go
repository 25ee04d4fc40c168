package corpus

import (
	"cmp"
	"slices"

	"nerprobe/core/notice"
)

// A Builder makes a corpus, token by token or from other corpora's sentences. Its zero value is ready to use.
// Readers check Err as they go, so that input past a limit is refused before it fills memory.
type Builder struct {
	MaxTokens int    // 0 means [MaxTokens]
	Source    string // of the sentences that end from now on
	Split     Split  // likewise

	c             Corpus
	entities      EntitiesBuilder
	probabilities ProbabilitiesBuilder
	sources       sourceTable
	open          Sentence
	lastLine      int32
	file          string
	pending       Document // opens with the next sentence, so that no document is empty
	inside        bool     // pending has been opened
	copying       documentOf
	err           *notice.Notice
}

// documentOf names a document of another corpus.
type documentOf struct {
	corpus   *Corpus
	document int32
}

// Reserve makes room for this many more tokens and bytes of their text, to save copying as the corpus grows.
func (b *Builder) Reserve(tokens, bytes int) {
	b.c.tokens.ends = roomFor(b.c.tokens.ends, min(tokens, cmp.Or(b.MaxTokens, MaxTokens)))
	b.c.tokens.text = roomFor(b.c.tokens.text, min(tokens+bytes, MaxTextBytes))
	const usualLength = 12 // tokens, which most corpora's sentences pass
	b.c.Sentences = roomFor(b.c.Sentences, min(tokens/usualLength, MaxSentences))
}

// ReserveFor makes room for copies of some of a corpus's sentences.
func (b *Builder) ReserveFor(from *Corpus, sentences []int) {
	tokens, bytes, spans := 0, 0, 0
	for _, sentence := range sentences {
		tokens, bytes, spans = tokens+from.Length(sentence), bytes+len(from.SentenceKey(sentence))+1, spans+len(from.Entities.Of(sentence))
	}
	b.c.Sentences = roomFor(b.c.Sentences, len(sentences))
	b.c.tokens.ends, b.c.tokens.text = roomFor(b.c.tokens.ends, tokens), roomFor(b.c.tokens.text, bytes)
	b.entities.Reserve(len(sentences), spans)
}

// StartFile names the file that the next sentences come from. Until StartDocument it counts as one document.
func (b *Builder) StartFile(name string) {
	b.EndSentence()
	b.file, b.pending, b.inside, b.copying = name, Document{}, false, documentOf{}
}

// StartDocument opens a document, whose id may be empty.
func (b *Builder) StartDocument(id string) {
	b.EndSentence()
	b.pending, b.inside, b.copying = Document{ID: id, Marked: true}, false, documentOf{}
}

// AddToken adds a token, which must be UTF-8, to the open sentence.
func (b *Builder) AddToken(token []byte, line int) {
	at := int32(b.c.tokens.len())
	switch {
	case at == b.open.first:
		b.open.line = int32(line)
	case at == b.open.first+1 && int32(line) == b.lastLine:
		b.open.oneLine = true
	case int32(line) != b.lastLine+1 && !b.open.oneLine:
		b.c.lineJumps = append(b.c.lineJumps, lineJump{at, int32(line)})
	}
	b.lastLine = int32(line)
	b.c.tokens.add(token)
}

// settling is the number of tokens after which it is known how a sentence lies on its lines.
const settling = 2

// AddTokens is [Builder.AddToken] for tokens on successive lines, each given by its start and end in text.
// They must lie there in order, and apart.
func (b *Builder) AddTokens(text []byte, tokens [][2]int32, firstLine int) {
	for i, token := range tokens[:min(settling, len(tokens))] {
		b.AddToken(text[token[0]:token[1]], firstLine+i)
	}
	if len(tokens) > settling {
		b.c.tokens.addAll(text, tokens[settling:])
		b.lastLine = int32(firstLine + len(tokens) - 1)
	}
}

// AddExtra gives the last token its [Corpus.Extra].
func (b *Builder) AddExtra(extra []byte) {
	if len(extra) > 0 {
		b.c.extras.padTo(b.c.tokens.len() - 1)
		b.c.extras.add(extra)
	}
}

// AddSpan adds an entity to the open sentence. Labels go through [Labels] and [Corpus.With] instead.
func (b *Builder) AddSpan(start, end int, typeName string) { b.entities.AddSpan(start, end, typeName) }

// AddPredicted is [EntitiesBuilder.AddPredicted] for the open sentence.
func (b *Builder) AddPredicted(span Span, typeName string, detail Detail) {
	b.entities.AddPredicted(span, typeName, detail)
}

// Length is the number of tokens in the open sentence.
func (b *Builder) Length() int { return b.c.tokens.len() - int(b.open.first) }

// EndSentence closes the open sentence. It does nothing if that has no tokens.
func (b *Builder) EndSentence() {
	if b.Length() == 0 {
		return
	}
	if !b.inside {
		b.openDocument()
	}
	source, err := b.sources.id(b.Source)
	b.err = cmp.Or(b.err, err)
	b.open.end, b.open.Document = int32(b.c.tokens.len()), int32(len(b.c.Documents)-1)
	b.open.Source, b.open.Split = source, b.Split
	b.c.Sentences = append(roomFor(b.c.Sentences, 1), b.open)
	b.entities.EndSentence()
	b.open = Sentence{first: b.open.end}
}

func (b *Builder) openDocument() {
	if n := len(b.c.Files); n == 0 || b.c.Files[n-1] != b.file {
		b.c.Files = append(b.c.Files, b.file)
	}
	b.pending.File = int32(len(b.c.Files) - 1)
	b.c.Documents, b.inside = append(roomFor(b.c.Documents, 1), b.pending), true
}

// Follow gives the next sentence the file, document, source and split of another corpus's sentence.
func (b *Builder) Follow(from *Corpus, sentence int) {
	b.EndSentence()
	s := from.Sentences[sentence]
	if document := (documentOf{from, s.Document}); document != b.copying {
		b.pending, b.inside, b.copying = from.Documents[s.Document], false, document
		b.file = from.Files[b.pending.File]
	}
	b.Source, b.Split = from.Sources[s.Source], s.Split
}

// Copy adds a whole sentence of another corpus, with all that is known of it.
func (b *Builder) Copy(from *Corpus, sentence int) {
	b.Follow(from, sentence)
	b.CopyTokens(from, sentence, 0, from.Length(sentence))
	b.SetOriginal(from.Original(sentence))
	b.entities.AddAll(from.Entities, sentence)
	if p := from.Entities.Probabilities; p != nil {
		b.SetProbabilities(p.Labels, p.Sentences[sentence])
	}
	b.EndSentence()
}

// CopyTokens adds those from start up to end of another corpus's sentence, with their lines and other columns.
func (b *Builder) CopyTokens(from *Corpus, sentence, start, end int) {
	first := int(from.Sentences[sentence].first)
	singly := start + settling
	if len(from.lineJumps) > 0 || from.extras.len() > first {
		singly = end
	}
	for ; start < min(singly, end); start++ {
		_, line := from.Place(sentence, start)
		b.AddToken(from.Token(sentence, start), line)
		b.AddExtra(from.Extra(sentence, start))
	}
	if start < end {
		_, line := from.Place(sentence, end-1)
		b.c.tokens.addRun(&from.tokens, first+start, first+end)
		b.lastLine = int32(line)
	}
}

// CopyBare adds a sentence of another corpus with its tokens and entities alone.
func (b *Builder) CopyBare(from *Corpus, sentence int) {
	s := from.Sentences[sentence]
	b.open.line, b.open.oneLine, b.lastLine = 0, true, 0
	b.c.tokens.addRun(&from.tokens, int(s.first), int(s.end))
	for _, span := range from.Entities.Of(sentence) {
		b.AddSpan(int(span.Start), int(span.End), from.Entities.Types[span.Type])
	}
	b.EndSentence()
}

// SetProbabilities gives the open sentence, which must have a token, a row for each of its tokens. It keeps the rows.
func (b *Builder) SetProbabilities(labels []Label, rows []float32) {
	b.probabilities.Set(len(b.c.Sentences), labels, rows)
}

// PickProbabilities gives each token of the open sentence those of some token of another corpus, as when the same text is
// cut otherwise. A token with no such place is surely in no entity.
func (b *Builder) PickProbabilities(from *Probabilities, place func(token int) (at Position, found bool)) {
	if from == nil {
		return
	}
	outside := make([]float32, len(from.Labels))
	if column := slices.IndexFunc(from.Labels, func(l Label) bool { return l.Role == Outside }); column >= 0 {
		outside[column] = 1
	}
	rows := make([]float32, 0, b.Length()*len(from.Labels))
	for token := range b.Length() {
		row := outside
		if at, found := place(token); found {
			row = from.Of(at.Sentence, at.Token)
		}
		if row == nil {
			return
		}
		rows = append(rows, row...)
	}
	b.SetProbabilities(from.Labels, rows)
}

// Err reports a limit that has been passed, and where.
func (b *Builder) Err() error {
	n := cmp.Or(b.err, b.entities.err())
	switch limit := cmp.Or(b.MaxTokens, MaxTokens); {
	case b.c.tokens.len() > limit:
		n = tooLarge(limit, "token")
	case len(b.c.Sentences) > MaxSentences:
		n = tooLarge(MaxSentences, "sentence")
	case len(b.c.tokens.text)+len(b.c.extras.text) > MaxTextBytes:
		n = tooLarge(MaxTextBytes>>20, "megabyte")
	case n == nil:
		return nil
	}
	n.File, n.Line = b.file, int(b.lastLine)
	return n
}

// Corpus finishes the work. The builder cannot be used again.
func (b *Builder) Corpus() (*Corpus, error) {
	b.EndSentence()
	if err := b.Err(); err != nil {
		return nil, err
	}
	return b.corpus(), nil
}

func (b *Builder) corpus() *Corpus {
	b.c.Sources = b.sources.names
	entities := b.entities.finish()
	entities.Probabilities = b.probabilities.Finish(entities.Len())
	return b.c.With(entities)
}
