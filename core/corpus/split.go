package corpus

import (
	"slices"
	"strings"
)

// A Split is the part of a corpus that a sentence belongs to.
type Split uint8

// The splits, in canonical order.
const (
	Train Split = iota + 1
	Dev
	Test
	Unsplit Split = 0
)

// Splits lists every split in canonical order.
var Splits = []Split{Unsplit, Train, Dev, Test}

var splitNames = []string{"unsplit", "train", "dev", "test"}

func (s Split) String() string { return splitNames[s] }

// ParseSplit is the inverse of [Split.String].
func ParseSplit(name string) (Split, bool) {
	at := slices.Index(splitNames, strings.ToLower(name))
	return Split(max(at, 0)), at >= 0
}

// Part is the sentences of one split where the corpus has several and that one is among them, and otherwise the whole.
func (c *Corpus) Part(split Split) *Corpus {
	sentences := c.In(split)
	if len(sentences) == 0 || len(sentences) == c.Len() {
		return c
	}
	return c.Subset(sentences)
}
