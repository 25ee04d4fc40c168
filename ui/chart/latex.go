package chart

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/report"
)

// pointsPerUnit brings the labels to the size of \footnotesize.
const pointsPerUnit = 0.7

// drawMacro gives a page's drawing operators to pdfLaTeX, LuaLaTeX or XeLaTeX, so that no package is needed for them.
const drawMacro = `\def\shapes#1{\ifdefined\pdfliteral\pdfliteral{#1}\else` +
	`\ifdefined\pdfextension\pdfextension literal{#1}\else\special{pdf:content #1}\fi\fi}`

// WriteLaTeX writes a figure as a float that fits the ACL style's page: in one column where that leaves it room.
func WriteLaTeX(w io.Writer, f *report.Figure) error {
	const tall = 480
	environment, width := "figure", report.PaperColumnWidth
	d, wide := DrawAt(f, width/pointsPerUnit), DrawAt(f, report.PaperTextWidth/pointsPerUnit)
	if f.Kind == report.Scatter || d.Width > width/pointsPerUnit+1 || d.Height > max(tall, 1.3*wide.Height) {
		environment, width, d = "figure*", report.PaperTextWidth, wide
	}
	caption, room := f.LaTeXCaption(width)
	picture := d.picture()
	if shrink := min(width/d.Width, room/d.Height) / pointsPerUnit; shrink < 0.9999 {
		picture = fmt.Sprintf("\\scalebox{%.4f}{%s}", shrink-0.0001, picture)
	}
	_, err := fmt.Fprintf(w, `%% Needs \usepackage{graphicx}
\begin{%s}[tp]
\centering
\footnotesize
\setlength{\unitlength}{%gpt}
%s
%s
%s
\end{%[1]s}
`, environment, pointsPerUnit, drawMacro, picture, caption)
	return err
}

func (d *Drawing) picture() string {
	const scale = pointsPerUnit * 72 / 72.27 // PDF's points are larger than TeX's
	var out strings.Builder
	// The origin is at the top, and y grows downwards, as in the drawing.
	fmt.Fprintf(&out, "\\begin{picture}(%.0[1]f,%.0[2]f)(0,-%.0[2]f)\n\\put(0,0){\\shapes{q %.5[3]f 0 0 -%.5[3]f 0 0 cm 1 J\n", d.Width-0.5, d.Height, scale)
	for _, s := range d.Shapes {
		colours, operator := paint(strings.Fields(s.Class))
		fmt.Fprintln(&out, colours, pdfPath(s.Path), operator)
	}
	out.WriteString("Q}}\n")
	for _, l := range d.Labels {
		text := report.EscapeLaTeX(l.Text)
		if strings.Contains(l.Class, "strong") {
			text = `\textbf{` + text + "}"
		} else if l.Class == "tick" {
			text = strings.Replace(text, "-", "$-$", 1)
		}
		side := map[string]string{"start": "l", "middle": "c", "end": "r"}[l.Anchor]
		fmt.Fprintf(&out, "\\put(%s,-%s){\\makebox[0pt][%s]{%s}}\n", l.X, l.Y, side, text)
	}
	return out.String() + `\end{picture}`
}

// palette has the style sheet's colours of the series.
var palette = [colours]int{0x2f7ed8, 0xdd7413, 0x17a077, 0xc8589e, 0x8d6fe0, 0xa88b0a, 0xdd4f4b, 0x7a8797}

// paint does for a shape's classes what the style sheet does: it sets colours and the line's width, and names the
// operator that fills or strokes the path.
func paint(classes []string) (settings, operator string) {
	has := func(class string) bool { return slices.Contains(classes, class) }
	ink, opacity := 0, 1.0
	for series, rgb := range palette {
		if has(colour(series)) {
			ink = rgb
		}
	}
	if has("faint") || has("bar") && !has("strong") {
		opacity = 0.6
	}
	channel := func(shift int) float64 { return 1 - opacity*(1-float64(ink>>shift&0xff)/0xff) }
	rgb := fmt.Sprintf("%.2f %.2f %.2f ", channel(16), channel(8), channel(0))
	switch {
	case has("band"):
		return "0.96 g", "f"
	case has("grid"):
		return "0.85 G 0.7 w", "S"
	case has("axis"):
		return "0.5 G 1.2 w", "S"
	case has("interval"):
		return rgb + "RG 1.6 w", "S"
	case has("strong"):
		return rgb + "rg 0 G 1.6 w", "B"
	case has("mark"):
		return rgb + "rg 1 G 0.6 w", "B"
	}
	return rgb + "rg", "f"
}

var (
	pathCommand = regexp.MustCompile(`[A-Za-z][^A-Za-z]*`)
	pathNumber  = regexp.MustCompile(`-?[\d.]+`)
)

// pdfPath translates the SVG paths that this package draws. Their only arcs are half circles with level ends.
func pdfPath(path string) string {
	var steps []string
	var x, y float64
	for _, command := range pathCommand.FindAllString(path, -1) {
		var n []float64
		for _, text := range pathNumber.FindAllString(command, -1) {
			value, _ := strconv.ParseFloat(text, 64) // the package wrote it
			n = append(n, value)
		}
		operator := "l"
		switch command[0] {
		case 'M':
			x, y, operator = n[0], n[1], "m"
		case 'm':
			x, y, operator = x+n[0], y+n[1], "m"
		case 'L':
			x, y = n[0], n[1]
		case 'l':
			x, y = x+n[0], y+n[1]
		case 'H':
			x = n[0]
		case 'h':
			x += n[0]
		case 'V':
			y = n[0]
		case 'v':
			y += n[0]
		case 'a':
			steps, x = append(steps, halfCircle(x, y, n[5]/2)), x+n[5]
			continue
		case 'z':
			steps = append(steps, "h")
			continue
		}
		steps = append(steps, fmt.Sprintf("%.1f %.1f %s", x, y, operator))
	}
	return strings.Join(steps, " ")
}

// halfCircle goes right and below for a positive radius, and left and above for a negative one.
func halfCircle(x, y, r float64) string {
	const curve = "%.2f %.2f %.2f %.2f %.2f %.2f c"
	handle := 0.5523 * r // with which a cubic curve best follows a quarter circle
	return fmt.Sprintf(curve+" "+curve,
		x, y+handle, x+r-handle, y+r, x+r, y+r, x+r+handle, y+r, x+2*r, y+handle, x+2*r, y)
}
