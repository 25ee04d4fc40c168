package render

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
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

// Rows writes one header and the rows.
func (p CSV) Rows(t *Table) {
	header, rows := Values(t)
	for i, name := range header {
		header[i] = csvText(name)
	}
	p.row(header...)
	for _, values := range rows {
		fields := make([]string, len(values))
		for i, value := range values {
			switch value := value.(type) {
			case json.Number:
				fields[i] = value.String()
			case string:
				fields[i] = csvText(value)
			}
		}
		p.row(fields...)
	}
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
