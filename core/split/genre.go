package split

import (
	"cmp"
	"maps"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/random"
)

// A Design says which genres a cross-genre split trains on.
type Design string

// The designs.
const (
	Single      Design = "single"        // one genre: the paper's Table 8
	LeaveOneOut Design = "leave-one-out" // all genres but one: its Figure 1
	BothDesigns Design = "both"
)

// A Tuning says which genres a cross-genre split takes its dev part from.
type Tuning string

// The tunings.
const (
	HeldOutGenre   Tuning = "held-out" // the paper's
	TrainingGenres Tuning = "training"
)

// A grid is the corpus by genre and part.
type grid struct {
	reading []int
	genres  []string          // in alphabetical order
	slugs   map[string]string // by genre
	genreOf []string          // by sentence; empty where the source is unknown
	partOf  []corpus.Split    // by sentence
	tests   []Test
}

// MaxGenres limits cross-genre splits, whose files grow with the square of the number of genres.
const MaxGenres = 50

func (p *Plan) crossGenre(c *corpus.Corpus, genres corpus.Genres) error {
	spec := &p.Spec
	spec.N, spec.Unit = 0, ""
	spec.Design, spec.Tuning = cmp.Or(spec.Design, BothDesigns), cmp.Or(spec.Tuning, HeldOutGenre)
	g, err := newGrid(c, genres)
	if err := cmp.Or(err,
		unknown("design", spec.Design, Single, LeaveOneOut, BothDesigns),
		unknown("tuning", spec.Tuning, HeldOutGenre, TrainingGenres),
	); err != nil {
		return err
	}
	p.Genres, p.grouping = g.genres, genres
	if _, complete := ownProportions(c); !complete {
		if err := p.cutGenres(c, g); err != nil {
			return err
		}
	}
	p.findTests(g)
	if spec.Design != LeaveOneOut {
		if err := p.single(c, g); err != nil {
			return err
		}
	}
	if spec.Design != Single {
		p.leaveOneOut(g)
	}
	if len(p.Splits) == 0 || len(g.tests) == 0 {
		return notice.New("the genres lack the train, dev or test sentences that this design needs").
			Fix("Give each genre all three parts, or load the files under names without train, dev and test")
	}
	if spec.Tuning == HeldOutGenre {
		p.note(notice.New("as in the paper, models tune on a genre that they do not train on, which lets its labels in").
			Fix("For a genre that is wholly unseen, tune on the training genres with --tune training"))
	}
	return nil
}

func newGrid(c *corpus.Corpus, genres corpus.Genres) (*grid, error) {
	g := &grid{reading: readingOrder(c), genreOf: make([]string, c.Len()), partOf: make([]corpus.Split, c.Len())}
	found := map[string]bool{}
	for sentence, s := range c.Sentences {
		g.genreOf[sentence], g.partOf[sentence] = genres.Of(c.Source(sentence)), s.Split
		found[g.genreOf[sentence]] = true
	}
	delete(found, "")
	g.genres = slices.Sorted(maps.Keys(found))
	switch {
	case len(g.genres) < 2 && len(c.SourceNames()) > 1:
		return nil, notice.New("cross-genre splits need two genres or more, and every source is in %q", g.genres[0]).
			Fix("Group the sources into several genres with --genre NAME=SOURCE,SOURCE")
	case len(g.genres) < 2:
		return nil, notice.New("cross-genre splits need two genres or more, and the corpus has only one").
			Fix("Put each genre in a file or folder of its own, such as news/train.conll and web/train.conll")
	case len(g.genres) > MaxGenres:
		return nil, notice.New("the corpus has %d genres, and the limit for cross-genre splits is %d", len(found), MaxGenres).
			Fix("Group the sources with --genre NAME=SOURCE,SOURCE")
	}
	g.slugs = bundle.Slugs(g.genres)
	return g, nil
}

// cutGenres gives each genre three parts of its own, by document wherever it has enough of them.
func (p *Plan) cutGenres(c *corpus.Corpus, g *grid) error {
	var bySentence []string
	for _, genre := range g.genres {
		sentences := c.Where(func(sentence int) bool { return g.genreOf[sentence] == genre })
		pool := unitsOf(c, sentences, Document)
		if len(pool) < 3 || !c.HasDocuments() {
			pool, bySentence = unitsOf(c, sentences, Sentence), append(bySentence, genre)
		}
		if len(pool) < 3 {
			return notice.New("genre %q has only %s, too few for a train, a dev and a test part",
				genre, notice.Count(len(pool), "sentence")).Fix("Group it with another, using --genre NAME=SOURCE,SOURCE")
		}
		pool.shuffled(random.New(p.Seed, string(CrossGenre), genre)).cut(g.partOf, usual)
	}
	how := "by document"
	if len(bySentence) == len(g.genres) {
		how = "by sentence, for want of documents"
	} else if len(bySentence) > 0 {
		how += " (" + notice.List(bySentence) + " by sentence, for want of documents)"
	}
	p.note(notice.New("the corpus lacks a train, dev or test part, so each genre was first split 80/10/10 %s", how))
	return nil
}

// findTests lists each genre's test part, and says what the splits will leave out.
func (p *Plan) findTests(g *grid) {
	for _, genre := range g.genres {
		if sentences := g.pick(corpus.Test, genre); len(sentences) > 0 {
			g.tests = append(g.tests, Test{Name: "test-" + g.slugs[genre], Genre: genre, Sentences: sentences})
		} else {
			p.note(notice.New("genre %q has no test sentences, so nothing is tested on it", genre))
		}
	}
	unplaced := 0
	for sentence, genre := range g.genreOf {
		if genre == "" || g.partOf[sentence] == corpus.Unsplit {
			unplaced++
		}
	}
	if unplaced > 0 {
		p.note(notice.New("the splits leave out %s with no source or no split", notice.Count(unplaced, "sentence")).
			Fix("Name each file for its genre and split, such as news/train.conll"))
	}
}

func (g *grid) pick(part corpus.Split, genres ...string) []int {
	var sentences []int
	for _, sentence := range g.reading {
		if g.partOf[sentence] == part && slices.Contains(genres, g.genreOf[sentence]) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// largest is the genre with the most training tokens.
func (g *grid) largest(c *corpus.Corpus) string {
	tokens := map[string]int{}
	for _, sentence := range g.pick(corpus.Train, g.genres...) {
		tokens[g.genreOf[sentence]] += c.Length(sentence)
	}
	return slices.MaxFunc(g.genres, func(a, b string) int { return cmp.Compare(tokens[a], tokens[b]) })
}

func (p *Plan) single(c *corpus.Corpus, g *grid) error {
	trained := cmp.Or(p.Spec.TrainGenre, g.largest(c))
	if err := unknown("genre", trained, g.genres...); err != nil {
		return err
	}
	p.Spec.TrainGenre = trained
	for _, tuned := range g.genres {
		if tuned == trained || p.Spec.Tuning == HeldOutGenre {
			p.add(g, Split{
				Name: "single-" + g.slugs[trained] + "-dev-" + g.slugs[tuned], Design: Single,
				TrainGenres: []string{trained}, DevGenres: []string{tuned},
			})
		}
	}
	return nil
}

func (p *Plan) leaveOneOut(g *grid) {
	for i, genre := range g.genres {
		s := Split{
			Name: "without-" + g.slugs[genre], Design: LeaveOneOut, HeldOut: genre,
			TrainGenres: slices.Concat(g.genres[:i], g.genres[i+1:]), DevGenres: []string{genre},
		}
		if p.Spec.Tuning == TrainingGenres {
			s.DevGenres = s.TrainGenres
		}
		p.add(g, s)
	}
}

// add fills in a split's sentences from its genres.
func (p *Plan) add(g *grid, s Split) {
	s.Train, s.Dev, s.Tests = g.pick(corpus.Train, s.TrainGenres...), g.pick(corpus.Dev, s.DevGenres...), g.tests
	switch {
	case len(s.Train) == 0:
		p.note(notice.New("%s is left out: there are no train sentences in %s", s.Name, notice.List(s.TrainGenres)))
	case len(s.Dev) == 0:
		p.note(notice.New("%s is left out: there are no dev sentences in %s", s.Name, notice.List(s.DevGenres)))
	default:
		p.Splits = append(p.Splits, s)
	}
}
