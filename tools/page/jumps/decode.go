package jumps

import (
	"encoding/binary"
	"fmt"
)

// The opcodes that matter here. Of the others, only the length does.
const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0B
	opBr           = 0x0C
	opBrIf         = 0x0D
	opBrTable      = 0x0E
	opReturn       = 0x0F
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opFirstStore   = 0x36
	opLastStore    = 0x3E
	opI32Const     = 0x41
)

const noResult = 0x40 // the type of a block

// An instruction is its bytes, and the first number in them.
type instruction struct {
	op       byte
	argument int
	bytes    []byte
}

// A reader panics at the end of its bytes, which [Shorten] turns into an error.
type reader []byte

func (r *reader) take(n int) []byte {
	taken := (*r)[:n:len(*r)]
	*r = (*r)[n:]
	return taken
}

// number reads a LEB128. Of a signed one only the length is right, unless it is not negative.
func (r *reader) number() int {
	value := 0
	for shift := 0; ; shift += 7 {
		b := r.take(1)[0]
		if value |= int(b&0x7F) << shift; b < 0x80 {
			return value
		}
	}
}

// sized reads a length and then that many bytes.
func (r *reader) sized() reader { return r.take(r.number()) }

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

// instruction knows WebAssembly 1.0, and the few later instructions that Go uses.
func (r *reader) instruction() instruction {
	start := *r
	in := instruction{op: r.take(1)[0]}
	switch op := in.op; {
	case op <= 0x01, op == 0x05, op == opEnd, op == opReturn, op == 0x1A, op == 0x1B, 0x45 <= op && op <= 0xC4:
	case op == opBlock, op == opLoop, op == opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= 0x24,
		0x3F <= op && op <= 0x42:
		in.argument = r.number()
	case op == opCallIndirect, 0x28 <= op && op <= opLastStore: // or a load
		r.number()
		r.number()
	case op == opBrTable:
		for range r.number() + 1 {
			r.number()
		}
	case op == 0x43, op == 0x44: // a constant of 32 or 64 bits
		r.take(4 << (op - 0x43))
	case op == 0xFC && (*r)[0] <= 0x07: // a saturating conversion
		r.take(1)
	case op == 0xFC && ((*r)[0] == 0x0A || (*r)[0] == 0x0B): // memory.copy names two memories, and memory.fill one
		r.take(1 + 0x0C - int((*r)[0]))
	default:
		panic(fmt.Sprintf("unknown opcode %#x", op))
	}
	in.bytes = start[:len(start)-len(*r)]
	return in
}
