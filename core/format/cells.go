package format

import (
	"encoding/binary"
	"math/bits"
)

// isGap reports whether a byte parts columns. Other white space, such as U+00A0, can be part of a token.
func isGap(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t') }

func trimGaps(text []byte) []byte {
	text = trimGapsRight(text)
	for len(text) > 0 && isGap(text[0]) {
		text = text[1:]
	}
	return text
}

func trimGapsRight(text []byte) []byte {
	for len(text) > 0 && isGap(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// splitOnGaps reuses cells for the runs of a line between spaces and tabs.
func splitOnGaps(cells [][]byte, line []byte) [][]byte { return firstCells(cells, line, len(line)) }

func firstCells(cells [][]byte, line []byte, wanted int) [][]byte {
	cells = cells[:0]
	for at := 0; at < len(line); at++ {
		if isGap(line[at]) {
			continue
		}
		start := at
		for at < len(line) && !isGap(line[at]) {
			at++
		}
		if cells = append(cells, line[start:at]); len(cells) == wanted {
			break
		}
	}
	return cells
}

// splitOnTabs reuses cells for what lies between a line's tabs, without the spaces around it unless that is all.
func splitOnTabs(cells [][]byte, line []byte) [][]byte {
	cells = cells[:0]
	for at := 0; at <= len(line); at++ {
		start := at
		for at < len(line) && line[at] != '\t' {
			at++
		}
		cell := line[start:at]
		if trimmed := trimGaps(cell); len(trimmed) > 0 {
			cell = trimmed
		}
		cells = append(cells, cell)
	}
	return cells
}

// cellEnd finds the next space or control character, eight bytes at a time so that the processor need not guess.
func cellEnd(text []byte, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		if low := (word - ones*'!') &^ word & (ones * 0x80); low != 0 {
			return at + bits.TrailingZeros64(low)/8
		}
	}
	for at < len(text) && text[at] > ' ' {
		at++
	}
	return at
}
