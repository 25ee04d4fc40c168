package choose

import (
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/format/internal/reader"
)

const (
	// nearlyGold is the F1 from which a column is taken for a copy of the gold with a few labels changed.
	nearlyGold = 0.9
	// mostCompared bounds the readings of one file.
	mostCompared = 12
)

// A candidate is a column that may be the prediction, set beside the gold.
type candidate struct {
	column Column
	reading
	agreement float64 // F1 against the gold, under the files' own type names
	ownTypes  bool    // it has entities, and none of a type that the gold has
}

// prediction compares the columns with the gold, where their names leave a doubt.
func (ch *chooser) prediction() (*reader.Contents, error) {
	d, named := decidePrediction(ch.Columns), predictionByName(ch.Columns)
	if len(named) == 1 {
		return ch.accept(d, nil)
	}
	if ch.file.Gold() == nil {
		contents, err := ch.accept(d, nil)
		if err == nil {
			contents.WantsGold = true
		}
		return contents, err
	}
	var candidates []candidate
	for i, column := range predictionsByPosition(named)[:min(len(named), mostCompared)] {
		c := ch.compare(column)
		if i == 0 && c.err != nil { // nothing can outrank it, and it may have passed a limit
			return nil, c.err
		}
		candidates = append(candidates, c)
	}
	chosen := ch.byContent(candidates, &d)
	if chosen.err != nil {
		return nil, chosen.err
	}
	ch.file.Adopt(chosen.file)
	ch.say(d)
	return chosen.contents, nil
}

func (ch *chooser) compare(column Column) candidate {
	c := candidate{column: column, reading: ch.read(reader.AsPrediction, column, nil)}
	if c.err != nil {
		return c
	}
	gold, types := ch.file.Gold().Entities.Types, c.contents.Corpus.Entities.Types
	c.agreement = ch.file.Agreement(c.contents)
	c.ownTypes = len(types) > 0 && !slices.ContainsFunc(types, func(name string) bool {
		return slices.ContainsFunc(gold, func(other string) bool { return strings.EqualFold(name, other) })
	})
	return c
}

// byContent passes over copies of the gold and columns of other types, and corrects the decision to match.
// The candidates come in the order of their positions.
func (ch *chooser) byContent(candidates []candidate, d *decision) candidate {
	nearest := slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.agreement, b.agreement) })
	// A good system's column is no copy merely because filler or another layer stands beside it.
	rivalled := slices.ContainsFunc(candidates, func(c candidate) bool {
		return c.agreement < nearest.agreement && (c.err != nil || !c.ownTypes && c.contents.Corpus.Entities.Count() > 0)
	})
	isCopy := func(c candidate) bool {
		return c.agreement == nearest.agreement && (c.agreement == 1 || c.agreement >= nearlyGold && rivalled)
	}
	left := slices.DeleteFunc(slices.Clone(candidates), isCopy)
	why := nearest.column.String() + " nearly equals the gold"
	switch {
	case len(left) == 0, len(left) == len(candidates):
		left, why = candidates, ""
	case nearest.agreement == 1:
		why = nearest.column.String() + " equals the gold"
	}
	chosen := left[max(slices.IndexFunc(left, func(c candidate) bool { return !c.ownTypes }), 0)]
	if chosen.column != left[0].column {
		why = left[0].column.String() + " has none of the gold's types"
	}
	last := len(candidates) - 1
	switch {
	case ch.Conlleval && len(ch.Columns) == 2 && candidates[last].agreement == 1:
		*d = decision{d.role, []Column{candidates[0].column}, conlleval, false}
		return candidates[0]
	case why != "":
		*d = decision{d.role, []Column{chosen.column}, why, true}
	}
	return chosen
}
