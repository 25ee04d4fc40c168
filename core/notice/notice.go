// Package notice is the one kind of message that the core gives about input, as a refusal or as a warning.
// It is data, so that the command line and the page each show it their own way.
package notice

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// A Notice says where something is wrong, why, and what to do about it. As an error it refuses the input.
//
// Corpus text belongs in Quote alone, because the other fields go into reports that people share.
type Notice struct {
	File   string
	Line   int // counted from 1; 0 where there is none
	Cause  string
	Quote  string
	Remedy string
}

// At starts a notice about a line of a file. Either may be left zero.
func At(file string, line int, format string, args ...any) *Notice {
	return &Notice{File: file, Line: line, Cause: fmt.Sprintf(format, args...)}
}

// New starts a notice that concerns no one file.
func New(format string, args ...any) *Notice {
	return At("", 0, format, args...)
}

// In names a file or folder in a notice that names none. Any other error stays as it is.
func In(file string, err error) error {
	if n, isNotice := errors.AsType[*Notice](err); isNotice && n.File == "" {
		return &Notice{File: file, Cause: n.Cause, Quote: n.Quote, Remedy: n.Remedy}
	}
	return err
}

// Quoting adds the corpus text at fault. Pass it through [Excerpt].
func (n *Notice) Quoting(format string, args ...any) *Notice {
	n.Quote = fmt.Sprintf(format, args...)
	return n
}

// Fix adds the remedy, as a sentence without its full stop.
func (n *Notice) Fix(format string, args ...any) *Notice {
	n.Remedy = fmt.Sprintf(format, args...)
	return n
}

// Error gives the whole notice, safe to print on a terminal.
func (n *Notice) Error() string {
	return n.sentence(n.File, n.Quote)
}

// Shareable gives the notice without corpus text or folder names.
func (n *Notice) Shareable() string {
	if n.File == "" {
		return n.sentence("", "")
	}
	return n.sentence(path.Base(n.File), "")
}

func (n *Notice) sentence(file, quote string) string {
	text := n.Cause
	if file != "" {
		text = Place(file, n.Line) + ": " + text
	}
	if quote != "" {
		text += " (" + quote + ")"
	}
	if n.Remedy != "" {
		text += ". " + n.Remedy
	}
	return Printable(text + ".")
}

// Place names a line of a file, or the file alone where line is 0.
func Place(file string, line int) string {
	if line <= 0 {
		return file
	}
	return file + ", line " + strconv.Itoa(line)
}

const excerptLength = 60

// Excerpt quotes a user's text so that stray spaces show, and shortens it if it is long.
func Excerpt[Text string | []byte](text Text) string {
	runes := []rune(string(text[:min(len(text), 4*excerptLength+1)]))
	if len(runes) > excerptLength {
		return strconv.Quote(string(runes[:excerptLength]) + "…")
	}
	return strconv.Quote(string(runes))
}

// Printable spells out the characters that would steer a terminal, break a line or reorder the text around them.
func Printable(text string) string {
	plain := 0
	for plain < len(text) && text[plain]-' ' <= '~'-' ' {
		plain++
	}
	if !strings.ContainsFunc(text[plain:], steers) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if steers(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// steers reports whether a character moves a terminal's cursor, or turns the text round it.
func steers(r rune) bool {
	const firstBidi = 0x61c // looking up every Latin letter would slow a long listing
	return unicode.IsControl(r) || r >= firstBidi && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Number writes a count with commas between thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes a count with its noun, as in "1 entity" and "1,088 entities".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List joins names as a sentence does: "a, b and c".
func List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
