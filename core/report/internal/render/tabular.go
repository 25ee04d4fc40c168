package render

import (
	"fmt"
	"slices"
	"strings"
)

// A style says how tightly a tabular is set. Lengths are in ems.
type style struct {
	gap       float64 // between columns
	textWidth float64 // at which cells of words wrap
	wrapHeads bool    // to the width of the cells beneath them
	breaking  breaking
	stacked   bool // intervals go beneath their numbers
	rotated   bool // the heads of numbers stand upright
}

// A box is a piece of LaTeX, with its width in ems and its height in lines.
type box struct {
	source        string
	width, height float64
}

// A tabular is a table laid out in one style.
type tabular struct {
	table  *Table
	groups []box // by column, for the first of each group
	heads  []box
	rows   [][]box
	width  float64 // in ems
}

// lineInEms is the distance between two rows.
const lineInEms = 1.23

func layOut(t *Table, s style) *tabular {
	g := &tabular{table: t, groups: make([]box, len(t.Columns)), rows: make([][]box, len(t.Rows)), width: -s.gap}
	widths := make([]float64, len(t.Columns))
	for i, column := range t.Columns {
		tail, align := 0.0, alignment(t, i)
		for _, row := range t.Rows {
			tail = max(tail, s.tail(row[i]).width)
		}
		for at, row := range t.Rows {
			b := s.cell(row[i], tail, align)
			g.rows[at], widths[i] = append(g.rows[at], b), max(widths[i], b.width)
		}
		head := s.head(column.Head, widths[i], align)
		if s.rotated && t.numeric(i) {
			head = box{`\rotatebox{90}{` + EscapeLaTeX(column.Head) + "}", 1, ems(column.Head) / lineInEms}
		} else if tail > 0 {
			head.source = `\multicolumn{1}{c` + g.edge(i) + "}{" + head.source + "}"
		}
		g.heads, widths[i] = append(g.heads, head), max(widths[i], head.width)
		g.width += widths[i] + s.gap
	}
	for first := 0; first < len(t.Columns); first = t.groupEnd(first) {
		if name := t.Columns[first].Group; name != "" {
			beneath := -s.gap
			for _, width := range widths[first:t.groupEnd(first)] {
				beneath += width + s.gap
			}
			g.groups[first] = s.head(name, beneath, "c")
			g.width += max(0, g.groups[first].width-beneath)
		}
	}
	return g
}

func alignment(t *Table, column int) string {
	if t.numeric(column) {
		return "r"
	}
	return "l"
}

// edge keeps a cell with its own alignment flush with the table's right edge.
func (g *tabular) edge(column int) string {
	if column == len(g.table.Columns)-1 {
		return "@{}"
	}
	return ""
}

// groupEnd is the column after the group that starts at first. A column in no group is one by itself.
func (t *Table) groupEnd(first int) int {
	end := first + 1
	for end < len(t.Columns) && t.Columns[first].Group != "" && t.Columns[end].Group == t.Columns[first].Group {
		end++
	}
	return end
}

func (s style) head(text string, beneath float64, align string) box {
	if !s.wrapHeads {
		return lines([]string{text}, align, "b")
	}
	if s.breaking == anywhere {
		return lines(wrap(text, max(beneath, s.textWidth), anywhere), align, "b")
	}
	for _, piece := range pieces(text, 0, s.breaking) {
		beneath = max(beneath, ems(piece))
	}
	return lines(wrap(text, beneath, s.breaking), align, "b")
}

// lines sets plain text one line under another, with its top or bottom line, t or b, on the row's baseline.
func lines(texts []string, align, baseline string) box {
	boxes := make([]box, len(texts))
	for i, text := range texts {
		boxes[i] = box{EscapeLaTeX(text), ems(text), 1}
	}
	return stack(boxes, align, baseline)
}

func stack(boxes []box, align, baseline string) box {
	if len(boxes) == 1 {
		return boxes[0]
	}
	var all box
	var sources []string
	for _, b := range boxes {
		sources, all.width, all.height = append(sources, b.source), max(all.width, b.width), all.height+b.height
	}
	all.source = fmt.Sprintf(`\begin{tabular}[%s]{@{}%s@{}}%s\end{tabular}`, baseline, align, strings.Join(sources, `\\`))
	return all
}

// cell pads what follows a number to the widest tail of its column, so that the numbers line up.
func (s style) cell(c Cell, widestTail float64, align string) box {
	if !c.Numeric {
		const mostLines = 30 // a row must fit on a page
		texts := wrap(c.Text+c.Symbol, s.textWidth, s.breaking)
		if len(texts) > mostLines {
			texts = append(texts[:mostLines], "…")
		}
		b := lines(texts, align, "t")
		if c.Strong {
			b.source, b.width = `\textbf{`+b.source+"}", 1.15*b.width
		}
		return b
	}
	b, tail := signed(c.Text), s.tail(c)
	if c.Strong {
		b.source = `\textbf{` + b.source + "}"
	}
	b.source, b.width = b.source+tail.source, b.width+widestTail
	if pad := widestTail - tail.width; pad > 0.1 {
		b.source += fmt.Sprintf(`\hspace*{%.2fem}`, pad)
	}
	if s.stacked && c.Low != "" {
		return stack([]box{b, interval(c)}, align, "t")
	}
	return b
}

// tail is what follows a number on its line. A symbol takes no room, and hangs into the gap.
func (s style) tail(c Cell) box {
	var b box
	if c.SD != "" {
		b = box{` $\pm$ ` + c.SD, ems(" ± " + c.SD), 1}
	}
	if c.Symbol != "" && c.Numeric {
		b.source += `\rlap{` + EscapeLaTeX(c.Symbol) + "}"
	}
	if c.Low != "" && !s.stacked {
		b.source, b.width = b.source+`\enspace`+interval(c).source, b.width+0.5+interval(c).width
	}
	if c.Bar > 0 {
		const longest = 14.0
		b.source += fmt.Sprintf(` \makebox[%.0fem][l]{\rule{%.2fem}{1.4ex}}`, longest, longest*c.Bar/100)
		b.width += ems(" ") + longest
	}
	return b
}

// signed writes a number with a true minus.
func signed(number string) box {
	if digits, negative := strings.CutPrefix(number, "-"); negative {
		return box{"$-$" + EscapeLaTeX(digits), ems("±" + digits), 1}
	}
	return box{EscapeLaTeX(number), ems(number), 1}
}

func interval(c Cell) box {
	low, high := signed(c.Low), signed(c.High)
	return box{"{" + Interval(low.source, high.source) + "}", ems("[, ]") + low.width + high.width, 1}
}

func tallest(boxes []box) float64 {
	return slices.MaxFunc(boxes, func(a, b box) int { return int(100 * (a.height - b.height)) }).height
}

// frameHeight is that of the headers and the rules, in lines.
func (g *tabular) frameHeight() float64 {
	const rules = 2.5
	return tallest(g.groups) + tallest(g.heads) + rules
}

// source writes the rows from first to before end, under the headers.
func (g *tabular) source(first, end int) string {
	t := g.table
	var out strings.Builder
	out.WriteString(`\begin{tabular}{@{}`)
	for i := range t.Columns {
		out.WriteString(alignment(t, i))
	}
	out.WriteString("@{}}\n\\toprule\n" + g.groupRow() + row(g.heads) + "\\midrule\n")
	for at := first; at < end; at++ {
		if t.startsTotals(at) && at > first {
			out.WriteString("\\midrule\n")
		}
		out.WriteString(row(g.rows[at]))
	}
	return out.String() + "\\bottomrule\n\\end{tabular}"
}

func row(boxes []box) string {
	sources := make([]string, len(boxes))
	for i, b := range boxes {
		sources[i] = b.source
	}
	line := strings.Join(sources, " & ") + " \\\\\n"
	if strings.HasPrefix(line, "(") { // which a rule above would take for an option
		return "{}" + line
	}
	return line
}

// groupRow is empty where there are no groups.
func (g *tabular) groupRow() string {
	var cells []box
	var rules strings.Builder
	for first, t := 0, g.table; first < len(t.Columns); first = t.groupEnd(first) {
		cell, end := box{}, t.groupEnd(first)
		if t.Columns[first].Group != "" {
			cell.source = fmt.Sprintf(`\multicolumn{%d}{c%s}{%s}`, end-first, g.edge(end-1), g.groups[first].source)
			trim := "lr"
			if end == len(t.Columns) {
				trim = "l"
			}
			fmt.Fprintf(&rules, `\cmidrule(%s){%d-%d}`, trim, first+1, end)
		}
		cells = append(cells, cell)
	}
	if rules.Len() == 0 {
		return ""
	}
	return row(cells) + rules.String() + "\n"
}
