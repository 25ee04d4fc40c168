package render

import (
	"bufio"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The page of the ACL style, in points: A4 with margins of 2.5 cm, and two columns 0.6 cm apart.
const (
	ColumnWidth = 219.0
	TextWidth   = 455.0
	TextHeight  = 702.0
)

// A size of type, in a document of 11 points.
type size struct {
	command string
	points  float64
}

var small, footnotesize = size{`\small`, 10}, size{`\footnotesize`, 9}

// A fitting is one way to put a table on the page.
type fitting struct {
	width      float64
	size       size
	transposed bool
	style
}

var (
	roomy  = style{gap: 1.2, textWidth: 22}
	tight  = style{gap: 0.8, textWidth: 22, wrapHeads: true}
	packed = style{gap: 0.7, textWidth: 14, wrapHeads: true, breaking: atHyphens}
)

// fittings are tried in this order, the easiest to read first.
var fittings = []fitting{
	{ColumnWidth, small, false, roomy},
	{ColumnWidth, footnotesize, false, tight},
	{TextWidth, small, false, roomy},
	{TextWidth, footnotesize, false, tight},
	{TextWidth, footnotesize, false, packed},
	{ColumnWidth, footnotesize, true, tight},
	{TextWidth, small, true, roomy},
	{TextWidth, footnotesize, true, tight},
	{TextWidth, footnotesize, false, style{gap: 0.7, textWidth: 14, wrapHeads: true, breaking: atHyphens, stacked: true}},
	{TextWidth, footnotesize, false, style{gap: 0.7, textWidth: 14, wrapHeads: true, breaking: atHyphens, rotated: true}},
}

// inPanels cut a table that fits in no such way into panels of a few columns each, one under another. The last fits
// any text.
var inPanels = []fitting{
	{TextWidth, footnotesize, false, tight},
	{TextWidth, footnotesize, false, packed},
	{TextWidth, footnotesize, false, style{gap: 0.7, textWidth: 12, wrapHeads: true, breaking: anywhere, stacked: true}},
}

func (f fitting) holds(g *tabular) bool { return g.width*f.size.points <= 0.99*f.width }

// A float is a table in one panel, or in several with some columns each.
type float struct {
	fitting
	panels []*tabular
}

// Float writes a table as a float that fits the ACL style's page, with the table's caption and a label from its id.
// A table too long for any page goes on in further floats.
func Float(w *bufio.Writer, t *Table) {
	f := fit(t)
	environment := "table"
	if f.width > ColumnWidth {
		environment = "table*"
	}
	fmt.Fprintln(w, `% Needs \usepackage{booktabs,graphicx}`)
	for page, parts := range f.pages(t.Caption) {
		caption, label := t.Caption, t.ID
		if page > 0 {
			caption, label = "Continued.", fmt.Sprint(t.ID, "-", page+1)
			fmt.Fprintln(w, `\clearpage`) // LaTeX can hold only so many floats back
		}
		fmt.Fprintf(w, "\\begin{%s}[tp]\n\\centering\n%s\n\\setlength{\\tabcolsep}{%.1fpt}\n", environment, f.size.command, f.gap*f.size.points/2)
		var panels []string
		for _, p := range parts {
			panels = append(panels, p.panel.source(p.first, p.end))
		}
		fmt.Fprintf(w, "%s\n\\caption{%s}\n\\label{tab:%s}\n\\end{%s}\n", strings.Join(panels, "\n\n\\medskip\n"), LaTeXCaption(caption), label, environment)
	}
}

// fit takes the first fitting that needs the fewest pages.
func fit(t *Table) float {
	var best float
	fewest, turned := math.MaxInt, t.transposed()
	consider := func(f float) {
		if pages := len(f.pages(t.Caption)); pages < fewest {
			best, fewest = f, pages
		}
	}
	for _, f := range fittings {
		source := t
		if f.transposed {
			source = turned
		}
		if source == nil || fewest == 1 {
			continue
		}
		if g := layOut(source, f.style); f.holds(g) {
			consider(float{f, []*tabular{g}})
		}
	}
	for i, f := range inPanels {
		if fewest == 1 {
			break
		}
		panels := f.panels(t)
		if i == len(inPanels)-1 || !slices.ContainsFunc(panels, func(g *tabular) bool { return !f.holds(g) }) {
			consider(float{f, panels})
		}
	}
	return best
}

// panels shares the columns out as evenly as it can among the fewest panels, keeping groups whole. Every panel starts
// with the columns that name the rows.
func (f fitting) panels(t *Table) []*tabular {
	fill := func(mostGroups int) (panels []*tabular, groups int) {
		for first := t.Keys; first < len(t.Columns) || len(panels) == 0; {
			end := min(t.groupEnd(first), len(t.Columns))
			panel, held := layOut(t.panel(first, end), f.style), 1
			for ; end < len(t.Columns) && held < mostGroups; held++ {
				wider := layOut(t.panel(first, t.groupEnd(end)), f.style)
				if !f.holds(wider) {
					break
				}
				panel, end = wider, t.groupEnd(end)
			}
			panels, first, groups = append(panels, panel), end, groups+held
		}
		return panels, groups
	}
	full, groups := fill(len(t.Columns))
	if even, _ := fill((groups + len(full) - 1) / len(full)); len(even) == len(full) {
		return even
	}
	return full
}

func (t *Table) panel(first, end int) *Table {
	p := &Table{Keys: t.Keys, Totals: t.Totals, Columns: slices.Concat(t.Columns[:t.Keys], t.Columns[first:end])}
	for _, row := range t.Rows {
		p.Rows = append(p.Rows, slices.Concat(row[:t.Keys], row[first:end]))
	}
	return p
}

// transposed gives a row for each column, or nil unless one column names the rows and the others hold numbers.
func (t *Table) transposed() *Table {
	if t.Keys != 1 || len(t.Rows) == 0 {
		return nil
	}
	turned := &Table{Keys: 1, Columns: []Column{{}}}
	for _, row := range t.Rows {
		turned.Columns = append(turned.Columns, Column{Head: row[0].Text + row[0].Symbol})
	}
	for i := 1; i < len(t.Columns); i++ {
		if !t.numeric(i) {
			return nil
		}
		cells := []Cell{{Text: t.Columns[i].Name}}
		for _, row := range t.Rows {
			cells = append(cells, row[i])
		}
		turned.Rows = append(turned.Rows, cells)
	}
	return turned
}

// CaptionHeight is at least that of a caption in 11 points, with the space round it.
func CaptionHeight(caption string, width float64) float64 {
	const points, line, space = 11, 13.6, 25
	return space + line*float64(len(wrap("Figure 10: "+caption, 0.95*width/points, anywhere)))
}

// A part is some rows of a panel.
type part struct {
	panel      *tabular
	first, end int
}

// pages fills pages with the panels, and cuts only those that no page could hold.
func (f float) pages(caption string) [][]part {
	room := (TextHeight - CaptionHeight(caption, f.width)) / (f.size.points * lineInEms) // in lines
	pages, used := [][]part{nil}, 0.0
	for _, panel := range f.panels {
		for first := 0; ; {
			end, height := first, panel.frameHeight()
			for end < len(panel.rows) && (end == first || height+tallest(panel.rows[end]) <= room) {
				end, height = end+1, height+tallest(panel.rows[end])
			}
			if used > 0 && used+height > room {
				pages, used = append(pages, nil), 0
			}
			pages[len(pages)-1], used = append(pages[len(pages)-1], part{panel, first, end}), used+height
			if first = end; end == len(panel.rows) {
				break
			}
		}
	}
	return pages
}
