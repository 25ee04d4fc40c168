package records

import (
	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/reader"
)

// scoresKey is where an [opener] puts what the user's fields call the confidences of a row's labels.
const scoresKey = "\x00scores"

// scoresOf gives what a row has beside its entities under key: a score for each token or span, or for its one token.
func (r *rowReader) scoresOf(o object, key string) any {
	if r.Role != reader.AsPrediction {
		return nil
	}
	if asked := o.Get(scoresKey); asked != nil {
		return asked
	}
	if r.scoresKey == "" && o.Len() > r.widestRow { // most rows have the keys of those before
		r.widestRow = o.Len()
		r.scoresKey = r.findScores(o, key)
	}
	return o.Get(r.scoresKey)
}

func (r *rowReader) findScores(o object, key string) string {
	var entities, offered []choose.Column
	for _, name := range r.entityKeys {
		entities = append(entities, keyColumn(name))
	}
	// Probabilities say more than scores, and so come first.
	for _, name := range append([]string{"probabilities"}, o.Keys()...) {
		if value := o.Get(name); o.Names(name) && choose.NamesScores(name) && (value == nil || isList(value) == isList(o.Get(key))) {
			offered = append(offered, choose.Column{Name: name})
		}
	}
	chosen, _ := choose.Scores(r.File, keyColumn(key), entities, offered)
	return chosen.Name
}

// withScores gives spans the scores that a row lists beside them.
func withScores(spans []collect.Span, scores any) {
	if list, _ := scores.([]any); len(list) == len(spans) {
		for i := range spans {
			if !spans[i].Detail.Scored {
				spans[i].Detail = collect.DetailOf(list[i], spans[i].Type)
			}
		}
	}
}
