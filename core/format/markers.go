package format

import (
	"bytes"
	"regexp"
	"slices"
)

const (
	documentMarker = "-DOCSTART-"
	sentenceMarker = "-X-"
	byteOrderMark  = "\uFEFF"
)

// startsWith reports whether a line's first cell is a marker.
func startsWith(line []byte, marker string) bool {
	n := len(marker)
	return len(line) >= n && string(line[:n]) == marker && (len(line) == n || isGap(line[n]))
}

// opensMarker holds the bytes that a line without a token can start with.
var opensMarker = [256]bool{' ': true, '\t': true, '#': true, '-': true, 0xEF: true}

var (
	keyedComment = regexp.MustCompile(`^#\s*[a-z][\w. ]* = `)
	newDocument  = regexp.MustCompile(`^#\s*newdoc(?:[ _]id\s*=?\s*(.*)|\s*)$`)
)

// isKeyedComment knows "# text = O" from a row.
func isKeyedComment(line []byte) bool {
	return len(line) > 1 && line[1] == ' ' && keyedComment.Match(line)
}

// parseMarker handles a line that holds no token, and reports whether this is one.
func (p *columnParser) parseMarker(line []byte) bool {
	switch {
	case len(line) == 0, startsWith(line, sentenceMarker):
		p.b.EndSentence()
	case startsWith(line, documentMarker):
		p.b.StartDocument("")
	case line[0] != '#' || !p.isComment(line):
		return false
	default:
		if id, opens := documentID(line); opens {
			p.b.StartDocument(id)
		}
	}
	return true
}

// documentID reads a comment such as "# newdoc id = answers-0001".
func documentID(comment []byte) (id string, opens bool) {
	if !bytes.Contains(comment[:min(len(comment), 16)], []byte("newdoc")) {
		return "", false
	}
	match := newDocument.FindSubmatch(comment)
	if match == nil {
		return "", false
	}
	return string(match[1]), true
}

// isComment tells a comment from a token that starts with #, which fits the columns and has a label.
func (p *columnParser) isComment(line []byte) bool {
	if p.token != 0 {
		return true
	}
	if p.fit(line) && p.hasLabel() {
		return isKeyedComment(line)
	}
	// Inside a sentence, a hashtag with a faulty label must not vanish.
	return p.b.Length() == 0 || bytes.HasPrefix(line, []byte("# ")) || len(splitOnGaps(p.cells, line)) > p.width
}

// hasLabel reports whether the row has a label where the file's rows do.
func (p *columnParser) hasLabel() bool {
	if len(p.read) > 0 {
		return p.read[0].accepts(p.cells, &p.columns[p.read[0].column])
	}
	return len(p.entities) == 0 || slices.ContainsFunc(p.cells[1:], isPlainLabel)
}
