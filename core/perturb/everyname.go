package perturb

import (
	"slices"
	"strings"

	"github.com/brianvoe/gofakeit/v7/data"
)

// EveryName lists all that a set can put in a name's place, to try one by one. For people these are the first names,
// each with one of the surnames if full is true. It is nil for a set with no names of its own.
func (s Set) EveryName(full bool) []string {
	var first, last []string
	origin, _, _ := strings.Cut(strings.ToLower(s.Title), " ")
	switch {
	case s.Name == dodo.Name:
		return nil
	case s.Name == irishPlaces.Name:
		return written("irish-places")()
	case s.Name == organisations.Name:
		return companies()
	case s.Name == usNames.Name:
		first, last = data.Person["first"], data.Person["last"]
	case s.Target != Person:
		return nil
	case s.gender == noGender:
		first, last = written(origin+"-female", origin+"-male")(), written(origin+"-last")()
	default:
		first, last = written(origin+"-"+string(s.gender))(), written(origin+"-last")()
	}
	names := slices.Compact(slices.Sorted(slices.Values(first)))
	for i := 0; full && i < len(names); i++ {
		names[i] += " " + last[i%len(last)]
	}
	return names
}
