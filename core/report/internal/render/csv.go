package render

import (
	"bufio"
	"encoding/csv"
	"strings"

	"nerprobe/core/notice"
)

// CSV writes a document's tables one under another, each below its title. Prose is left out.
type CSV struct{ out *csv.Writer }

// NewCSV starts a document.
func NewCSV(w *bufio.Writer) CSV { return CSV{csv.NewWriter(w)} }

// csvText keeps a spreadsheet from running text as a formula.
func csvText(text string) string {
	text = notice.Printable(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + text
	}
	return text
}

// row leaves errors to the buffer beneath, which reports the first when it is flushed.
func (p CSV) row(fields ...string) {
	_ = p.out.Write(fields)
	p.out.Flush()
}

// Begin writes the caution alone.
func (p CSV) Begin(_, _, caution string) {
	if caution != "" {
		p.row(caution)
	}
}

// Heading writes nothing.
func (CSV) Heading(string) {}

// Paragraph writes nothing.
func (CSV) Paragraph(string) {}

// List writes nothing.
func (CSV) List([]Item) {}

// Table writes a title, the rows and an empty line.
func (p CSV) Table(t *Table) {
	p.row(csvText(t.Title))
	p.Rows(t)
	p.row()
}

// A cellPart goes in a field of its own, so that every field of numbers holds one number.
type cellPart struct {
	suffix string
	of     func(Cell) string
}

// Spreadsheets do not agree on how a file is encoded, so symbols are spelt out.
var symbolWords = strings.NewReplacer(Dagger+DoubleDagger, "significant; by sentence", Dagger, "significant", DoubleDagger, "by sentence")

var cellParts = []cellPart{
	{" SD", func(c Cell) string { return c.SD }},
	{" low", func(c Cell) string { return c.Low }},
	{" high", func(c Cell) string { return c.High }},
	{" mark", func(c Cell) string { return symbolWords.Replace(c.Symbol) }},
}

// Rows writes one header and the rows.
func (p CSV) Rows(t *Table) {
	var header []string
	parts := make([][]cellPart, len(t.Columns))
	for i, column := range t.Columns {
		header = append(header, csvText(column.Name))
		for _, part := range cellParts {
			if t.anyIn(i, func(c Cell) bool { return part.of(c) != "" }) {
				parts[i], header = append(parts[i], part), append(header, csvText(column.Name+part.suffix))
			}
		}
	}
	p.row(header...)
	for _, cells := range t.Rows {
		var fields []string
		for i, c := range cells {
			fields = append(fields, csvCell(c))
			for _, part := range parts[i] {
				fields = append(fields, part.of(c))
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

// End writes a row for each warning, and one for the signature.
func (p CSV) End(warnings []string, signature string) {
	for _, warning := range warnings {
		p.row("Warning", csvText(warning))
	}
	if signature != "" {
		p.row("Signature", csvText(signature))
	}
}
