package render

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nerprobe/core/notice"
)

// Brackets are braced because \\ and \item would take one as the start of an option.
var latexEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"[", "{[}", "]", "{]}", "*", "{*}", "`", "{`}", `"`, "''", "--", "-{}-",
	"–", "--", "—", "---", "…", `\ldots{}`, "→", `$\rightarrow$`, "−", "$-$", "≤", `$\leq$`, "≥", `$\geq$`,
	"±", `$\pm$`, "×", `$\times$`, "·", `$\cdot$`, "“", "``", "”", "''", "‘", "`", "’", "'",
	Dagger, `$^\dagger$`, DoubleDagger, `$^\ddagger$`)

// punctuation is what the escaper knows beyond ASCII.
const punctuation = "–—…→−≤≥±×·“”‘’" + Dagger + DoubleDagger

// EscapeLaTeX writes plain text as LaTeX that needs no package. pdfLaTeX, which stops at a character that it has no
// font for, prints the code point of such a one. XeLaTeX and LuaLaTeX get the character itself.
func EscapeLaTeX(text string) string {
	var out strings.Builder
	for rest := norm.NFC.String(notice.Printable(text)); rest != ""; {
		var known, foreign string
		known, rest = cutWhile(rest, typeset)
		foreign, rest = cutWhile(rest, func(r rune) bool { return !typeset(r) })
		if out.WriteString(latexEscaper.Replace(known)); foreign != "" {
			fmt.Fprintf(&out, `{\ifdefined\Umathcode %s\else %s\fi}`, foreign, codePoints(foreign))
		}
	}
	return out.String()
}

func cutWhile(text string, is func(rune) bool) (head, rest string) {
	rest = strings.TrimLeftFunc(text, is)
	return text[:len(text)-len(rest)], rest
}

func codePoints(text string) string {
	var out strings.Builder
	for _, r := range text {
		fmt.Fprintf(&out, "[%U]", r)
	}
	return out.String()
}

// typeset reports whether pdfLaTeX has a character in every font encoding.
func typeset(r rune) bool {
	return r <= unicode.MaxASCII || strings.ContainsRune(punctuation, r) ||
		r >= 'À' && r <= 'ž' && unicode.IsLetter(r) && !strings.ContainsRune("ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų", r)
}

// timesWidths are those of the printable ASCII characters in Times, in hundredths of an em.
var timesWidths = [...]uint8{
	25, 33, 67, 50, 50, 83, 78, 33, 33, 33, 50, 56, 25, 33, 25, 28, 50, 50, 50, 50, 50, 50, 50, 50, 50, 50, 28, 28, 78, 56, 78, 44,
	92, 72, 67, 67, 72, 61, 56, 72, 72, 33, 39, 72, 61, 89, 72, 72, 56, 72, 67, 56, 61, 72, 72, 94, 72, 72, 61, 33, 50, 33, 47, 50,
	33, 44, 50, 44, 50, 44, 33, 50, 50, 28, 28, 50, 28, 78, 50, 50, 50, 50, 33, 39, 28, 50, 50, 72, 50, 50, 44, 50, 28, 50, 54,
}

// ems is the width of plain text in Times, as pdfLaTeX sets it, or a little more.
func ems(text string) float64 {
	width := 0.0
	for _, r := range notice.Printable(text) {
		width += emsOf(r)
	}
	return width
}

func emsOf(r rune) float64 {
	switch {
	case r >= ' ' && r <= '~':
		return float64(timesWidths[r-' ']) / 100
	case r == '–' || r == '†' || r == '‡':
		return 0.5
	case r == '±':
		return 0.78
	case typeset(r):
		return 1
	}
	return 5.5 // its code point
}

// A breaking says how freely a line may be broken.
type breaking uint8

const (
	atSpaces breaking = iota
	atHyphens
	anywhere
)

// wrap fills lines of a width in ems. A piece that may not be broken gets a longer line to itself.
func wrap(text string, width float64, how breaking) []string {
	if ems(text) <= width {
		return []string{text}
	}
	lines, used := []string{""}, 0.0
	for _, piece := range pieces(text, width, how) {
		if used > 0 && used+ems(strings.TrimRight(piece, " ")) > width {
			lines[len(lines)-1] = strings.TrimRight(lines[len(lines)-1], " ")
			lines, used = append(lines, ""), 0
		}
		lines[len(lines)-1] += piece
		used += ems(piece)
	}
	return lines
}

// pieces cuts text after each place where a line may end.
func pieces(text string, width float64, how breaking) []string {
	var all []string
	start, used := 0, 0.0
	for at, r := range text {
		if at > start && r != ' ' {
			before := text[at-1]
			if before == ' ' || how >= atHyphens && strings.IndexByte("-_/", before) >= 0 || how == anywhere && used+emsOf(r) > width {
				all, start, used = append(all, text[start:at]), at, 0
			}
		}
		used += emsOf(r)
	}
	return append(all, text[start:])
}

// LaTeXCaption is [EscapeLaTeX] that also lets a line end inside a word too long for a narrow column.
func LaTeXCaption(text string) string {
	const longestWord = 12 // ems
	words := strings.Split(text, " ")
	for i, word := range words {
		parts := wrap(word, longestWord, anywhere)
		for j, part := range parts {
			parts[j] = EscapeLaTeX(part)
		}
		if words[i] = strings.Join(parts, `\allowbreak{}`); word == Dagger || word == DoubleDagger {
			words[i] += "~"
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), "~ ", "~") // a symbol stays with its meaning
}
