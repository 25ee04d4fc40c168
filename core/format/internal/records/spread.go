package records

import (
	"slices"
	"strconv"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
)

// wordKeys are what a token that is an object has its text under.
var wordKeys = []string{"orth", "token", "word", "text"}

// A spreader serves sentences whose tokens carry several labels each, as ["Mira", "B-PER", "O"] does. It gives such a
// sentence a key for each, so that they are chosen among like any others. A file's first sentence decides for all.
type spreader struct {
	decided bool
	keys    []string // of the labels; a place in a list counts from 1
	scores  []string
}

func (s *spreader) row(row any) any {
	if s.decided && s.keys == nil {
		return row
	}
	if list, ok := row.([]any); ok {
		if o := jsonrows.ObjectOf(); s.sentence(o, "tokens", list) {
			return o
		}
		return row
	}
	o, ok := jsonrows.AsObject(row)
	if !ok {
		return row
	}
	if key, tokens := o.Find(tokenKeys...); tokens != nil {
		list, _ := tokens.([]any)
		s.sentence(o, key, list)
	} else if _, wrapped := o.Find(wrapperKeys...); isList(wrapped) {
		inner := wrapped.([]any)
		for i := range inner {
			inner[i] = s.row(inner[i])
		}
	}
	return o
}

// sentence puts the tokens' words and labels into a row, if they are to be spread.
func (s *spreader) sentence(row object, tokenKey string, list []any) bool {
	if len(list) == 0 {
		return false
	}
	first := !s.decided
	s.decided = true
	tokens := make([]object, len(list))
	for i, element := range list {
		if tokens[i] = fieldsOf(element); !tokens[i].Has(wordKeys...) {
			return false
		}
	}
	if first {
		s.keys = keysToSpread(tokens)
		s.scores = slices.DeleteFunc(tokens[0].Keys(), func(key string) bool { return !choose.NamesScores(key) })
	}
	if s.keys == nil {
		return false
	}
	under := func(keys ...string) []any {
		values := make([]any, len(tokens))
		for i, token := range tokens {
			values[i] = token.Name(keys...)
		}
		return values
	}
	row.Set(tokenKey, under(wordKeys...))
	for _, key := range s.keys {
		row.Set(key, under(key))
	}
	for _, key := range s.scores {
		row.Set(key, under(key))
	}
	return true
}

func fieldsOf(token any) object {
	cells, isCells := token.([]any)
	if !isCells || len(cells) == 0 {
		o, _ := jsonrows.AsObject(token)
		return o
	}
	o := jsonrows.ObjectOf("word", cells[0])
	for i := 1; i < len(cells); i++ {
		o.Set(strconv.Itoa(i+1), cells[i])
	}
	return o
}

// keysToSpread gives nil where [unzipLabels] or a reader of spans will do.
func keysToSpread(tokens []object) (keys []string) {
	named := false
	for _, key := range tokens[0].Keys() {
		saysWhose, found := choose.NamesGold(key) || choose.NamesPrediction(key), 0
		for _, token := range tokens {
			if cell := token.Name(key); labels.IsLabel(cell) || saysWhose && labels.IsLabelOrID(cell) {
				found++
			}
		}
		// Half is enough, so that a faulty label is refused as one.
		if 2*found >= len(tokens) && !slices.Contains(wordKeys, key) && !choose.NamesOtherData(key) {
			keys, named = append(keys, key), named || saysWhose
		}
	}
	if len(keys) < 2 && (!named || tokens[0].Has(startKeys...)) {
		return nil
	}
	return keys
}
