package tagger

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/random"
)

const (
	fixedPasses = 10 // without dev sentences
	// With them, the best of these passes is kept. Earlier ones would win only by luck, on a small dev set.
	leastPasses, mostPasses = 8, 15
	patience                = 2 // passes that may fail to improve before training stops

	// The model is the mean of the weights at every tick. There are as many as let a weight's total stay in its lane.
	ticksPerPass = (1<<(laneBits-1) - 1) / maxWeight / mostPasses
)

// A learner trains a perceptron.
type learner struct {
	text      *text
	gold      *answers
	draws     *random.Stream
	weights   *table
	histories []history // by token of the text
	resting   []bool    // by sentence
	ticks     int

	decoder     *decoder
	sentence    sentence
	features    features
	spans       []corpus.Span
	want, found []label
	kept        []uint64 // by token: the features that were not hidden
}

func (m *Model) learn(t *text, gold *answers, train, dev []int, seed uint64, work *meter) error {
	l := &learner{
		text: t, gold: gold, draws: random.New(seed, "tagger"), weights: newWeights(),
		histories: make([]history, len(t.tokens)), resting: make([]bool, len(t.starts)), decoder: newDecoder(len(m.Types)),
		features: features{version: m.Kind.Version},
	}
	passes, least := fixedPasses, fixedPasses
	if m.Tuned = gold.canScore(dev); m.Tuned {
		passes, least = mostPasses, leastPasses
	} else {
		dev = nil
	}
	work.total = (2+passes)*work.tokens(train) + (passes-least+1)*work.tokens(dev)
	if err := l.remember(m.memory, train, m.Kind.Version, work); err != nil {
		return err
	}
	best, candidate := int64(-1), &Model{Kind: m.Kind, Types: m.Types, memory: m.memory, weights: &table{}}
	for pass := 1; pass <= passes && (pass <= least || pass <= m.Passes+patience); pass++ {
		if err := l.pass(train, work); err != nil {
			return err
		}
		if pass < least {
			continue
		}
		l.weights.average(l.ticks, candidate.weights)
		f1, err := gold.f1(candidate, dev, work)
		if err != nil {
			return err
		}
		if f1 > best {
			m.weights.copyFrom(candidate.weights)
			m.Passes, best = pass, f1
		}
	}
	return work.finish()
}

func (l *learner) pass(train []int, work *meter) error {
	random.Shuffle(l.draws, train)
	for part := range ticksPerPass {
		if err := work.each(train[part*len(train)/ticksPerPass:(part+1)*len(train)/ticksPerPass], l.study); err != nil {
			return err
		}
		l.ticks++
	}
	return nil
}

// load makes a training sentence the present one.
func (l *learner) load(sentence int) (tokens []token, histories []history) {
	ids := l.text.sentence(sentence)
	tokens, histories = l.sentence.resize(len(ids)), l.histories[l.text.starts[sentence]:]
	for i, id := range ids {
		tokens[i].word, tokens[i].history = l.text.words[id], histories[i]
	}
	l.spans = l.gold.appendSpans(l.spans[:0], sentence)
	l.want = labelsOf(l.want, l.spans, len(ids))
	return tokens, histories
}

// remember fills the memory. A training token's history leaves out its own sentence: otherwise it would give the answer
// away, and the model would never meet a new word. A copy of the sentence gives it away just as well, so from version 2
// on the whole family is left out.
func (l *learner) remember(memory *table, train []int, version int, work *meter) error {
	count := func(sentences []int, times int64) {
		for _, sentence := range sentences {
			tokens, _ := l.load(sentence)
			memory.count(tokens, l.want, times)
		}
	}
	if err := work.each(train, func(sentence int) { count([]int{sentence}, 1) }); err != nil {
		return err
	}
	families := slices.Chunk(train, 1)
	if version >= 2 {
		families = slices.Values(l.families(train))
	}
	for family := range families {
		count(family, -1)
		err := work.each(family, func(sentence int) {
			tokens, histories := l.load(sentence)
			for i := range tokens {
				histories[i] = memory.history(&tokens[i].word)
			}
		})
		if err != nil {
			return err
		}
		count(family, 1)
	}
	return nil
}

// study tags a sentence under a handicap, and corrects the weights at each token that came out wrong.
// A sentence that came out right rests for a pass, which saves about a third of the time.
func (l *learner) study(sentence int) {
	if l.resting[sentence] {
		l.resting[sentence] = false
		return
	}
	l.load(sentence)
	l.sentence.survey()
	f := &l.features
	l.kept = l.kept[:0]
	for i, want := range l.want {
		f.of(&l.sentence, i)
		// Hiding a quarter of the features makes the rest learn what a familiar word would have settled alone.
		draw := l.draws.Uint64()
		f.on &= draw | draw>>32
		l.kept = append(l.kept, f.on)
		l.weights.score(&l.decoder.scores, f)
		want.handicap(&l.decoder.scores)
		l.decoder.step()
	}
	l.found = labelsOf(l.found, l.decoder.finish(), len(l.want))
	l.resting[sentence] = slices.Equal(l.found, l.want)
	for i, want := range l.want {
		if found := l.found[i]; found != want {
			f.of(&l.sentence, i)
			f.on = l.kept[i]
			l.correct(want, found)
		}
	}
}

func (l *learner) correct(want, found label) {
	f := &l.features
	l.weights.correct(f, anyType, want.role-found.role, l.ticks)
	if want.column == found.column {
		l.weights.correct(f, want.column, want.role-found.role, l.ticks)
		return
	}
	l.weights.correct(f, want.column, want.role, l.ticks)
	l.weights.correct(f, found.column, -found.role, l.ticks)
}
