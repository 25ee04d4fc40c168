package render

import (
	"bufio"
	"fmt"
	"strings"

	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// Markdown writes a document with GitHub's tables.
type Markdown struct{ Out *bufio.Writer }

var (
	markdownEscaper = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`, "@", `\@`)
	// An underscore between letters is no emphasis, so WORK_OF_ART stays readable.
	looseUnderscore = lazy.Regexp(`(^|[^\pL\pN])_+|_+([^\pL\pN]|$)`)
	blockMarker     = lazy.Regexp(`^\s*\d*[-+=.)](\s|$|[-=])`)
)

func markdown(text string) string {
	text = markdownEscaper.Replace(notice.Printable(text))
	return looseUnderscore().ReplaceAllStringFunc(text, func(run string) string { return strings.ReplaceAll(run, "_", `\_`) })
}

// markdownLine also keeps the start of a line from opening a list or a rule.
func markdownLine(text string) string {
	text = markdown(strings.TrimSpace(text))
	if blockMarker.MatchString(text) {
		at := strings.IndexAny(text, "-+=.)")
		return text[:at] + `\` + text[at:]
	}
	return text
}

// Begin writes the title, the caution and the lead.
func (p Markdown) Begin(title, lead, caution string) {
	fmt.Fprintf(p.Out, "# %s\n\n", markdown(title))
	if caution != "" {
		fmt.Fprintf(p.Out, "**%s**\n\n", markdown(caution))
	}
	if lead != "" {
		p.Paragraph(lead)
	}
}

// Heading opens a section.
func (p Markdown) Heading(title string) { fmt.Fprintf(p.Out, "## %s\n\n", markdown(title)) }

// Paragraph writes one line.
func (p Markdown) Paragraph(text string) { fmt.Fprintf(p.Out, "%s\n\n", markdownLine(text)) }

// List writes a list or a task list.
func (p Markdown) List(items []Item) {
	for _, item := range items {
		bullet := item.bullet("", "[ ] ", "[x] ") + [...]string{"", "✅ ", "❌ "}[item.Tone]
		if item.opening() != "" {
			bullet += "**" + markdown(item.opening()) + "** "
		}
		fmt.Fprintf(p.Out, "- %s%s\n", bullet, markdownLine(item.words()))
	}
	fmt.Fprintln(p.Out)
}

// Table writes a table between its caption and its notes.
func (p Markdown) Table(t *Table) {
	if t.Title != "" {
		fmt.Fprintf(p.Out, "%s\n\n", strings.TrimSpace("**"+markdown(strings.TrimSpace(t.Title))+".** "+markdown(t.Caption)))
	}
	row := func(cell func(column int) string) {
		for i := range t.Columns {
			fmt.Fprintf(p.Out, "| %s ", cell(i))
		}
		fmt.Fprintln(p.Out, "|")
	}
	row(func(i int) string { return markdown(t.Columns[i].Name) })
	row(func(i int) string {
		if t.numeric(i) {
			return "--:"
		}
		return "---"
	})
	for _, cells := range t.Rows {
		row(func(i int) string { return markdownCell(cells[i]) })
	}
	fmt.Fprintln(p.Out)
	for _, note := range t.Notes {
		p.Paragraph(note)
	}
}

func markdownCell(c Cell) string {
	if c.Plot != nil {
		return "`" + strings.ReplaceAll(c.Plot.line(plotWidth), " ", "·") + "`" // spaces would collapse
	}
	text := markdown(strings.TrimSpace(c.Text))
	if c.Strong && text != "" {
		text = "**" + text + "**"
	}
	return text + textTail(c)
}

// End writes the warnings and the signature.
func (p Markdown) End(warnings []string, signature string) {
	if len(warnings) > 0 {
		p.Heading("Warnings")
		p.List(plainItems(warnings))
	}
	if signature != "" {
		fmt.Fprintf(p.Out, "Signature:\n\n    %s\n", notice.Printable(signature))
	}
}
