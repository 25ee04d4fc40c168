// Package layers reads tab-separated formats whose header names several layers of annotation.
package layers

import (
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/notice"
)

// finder lets the user choose a layer by its number, its name, or the part of that before or after a dot.
func finder(columns []choose.Column) func(asked string) (choose.Column, error) {
	return func(asked string) (choose.Column, error) {
		for _, c := range columns {
			known := append(strings.Split(c.Name, "."), c.Name, strconv.Itoa(c.Number))
			if slices.ContainsFunc(known, func(name string) bool { return strings.EqualFold(name, asked) }) {
				return c, nil
			}
		}
		return choose.Column{}, notice.New("the file has no layer %q", asked).Fix("Choose from %s", named(columns))
	}
}

func named(columns []choose.Column) string {
	var names []string
	for _, c := range columns {
		names = append(names, c.String())
	}
	return notice.List(names)
}
