package labels

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/pieces"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// Decode gives a text the column's entities, and warns of the liberties taken. There must be a label for each token.
// A prediction's word pieces become the gold's words, each with the label of its first piece.
func (c *Column) Decode(f *reader.File, text *corpus.Corpus, labelsOnly bool) (*reader.Contents, error) {
	layers := c.stack.layers(&c.labels)
	runs := layers[0].Runs(text) // before any wait for the gold, which a command reads meanwhile
	words, err := joinPieces(f, text)
	switch {
	case err != nil:
		return nil, err
	case c.zeroLine > 0 && !c.prefixed && c.bare == nil:
		n := UnnamedIDs()
		n.Line = c.zeroLine
		return nil, n
	case words != nil:
		text, c.scores = words.Corpus, scoresOfWords(c.scores, words.Firsts)
		for i, layer := range layers {
			layers[i] = layer.Pick(words.Firsts, func(label corpus.Label) bool { return !label.Bare() || label.Type != "X" })
		}
		runs = layers[0].Runs(text)
	case c.filler != nil && (c.prefixed || !c.onlyX):
		return nil, c.filler
	}
	entities, scheme := runs.In(f.Options.Scheme, f.GoldScheme())
	if len(layers) > 1 {
		all := []corpus.Entities{entities}
		for _, layer := range layers[1:] {
			entities, _ = layer.Decode(text, scheme, "")
			all = append(all, entities)
		}
		if entities, err = corpus.Overlay(all...); err != nil {
			return nil, err
		}
	}
	entities.Probabilities = text.Entities.Probabilities
	text = text.With(entities.WithTokenScores(text, c.scores))
	f.Warn(layers[0].Notes(f.Name)...)
	c.warn(f, scheme)
	if c.usedIDs {
		if err := checkNames(f, c.Names, text, scheme); err != nil {
			return nil, err
		}
	}
	return &reader.Contents{Corpus: text, Scheme: scheme, LabelsOnly: labelsOnly, LabelColumns: 1}, nil
}

func joinPieces(f *reader.File, text *corpus.Corpus) (*pieces.Words, error) {
	switch gold := f.Gold(); {
	case text.Len() == 0, f.Options.Unlabelled:
	case gold != nil && pieces.Possible(text, gold):
		words, err := pieces.Join(text, gold)
		if words != nil {
			f.Warn(notice.At(f.Name, 0, "the tokens are word pieces, and are joined into the gold's words").
				Fix("Each word takes the label of its first piece"))
		}
		return words, err
	case gold != nil || !pieces.Evident(text):
	case f.Role == reader.AsPrediction:
		return nil, reader.Marked(notice.New("the tokens are word pieces, which can be read only beside their gold").
			Fix("Give the gold that they were cut from"), reader.ErrNeedsGold)
	default:
		f.Warn(notice.At(f.Name, 0, "the tokens seem to be word pieces, so one name may count as several entities").
			Fix("Give a gold of whole words with --gold, and the pieces with --pred"))
	}
	return nil, nil
}

func (c *Column) warn(f *reader.File, scheme corpus.Scheme) {
	if c.unknown > 0 {
		f.Warn(notice.At(f.Name, c.unknownLine, "the label %q, for unknown, is read as O on %s",
			Unknown, notice.Count(c.unknown, "token")))
	}
	if c.zeroLine > 0 {
		f.Warn(notice.At(f.Name, c.zeroLine, "the digit 0 is read as the label O"))
	}
	gold := f.GoldScheme()
	goldMarksOpenings := gold != "" && !slices.Contains([]corpus.Scheme{corpus.IO, corpus.IOB1, corpus.IOE1, corpus.IOE2}, gold)
	if c.prefixed && f.Options.Scheme == "" && goldMarksOpenings && (scheme == corpus.IO || scheme == corpus.IOB1) {
		f.Warn(notice.At(f.Name, 0, "the predicted entities open with I-, so they are read as %s though the gold is %s, "+
			"and --repair discard keeps them", scheme, gold).Fix("If they were meant as %s, give --pred-scheme %s", gold, gold))
	}
}
