package choose

import (
	"slices"

	"nerprobe/core/format/internal/reader"
)

// pair reads the gold and the prediction of one file.
func (ch *chooser) pair(askedGold []Column) (*reader.Contents, error) {
	askedPrediction, err := ch.find(ch.file.Options.PredictedColumns)
	if err != nil {
		return nil, err
	}
	gold := decision{role: reader.AsGold, columns: askedGold, why: reader.Asked}
	prediction := decision{role: reader.AsPrediction, columns: askedPrediction, why: reader.Asked}
	if !ch.decidePair(&gold, &prediction) {
		return nil, reader.NotAPair(ch.file.Name)
	}
	contents, err := ch.accept(gold, nil)
	if err != nil {
		return nil, err
	}
	contents.Predicted, err = ch.accept(prediction, contents)
	return contents, err
}

// decidePair fills in what the user left open, and reports whether there are columns enough.
func (ch *chooser) decidePair(gold, prediction *decision) bool {
	free := without(ch.Columns, slices.Concat(gold.columns, prediction.columns))
	if gold.columns == nil && prediction.columns == nil {
		if len(those(free, func(c Column) bool { return c.Standard })) < 2 {
			return false
		}
		if ch.Conlleval && len(free) == 2 {
			gold.columns, gold.why, prediction.columns, prediction.why = free[:1], conlleval, free[1:], conlleval
			return true
		}
		if *gold = decideGold(free); gold.doubtful { // a name may yet tell the prediction
			*prediction = decidePrediction(free)
			gold.columns = nil
		}
		free = without(free, slices.Concat(gold.columns, prediction.columns))
	}
	switch {
	case gold.columns != nil && prediction.columns != nil:
	case len(free) == 0:
		return false
	case prediction.columns == nil:
		*prediction = decidePrediction(free)
	default:
		named := goldByName(free)
		*gold = decide(reader.AsGold, free, named, named[len(named)-1])
	}
	for _, d := range []*decision{gold, prediction} {
		if d.why == alone {
			d.why = "no other is left"
		}
	}
	return true
}
