// Package lazy keeps the work of starting small.
package lazy

import (
	"regexp"
	"sync"
)

// A Pattern is compiled when it is first asked for. Compiling them all would take as long as a small score does.
type Pattern func() *regexp.Regexp

// Regexp is [regexp.MustCompile], put off.
func Regexp(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Match is [regexp.Regexp.Match].
func (p Pattern) Match(text []byte) bool { return p().Match(text) }

// MatchString is [regexp.Regexp.MatchString].
func (p Pattern) MatchString(text string) bool { return p().MatchString(text) }
