package suspect

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"nerprobe/core/corpus"
	"nerprobe/core/random"
	"nerprobe/core/tagger"
)

const (
	mostFolds  = 5
	mostLearnt = 100_000 // tokens for each fold, beyond which the ranking would gain little for the wait
)

// A panel has a perceptron for each fold of the corpus, which has not seen that fold or any copy of its sentences.
type panel struct {
	corpus *corpus.Corpus
	judges [mostFolds]*tagger.Judge // nil where there was nothing to learn from
	types  [mostFolds][]string
	fold   int // of the sentence last read
}

// foldsIn is 2 where half the corpus is as much as a fold learns from.
func foldsIn(c *corpus.Corpus) int {
	if c.TokenCount() >= 2*mostLearnt {
		return 2
	}
	return mostFolds
}

func foldOf(c *corpus.Corpus, sentence int) int {
	return int(c.TextIdentities()[sentence][31]) % foldsIn(c)
}

func newPanel(given Case) (*panel, error) {
	c, seed := given.Gold, given.Seed
	p, order := &panel{corpus: c}, corpus.OrderOf(c.TextIdentities())
	random.Shuffle(random.New(seed, "suspects"), order)
	var training errgroup.Group
	if training.SetLimit(runtime.GOMAXPROCS(0)); given.Progress != nil {
		training.SetLimit(1)
	}
	for fold := range foldsIn(c) {
		training.Go(func() error {
			var train []int
			tokens := 0
			for _, sentence := range order {
				if tokens < mostLearnt && foldOf(c, sentence) != fold {
					train, tokens = append(train, sentence), tokens+c.Length(sentence)
				}
			}
			own := c.Subset(train)
			if own.Entities.Count() == 0 {
				return nil
			}
			model, err := tagger.Prepare(own).Train(tagger.Perceptron, own.All(), nil, seed, func(done, total int) error {
				return given.report(learning, fold*total+done, foldsIn(c)*total)
			})
			if err == nil {
				p.judges[fold], p.types[fold] = model.Judge(), model.Types
			}
			return err
		})
	}
	return p, training.Wait()
}

// read gives a sentence's entities, with the corpus's types.
func (p *panel) read(sentence int) []corpus.Span {
	if p.fold = foldOf(p.corpus, sentence); p.judges[p.fold] == nil {
		return nil
	}
	spans := slices.Clone(p.judges[p.fold].Read(p.corpus, sentence))
	for i, span := range spans {
		at, _ := slices.BinarySearch(p.corpus.Entities.Types, p.types[p.fold][span.Type])
		spans[i].Type = corpus.Type(at)
	}
	return spans
}

// margin is [tagger.Judge.Margin]. It is 0 for a type that the fold's perceptron has never met.
func (p *panel) margin(span corpus.Span) float64 {
	at, known := slices.BinarySearch(p.types[p.fold], p.corpus.Entities.Types[span.Type])
	if span.Type = corpus.Type(at); !known {
		return 0
	}
	return p.judges[p.fold].Margin(span)
}
