package tagger

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/random"
)

const (
	fixedPasses = 10
	mostPasses  = 15
	patience    = 3
	margin      = 20
	precision   = 64 // averaged weights are in 64ths
)

type label struct{ role, column int32 }

type learner struct {
	text    *text
	gold    *answers
	weights *table
	steps   int64
	decoder *decoder

	words       []word
	keys        []uint64
	spans       []corpus.Span
	want, found []label
}

func (m *Model) learn(t *text, gold *answers, train, dev []int, seed uint64, work *meter) error {
	l := &learner{text: t, gold: gold, weights: newTable(), decoder: newDecoder(len(m.Types))}
	draws, passes, best := random.New(seed, "tagger"), fixedPasses, -1
	if len(dev) > 0 {
		passes = mostPasses
	}
	work.total = passes * (gold.tokens(train) + gold.tokens(dev))
	for pass := 1; pass <= passes && (len(dev) == 0 || pass <= m.Passes+patience); pass++ {
		random.Shuffle(draws, train)
		for _, sentence := range train {
			l.study(sentence)
			if err := work.add(gold.corpus.Length(sentence)); err != nil {
				return err
			}
		}
		if len(dev) == 0 && pass < passes {
			continue
		}
		averaged := l.average()
		f1, err := l.evaluate(averaged, dev, work)
		if err != nil {
			return err
		}
		if f1 >= best {
			m.table, m.Passes, best = averaged, pass, f1
		}
	}
	return work.finish()
}

func (l *learner) study(sentence int) {
	l.words, l.spans = l.text.appendWords(l.words[:0], sentence), l.gold.appendSpans(l.spans[:0], sentence)
	length, scores := len(l.words)-2*reach, l.decoder.scores
	l.want = labelsOf(l.want, l.spans, length)
	for i, want := range l.want {
		l.keys = appendFeatures(l.keys[:0], l.words[i:])
		l.weights.addRows(scores, l.keys)
		scores[want.role] -= margin
		if want.role != outside {
			scores[want.column] -= margin
			scores[outside] += 2 * margin
		}
		l.decoder.step()
	}
	l.found = labelsOf(l.found, l.decoder.finish(), length)
	for i, want := range l.want {
		if found := l.found[i]; found != want {
			l.keys = appendFeatures(l.keys[:0], l.words[i:])
			l.correct(want.role, found.role)
			l.correct(want.column, found.column)
		}
	}
	l.steps++
}

func (l *learner) correct(want, found int32) {
	if want == found {
		return
	}
	for _, key := range l.keys {
		c := l.weights.cell(key, want)
		c.weight, c.lag = c.weight+1, c.lag+l.steps
		c = l.weights.cell(key, found)
		c.weight, c.lag = c.weight-1, c.lag-l.steps
	}
}

func labelsOf(labels []label, spans []corpus.Span, length int) []label {
	labels = append(labels[:0], make([]label, length)...)
	for _, span := range spans {
		for i := span.Start; i < span.End; i++ {
			labels[i] = label{inside, firstType + int32(span.Type)}
		}
		labels[span.Start].role, labels[span.End-1].role = begin, end
		if span.Len() == 1 {
			labels[span.Start].role = single
		}
	}
	return labels
}

// average gives each weight's mean over all steps. A cell's lag is the sum of its changes, each times the steps before it.
func (l *learner) average() *table {
	mean := *l.weights
	mean.slots, mean.cells = slices.Clone(mean.slots), slices.Clone(mean.cells)
	for i, c := range mean.cells {
		mean.cells[i].weight = int32((int64(c.weight)*l.steps - c.lag) * precision / l.steps)
	}
	return &mean
}

// evaluate gives F1 in millionths.
func (l *learner) evaluate(weights *table, dev []int, work *meter) (int, error) {
	right, all := int64(0), int64(0)
	for _, sentence := range dev {
		l.words, l.spans = l.text.appendWords(l.words[:0], sentence), l.gold.appendSpans(l.spans[:0], sentence)
		found := predict(weights, l.decoder, l.words)
		for _, span := range found {
			if _, ok := slices.BinarySearchFunc(l.spans, span, corpus.Span.Compare); ok {
				right++
			}
		}
		all += int64(len(found) + len(l.spans))
		if err := work.add(len(l.words) - 2*reach); err != nil {
			return 0, err
		}
	}
	return int(2e6 * right / max(1, all)), nil
}

func predict(weights *table, d *decoder, words []word) []corpus.Span {
	var keys [32]uint64
	for i := range len(words) - 2*reach {
		weights.addRows(d.scores, appendFeatures(keys[:0], words[i:]))
		d.step()
	}
	return d.finish()
}

// predictor finds a sentence's entities. Each result lasts until the next.
func (m *Model) predictor(c *corpus.Corpus) func(sentence int) []corpus.Span {
	var words []word
	d := newDecoder(len(m.Types))
	return func(sentence int) []corpus.Span {
		words = append(words[:0], *edge, *edge)
		for token := range c.Length(sentence) {
			words = append(words, describe(c.Token(sentence, token)))
		}
		words = append(words, *edge, *edge)
		return predict(m.table, d, words)
	}
}
