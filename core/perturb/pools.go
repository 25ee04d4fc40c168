package perturb

import (
	"embed"
	"strings"
)

// The pools are model-written, from no list. Their order counts, since draws pick by position.
//
//go:embed pools/*.txt
var poolFiles embed.FS

// written gives the entries of some of the project's own pools, each once.
func written(pools ...string) func() []string {
	return func() []string {
		var entries []string
		listed := map[string]bool{}
		for _, name := range pools {
			text, err := poolFiles.ReadFile("pools/" + name + ".txt")
			if err != nil {
				panic(err) // the names are constants
			}
			for entry := range strings.FieldsSeq(string(text)) {
				if !listed[entry] {
					entries, listed[entry] = append(entries, entry), true
				}
			}
		}
		return entries
	}
}
