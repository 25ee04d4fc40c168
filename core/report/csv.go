package report

import (
	"bufio"
	"encoding/csv"
	"strings"

	"nerprobe/core/notice"
)

// A csvPrinter writes a document's tables one under another, each below its title. Prose is left out.
type csvPrinter struct{ out *csv.Writer }

func newCSVPrinter(w *bufio.Writer) csvPrinter { return csvPrinter{csv.NewWriter(w)} }

// csvText keeps a spreadsheet from running text as a formula.
func csvText(text string) string {
	text = notice.Printable(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + text
	}
	return text
}

// row leaves errors to the buffer beneath, which reports the first when it is flushed.
func (p csvPrinter) row(fields ...string) {
	_ = p.out.Write(fields)
	p.out.Flush()
}

func (p csvPrinter) begin(d *Document) {
	if d.HoldsText {
		p.row(HoldsTextNotice)
	}
}

func (csvPrinter) heading(string)   {}
func (csvPrinter) paragraph(string) {}
func (csvPrinter) list([]Item)      {}

func (p csvPrinter) table(t *Table) {
	p.row(csvText(t.Title))
	p.tableAlone(t)
	p.row()
}

func (p csvPrinter) tableAlone(t *Table) {
	var header []string
	intervals := make([]bool, len(t.Columns))
	for i, name := range t.Columns {
		header = append(header, csvText(name))
		if intervals[i] = t.anyIn(i, func(c Cell) bool { return c.Low != "" }); intervals[i] {
			header = append(header, csvText(name+" low"), csvText(name+" high"))
		}
	}
	p.row(header...)
	for _, cells := range t.Rows {
		var fields []string
		for i, c := range cells {
			if fields = append(fields, csvCell(c)); intervals[i] {
				fields = append(fields, c.Low, c.High)
			}
		}
		p.row(fields...)
	}
}

func csvCell(c Cell) string {
	switch {
	case !c.Numeric:
		return csvText(c.Text)
	case c.Text == Dash:
		return ""
	}
	return strings.ReplaceAll(strings.TrimPrefix(c.Text, "+"), ",", "")
}

func (p csvPrinter) end(d *Document) {
	for _, warning := range d.Warnings {
		p.row("Warning", csvText(warning))
	}
	if d.Signature != "" {
		p.row("Signature", csvText(d.Signature))
	}
}
