package sets

import "nerprobe/core/corpus"

// Strip copies what a kit stores of a corpus, so that a study is the same whether it came from the one or the
// other. File names, document ids and other columns go, and so do sources or documents that are not to be kept.
func Strip(c *corpus.Corpus, keepSources, keepDocuments bool) (*corpus.Corpus, error) {
	var b corpus.Builder
	b.Reserve(c.TokenCount(), 0)
	for sentence, s := range c.Sentences {
		switch {
		case sentence > 0 && (keepDocuments && s.Document == c.Sentences[sentence-1].Document ||
			!keepDocuments && s.Split == b.Split):
		case keepDocuments && c.Document(sentence).Marked:
			b.StartDocument("")
		default:
			b.StartFile("")
		}
		if b.Split = s.Split; keepSources {
			b.Source = c.Source(sentence)
		}
		addSentence(&b, c, sentence)
	}
	return b.Corpus()
}

// addSentence copies a sentence's tokens and entities alone.
func addSentence(b *corpus.Builder, from *corpus.Corpus, sentence int) {
	for token := range from.Length(sentence) {
		b.AddToken(from.Token(sentence, token), 0)
	}
	for _, span := range from.Entities.Of(sentence) {
		b.AddSpan(int(span.Start), int(span.End), from.Entities.Types[span.Type])
	}
	b.EndSentence()
}
