package perturb

import "strings"

var (
	lowerCase = recased("lower-case", "Lower case", "All text is in lower case, as in a transcript.", strings.ToLower)
	upperCase = recased("upper-case", "Upper case", "All text is in capitals, as in a headline.", strings.ToUpper)
)

func recased(name, title, description string, recase func(string) string) Set {
	replace := func(m mention, _ *draws) []string {
		out := make([]string, len(m.tokens))
		for i, token := range m.tokens {
			if out[i] = token; !isEscape(token) {
				out[i] = recase(token)
			}
		}
		return out
	}
	return Set{
		Name: name, Title: title, Description: description, Target: AllText, Version: 1,
		prepare: func(*maker) (replacer, error) { return replace, nil },
	}
}
