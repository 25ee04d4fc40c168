// Package scan cuts text into lines and cells without copying it.
package scan

import (
	"slices"
	"strings"
)

// IsGap reports whether a byte parts columns. Other white space, such as U+00A0, can be part of a token.
func IsGap(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t') }

// TrimGaps takes spaces and tabs off both ends.
func TrimGaps(text []byte) []byte {
	text = TrimGapsRight(text)
	for len(text) > 0 && IsGap(text[0]) {
		text = text[1:]
	}
	return text
}

// TrimGapsRight takes them off the end.
func TrimGapsRight(text []byte) []byte {
	for len(text) > 0 && IsGap(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// SplitOnGaps reuses cells for the runs of a line between spaces and tabs.
func SplitOnGaps(cells [][]byte, line []byte) [][]byte { return FirstCells(cells, line, len(line)) }

// FirstCells is [SplitOnGaps] that stops after so many.
func FirstCells(cells [][]byte, line []byte, wanted int) [][]byte {
	cells = cells[:0]
	for at := 0; at < len(line); at++ {
		if IsGap(line[at]) {
			continue
		}
		start := at
		for at < len(line) && !IsGap(line[at]) {
			at++
		}
		if cells = append(cells, line[start:at]); len(cells) == wanted {
			break
		}
	}
	return cells
}

// SplitOnTabs reuses cells for what lies between a line's tabs, without the spaces around it unless that is all.
func SplitOnTabs(cells [][]byte, line []byte) [][]byte {
	cells = cells[:0]
	for at := 0; at <= len(line); at++ {
		start := at
		for at < len(line) && line[at] != '\t' {
			at++
		}
		cell := line[start:at]
		if trimmed := TrimGaps(cell); len(trimmed) > 0 {
			cell = trimmed
		}
		cells = append(cells, cell)
	}
	return cells
}

// IsNumber reports whether a cell is digits alone.
func IsNumber(cell []byte) bool {
	return len(cell) > 0 && !slices.ContainsFunc(cell, func(c byte) bool { return c < '0' || c > '9' })
}

// SetOf makes a set of the words in a text.
func SetOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// MayHaveMargin is false for a text that starts and ends in visible ASCII, as most do.
func MayHaveMargin(text string) bool {
	return text != "" && (text[0]-'!' > '~'-'!' || text[len(text)-1]-'!' > '~'-'!')
}

// Trim is [strings.TrimSpace] with no call where there is nothing to do.
func Trim(text string) string {
	if MayHaveMargin(text) {
		return strings.TrimSpace(text)
	}
	return text
}
