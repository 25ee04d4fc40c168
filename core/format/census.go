package format

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
)

// isPlainLabel reports whether a cell is O or like B-PER, which hardly any word is.
func isPlainLabel(cell []byte) bool {
	return string(cell) == "O" || len(cell) > 2 && cell[1] == '-' && strings.IndexByte("BIESLUMW", cell[0]) >= 0
}

var commonTypes = setOf("PER PERSON LOC LOCATION ORG ORGANIZATION ORGANISATION MISC GPE DATE")

func isCommonType(cell []byte) bool { return commonTypes[string(cell)] }

// A census counts the kinds of value in a column.
type census struct {
	cells, outside, prefixed, plain, bare, common, unknown, numbers, empty int

	types, bareTypes map[string]bool
}

func (c *census) add(cell []byte) {
	if c.cells++; c.types == nil {
		c.types, c.bareTypes = map[string]bool{}, map[string]bool{}
	}
	if isPlainLabel(cell) {
		c.plain++
	}
	switch label, ok := corpus.ParseLabel(string(cell)); {
	case string(cell) == unknownLabel:
		c.unknown++
	case len(trimGaps(cell)) == 0:
		c.empty++
	case isNumber(cell):
		c.numbers++
	case !ok:
	case label.Role == corpus.Outside:
		c.outside++
	case label.Bare():
		c.bare++
		c.bareTypes[label.Type] = true
		if isCommonType(cell) {
			c.common++
		}
	default:
		c.prefixed++
		c.types[label.Type] = true
	}
}

// holdsLabels allows for faulty cells, so that each is refused on its own line.
func (c *census) holdsLabels() bool {
	sure := c.outside + c.prefixed + c.common
	return sure > 0 && 2*sure >= c.cells || c.outside > 0 && 10*c.outside >= c.cells && c.outside+c.bare == c.cells
}

// holdsNoTokens is stricter, for the column where tokens would be: I, b and e-mail are words.
func (c *census) holdsNoTokens() bool {
	return c.cells > 0 && 10*(c.plain+c.common) >= 9*c.cells || c.cells >= 4 && 2*c.outside > c.cells && c.holdsLabels()
}

var chunkTypes = setOf("NP VP PP ADJP ADVP SBAR PRT INTJ CONJP LST UCP NC VC PC")

func (c *census) holdsChunks() bool {
	for name := range c.types {
		if !chunkTypes[strings.ToUpper(name)] {
			return false
		}
	}
	return len(c.types) > 0
}

func (c *census) hasGermEvalTypes() bool {
	return slices.ContainsFunc([]string{"LOC", "ORG", "PER", "OTH"}, func(name string) bool {
		return c.types[name+"deriv"] || c.types[name+"part"]
	})
}

func isNumber(cell []byte) bool {
	return len(cell) > 0 && !slices.ContainsFunc(cell, func(c byte) bool { return c < '0' || c > '9' })
}
