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
	prepare: func(mk *maker) (replacer, error) {
		pools := map[string]*pool{}
		var refusal error
		found := mk.namesByType()
		for _, typeName := range mk.targets {
			if len(found[typeName]) == 0 {
				continue
			}
			names, err := mk.pool(typeName+" names", slices.Sorted(maps.Keys(found[typeName])))
			if err != nil {
				reason := "the training set has all its names"
				if mk.spec.Names != AllNames {
					reason = "the " + string(mk.spec.Names) + " half has no name of it to draw"
				}
				refusal = err
				mk.warn("%s leaves %s alone, since %s", mk.spec.Set, typeName, reason)
				continue
			}
			pools[typeName] = names
		}
		if len(pools) == 0 && refusal != nil {
			return nil, refusal
		}
		mk.otherScript = "" // whatever their script, these names are the text's own
		return mk.wholeNames(func(typeName string) *pool { return pools[typeName] }), nil
	},
}

// namesByType collects the test set's own names, but for those with a blank inside a token.
func (mk *maker) namesByType() map[string]map[string]bool {
	found := map[string]map[string]bool{}
	for _, typeName := range mk.targets {
		found[typeName] = map[string]bool{}
	}
	for sentence := range mk.test.Len() {
		for _, e := range mk.mentions(sentence) {
			if e.leftAlone != "" {
				continue
			}
			name := strings.Join(e.tokens, " ")
			if mk.spec.Style.ByDocument() {
				name, _ = cutPossessive(name)
			}
			if !slices.ContainsFunc(e.tokens, func(token string) bool { return token == "" || strings.Contains(token, " ") }) {
				found[e.typeName][name] = true
			}
		}
	}
	return found
}
