package perturb

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A Target is what a set changes.
type Target string

// The targets.
const (
	Person       Target = "person"
	Place        Target = "place"
	Organisation Target = "organisation"
	AnyEntity    Target = "entity" // of every type, unless a spec names some
	AllText      Target = "text"
)

// usualTypes gives the names that corpora use for a target, best first.
var usualTypes = map[Target][][]string{
	Person:       {{"PERSON", "PER"}},
	Place:        {{"GPE"}, {"LOC", "location"}},
	Organisation: {{"ORG", "organisation", "organization"}, {"corporation"}},
}

// presentTypes lists the types that have an entity.
func presentTypes(entities corpus.Entities) []string {
	var present []string
	for id, count := range entities.CountByType() {
		if count > 0 {
			present = append(present, entities.Types[id])
		}
	}
	return present
}

// choose picks the types to change from those present: the wanted ones, or else the target's usual ones.
func (t Target) choose(present, wanted []string) ([]string, error) {
	switch {
	case t == AllText:
		return nil, nil
	case len(present) == 0:
		return nil, notice.New("the test set has no entities to change").Fix("Load a corpus with gold labels")
	case len(wanted) > 0:
		return chooseNamed(present, wanted)
	case t == AnyEntity:
		return present, nil
	}
	for _, names := range usualTypes[t] {
		if chosen := inAnyCase(present, names...); len(chosen) > 0 {
			return chosen, nil
		}
	}
	usual := strings.Join(slices.Concat(usualTypes[t]...), " or ")
	return nil, notice.New("the test set has no %s entities (%s)", t, usual).
		Fix("Name the type to change with --%s-type: it has %s", t, notice.List(present))
}

func chooseNamed(present, wanted []string) ([]string, error) {
	var chosen []string
	for _, name := range wanted {
		found := inAnyCase(present, name)
		if slices.Contains(found, name) {
			found = []string{name}
		}
		if len(found) == 0 {
			return nil, notice.New("the test set has no entities of type %q", name).
				Fix("Choose from %s", notice.List(present))
		}
		chosen = append(chosen, found...)
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}

func inAnyCase(types []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(types), func(name string) bool {
		return !slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
	})
}
