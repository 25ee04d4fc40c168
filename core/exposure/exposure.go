// Package exposure measures what would still show, and what would be lost, if a system's entities were blacked out.
// Types do not matter to that, and neither do the edges of entities, as long as every character is covered.
package exposure

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// A Redaction is a text with one run's predictions hidden.
type Redaction struct {
	text            *corpus.Corpus
	gold, predicted corpus.Entities

	entities    []float64 // the level of each gold entity
	firsts      []int32   // by sentence: where its entities start, and last their number
	hidden      []hiddenToken
	plainTokens int
	overruns    map[int][]overrun // into a sentence
}

// A hiddenToken is in no gold entity.
type hiddenToken struct {
	sentence int32
	level    float64
}

// Redact takes entities over the text's sentences, after they have been mapped, filtered and held to any threshold.
func Redact(text *corpus.Corpus, gold, predicted corpus.Entities) *Redaction {
	r := &Redaction{
		text: text, gold: gold, predicted: predicted, plainTokens: text.TokenCount(), overruns: map[int][]overrun{},
		entities: make([]float64, 0, gold.Count()), firsts: make([]int32, 1, text.Len()+1),
	}
	c := cover{text: text, gold: gold, predicted: predicted}
	for sentence := range text.Len() {
		if len(c.overruns) > 0 {
			r.overruns[sentence] = slices.Clone(c.overruns)
		}
		if len(gold.Of(sentence))+len(predicted.Of(sentence))+len(c.overruns) > 0 {
			c.lay(sentence)
			r.add(&c)
		}
		r.firsts = append(r.firsts, int32(len(r.entities)))
	}
	return r
}

func (r *Redaction) add(c *cover) {
	for i := range r.gold.Of(c.sentence) {
		r.entities = append(r.entities, c.entityLevel(i))
	}
	for token, inGold := range c.inGold {
		if inGold {
			r.plainTokens--
		} else if len(c.edges) == 0 && c.levels[token] == never { // as most are
			continue
		} else if level := c.tokenLevel(int32(token)); level != never {
			r.hidden = append(r.hidden, hiddenToken{int32(c.sentence), level})
		}
	}
}

// Exposed reports whether any character shows of a sentence's ith gold entity.
func (r *Redaction) Exposed(sentence, i int) bool {
	return r.entities[int(r.firsts[sentence])+i] == never
}

// HidesPlain reports whether a sentence has a token that is hidden for nothing.
func (r *Redaction) HidesPlain(sentence int) bool {
	_, found := slices.BinarySearchFunc(r.hidden, sentence, func(h hiddenToken, sentence int) int { return int(h.sentence) - sentence })
	return found
}

// Pieces is a sentence as the redaction leaves it.
func (r *Redaction) Pieces(sentence int) []Piece {
	c := cover{text: r.text, gold: r.gold, predicted: r.predicted, overruns: slices.Clone(r.overruns[sentence])}
	c.lay(sentence)
	return c.pieces()
}

// A Share is how many gold entities are exposed.
type Share struct {
	Entities int            `json:"entities"`
	Exposed  int            `json:"exposed"`
	Interval stats.Interval `json:"interval"`
}

// Rate is the share exposed.
func (s Share) Rate() score.Ratio { return score.Share(s.Exposed, s.Entities) }

// A Summary is a system's exposure. Its counts are summed over the runs.
type Summary struct {
	Share
	PlainTokens int              `json:"plain_tokens"` // in no gold entity
	Hidden      int              `json:"hidden"`       // of those
	ByType      map[string]Share `json:"by_type"`      // of the types that the gold has

	Documents      int `json:"documents"`       // a file that marks none counts as one
	SafeDocuments  int `json:"safe_documents"`  // with no exposed entity
	Names          int `json:"names"`           // distinct tokens of an entity, counted once in each document
	ProtectedNames int `json:"protected_names"` // with no exposed mention in that document
}

// Measure pools the runs of one system on one text. The intervals allow for entities that share a unit.
func Measure(units score.Units, runs ...*Redaction) Summary {
	s := Summary{ByType: map[string]Share{}}
	gold := runs[0].gold
	all, byType := tally{}, make([]tally, len(gold.Types))
	for sentence := range gold.Len() {
		unit := units.Of(int32(sentence))
		for i, span := range gold.Of(sentence) {
			for _, r := range runs {
				all.add(unit, r.Exposed(sentence, i))
				byType[span.Type].add(unit, r.Exposed(sentence, i))
			}
		}
	}
	s.Share = all.share(len(runs))
	for id, name := range gold.Types {
		if share := byType[id].share(len(runs)); share.Entities > 0 {
			s.ByType[name] = share
		}
	}
	for _, r := range runs {
		s.PlainTokens, s.Hidden = s.PlainTokens+r.plainTokens, s.Hidden+len(r.hidden)
		r.countDocuments(&s)
	}
	return s
}

// A tally counts entities unit by unit. Those of one unit come together.
type tally struct {
	closed            stats.Share
	unit              int32
	entities, exposed int // of that unit
}

func (t *tally) add(unit int32, exposed bool) {
	if unit != t.unit {
		t.closed.Add(t.entities, t.exposed)
		t.unit, t.entities, t.exposed = unit, 0, 0
	}
	if t.entities++; exposed {
		t.exposed++
	}
}

func (t *tally) share(runs int) Share {
	t.closed.Add(t.entities, t.exposed)
	return Share{t.closed.Whole, t.closed.Part, t.closed.Interval(runs, 1)}
}

func (r *Redaction) countDocuments(s *Summary) {
	// A name's state is that of the last document that had it.
	type state struct {
		document int32
		shows    bool
	}
	names, unsafe := map[string]*state{}, int32(-1)
	s.Documents, s.SafeDocuments = s.Documents+len(r.text.Documents), s.SafeDocuments+len(r.text.Documents)
	for sentence, own := range r.text.Sentences {
		for i, span := range r.gold.Of(sentence) {
			key := r.text.SpanKey(sentence, span)
			name := names[string(key)]
			if name == nil {
				name = &state{document: -1}
				names[string(key)] = name
			}
			if name.document != own.Document {
				*name = state{document: own.Document}
				s.Names, s.ProtectedNames = s.Names+1, s.ProtectedNames+1
			}
			if name.shows || !r.Exposed(sentence, i) {
				continue
			}
			name.shows = true
			if s.ProtectedNames--; unsafe != own.Document {
				unsafe = own.Document
				s.SafeDocuments--
			}
		}
	}
}

// A Point is what a threshold exposes, and what it hides for nothing.
type Point struct {
	Threshold float64 `json:"threshold"`
	Exposed   int     `json:"exposed"`
	Hidden    int     `json:"hidden"`
}

// Curve gives a point for each threshold, summed over redactions that were made with none.
func Curve(thresholds []float64, runs ...*Redaction) []Point {
	var entities, hidden []float64
	for _, r := range runs {
		entities = append(entities, r.entities...)
		for _, h := range r.hidden {
			hidden = append(hidden, h.level)
		}
	}
	slices.Sort(entities)
	slices.Sort(hidden)
	points := make([]Point, len(thresholds))
	for i, threshold := range thresholds {
		exposed, _ := slices.BinarySearch(entities, threshold)
		spared, _ := slices.BinarySearch(hidden, threshold)
		points[i] = Point{threshold, exposed, len(hidden) - spared}
	}
	return points
}
