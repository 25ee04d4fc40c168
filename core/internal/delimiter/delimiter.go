// Package delimiter finds what parts the cells of a table, as spreadsheets and data frames save one.
package delimiter

import (
	"bytes"

	"nerprobe/core/internal/lazy"
)

// candidates are in order of preference, since a table with semicolons may have decimal commas, and one with tabs both.
const candidates = "\t;,"

var opensCell = lazy.Regexp(`(^|[\t;,])"[^\s;,"]`)

// Find gives the tab, semicolon or comma that most lines have outside quotation marks, or else 0.
// Excel's hint on the first line, sep=;, decides alone.
func Find(text []byte) rune {
	const mostLines, titleLines = 200, 2
	if hint, found := bytes.CutPrefix(text, []byte("sep=")); found && len(hint) > 0 && bytes.ContainsAny(hint[:1], candidates) {
		return rune(hint[0])
	}
	var having [len(candidates)]int
	lines, inCell := 0, false
	for line := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		continues := inCell
		if bytes.Count(line, []byte(`"`))%2 == 1 { // a cell runs on, as NumPy's long lists do, or has ended
			inCell = !inCell && opensCell.Match(line)
		}
		if continues || len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		for i := range having {
			if hasUnquoted(line, candidates[i]) {
				having[i]++
			}
		}
		if lines++; lines == mostLines {
			break
		}
	}
	most := max(having[0], having[1], having[2])
	for i, count := range having {
		if count > 0 && 2*count >= lines && count+titleLines+most/10 >= most && 3*count > 2*most {
			return rune(candidates[i])
		}
	}
	return 0
}

// hasUnquoted takes a quotation mark that nothing on its line closes for a token.
func hasUnquoted(line []byte, mark byte) bool {
	for at := 0; at < len(line); at++ {
		switch line[at] {
		case mark:
			return true
		case '"':
			at += bytes.IndexByte(line[at+1:], '"') + 1
		}
	}
	return false
}
