package perturb

import (
	"cmp"
	"strconv"
	"strings"
)

var irishPlaces = Set{
	Name: "perturb-6", Title: "Irish places", Target: Place, Version: 1, Random: true, Style: PaperStyle,
	Description: "Places become Irish counties, towns and villages, from " + modelWritten + ".",
	inserts:     nameToken,
	prepare: func(mk *maker) (replacer, error) {
		places, errPlaces := mk.pool("places", written("irish-places")())
		suffixes, errSuffixes := mk.pool("place suffixes", written("place-suffixes")())
		return mk.tokenForToken(func(_ mention, words []string, i int, d *draws) string {
			names := suffixes
			if i == 0 {
				names = places
			}
			// The whole name is remembered, since New York is neither York nor New Jersey.
			return d.once(strconv.Itoa(i), strings.Join(words, " "), func() string { return d.other(names, words[i]) })
		}), cmp.Or(errPlaces, errSuffixes)
	},
}
