package labels

import (
	"bytes"
	"cmp"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// Unknown is what spaCy writes for a token whose label is not known.
const Unknown = "-"

// fillers are written on the pieces of a word after its first, and on special tokens, where a model has no label.
var fillers = scan.SetOf("X -100 IGN [CLS] [SEP] [PAD] <pad> <PAD> PAD")

// A Column collects the labels of one column or key, and turns them into entities.
type Column struct {
	Names    []string // of label ids
	Numbered bool     // a number is an id, and no fault

	labels  corpus.Labels
	stack   stack
	scores  []corpus.TokenScore
	usedIDs bool

	prefixed    bool
	bare        *notice.Notice // the refusal of the first bare label, should there be prefixed ones too
	filler      *notice.Notice // and of the first filler, should the tokens be no word pieces
	onlyX       bool           // the fillers so far could be a bare type
	unknown     int
	unknownLine int
	zeroLine    int // of the first 0 that stands for O
}

// Reserve makes room for this many more labels.
func (c *Column) Reserve(n int) { c.labels.Reserve(n) }

// Len is the number of labels so far.
func (c *Column) Len() int { return c.labels.Len() }

// Add takes the next token's label. A refusal has its line, and no file.
func (c *Column) Add(cell []byte, line int) *notice.Notice {
	var n *notice.Notice
	switch {
	case len(cell) == 1 && cell[0] == 'O':
		_, n = c.labels.Add(cell)
	case len(cell) > 2 && cell[1] == '-' && (cell[0] == 'B' || cell[0] == 'I') && c.stack.upper == nil && !mayBeStacked(cell):
		// Nearly every other label is such a one, and in WebAssembly each further call would cost more than the work.
		if _, n = c.labels.Add(cell); n == nil {
			n, c.prefixed = c.bare, true
		}
	default:
		n = c.addUnusual(cell, line)
	}
	if n != nil && n.Line == 0 {
		n.Line = line
	}
	return n
}

// AddOutside is [Column.Add] for an O.
func (c *Column) AddOutside() { c.labels.AddOutside(1) }

// AddRows is [Column.Add] for the labels of successive lines, each given by its start and end in text.
func (c *Column) AddRows(text []byte, cells [][2]int32, firstLine int) *notice.Notice {
	for row := 0; row < len(cells); row++ {
		if c.stack.upper == nil {
			if row += c.labels.AddFamiliar(text, cells[row:]); row == len(cells) {
				break
			}
		}
		if n := c.Add(text[cells[row][0]:cells[row][1]], firstLine+row); n != nil {
			return n
		}
	}
	return nil
}

func (c *Column) addUnusual(cell []byte, line int) *notice.Notice {
	switch {
	case string(cell) == Unknown:
		if c.unknown++; c.unknown == 1 {
			c.unknownLine = line
		}
		c.labels.AddOutside(1)
		return nil
	case fillers[string(cell)]:
		return c.addFiller(cell, line)
	case string(cell) == "0" && (c.Names == nil || !c.Numbered):
		c.zeroLine = cmp.Or(c.zeroLine, line)
		c.labels.AddOutside(1)
		return nil
	case isUnnamed(cell), c.Numbered && scan.IsNumber(bytes.TrimPrefix(cell, []byte("-"))):
		name, n := NameOf(string(cell), c.Names)
		if c.usedIDs = true; n != nil {
			return n
		}
		if cell = []byte(name); fillers[name] {
			return c.addFiller(cell, line)
		}
	}
	return c.addWritten(cell, line)
}

func (c *Column) addFiller(cell []byte, line int) *notice.Notice {
	isX := string(cell) == "X"
	if c.filler == nil || c.onlyX && !isX {
		c.filler, c.onlyX = notice.At("", line, "a token is unlabelled, as only a piece of a word may be").
			Quoting("%s", notice.Excerpt(cell)).
			Fix("Give each word one label; or give the pieces as a prediction, beside a gold of whole words"), isX
	}
	if !isX {
		cell = []byte("O")
	}
	_, n := c.labels.Add(cell)
	return n
}

func (c *Column) addWritten(cell []byte, line int) *notice.Notice {
	if c.stack.takes(cell) {
		c.prefixed = true
		return cmp.Or(c.stack.add(&c.labels, cell), c.bare)
	}
	label, n := c.labels.Add(cell)
	switch {
	case n != nil, label.Role == corpus.Outside:
		return n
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
	if c.Numbered {
		return scan.IsNumber(cell) || fillers[string(cell)]
	}
	if fillers[string(cell)] && sampled.Fillers > 0 || isUnnamed(cell) {
		return true
	}
	if string(cell) == "0" {
		return sampled.Zeros() > 0 && len(token) > 1
	}
	label, ok := corpus.ParseLabel(string(cell))
	if ok && label.Bare() {
		hashtag := len(token) > 1 && label.Type == strings.ToUpper(label.Type)
		return sampled.Prefixed == 0 && (hashtag || IsCommonType(cell) || sampled.BareTypes[label.Type])
	}
	return ok || string(cell) == Unknown && sampled.Unknown > 0
}
