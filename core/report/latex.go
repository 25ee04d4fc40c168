package report

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/notice"
)

// A latexPrinter holds the body back, because the preamble depends on the characters in it.
type latexPrinter struct {
	out  *bufio.Writer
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

func (p *latexPrinter) begin(d *Document) {
	fmt.Fprintf(&p.body, "{\\LARGE %s\\par}\n\\bigskip\n\n", latex(d.Title))
	if d.HoldsText {
		fmt.Fprintf(&p.body, "\\textbf{%s}\n\n", latex(HoldsTextNotice))
	}
	p.paragraph(d.Lead)
}

func (p *latexPrinter) heading(title string) {
	fmt.Fprintf(&p.body, "\\section*{%s}\n\n", latex(title))
}

func (p *latexPrinter) paragraph(text string) { fmt.Fprintf(&p.body, "%s\n\n", latex(text)) }

func (p *latexPrinter) list(items []Item) {
	p.body.WriteString("\\begin{itemize}\n")
	for _, item := range items {
		mark := [...]string{Met: `\textbf{Met:} `, Unmet: `\textbf{Not met:} `}[item.Check]
		fmt.Fprintf(&p.body, "\\item %s%s\n", mark, latex(item.sentence()))
	}
	p.body.WriteString("\\end{itemize}\n\n")
}

// table cuts a long table into pages, and shrinks a wide one. Titles carry the paper's numbers, so nothing floats.
func (p *latexPrinter) table(t *Table) {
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

func (p *latexPrinter) tableAlone(t *Table) {
	caption := latex(strings.Join(slices.Concat([]string{t.Title + ".", t.Caption}, t.Notes), " "))
	fmt.Fprintf(p.out, "%% Needs \\usepackage{booktabs}\n\\begin{table}\n\\centering\n%s\n\\caption{%s}\n\\end{table}\n",
		tabular(t, 0, len(t.Rows)), strings.TrimSpace(caption))
}

func tabular(t *Table, first, end int) string {
	var columns, out strings.Builder
	fields := make([]string, len(t.Columns))
	for i, name := range t.Columns {
		switch fields[i] = latex(name); {
		case t.Numeric(i):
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
	if c.Low != "" {
		text += ` {\scriptsize ` + strings.ReplaceAll(c.Interval(), "-", "$-$") + "}"
	}
	if c.bar > 0 {
		text += fmt.Sprintf(` \makebox[50mm][l]{\rule{%.1fmm}{1.4ex}}`, c.bar/2)
	}
	return text
}

func (p *latexPrinter) end(d *Document) {
	if len(d.Warnings) > 0 {
		p.heading("Warnings")
		p.list(warningItems(d))
	}
	if d.Signature != "" {
		signature := strings.ReplaceAll(latex(d.Signature), `\textbar{}`, `\textbar{}\allowbreak{}`)
		fmt.Fprintf(&p.body, "\\bigskip\n{\\footnotesize\\raggedright Signature: %s\\par}\n", signature)
	}
	fmt.Fprintf(p.out, `\documentclass{article}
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
