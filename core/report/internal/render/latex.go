package render

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/notice"
)

// LaTeX writes a whole document. It holds the body back, because the preamble depends on the characters in it.
type LaTeX struct {
	Out  *bufio.Writer
	body strings.Builder
}

// Brackets are braced because \\ and \item would take one as the start of an option.
var latexEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "]", "{]}", "*", "{*}", "`", `\textasciigrave{}`, `"`, `\textquotedbl{}`, "--", "-{}-",
	"–", "--", "—", "---", "…", `\ldots{}`, "→", `$\rightarrow$`, "−", "$-$", "≤", `$\leq$`, "≥", `$\geq$`,
	"“", "``", "”", "''", "‘", "`", "’", "'", "†", `\dag{}`, "‡", `\ddag{}`)

func latex(text string) string { return latexEscaper.Replace(notice.Printable(text)) }

// Begin writes the title, the caution and the lead.
func (p *LaTeX) Begin(title, lead, caution string) {
	fmt.Fprintf(&p.body, "{\\LARGE %s\\par}\n\\bigskip\n\n", latex(title))
	if caution != "" {
		fmt.Fprintf(&p.body, "\\textbf{%s}\n\n", latex(caution))
	}
	p.Paragraph(lead)
}

// Heading opens a section.
func (p *LaTeX) Heading(title string) {
	fmt.Fprintf(&p.body, "\\section*{%s}\n\n", latex(title))
}

// Paragraph writes a paragraph.
func (p *LaTeX) Paragraph(text string) { fmt.Fprintf(&p.body, "%s\n\n", latex(text)) }

// List writes a list.
func (p *LaTeX) List(items []Item) {
	p.body.WriteString("\\begin{itemize}\n")
	for _, item := range items {
		mark := item.bullet("", `\textbf{Not met:} `, `\textbf{Met:} `)
		fmt.Fprintf(&p.body, "\\item %s%s\n", mark, latex(item.Text))
	}
	p.body.WriteString("\\end{itemize}\n\n")
}

// Table cuts a long table into pages, and shrinks a wide one. Titles carry the paper's numbers, so nothing floats.
func (p *LaTeX) Table(t *Table) {
	const rowsOnPage = 40
	fmt.Fprintf(&p.body, "\\medskip\n\\textbf{%s.} %s\\par\\nopagebreak\n", latex(t.Title), latex(t.Caption))
	for first := 0; first < len(t.Rows); first += rowsOnPage {
		p.body.WriteString("\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n")
		p.body.WriteString(tabular(t, first, min(first+rowsOnPage, len(t.Rows))) + "}\n\n")
	}
	for _, note := range t.Notes {
		fmt.Fprintf(&p.body, "{\\footnotesize %s\\par}\n", latex(note))
	}
	p.body.WriteString("\n")
}

// Float writes a table alone.
func (p *LaTeX) Float(t *Table) {
	caption := latex(strings.Join(slices.Concat([]string{t.Title + ".", t.Caption}, t.Notes), " "))
	fmt.Fprintf(p.Out, "%% Needs \\usepackage{booktabs}\n\\begin{table}\n\\centering\n%s\n\\caption{%s}\n\\end{table}\n",
		tabular(t, 0, len(t.Rows)), strings.TrimSpace(caption))
}

func tabular(t *Table, first, end int) string {
	var columns, out strings.Builder
	fields := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		switch fields[i] = latex(column.Name); {
		case t.numeric(i):
			columns.WriteString("r")
		case t.anyIn(i, func(c Cell) bool { return len(c.Text) > 60 }):
			columns.WriteString("p{8cm}")
		default:
			columns.WriteString("l")
		}
	}
	fmt.Fprintf(&out, "\\begin{tabular}{%s}\n\\toprule\n{}%s \\\\\n\\midrule\n", &columns, strings.Join(fields, " & "))
	for at := first; at < end; at++ {
		if at == len(t.Rows)-t.Totals && at > first {
			out.WriteString("\\midrule\n")
		}
		for i, c := range t.Rows[at] {
			fields[i] = latexCell(c)
		}
		out.WriteString(strings.Join(fields, " & ") + " \\\\\n")
	}
	return out.String() + "\\bottomrule\n\\end{tabular}"
}

func latexCell(c Cell) string {
	text := latex(c.Text)
	if c.Numeric && strings.HasPrefix(text, "-") && c.Text != Dash {
		text = "$-$" + text[1:]
	}
	if c.Strong {
		text = `\textbf{` + text + "}"
	}
	if c.SD != "" {
		text += ` $\pm$ ` + c.SD
	}
	text += latex(c.Symbol)
	if c.Low != "" {
		text += ` {\scriptsize ` + strings.ReplaceAll(Interval(c.Low, c.High), "-", "$-$") + "}"
	}
	if c.Bar > 0 {
		text += fmt.Sprintf(` \makebox[50mm][l]{\rule{%.1fmm}{1.4ex}}`, c.Bar/2)
	}
	return text
}

// End writes the warnings and the signature, and then the whole document.
func (p *LaTeX) End(warnings []string, signature string) {
	if len(warnings) > 0 {
		p.Heading("Warnings")
		p.List(plainItems(warnings))
	}
	if signature != "" {
		signature = strings.ReplaceAll(latex(signature), `\textbar{}`, `\textbar{}\allowbreak{}`)
		fmt.Fprintf(&p.body, "\\bigskip\n{\\footnotesize\\raggedright Signature: %s\\par}\n", signature)
	}
	fmt.Fprintf(p.Out, `\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
%s\begin{document}
%s\end{document}
`, standIns(p.body.String()), &p.body)
}

// standIns lets pdfLaTeX, which stops at a character that it has no font for, print its code point instead.
func standIns(body string) string {
	foreign := map[rune]bool{}
	for _, r := range body {
		if r > unicode.MaxLatin1 || r > unicode.MaxASCII && !unicode.IsLetter(r) && r != '±' && r != '×' {
			foreign[r] = true
		}
	}
	if len(foreign) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\\ifdefined\\DeclareUnicodeCharacter % pdfLaTeX; XeLaTeX and LuaLaTeX need only a font\n")
	for _, r := range slices.Sorted(maps.Keys(foreign)) {
		fmt.Fprintf(&out, "\\DeclareUnicodeCharacter{%04X}{[U+%04X]}\n", r, r)
	}
	return out.String() + "\\fi\n"
}
