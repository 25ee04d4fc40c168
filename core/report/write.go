package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// A Format is a way to write a document.
type Format string

// The formats. HTML is written by package ui.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "md"
	CSV      Format = "csv"
	LaTeX    Format = "latex"
	HTML     Format = "html"
)

// A printer writes the parts of a document in one format.
type printer interface {
	begin(d *Document)
	heading(title string)
	paragraph(text string)
	list(items []Item)
	table(t *Table)
	end(d *Document)
}

func printerFor(format Format, w *bufio.Writer) (printer, error) {
	switch format {
	case Text:
		return textPrinter{w}, nil
	case Markdown:
		return markdownPrinter{w}, nil
	case CSV:
		return newCSVPrinter(w), nil
	case LaTeX:
		return &latexPrinter{out: w}, nil
	}
	return nil, fmt.Errorf("%q is not a format of package report", format)
}

// Write writes a whole document in any format but HTML.
func Write(w io.Writer, d *Document, format Format) error {
	if format == JSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(d.Data)
	}
	out := bufio.NewWriter(w)
	p, err := printerFor(format, out)
	if err != nil {
		return err
	}
	p.begin(d)
	sections := slices.Clone(d.Sections)
	if terminal, plain := p.(textPrinter); plain && d.listing != nil {
		d.listing(terminal)
		sections[0].Tables = nil
	}
	for _, s := range slices.DeleteFunc(sections, Section.Empty) {
		writeSection(p, s)
	}
	p.end(d)
	return out.Flush()
}

func writeSection(p printer, s Section) {
	if s.Title != "" {
		p.heading(s.Title)
	}
	for _, text := range s.Text {
		p.paragraph(text)
	}
	if len(s.Items) > 0 {
		p.list(s.Items)
	}
	for _, f := range s.Figures {
		if f.Kind == Bars {
			p.table(f.asTable())
		}
	}
	for _, t := range s.Tables {
		p.table(t)
	}
}

// WriteTable writes one table, to paste into a document of the user's own.
func WriteTable(w io.Writer, t *Table, format Format) error {
	out := bufio.NewWriter(w)
	p, err := printerFor(format, out)
	if err != nil {
		return err
	}
	if alone, differs := p.(interface{ tableAlone(*Table) }); differs {
		alone.tableAlone(t)
	} else {
		p.table(t)
	}
	return out.Flush()
}

// asTable draws a bar chart on its side, with a row for each bar.
func (f *Figure) asTable() *Table {
	t := &Table{ID: f.ID, Title: f.Title, Caption: f.Caption, Columns: []string{f.XAxis, "Series", f.Axis}}
	marks := slices.Clone(f.Marks)
	slices.SortStableFunc(marks, func(a, b Mark) int { return a.Group - b.Group })
	for _, m := range marks {
		value := decimal(m.Value, 2).bold(m.Strong)
		value.bar = m.Value
		t.Add(label(f.Groups[m.Group]), label(f.Series[m.Series]), value)
	}
	return t
}

// sentence joins an item's text and detail.
func (i Item) sentence() string {
	if i.Detail == "" {
		return i.Text
	}
	return i.Text + " " + i.Detail
}

func warningItems(d *Document) []Item {
	items := make([]Item, len(d.Warnings))
	for i, warning := range d.Warnings {
		items[i].Text = warning
	}
	return items
}
