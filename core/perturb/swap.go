package perturb

import (
	"maps"
	"slices"
	"strings"
)

var swap = Set{
	Name: "swap", Title: "Swapped entities", Target: AnyEntity, Version: 1, Random: true, Style: NaturalStyle,
	Description: "Each entity becomes another of its type from the test set, so that known names meet new contexts.",
	inserts:     wholeName,
	prepare: func(j *job) (replacer, error) {
		pools := map[string]*pool{}
		var refusal error
		found := j.namesByType()
		for _, typeName := range j.targets {
			if len(found[typeName]) == 0 {
				continue
			}
			names, err := j.pool(typeName+" names", slices.Sorted(maps.Keys(found[typeName])))
			if err != nil {
				refusal = err
				j.warn("%s leaves %s alone, since the training set has all its names", j.spec.Set, typeName)
				continue
			}
			pools[typeName] = names
		}
		if len(pools) == 0 && refusal != nil {
			return nil, refusal
		}
		return j.wholeNames(func(typeName string) *pool { return pools[typeName] }), nil
	},
}

// namesByType collects the test set's own names, but for those with a blank inside a token.
func (j *job) namesByType() map[string]map[string]bool {
	found := map[string]map[string]bool{}
	for _, typeName := range j.targets {
		found[typeName] = map[string]bool{}
	}
	for sentence := range j.test.Len() {
		for _, e := range j.mentions(sentence) {
			name := strings.Join(e.tokens, " ")
			if j.spec.Style == NaturalStyle {
				name, _ = cutPossessive(name)
			}
			if !slices.ContainsFunc(e.tokens, func(token string) bool { return token == "" || strings.Contains(token, " ") }) {
				found[e.typeName][name] = true
			}
		}
	}
	return found
}
