package study

import (
	"io"
	"maps"
	"slices"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/score"
	"nerprobe/core/stats"
	"nerprobe/core/study/internal/jsonfile"
)

// A Summary is every figure of a study at one moment, and the counts behind them. As JSON it is results.json.
type Summary struct {
	Format     int               `json:"format"`
	Signature  string            `json:"signature"`
	Warnings   []string          `json:"warnings"`
	Systems    []SystemSummary   `json:"systems"` // in alphabetical order
	Pairs      []evaluation.Pair `json:"pairs"`   // on the standard test set
	SplitPairs []stats.SplitTest `json:"split_pairs"`
	DropPairs  []DropPair        `json:"drop_pairs"`
	Recipe     *Recipe           `json:"recipe"`
	Design     *Design           `json:"design"`
	Counts     snapshot          `json:"counts"`

	// Notices are the warnings, as data.
	Notices []*notice.Notice `json:"-"`
	// Proposal offers settings for predictions that name their types otherwise than the gold. It is mostly nil.
	Proposal *evaluation.Proposal `json:"-"`
	// PredictedTypes are all the types that have a count.
	PredictedTypes []string `json:"-"`
	// SplitSeries has the F1 on every split, done or not, of each system that has done one.
	SplitSeries []stats.Series `json:"-"`
}

// A SystemSummary holds only the experiments that the system has done.
type SystemSummary struct {
	Name          string                `json:"name"`
	Setups        []Setup               `json:"setups"`
	Standard      *evaluation.Breakdown `json:"standard"`
	Perturbations []Robustness          `json:"perturbations"`
	RandomSplits  []SplitScore          `json:"random_splits"`
	OverSplits    stats.Spread          `json:"over_random_splits"`
	CrossGenre    []GenreScores         `json:"cross_genre"`
	// Reported is the F1 that the system's makers gave, where the user has entered it.
	Reported *score.Ratio `json:"reported,omitempty"`
}

// A Setup is one description of a system, and the jobs that it holds for.
type Setup struct {
	Description
	Jobs []string `json:"jobs"`
}

// Plain is counts with their F1.
type Plain struct {
	score.Counts
	F1 score.Ratio `json:"f1"`
}

func plain(c score.Counts) Plain { return Plain{c, c.F1()} }

// A SplitScore is a system's score on one random split.
type SplitScore struct {
	Name string `json:"name"`
	Plain
}

// GenreScores are one cross-genre model's scores.
type GenreScores struct {
	Name    string                       `json:"name"` // of a [GenreSplit]'s job
	ByGenre map[string]evaluation.Scored `json:"by_genre"`
}

// Write writes results.json.
func (s *Summary) Write(w io.Writer) error { return jsonfile.Encode(w, s) }

// Summary works out the figures. It redoes only those whose counts have changed since the last call.
func (r *Results) Summary() *Summary {
	s := &Summary{
		Format: jsonfile.Version, Signature: r.Recipe.Signature(),
		Warnings: []string{}, Systems: []SystemSummary{}, Recipe: r.Recipe, Design: r.Design, Counts: r.snapshot(),
		DropPairs: r.dropPairs(), Notices: slices.Clone(r.renamed),
	}
	for _, name := range r.names() {
		system := SystemSummary{
			Name: name, Setups: r.setups(name), Standard: r.standard(name), Perturbations: r.robustness(name),
			CrossGenre: r.crossGenre(name),
		}
		var scores []score.Ratio
		system.RandomSplits, scores = r.randomSplits(name)
		if system.OverSplits = stats.SpreadOf(scores); len(system.RandomSplits) > 0 {
			s.SplitSeries = append(s.SplitSeries, stats.Series{Name: name, Scores: scores})
		}
		s.Systems, s.PredictedTypes = append(s.Systems, system), append(s.PredictedTypes, r.systems[name].types()...)
		s.Notices = slices.Concat(s.Notices, r.repairWarning(name), r.goldWarning(name), r.quotedTypeWarning(name))
	}
	s.Pairs, s.SplitPairs = r.pairs(), stats.CompareSplits(s.SplitSeries, r.Design.TestToTrain())
	namedTypes := slices.DeleteFunc(slices.Clone(s.PredictedTypes), func(name string) bool { return name == QuotedType })
	if s.Proposal = r.Recipe.Settings().Propose(r.Recipe.Corpus.Types, namedTypes); s.Proposal != nil {
		s.Notices = append(s.Notices, s.Proposal.Notice())
	}
	for _, n := range s.Notices {
		s.Warnings = append(s.Warnings, n.Shareable())
	}
	return s
}

// TestToTrain is the size of the random splits' test parts over that of their train parts, or 0 if there are none.
func (d *Design) TestToTrain() float64 {
	var train, test int
	for _, s := range d.Splits {
		train, test = train+s.TrainSentences, test+s.TestSentences
	}
	return score.Share(test, train).OrZero()
}

func (r *Results) setups(system string) []Setup {
	setups, e := []Setup{}, r.systems[system]
	var keys []string
	last := ""
	for _, t := range r.Design.Tests() {
		if e.counts[t] == nil || t.Job == last {
			continue
		}
		last = t.Job
		d := e.descriptions[t.Job]
		at := slices.Index(keys, d.key())
		if at < 0 {
			at, keys, setups = len(keys), append(keys, d.key()), append(setups, Setup{Description: d})
		}
		setups[at].Jobs = append(setups[at].Jobs, t.Job)
	}
	return setups
}

func (r *Results) standard(system string) *evaluation.Breakdown {
	c := r.systems[system].counts[standardTest]
	if c == nil {
		return nil
	}
	return remember(r, "standard/"+system, []*counts{c}, func() *evaluation.Breakdown {
		return new(evaluation.Break(c.tally, r.Design.Sets[StandardSet].frame(), r.Recipe.Genres, r.Recipe.Seed))
	})
}

func (r *Results) pairs() []evaluation.Pair {
	var entrants []evaluation.Entrant
	var from []*counts
	for _, name := range r.names() {
		if c := r.systems[name].counts[standardTest]; c != nil {
			entrants, from = append(entrants, evaluation.Entrant{Name: name, Tally: c.tally}), append(from, c)
		}
	}
	if len(entrants) < 2 {
		return []evaluation.Pair{}
	}
	return remember(r, "pairs", from, func() []evaluation.Pair {
		return evaluation.Pairs(entrants, r.Design.Sets[StandardSet].frame(), r.Recipe.Seed)
	})
}

// randomSplits gives the splits that a system has done, and its F1 on every split, done or not.
func (r *Results) randomSplits(system string) (done []SplitScore, f1 []score.Ratio) {
	done = []SplitScore{}
	for _, split := range r.Design.Splits {
		f1 = append(f1, score.Undefined)
		if c := r.systems[system].counts[split.Test]; c != nil {
			done = append(done, SplitScore{split.Job, plain(c.tally.Total())})
			f1[len(f1)-1] = done[len(done)-1].F1
		}
	}
	return done, f1
}

func (r *Results) crossGenre(system string) []GenreScores {
	done := []GenreScores{}
	for _, g := range r.Design.CrossGenre {
		scores := GenreScores{g.Job, map[string]evaluation.Scored{}}
		for _, genre := range slices.Sorted(maps.Keys(g.Tests)) {
			t := Test{g.Job, g.Tests[genre]}
			if c := r.systems[system].counts[t]; c != nil {
				scores.ByGenre[genre] = remember(r, "genre/"+t.String()+"/"+system, []*counts{c}, func() evaluation.Scored {
					return evaluation.Score(c.tally.Cells, r.Design.Sets[t.Set].frame().Units(), r.Recipe.Seed)
				})
			}
		}
		if len(scores.ByGenre) > 0 {
			done = append(done, scores)
		}
	}
	return done
}
