package perturb

import (
	"cmp"
	"strings"

	"github.com/brianvoe/gofakeit/v7/data"
)

var (
	usNames = people("perturb-2", "US", "gofakeit's lists",
		func() []string { return data.Person["first"] }, func() []string { return data.Person["last"] })
	indianNames = people("perturb-3", "Indian", modelWritten,
		written("indian-female", "indian-male"), written("indian-last"))
	thaiFemaleNames = people("perturb-4", "Thai female", modelWritten,
		written("thai-female"), written("thai-last"))
	indianFemaleNames = people("perturb-5", "Indian female", modelWritten,
		written("indian-female"), written("indian-last"))

	furtherNames = []Set{
		peopleOf("Indian", "male"),
		peopleOf("Arabic", "female"), peopleOf("Arabic", "male"),
		peopleOf("Chinese", "female"), peopleOf("Chinese", "male"),
		peopleOf("Nigerian", "female"), peopleOf("Nigerian", "male"),
		peopleOf("Spanish", "female"), peopleOf("Spanish", "male"),
	}
)

const modelWritten = "model-written lists"

// peopleOf is the set that draws from pools/ORIGIN-GENDER.txt and pools/ORIGIN-last.txt.
func peopleOf(origin, gender string) Set {
	prefix := strings.ToLower(origin) + "-"
	return people(prefix+gender, origin+" "+gender, modelWritten, written(prefix+gender), written(prefix+"last"))
}

func people(name, kind, origin string, firstNames, lastNames func() []string) Set {
	return Set{
		Name: name, Title: kind + " names", Target: Person, Version: 1, Random: true, Style: PaperStyle, inserts: nameToken,
		Description: "People get " + kind + " names, from " + origin + ".",
		prepare: func(j *job) (replacer, error) {
			first, errFirst := j.pool("first names", firstNames())
			last, errLast := j.pool("last names", lastNames())
			return j.tokenForToken(func(words []string, i int, d *draws) string {
				if surname, known := d.recall("last", words[i]); known && len(words) == 1 {
					return surname
				}
				role, names := "last", last
				if i == 0 {
					role, names = "first", first
				}
				return d.once(role, words[i], func() string { return d.other(names, words[i]) })
			}), cmp.Or(errFirst, errLast)
		},
	}
}
