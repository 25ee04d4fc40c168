package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"nerprobe/core/report/internal/render"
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

func (d *Document) printer(format Format, w *bufio.Writer) (render.Printer, error) {
	switch format {
	case Text:
		return render.Text{Out: w, Colour: d.Colour}, nil
	case Markdown:
		return render.Markdown{Out: w}, nil
	case CSV:
		return render.NewCSV(w), nil
	case LaTeX:
		return render.LaTeX{Out: w}, nil
	}
	return nil, fmt.Errorf("%q is not a format of package report", format)
}

// A textPrinter lets a document lay out lines of its own for a terminal.
type textPrinter struct{ out *bufio.Writer }

func (p textPrinter) wrapped(indent, words string) { render.Text{Out: p.out}.Wrapped(indent, words) }

// Write writes a whole document in any format but HTML.
func Write(w io.Writer, d *Document, format Format) error {
	out := bufio.NewWriter(w)
	var err error
	switch {
	case d.alone != nil:
		err = writeAlone(out, d, format)
	case format == JSON && d.errors != nil:
		err = writeJSONWithErrors(out, d.Data, d.errors)
	case format == JSON:
		err = writeJSON(out, d.Data)
	default:
		err = writeSections(out, d, format)
	}
	return cmp.Or(err, out.Flush())
}

func writeJSON(w io.Writer, data any) error { return indentedJSON(w, "").Encode(data) }

func indentedJSON(w io.Writer, margin string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	return encoder
}

// writeJSONWithErrors fills the data's empty list of errors one at a time, since a study's can take gigabytes.
func writeJSONWithErrors(out *bufio.Writer, data any, errors iter.Seq[any]) error {
	const opening, margin = "\n  \"errors\": [", "    "
	var around, one bytes.Buffer
	if err := writeJSON(&around, data); err != nil {
		return err
	}
	before, after, _ := strings.Cut(around.String(), opening)
	_, _ = out.WriteString(before + opening) // the buffer keeps any error
	encoder, comma := indentedJSON(&one, margin), ""
	for example := range errors {
		one.Reset()
		if err := encoder.Encode(example); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n%s%s", comma, margin, bytes.TrimSpace(one.Bytes()))
		comma = ","
	}
	if comma != "" {
		after = "\n  " + after
	}
	_, err := out.WriteString(after)
	return err
}

// caution is empty unless the document holds corpus text.
func (d *Document) caution() string {
	if d.HoldsText {
		return HoldsTextNotice
	}
	return ""
}

func writeSections(out *bufio.Writer, d *Document, format Format) error {
	p, err := d.printer(format, out)
	if err != nil {
		return err
	}
	p.Begin(d.Title, d.Lead, d.caution())
	sections := slices.Clone(d.Sections)
	if format == cmp.Or(d.listed, Text) && d.listing != nil {
		d.listing(textPrinter{out})
		sections[0].Tables = nil
	}
	for _, s := range sections {
		if s.Upfront && !s.Empty() {
			writeUpfront(p, s, format)
		} else if !s.Empty() {
			writeSection(p, s, format)
		}
	}
	for _, s := range sections { // last, so that the tables before them stay where programs know them
		for i := 0; format == CSV && i < len(s.Records); i++ {
			p.Table(s.Records[i].forCSV().printed())
		}
	}
	if text, is := p.(render.Text); is && d.next != nil {
		d.next(text)
	} else {
		p.End(d.Warnings, d.Signature)
	}
	return nil
}

func writeSection(p render.Printer, s Section, format Format) {
	if s.Title != "" {
		p.Heading(s.Title)
	}
	for _, text := range s.Text {
		p.Paragraph(text)
	}
	if len(s.Items) > 0 {
		p.List(printedItems(s.Items))
	}
	writeExhibits(p, s, format)
}

func writeUpfront(p render.Printer, s Section, format Format) {
	if text, is := p.(render.Text); is {
		defer fmt.Fprintln(text.Out)
		text.Tight = true
		if p = text; s.Title != "" && len(s.Text) > 0 {
			text.RunIn(s.Title, s.Text[0])
			s.Title, s.Text = "", s.Text[1:]
		}
	}
	if s.Title != "" {
		p.Heading(s.Title)
	}
	for _, text := range s.Text {
		p.Paragraph(text)
	}
	if writeExhibits(p, s, format); len(s.Items) > 0 {
		p.List(printedItems(s.Items))
	}
}

func writeExhibits(p render.Printer, s Section, format Format) {
	for _, f := range s.Figures {
		if f.Kind == Bars {
			p.Table(f.asTable().printed())
		}
	}
	for _, t := range s.Tables {
		switch {
		case format == CSV && t.Glance:
		case format == CSV:
			p.Table(t.forCSV().printed())
		case format == LaTeX:
			p.Table(t.printed().WithoutPlots())
		default:
			p.Table(t.printed())
		}
	}
}

// forCSV gives the table as the CSV of a whole report has it.
func (t *Table) forCSV() *Table {
	kept := *cmp.Or(t.InCSV, t)
	rows := kept.Rows
	kept.Rows = make([][]Cell, len(rows))
	for i, row := range rows {
		for _, c := range row {
			c = *cmp.Or(c.InCSV, &c)
			c.SD, c.Symbol = "", ""
			kept.Rows[i] = append(kept.Rows[i], c)
		}
	}
	return &kept
}

// printed leaves out what only a screen can use.
func (t *Table) printed() *render.Table {
	p := &render.Table{ID: t.ID, Title: t.Title, Caption: t.Caption, Keys: t.keys(), Totals: t.Totals, Notes: t.Notes}
	if t.Glance {
		p.Title, p.Caption = "", ""
	}
	for i, name := range t.Columns {
		group, head := t.Header(i)
		p.Columns = append(p.Columns, render.Column{Name: name, Group: group, Head: head})
	}
	for _, row := range t.Rows {
		cells := make([]render.Cell, len(row))
		for i, c := range row {
			cells[i] = render.Cell{
				Text: c.Text, Numeric: c.Numeric, Strong: c.Strong, SD: c.SD, Symbol: c.Symbol, Low: c.Low, High: c.High, Bar: c.bar,
				Plot: c.Plot, Tone: c.Tone,
			}
		}
		p.Rows = append(p.Rows, cells)
	}
	return p
}

func printedItems(items []Item) []render.Item {
	printed := make([]render.Item, len(items))
	for i, item := range items {
		printed[i] = render.Item{
			Lead: item.Lead, Text: item.Text, Detail: item.Detail, Aside: item.flags,
			Box: item.Check == Met || item.Check == Unmet, Ticked: item.Check == Met,
			Tone: map[Check]Tone{Passed: Good, Failed: Bad}[item.Check],
		}
	}
	return printed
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
