package session

import (
	"slices"

	"nerprobe/core/format"
)

// A Kind says how files of one role are recognised and used.
type Kind struct {
	Role  Role
	Title string
	// Claim picks the kind's files out of those given together. Each group becomes one [File]. It may be nil.
	Claim func(inputs []format.Input) (groups [][]format.Input)
	// Take is Claim for a kind of this package whose files may come in several steps. It changes the draft itself.
	Take func(draft *Session, inputs []format.Input, role Role, batch int) (rest []format.Input)
	// Check says why a file waits. It may be nil.
	Check func(s *Session, f *File) error
	// Tagger makes a system of a file. It may be nil, or give nil.
	Tagger func(s *Session, f *File) *Tagger
}

var kinds []Kind

// Register adds a role. Call it from an init function.
func Register(kind Kind) { kinds = append(kinds, kind) }

func init() {
	Register(Kind{Role: Gold, Title: "Corpus"})
	Register(Kind{Role: Predictions, Title: "Predictions"})
	Register(Kind{Role: List, Title: "List of names", Check: (*Session).checkList})
	Register(Kind{Role: Recipe, Title: "Recipe", Check: (*Session).checkRecipe})
	Register(Kind{Role: Results, Title: "Results", Check: (*Session).checkResults})
	Register(Kind{Role: KitPrediction, Title: "A kit's predictions", Check: func(s *Session, f *File) error {
		_, err := s.kitPrediction(f)
		return err
	}})
	Register(Kind{Role: Unused, Title: "Not used"})
}

// Kind is the zero value for a role that nothing has registered.
func (r Role) Kind() Kind {
	if at := slices.IndexFunc(kinds, func(k Kind) bool { return k.Role == r }); at >= 0 {
		return kinds[at]
	}
	return Kind{}
}
