// Package jumps speeds up a WebAssembly module from Go's compiler.
//
// So that a goroutine can resume anywhere, that compiler cuts a function into segments and starts it with a table of them:
//
//	loop
//	  block block block
//	    local.get 0  br_table …
//	  end  SEGMENT 0
//	  end  SEGMENT 1
//	  end  SEGMENT 2
//	end
//
// Every jump, even that of an if, then stores its target in local 0 and goes through the table. Browsers run such code
// slowly, and take long to optimise it. A jump forward can leave a block instead, and this package makes it do so.
package jumps

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Shorten gives a module that does the same, with direct jumps forward. A function of another shape is left as it is.
func Shorten(module []byte) (out []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is not a module as Go writes them: %v", cause)
		}
	}()
	const headerSize, codeSection = 8, 10
	r := reader(module)
	out = slices.Clone(r.take(headerSize))
	for len(r) > 0 {
		id, section := r.take(1)[0], r.sized()
		if id == codeSection {
			code := binary.AppendUvarint(nil, uint64(section.number()))
			for len(section) > 0 {
				code = appendSized(code, shortenFunction(section.sized()))
			}
			section = code
		}
		out = appendSized(append(out, id), section)
	}
	return out, nil
}

func shortenFunction(body reader) []byte {
	r := body
	for range 2 * r.number() { // the counts and types of its locals
		r.number()
	}
	out := slices.Clone(body[:len(body)-len(r)])
	var code []instruction
	for len(r) > 0 {
		code = append(code, r.instruction())
	}
	table, blocks, start := findTable(code)
	if table == nil {
		return body
	}
	for _, in := range code[:start] {
		out = append(out, in.bytes...)
	}
	// Of the blocks that are open here, `blocks` end a segment and `inner` lie within this one.
	segments, inner := blocks, 0
	for at := start; at < len(code); at++ {
		if pc, isJump := jumpAt(code[at:], blocks+inner); isJump && blocks > 0 {
			if ahead := table[min(pc, len(table)-1)] - (segments - blocks); ahead >= 0 {
				out = binary.AppendUvarint(append(out, opBr), uint64(inner+ahead))
				at += 2
				continue
			}
		}
		switch op := code[at].op; {
		case op == opBlock, op == opLoop, op == opIf:
			inner++
		case op == opEnd && inner > 0:
			inner--
		case op == opEnd:
			blocks--
		}
		out = append(out, code[at].bytes...)
	}
	return out
}

// findTable gives the segment of each value of local 0, the number of segments, and the first instruction after the table.
func findTable(code []instruction) (table []int, segments, next int) {
	loop := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	at := loop + 1
	for code[at].op == opBlock {
		at++
	}
	if loop < 0 || code[at].op != opLocalGet || code[at].argument != 0 || code[at+1].op != opBrTable {
		return nil, 0, 0
	}
	r := reader(code[at+1].bytes[1:])
	for range r.number() + 1 {
		table = append(table, r.number())
	}
	return table, at - loop - 1, at + 2
}

// jumpAt recognises a jump through the table, whose loop lies at the given depth.
func jumpAt(code []instruction, depth int) (pc int, found bool) {
	return code[0].argument, len(code) > 2 && code[0].op == opI32Const && code[1].op == opLocalSet && code[1].argument == 0 &&
		code[2].op == opBr && code[2].argument == depth
}
