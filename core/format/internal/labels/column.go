package labels

import (
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// Unknown is what spaCy writes for a token whose label is not known.
const Unknown = "-"

// A Column collects the labels of one column.
type Column struct {
	Names  []string // of labels that are numbers
	Labels corpus.Labels

	prefixed    bool
	bare        *notice.Notice // the refusal of the first bare label, should there be prefixed ones too
	unknown     int
	unknownLine int
}

// Add takes the next token's label. A refusal has its line, and no file.
func (c *Column) Add(cell []byte, line int) *notice.Notice {
	switch {
	case len(cell) == 1 && cell[0] == Unknown[0]:
		if c.unknown++; c.unknown == 1 {
			c.unknownLine = line
		}
		cell = []byte{'O'}
	case c.Names != nil:
		id, err := strconv.Atoi(string(cell))
		if err != nil || id < 0 || id >= len(c.Names) {
			return notice.At("", line, "a label is not a number from 0 to %d", len(c.Names)-1).
				Quoting("%s", notice.Excerpt(cell)).Fix("Give --labels a name for every number")
		}
		cell = []byte(c.Names[id])
	}
	label, n := c.Labels.Add(cell)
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

// Accepts reports whether a row's label is like those that were sampled from the column.
func (c *Column) Accepts(token, cell []byte, sampled *Profile) bool {
	if c.Names != nil {
		return scan.IsNumber(cell)
	}
	label, ok := corpus.ParseLabel(string(cell))
	if ok && label.Bare() {
		hashtag := len(token) > 1 && label.Type == strings.ToUpper(label.Type)
		return sampled.Prefixed == 0 && (hashtag || IsCommonType(cell) || sampled.BareTypes[label.Type])
	}
	return ok || string(cell) == Unknown && sampled.Unknown > 0
}

// Notes warns of the liberties taken.
func (c *Column) Notes(file string) []*notice.Notice {
	notes := c.Labels.Notes(file)
	if c.unknown > 0 {
		notes = append(notes, notice.At(file, c.unknownLine, "the label %q, for unknown, is read as O on %s",
			Unknown, notice.Count(c.unknown, "token")))
	}
	return notes
}
