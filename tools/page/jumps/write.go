package jumps

import (
	"encoding/binary"
	"slices"
)

// A writer nests segments by their dominators, as Ramsey (2022) describes.
type writer struct {
	*function
	out    []byte
	open   int                 // blocks and loops
	levels map[destination]int // how many were open outside each
}

// A destination is a segment's start, reached by leaving a block or by repeating a loop.
type destination struct {
	*segment
	back bool
}

// tree writes a segment and then all that it dominates, each after the end of a block.
func (w *writer) tree(s *segment) {
	if s.startsLoop {
		w.begin(opLoop, destination{s, true})
	}
	for _, next := range slices.Backward(s.dominated) {
		w.begin(opBlock, destination{next, false})
	}
	if s == w.dispatcher {
		w.dispatch()
	} else {
		w.segment(s)
	}
	for _, next := range s.dominated {
		w.end()
		w.tree(next)
	}
	if s.startsLoop {
		w.end()
	}
}

func (w *writer) begin(op byte, to destination) {
	w.out, w.levels[to] = append(w.out, op, noResult), w.open
	w.open++
}

func (w *writer) end() {
	w.out = append(w.out, opEnd)
	w.open--
}

func (w *writer) depthOf(to destination) int { return w.open - 1 - w.levels[to] }

func (w *writer) number(n int) { w.out = binary.AppendUvarint(w.out, uint64(n)) }

func (w *writer) copy(code []instruction) {
	for _, in := range code {
		w.out = append(w.out, in.bytes...)
	}
}

func (w *writer) dispatch() {
	w.out = append(w.out, opLocalGet, 0, opBrTable)
	w.number(len(w.table) - 1)
	for _, s := range w.table {
		if !s.wayIn {
			s = w.trap
		}
		w.number(w.depthOf(destination{s, false}))
	}
}

func (w *writer) segment(s *segment) {
	exits, depth := s.exits, 0
	for at := 0; at < len(s.code); at++ {
		switch in := s.code[at]; {
		case len(exits) > 0 && exits[0].at == at:
			w.leave(s, exits[0], depth)
			exits, at = exits[1:], at+jumpLength-1
			continue
		case in.branches() && in.argument >= depth:
			w.out = append(w.out, in.op)
			w.number(in.argument + w.open)
			continue
		case in.op == opBlock, in.op == opLoop, in.op == opIf:
			depth++
		case in.op == opEnd:
			depth--
		}
		w.copy(s.code[at : at+1])
	}
	if len(exits) > 0 {
		w.leave(s, exits[0], 0)
	}
}

func (w *writer) leave(s *segment, e *exit, depth int) {
	to := destination{e.to, e.to.order <= s.order}
	if e.viaTable {
		to, w.out = destination{w.dispatcher, true}, append(w.out, opI32Const)
		pc := slices.Index(w.table, e.to)
		for ; pc >= 0x40; pc >>= 7 { // a signed LEB128
			w.out = append(w.out, byte(pc)|0x80)
		}
		w.out = append(w.out, byte(pc), opLocalSet, 0)
	}
	w.out = append(w.out, opBr)
	w.number(depth + w.depthOf(to))
}
