package sets

import "nerprobe/core/corpus"

// Strip copies what a kit stores of a corpus, so that a study is the same whether it came from the one or the
// other. File names, document ids and other columns go, and so do sources or documents that are not to be kept.
func Strip(c *corpus.Corpus, keepSources, keepDocuments bool) (*corpus.Corpus, error) {
	var b corpus.Builder
	b.ReserveFor(c, c.All())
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
		b.CopyBare(c, sentence)
	}
	return b.Corpus()
}
