package corpus

import (
	"encoding/binary"
	"reflect"
	"runtime/debug"
)

// separator follows each string of a column. It never occurs in UTF-8, so a token may hold anything.
const separator = 0xFF

// A column is a list of strings in one buffer.
type column struct {
	text []byte
	ends []uint32 // just past each string's separator
}

func (c *column) len() int { return len(c.ends) }

func (c *column) start(i int) uint32 {
	if i == 0 {
		return 0
	}
	return c.ends[i-1]
}

// run is the strings from first up to end, with separators between them.
func (c *column) run(first, end int) []byte {
	if first >= end {
		return nil
	}
	stop := c.ends[end-1] - 1
	return c.text[c.start(first):stop:stop]
}

func (c *column) add(text []byte) {
	c.text = append(append(roomFor(c.text, len(text)+1), text...), separator)
	c.ends = append(roomFor(c.ends, 1), uint32(len(c.text)))
}

// addAll copies strings in blocks of fixed size, which take no call. The next string overwrites the excess.
func (c *column) addAll(from []byte, bounds [][2]int32) {
	const block = 16
	last := int(bounds[len(bounds)-1][1])
	if last+block > len(from) {
		for _, b := range bounds {
			c.add(from[b[0]:b[1]])
		}
		return
	}
	at, n := len(c.text), len(c.ends)
	room := last - int(bounds[0][0]) + 1 + block
	c.ends = roomFor(c.ends, len(bounds))[:n+len(bounds)]
	text, ends := roomFor(c.text, room)[:at+room], c.ends[n:]
	for i := range bounds {
		start, end := int(bounds[i][0]), int(bounds[i][1])
		for ; start < end; start, at = start+block, at+block {
			low, high := binary.LittleEndian.Uint64(from[start:start+8]), binary.LittleEndian.Uint64(from[start+8:start+block])
			binary.LittleEndian.PutUint64(text[at:at+8], low)
			binary.LittleEndian.PutUint64(text[at+8:at+block], high)
		}
		at += end - start + 1
		text[at-1], ends[i] = separator, uint32(at)
	}
	c.text = text[:at]
}

func (c *column) addRun(from *column, first, end int) {
	start, base := from.start(first), uint32(len(c.text))
	text := from.text[start:from.start(end)]
	c.text = append(roomFor(c.text, len(text)), text...)
	n := len(c.ends)
	c.ends = roomFor(c.ends, end-first)[:n+end-first]
	ends := c.ends[n:]
	for i, stop := range from.ends[first:end] {
		ends[i] = stop - start + base
	}
}

func (c *column) padTo(n int) {
	for c.len() < n {
		c.add(nil)
	}
}

// roomFor makes room for more items. append grows large slices by a quarter, which copies a corpus five times over.
func roomFor[T any](items []T, more int) []T {
	if len(items)+more <= cap(items) {
		return items
	}
	return grown(items, more)
}

// grown doubles a slice, but is frugal with a huge one, so that input past the limits is refused within 2 GB.
// Unlike append, make leaves fresh pages untouched.
func grown[T any](items []T, more int) []T {
	const huge = 64 << 20 // bytes
	step := len(items)
	if step*int(reflect.TypeFor[T]().Size()) > huge {
		step /= 2
		debug.FreeOSMemory() // what the last steps left behind
	}
	return append(make([]T, 0, len(items)+max(more, step, 8)), items...)
}
