package render

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"nerprobe/core/notice"
)

const textWidth = 100

// Text writes for a terminal. It leaves warnings to the caller, who has standard error for them.
type Text struct{ Out *bufio.Writer }

// Begin writes the lead and the caution.
func (p Text) Begin(_, lead, caution string) {
	if lead != "" {
		p.Paragraph(lead)
	}
	if caution != "" {
		p.Paragraph(caution)
	}
}

// Heading underlines a title.
func (p Text) Heading(title string) {
	title = notice.Printable(title)
	fmt.Fprintf(p.Out, "%s\n%s\n\n", title, strings.Repeat("=", text.StringWidth(title)))
}

// Paragraph writes words and an empty line.
func (p Text) Paragraph(words string) {
	p.Wrapped("", words)
	fmt.Fprintln(p.Out)
}

// Wrapped fills lines with words, and indents them to the width of the bullet.
func (p Text) Wrapped(bullet, words string) {
	line := bullet
	for i, word := range strings.Split(notice.Printable(words), " ") {
		if i > 0 && text.StringWidth(line+word) > textWidth {
			fmt.Fprintln(p.Out, strings.TrimRight(line, " "))
			line = strings.Repeat(" ", len(bullet))
		}
		line += word + " "
	}
	fmt.Fprintln(p.Out, strings.TrimRight(line, " "))
}

// List writes each item behind a dash or a box.
func (p Text) List(items []Item) {
	for _, item := range items {
		p.Wrapped(item.bullet("- ", "[ ] ", "[x] "), item.Text)
	}
	fmt.Fprintln(p.Out)
}

// Table writes aligned columns between their caption and their notes.
func (p Text) Table(t *Table) {
	for _, line := range []string{t.Title, t.Caption} {
		if line != "" {
			p.Wrapped("", line)
		}
	}
	fmt.Fprintln(p.Out)
	for line := range strings.SplitSeq(grid(t), "\n") {
		fmt.Fprintln(p.Out, strings.TrimRight(line, " "))
	}
	for _, note := range t.Notes {
		p.Wrapped(" * ", note)
	}
	fmt.Fprintln(p.Out)
}

func grid(t *Table) string {
	w := table.NewWriter()
	w.SetStyle(table.StyleLight)
	w.Style().Format.Header, w.Style().Format.Footer = text.FormatDefault, text.FormatDefault
	w.Style().Options.DrawBorder, w.Style().Options.SeparateColumns = false, false
	header, configs := make(table.Row, len(t.Columns)), make([]table.ColumnConfig, len(t.Columns))
	tails := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		name := column.Name
		header[i], configs[i].Number = notice.Printable(name), i+1
		for _, row := range t.Rows {
			tails[i] = max(tails[i], text.StringWidth(textTail(row[i])))
		}
		if t.numeric(i) {
			header[i] = notice.Printable(name) + strings.Repeat(" ", max(0, min(tails[i], tails[i]+5-text.StringWidth(name))))
			configs[i].Align, configs[i].AlignHeader, configs[i].AlignFooter = text.AlignRight, text.AlignRight, text.AlignRight
		}
	}
	w.AppendHeader(header)
	w.SetColumnConfigs(configs)
	for at, cells := range t.Rows {
		row := make(table.Row, len(cells))
		for i, c := range cells {
			row[i] = notice.Printable(c.Text) + text.Pad(textTail(c), tails[i], ' ')
		}
		if t.startsTotals(at) {
			w.AppendSeparator()
		}
		w.AppendRow(row)
	}
	return w.Render()
}

// textTail is what follows a cell's number.
func textTail(c Cell) string {
	tail := c.Symbol
	if c.SD != "" {
		tail = " ± " + c.SD + tail
	}
	switch {
	case c.Low != "":
		tail += " " + Interval(c.Low, c.High)
	case c.Bar > 0:
		tail += " " + strings.Repeat("█", int(c.Bar/4))
	}
	return tail
}

// End writes the signature.
func (p Text) End(_ []string, signature string) {
	if signature != "" {
		fmt.Fprintln(p.Out, "Signature:", notice.Printable(signature))
	}
}
