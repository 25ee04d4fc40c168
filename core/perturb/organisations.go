package perturb

import (
	"slices"
	"strings"

	"github.com/brianvoe/gofakeit/v7/data"
)

var organisations = Set{
	Name: "organisations", Title: "US companies", Target: Organisation, Version: 1, Random: true, Style: NaturalStyle,
	Description: "Organisations become US companies, from gofakeit's list.",
	inserts:     wholeName,
	prepare:     func(mk *maker) (replacer, error) { return mk.sameForAllTypes(companies()) },
}

// companies leaves out the entries that carry a remark, or that a tokeniser would split further.
func companies() []string {
	var names []string
	for _, entry := range data.Company["name"] {
		if !strings.ContainsAny(entry, `,()!?'’*/:+"`) {
			names = append(names, strings.Join(strings.Fields(entry), " "))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
