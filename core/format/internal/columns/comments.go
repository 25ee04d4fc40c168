package columns

import (
	"bytes"
	"slices"

	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/scan"
)

// opensMarker holds the bytes that a line without a token can start with.
var opensMarker = [256]bool{' ': true, '\t': true, '#': true, '-': true, 0xEF: true}

// parseMarker handles a line that holds no token, and reports whether this is one.
func (p *columnParser) parseMarker(line []byte) bool {
	switch {
	case len(line) == 0, scan.StartsWith(line, scan.SentenceMarker):
		p.b.EndSentence()
	case scan.StartsWith(line, scan.DocumentMarker):
		p.b.StartDocument("")
	case line[0] != '#' || !p.isComment(line):
		return false
	default:
		if id, opens := scan.DocumentID(line); opens {
			p.b.StartDocument(id)
		}
	}
	return true
}

// isComment tells a comment from a token that starts with #, which fits the columns and has a label.
func (p *columnParser) isComment(line []byte) bool {
	if p.token != 0 {
		return true
	}
	if p.fit(line) && p.hasLabel() {
		return scan.IsKeyedComment(line)
	}
	if p.endsInOwnLabel(line) && !bytes.Contains(line, []byte(" = ")) {
		return false
	}
	// Inside a sentence, a hashtag with a faulty label must not vanish.
	return p.b.Length() == 0 || bytes.HasPrefix(line, []byte("# ")) || len(scan.SplitOnGaps(p.cells, line)) > p.width
}

// hasLabel reports whether the row has a label where the file's rows do.
func (p *columnParser) hasLabel() bool {
	if p.column != noColumn {
		return p.labels.Accepts(p.cells[0], p.cells[p.column], &p.columns[p.column])
	}
	return len(p.entities) == 0 || slices.ContainsFunc(p.cells[1:], labels.IsPlain)
}

// endsInOwnLabel reports whether a line ends as the file's rows do, like a hashtag that holds a space.
func (p *columnParser) endsInOwnLabel(line []byte) bool {
	sampled, last := &p.columns[p.width-1], line[bytes.LastIndexAny(line, " \t")+1:]
	if !labels.IsPlain(last) || !sampled.HoldsLabels() {
		return false
	}
	return len(last) == 1 || line[1] != ' ' || sampled.Types[string(last[2:])]
}
