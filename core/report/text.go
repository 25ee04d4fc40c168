package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"nerprobe/core/notice"
)

const textWidth = 100

// A textPrinter writes for a terminal. It leaves warnings to the caller, who has standard error for them.
type textPrinter struct{ out *bufio.Writer }

func (p textPrinter) begin(d *Document) {
	if d.Lead != "" {
		p.paragraph(d.Lead)
	}
	if d.HoldsText {
		p.paragraph(HoldsTextNotice)
	}
}

func (p textPrinter) heading(title string) {
	title = notice.Printable(title)
	fmt.Fprintf(p.out, "%s\n%s\n\n", title, strings.Repeat("=", text.StringWidth(title)))
}

func (p textPrinter) paragraph(words string) {
	p.wrapped("", words)
	fmt.Fprintln(p.out)
}

func (p textPrinter) wrapped(bullet, words string) {
	line := bullet
	for i, word := range strings.Split(notice.Printable(words), " ") {
		if i > 0 && text.StringWidth(line+word) > textWidth {
			fmt.Fprintln(p.out, strings.TrimRight(line, " "))
			line = strings.Repeat(" ", len(bullet))
		}
		line += word + " "
	}
	fmt.Fprintln(p.out, strings.TrimRight(line, " "))
}

func (p textPrinter) list(items []Item) {
	for _, item := range items {
		p.wrapped([...]string{"- ", Met: "[x] ", Unmet: "[ ] "}[item.Check], item.sentence())
	}
	fmt.Fprintln(p.out)
}

func (p textPrinter) table(t *Table) {
	for _, line := range []string{t.Title, t.Caption} {
		if line != "" {
			p.wrapped("", line)
		}
	}
	fmt.Fprintln(p.out)
	for line := range strings.SplitSeq(grid(t), "\n") {
		fmt.Fprintln(p.out, strings.TrimRight(line, " "))
	}
	for _, note := range t.Notes {
		p.wrapped(" * ", note)
	}
	fmt.Fprintln(p.out)
}

func grid(t *Table) string {
	w := table.NewWriter()
	w.SetStyle(table.StyleLight)
	w.Style().Format.Header, w.Style().Format.Footer = text.FormatDefault, text.FormatDefault
	w.Style().Options.DrawBorder, w.Style().Options.SeparateColumns = false, false
	header, configs := make(table.Row, len(t.Columns)), make([]table.ColumnConfig, len(t.Columns))
	tails := make([]int, len(t.Columns))
	for i, name := range t.Columns {
		header[i], configs[i].Number = notice.Printable(name), i+1
		for _, row := range t.Rows {
			tails[i] = max(tails[i], text.StringWidth(textTail(row[i])))
		}
		if t.Numeric(i) {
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
		if at == len(t.Rows)-t.Totals && at > 0 {
			w.AppendSeparator()
		}
		w.AppendRow(row)
	}
	return w.Render()
}

// textTail is what follows a cell's number.
func textTail(c Cell) string {
	switch {
	case c.Low != "":
		return " " + c.Interval()
	case c.bar > 0:
		return " " + strings.Repeat("█", int(c.bar/4))
	}
	return ""
}

func (p textPrinter) end(d *Document) {
	if d.Signature != "" {
		fmt.Fprintln(p.out, "Signature:", notice.Printable(d.Signature))
	}
}
