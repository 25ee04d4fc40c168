package report

import (
	"bufio"
	"fmt"
	"regexp"
	"strings"

	"nerprobe/core/notice"
)

type markdownPrinter struct{ out *bufio.Writer }

var (
	markdownEscaper = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`, "@", `\@`)
	// An underscore between letters is no emphasis, so WORK_OF_ART stays readable.
	looseUnderscore = regexp.MustCompile(`(^|[^\pL\pN])_+|_+([^\pL\pN]|$)`)
	blockMarker     = regexp.MustCompile(`^\s*\d*[-+=.)](\s|$|[-=])`)
)

func markdown(text string) string {
	text = markdownEscaper.Replace(notice.Printable(text))
	return looseUnderscore.ReplaceAllStringFunc(text, func(run string) string { return strings.ReplaceAll(run, "_", `\_`) })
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

func (p markdownPrinter) begin(d *Document) {
	fmt.Fprintf(p.out, "# %s\n\n", markdown(d.Title))
	if d.HoldsText {
		fmt.Fprintf(p.out, "**%s**\n\n", HoldsTextNotice)
	}
	if d.Lead != "" {
		p.paragraph(d.Lead)
	}
}

func (p markdownPrinter) heading(title string) { fmt.Fprintf(p.out, "## %s\n\n", markdown(title)) }

func (p markdownPrinter) paragraph(text string) { fmt.Fprintf(p.out, "%s\n\n", markdownLine(text)) }

func (p markdownPrinter) list(items []Item) {
	for _, item := range items {
		fmt.Fprintf(p.out, "- %s%s\n", [...]string{Met: "[x] ", Unmet: "[ ] "}[item.Check], markdownLine(item.sentence()))
	}
	fmt.Fprintln(p.out)
}

func (p markdownPrinter) table(t *Table) {
	if t.Title != "" {
		fmt.Fprintf(p.out, "%s\n\n", strings.TrimSpace("**"+markdown(strings.TrimSpace(t.Title))+".** "+markdown(t.Caption)))
	}
	row := func(cell func(column int) string) {
		for i := range t.Columns {
			fmt.Fprintf(p.out, "| %s ", cell(i))
		}
		fmt.Fprintln(p.out, "|")
	}
	row(func(i int) string { return markdown(t.Columns[i]) })
	row(func(i int) string {
		if t.Numeric(i) {
			return "--:"
		}
		return "---"
	})
	for _, cells := range t.Rows {
		row(func(i int) string { return markdownCell(cells[i]) })
	}
	fmt.Fprintln(p.out)
	for _, note := range t.Notes {
		p.paragraph(note)
	}
}

func markdownCell(c Cell) string {
	text := markdown(strings.TrimSpace(c.Text))
	if c.Strong && text != "" {
		text = "**" + text + "**"
	}
	return text + textTail(c)
}

func (p markdownPrinter) end(d *Document) {
	if len(d.Warnings) > 0 {
		p.heading("Warnings")
		p.list(warningItems(d))
	}
	if d.Signature != "" {
		fmt.Fprintf(p.out, "Signature:\n\n    %s\n", notice.Printable(d.Signature))
	}
}
