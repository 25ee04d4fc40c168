package format

import (
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// unknownLabel is what spaCy writes for a token whose label is not known.
const unknownLabel = "-"

// A labelColumn collects the labels of one column.
type labelColumn struct {
	column int
	names  []string // of labels that are numbers
	labels corpus.Labels

	prefixed    bool
	bare        *notice.Notice // the refusal of the first bare label, should there be prefixed ones too
	unknown     int
	unknownLine int
}

// add takes the next token's label. A refusal has its line, and no file.
func (c *labelColumn) add(cell []byte, line int) *notice.Notice {
	switch {
	case len(cell) == 1 && cell[0] == unknownLabel[0]:
		if c.unknown++; c.unknown == 1 {
			c.unknownLine = line
		}
		cell = []byte{'O'}
	case c.names != nil:
		id, err := strconv.Atoi(string(cell))
		if err != nil || id < 0 || id >= len(c.names) {
			return notice.At("", line, "a label is not a number from 0 to %d", len(c.names)-1).
				Quoting("%s", notice.Excerpt(cell)).Fix("Give --labels a name for every number")
		}
		cell = []byte(c.names[id])
	}
	label, n := c.labels.Add(cell)
	switch {
	case n != nil:
		n.Line = line
		return n
	case label.Role == corpus.Outside:
		return nil
	case !label.Bare():
		c.prefixed = true
	case c.bare == nil:
		c.bare = notice.At("", line, "a label has no prefix, though others in the file do").
			Quoting("%s", notice.Excerpt(cell)).
			Fix("Write it like B-PER or I-PER, or as O; if it is a word, give it a line and a label of its own")
	}
	if c.prefixed {
		return c.bare
	}
	return nil
}

// accepts reports whether a row's label is like those that were sampled from the column.
func (c *labelColumn) accepts(row [][]byte, sampled *census) bool {
	cell := row[c.column]
	if c.names != nil {
		return isNumber(cell)
	}
	label, ok := corpus.ParseLabel(string(cell))
	if ok && label.Bare() {
		hashtag := len(row[0]) > 1 && label.Type == strings.ToUpper(label.Type)
		return sampled.prefixed == 0 && (hashtag || isCommonType(cell) || sampled.bareTypes[label.Type])
	}
	return ok || string(cell) == unknownLabel && sampled.unknown > 0
}

func (c *labelColumn) notes(file string) []*notice.Notice {
	notes := c.labels.Notes(file)
	if c.unknown > 0 {
		notes = append(notes, notice.At(file, c.unknownLine, "the label %q, for unknown, is read as O on %s",
			unknownLabel, notice.Count(c.unknown, "token")))
	}
	return notes
}
