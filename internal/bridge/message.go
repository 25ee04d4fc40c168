package bridge

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
)

// Limits on a message, against a peer that has lost its place in the stream.
const (
	maxParts    = 1 << 12
	maxPartSize = 2 << 30
)

// readMessage reads the number of parts, the size of each, and then the parts. Numbers take 8 bytes, the lowest first.
func readMessage(r io.Reader) ([][]byte, error) {
	var count uint64
	if err := binary.Read(r, binary.LittleEndian, &count); err != nil {
		return nil, err
	}
	if count == 0 || count > maxParts {
		return nil, fmt.Errorf("a message has from 1 to %d parts, not %d", maxParts, count)
	}
	sizes := make([]uint64, count)
	if err := binary.Read(r, binary.LittleEndian, sizes); err != nil {
		return nil, err
	}
	parts := make([][]byte, count)
	for i, size := range sizes {
		if size > maxPartSize {
			return nil, fmt.Errorf("at most %d GB of labels or text may be passed at once", maxPartSize>>30)
		}
		parts[i] = make([]byte, size)
		if _, err := io.ReadFull(r, parts[i]); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func writeMessage(w *bufio.Writer, parts ...[]byte) error {
	head := binary.LittleEndian.AppendUint64(nil, uint64(len(parts)))
	for _, part := range parts {
		head = binary.LittleEndian.AppendUint64(head, uint64(len(part)))
	}
	for _, part := range append([][]byte{head}, parts...) {
		_, _ = w.Write(part) // Flush reports any failure
	}
	return w.Flush()
}
