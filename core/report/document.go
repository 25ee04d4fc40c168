// Package report turns results into tables and figures, as data, and writes those as text, Markdown, CSV, LaTeX or
// JSON. Package ui draws the same data as HTML.
package report

import (
	"nerprobe/core/diagnose"
)

// A Document is a whole report. All its strings are plain text, which each output escapes in its own way.
type Document struct {
	Title     string
	Lead      string // one sentence under the title
	HoldsText bool   // it quotes the corpus, and every output says so
	Sections  []Section
	Warnings  []string
	Signature string
	Data      any // what the JSON output encodes

	listing func(textPrinter) // where set, a terminal shows this in place of the first section's tables
}

// HoldsTextNotice marks an output that quotes the corpus.
const HoldsTextNotice = "This holds corpus text. Share it only with people whom the corpus's licence covers."

// A Section is shown in the order of its fields. One with nothing but a title is left out.
type Section struct {
	ID      string // lower-case letters, digits and hyphens; unique in its document
	Title   string
	Text    []string // paragraphs
	Items   []Item
	Figures []*Figure
	Tables  []*Table
}

// Empty reports whether the section has nothing to show.
func (s Section) Empty() bool {
	return len(s.Text)+len(s.Items)+len(s.Figures)+len(s.Tables) == 0
}

// An Item is one entry of a list or a checklist.
type Item struct {
	Text   string
	Detail string // a second sentence, such as the step that would meet the item
	Check  Check
}

// A Check is the state of a checklist's item.
type Check uint8

// The states. An item of a plain list has none.
const (
	Met Check = iota + 1
	Unmet
)

// A Table is rows of cells, where the first cell of each names the row.
type Table struct {
	ID      string // as a section's
	Title   string
	Caption string // says what the numbers show
	Columns []string
	Rows    [][]Cell
	Totals  int // how many of the last rows sum up the others
	Notes   []string
	Minor   bool // HTML folds it away until it is asked for
}

// Add appends a row, with one cell for each column.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// AddTotal appends a row that sums up the others. Such rows come last.
func (t *Table) AddTotal(cells ...Cell) {
	t.Add(cells...)
	t.Totals++
}

// Numeric reports whether a column holds numbers, and so is set flush right.
func (t *Table) Numeric(column int) bool {
	return t.anyIn(column, func(c Cell) bool { return c.Numeric })
}

func (t *Table) anyIn(column int, is func(Cell) bool) bool {
	for _, row := range t.Rows {
		if is(row[column]) {
			return true
		}
	}
	return false
}

// A Figure is a chart. Its values are in the unit of its axes, such as per cent.
type Figure struct {
	ID      string // as a section's
	Title   string
	Caption string
	Kind    FigureKind
	Axis    string   // names Mark.Value
	XAxis   string   // names Mark.X in a scatter plot, and the groups in a bar chart
	Groups  []string // the rows of a dot plot, or the clusters of a bar chart
	Series  []string // told apart by colour and shape; the legend is left out for one
	Marks   []Mark
	Zero    bool // a dot plot's axis includes 0, and has a line there
}

// A FigureKind is a way to draw marks.
type FigureKind uint8

// The kinds. Only Bars appears in text, Markdown, CSV and LaTeX, so give the other kinds' numbers in a table too.
const (
	Dots    FigureKind = iota // values along one axis, a row for each group; a row may have many marks of one series
	Bars                      // upright bars from 0 to 100, a cluster for each group
	Scatter                   // values against X on a logarithmic axis
)

// A Mark is one dot or bar. Leave out a mark whose value is undefined.
type Mark struct {
	Group, Series int
	Value, X      float64
	Low, High     float64 // an interval, where Low < High
	Label         string  // names a dot, such as its split
	Strong        bool    // stands out: a mean among dots, or the held-out genre among bars
	Opens         *diagnose.Filter
}
