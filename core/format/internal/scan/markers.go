package scan

import (
	"bytes"

	"nerprobe/core/internal/lazy"
)

// Marks in a column file that are no token.
const (
	DocumentMarker = "-DOCSTART-"
	SentenceMarker = "-X-"
	ByteOrderMark  = "\uFEFF"
)

// StartsWith reports whether a line's first cell is a marker.
func StartsWith(line []byte, marker string) bool {
	n := len(marker)
	return len(line) >= n && string(line[:n]) == marker && (len(line) == n || IsGap(line[n]))
}

var (
	keyedComment = lazy.Regexp(`^#\s*[a-z][\w. ]* = `)
	newDocument  = lazy.Regexp(`^#\s*newdoc(?:[ _]id\s*=?\s*(.*)|\s*)$`)
)

// IsKeyedComment knows "# text = O" from a row.
func IsKeyedComment(line []byte) bool {
	return len(line) > 1 && line[1] == ' ' && keyedComment.Match(line)
}

// DocumentID reads a comment such as "# newdoc id = answers-0001".
func DocumentID(comment []byte) (id string, opens bool) {
	if !bytes.Contains(comment[:min(len(comment), 16)], []byte("newdoc")) {
		return "", false
	}
	match := newDocument().FindSubmatch(comment)
	if match == nil {
		return "", false
	}
	return string(match[1]), true
}
