package perturb

import (
	"slices"
	"strings"
)

// tokenForToken replaces each word of a name with a word, and so keeps its length. Word i is counted from 0.
func (j *job) tokenForToken(draw func(words []string, i int, d *draws) string) replacer {
	natural := j.spec.Style == NaturalStyle
	return func(m mention, d *draws) []string {
		isWord := func(at int) bool { return !natural || at == 0 || !stays(m.tokens[at]) }
		var words []string
		for at, token := range m.tokens {
			if isWord(at) {
				words = append(words, token)
			}
		}
		out, i := slices.Clone(m.tokens), 0
		for at, old := range m.tokens {
			if !isWord(at) {
				continue
			}
			if out[at] = draw(words, i, d); natural {
				out[at] = inCaseOf(old, out[at])
			}
			i++
		}
		return out
	}
}

// wholeNames replaces each name with one from its type's pool, which may be longer or shorter.
func (j *job) wholeNames(poolOf func(typeName string) *pool) replacer {
	people, _ := Person.choose(j.types, nil)
	return func(m mention, d *draws) []string {
		names, old := poolOf(m.typeName), strings.Join(m.tokens, " ")
		if names == nil {
			return m.tokens
		}
		role := m.typeName
		if m.keepLength {
			role += " of fixed length"
		}
		name := d.once(role, old, func() string {
			if m.keepLength {
				return j.sameLength(names, m.tokens, d)
			}
			return d.other(names, old)
		})
		if len(m.tokens) > 1 && slices.Contains(people, m.typeName) { // so that the bare surname follows
			d.once(role, m.tokens[len(m.tokens)-1], func() string { return name[strings.LastIndex(name, " ")+1:] })
		}
		if strings.EqualFold(name, old) {
			return m.tokens
		}
		if j.spec.Style == NaturalStyle {
			name = inCaseOf(old, name)
		}
		return strings.Split(name, " ")
	}
}

// sameLength draws another name of as many tokens. Failing that it joins names of other lengths, and cuts them to fit.
func (j *job) sameLength(names *pool, tokens []string, d *draws) string {
	old := strings.Join(tokens, " ")
	if fitting := names.ofLength(len(tokens)); fitting != nil {
		if name := d.other(fitting, old); name != old || len(fitting.names) == len(names.names) {
			return name
		}
	}
	j.fitted++
	var joined []string
	for len(joined) < len(tokens) {
		joined = append(joined, strings.Split(d.other(names, old), " ")...)
	}
	return strings.Join(joined[:len(tokens)], " ")
}

// sameForAllTypes is [job.wholeNames] with one pool.
func (j *job) sameForAllTypes(names []string) (replacer, error) {
	p, err := j.pool("names", names)
	return j.wholeNames(func(string) *pool { return p }), err
}
