package format

import (
	"bytes"
	"slices"
	"strings"

	"nerprobe/core/corpus"
)

// A sample is the first rows of a column file, from which its layout is worked out.
type sample struct {
	rows     []sampleRow // without comments, markers, title and header
	tabs     bool
	width    int  // the commonest number of cells
	spaced   bool // some rows have blank lines between them
	germEval bool // it has GermEval's comments
	preamble int  // the last line of a title or header
	title    int  // the line of a title that has no header under it
	header   [][]byte
}

type sampleRow struct {
	text   []byte
	cells  [][]byte
	line   int
	starts bool // a sentence
}

const (
	documentMarker = "-DOCSTART-"
	sentenceMarker = "-X-"
)

// startsWith reports whether a line's first cell is a marker.
func startsWith(line []byte, marker string) bool {
	n := len(marker)
	return len(line) >= n && string(line[:n]) == marker && (len(line) == n || isGap(line[n]))
}

func takeSample(f *file) *sample {
	const mostRows = 5000
	s := &sample{}
	var hashed []sampleRow
	starts := true
	for lines := f.headLines(); len(s.rows) < mostRows && lines.next(); {
		row := sampleRow{text: trimGapsRight(lines.line), line: lines.number, starts: starts}
		switch text := trimGaps(row.text); {
		case len(text) == 0, startsWith(text, documentMarker), startsWith(text, sentenceMarker):
			starts = true
		case text[0] == '#':
			s.germEval = s.germEval || starts && bytes.HasPrefix(text, []byte("#\t"))
			if cells := splitOnGaps(nil, text); len(cells) > 1 && isPlainLabel(cells[len(cells)-1]) {
				hashed = append(hashed, row)
			}
		default:
			s.rows, starts = append(s.rows, row), false
		}
	}
	if len(s.rows) == 0 {
		s.rows = hashed
	}
	s.dropHeader()
	s.divide()
	s.dropTitle()
	s.spaced = len(s.rows) > 1 && slices.ContainsFunc(s.rows[1:], func(row sampleRow) bool { return row.starts })
	return s
}

// divide chooses the separator, and cuts the rows into cells.
func (s *sample) divide() {
	tabbed := 0
	for _, row := range s.rows {
		if bytes.IndexByte(row.text, '\t') >= 0 {
			tabbed++
		}
	}
	s.tabs = tabbed > 0 && 2*tabbed >= len(s.rows)
	widths := map[int]int{}
	var cells [][]byte
	for i, row := range s.rows {
		if s.tabs && bytes.IndexByte(row.text, '\t') >= 0 {
			cells = splitOnTabs(cells, row.text)
		} else {
			cells = splitOnGaps(cells, row.text)
		}
		s.rows[i].cells = slices.Clone(cells)
		widths[len(cells)]++
	}
	for width, rows := range widths {
		if best := widths[s.width]; rows > best || rows == best && width > s.width {
			s.width = width
		}
	}
}

var (
	tokenHeadings = setOf("token tokens word words form text")
	labelHeadings = setOf("label labels tag tags ner ne ner_tag ner_tags ner-tag entity entities bio iob iob2 gold true " +
		"pred predicted prediction predictions y_true y_pred gold_label pred_label true_label predicted_label")
)

// dropHeader sets aside a row of column names, and any title above it.
func (s *sample) dropHeader() {
	const mostTitleLines = 4
	for i, row := range s.rows[:min(len(s.rows), mostTitleLines+1)] {
		cells := splitOnGaps(nil, bytes.ToLower(row.text))
		if slices.ContainsFunc(splitOnGaps(nil, row.text), isPlainLabel) {
			return
		}
		labels := slices.ContainsFunc(cells[min(1, len(cells)-1):], func(cell []byte) bool { return labelHeadings[string(cell)] })
		tokens := slices.ContainsFunc(cells, func(cell []byte) bool { return tokenHeadings[string(cell)] })
		if labels && (tokens || labelHeadings[string(cells[0])]) && i+1 < len(s.rows) {
			s.preamble, s.header, s.rows = row.line, cells, s.rows[i+1:]
			s.rows[0].starts = true
			return
		}
	}
}

// dropTitle sets aside a first line of several words that could not be a token which has lost its label.
func (s *sample) dropTitle() {
	if s.preamble > 0 || len(s.rows) < 2 {
		return
	}
	first := s.rows[0]
	words := splitOnGaps(nil, first.text)
	tabbed := bytes.IndexByte(first.text, '\t') >= 0
	unlikeRows := s.tabs && !tabbed || !s.tabs && (len(words) > s.width || len(words) < s.width && s.rows[1].starts)
	if len(words) > 1 && unlikeRows && !slices.ContainsFunc(words, isPlainLabel) && !isCommonType(words[len(words)-1]) {
		s.preamble, s.title, s.rows = first.line, first.line, s.rows[1:]
		s.rows[0].starts = true
		s.divide()
	}
}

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

// count takes a census of each column, over the rows of the usual width.
func (s *sample) count() []census {
	columns := make([]census, s.width)
	for _, row := range s.rows {
		if len(row.cells) == s.width || s.tabs && len(row.cells) > s.width {
			for i := range columns {
				columns[i].add(row.cells[i])
			}
		}
	}
	return columns
}
