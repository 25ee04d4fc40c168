package tagger

import "nerprobe/core/corpus"

// A predictor tags one sentence after another with a perceptron.
type predictor struct {
	memory, weights *table
	decoder         *decoder
	sentence        sentence
	features        features
}

func newPredictor(m *Model) *predictor {
	return &predictor{
		memory: m.memory, weights: m.weights, decoder: newDecoder(len(m.Types)), features: features{version: m.Kind.Version},
	}
}

// find gives a sentence's entities, which last until the next call.
func (p *predictor) find(c *corpus.Corpus, sentence int) []corpus.Span {
	tokens := p.sentence.resize(c.Length(sentence))
	for i := range tokens {
		tokens[i].word = describe(c.Token(sentence, i))
		tokens[i].history = p.memory.history(&tokens[i].word)
	}
	p.sentence.survey()
	for i := range tokens {
		p.features.of(&p.sentence, i)
		p.weights.score(&p.decoder.scores, &p.features)
		p.decoder.step()
	}
	return p.decoder.finish()
}
