package perturb

var dodo = Set{
	Name: "perturb-1", Title: "Dodo", Target: Person, Version: 1, Style: PaperStyle, inserts: nameToken,
	Description: "Every token of a person's name becomes Dodo, so that only the context is left to go by.",
	prepare: func(mk *maker) (replacer, error) {
		mk.checkScript([]string{"Dodo"})
		return mk.tokenForToken(func(mention, []string, int, *draws) string { return "Dodo" }), nil
	},
}
