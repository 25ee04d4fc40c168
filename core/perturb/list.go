package perturb

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"nerprobe/core/notice"
)

// Version 2 cuts names into characters where the corpus is cut so.
var ownList = Set{
	Name: "list", Title: "Your own list", Target: AnyEntity, Version: 2, Random: true, Style: NaturalStyle,
	Description: "Entities of the chosen type become names from your own list.",
	inserts:     wholeName,
	prepare: func(mk *maker) (replacer, error) {
		if mk.spec.List == "" {
			return nil, notice.New("the set %q needs a list of names", mk.spec.Set).Fix("Give one with --pool TYPE=FILE")
		}
		at := slices.IndexFunc(mk.lists, func(l *List) bool { return l.Hash == mk.spec.List })
		if at < 0 {
			return nil, notice.New("the list of names with the hash %.12q is not loaded", mk.spec.List).
				Fix("Give its file with --pool TYPE=FILE; a recipe holds only its hash")
		}
		names := mk.lists[at].Names
		if mk.spec.Version >= 2 {
			names = mk.writing().tokenise(names)
		}
		return mk.sameForAllTypes(names)
	},
}

// A List is the user's own names. [ReadList] makes one.
type List struct {
	Names []string // sorted and distinct, with one space between tokens
	Hash  string   // of the names alone, so the same however their file is ordered or saved
}

func newList(names []string) *List {
	slices.Sort(names)
	names = slices.Compact(names)
	sum := sha256.Sum256([]byte(strings.Join(names, "\n")))
	return &List{Names: names, Hash: hex.EncodeToString(sum[:])}
}

// Spec is the set that replaces entities of the given types with the list's names.
func (l *List) Spec(types ...string) Spec { return Spec{Set: ownList.Name, Types: types, List: l.Hash} }
