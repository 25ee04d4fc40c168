// Package digest hashes many short records at once, so that the page can hand the work to faster code.
package digest

import "crypto/sha256"

// Each writes the SHA-256 of every record into sums, one after another. The records lie end to end, and ends parts them.
// Only a program's start may replace it. The page does, since Go's own is slow in WebAssembly.
var Each = func(sums, records []byte, ends []uint32) {
	start := uint32(0)
	for i, end := range ends {
		sum := sha256.Sum256(records[start:end])
		copy(sums[i*sha256.Size:], sum[:])
		start = end
	}
}
