package jumps

import "slices"

// A function is one that starts with a table, taken apart.
type function struct {
	before, after []instruction // what lies round the outer loop
	dispatcher    *segment      // the table itself, whose exits are the ways in
	table         []*segment    // by the value of local 0
	trap          *segment      // where the table sends any other value
}

// A segment runs from its start until it leaves by one of its exits, or leaves the function.
type segment struct {
	code  []instruction
	exits []*exit

	order             int        // before all that it leads to, but for the starts of loops
	sources           []*segment // those with a direct exit to it
	dominator         *segment   // the last that every way to it passes
	dominated         []*segment // in order
	startsLoop, wayIn bool
}

// An exit is a jump, or running on into the next segment.
type exit struct {
	to       *segment
	at       int // in the code; its length, for running on
	viaTable bool
}

const jumpLength = 3 // instructions

// cut gives nil for a function with no table.
func cut(code []instruction) *function {
	loop := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	at := loop + 1
	for code[at].op == opBlock {
		at++
	}
	if loop < 0 || code[at].op != opLocalGet || code[at].argument != 0 || code[at+1].op != opBrTable {
		return nil
	}
	segments := make([]*segment, at-loop-1)
	for i := range segments {
		segments[i] = &segment{}
	}
	f := &function{before: code[:loop], dispatcher: &segment{}, trap: &segment{code: []instruction{{bytes: []byte{opUnreachable}}}}}
	r := reader(code[at+1].bytes[1:])
	for range r.number() + 1 {
		f.table = append(f.table, segments[r.number()])
	}
	f.after = code[at+3:]
	f.letIn(segments[0])
	f.letIn(f.trap)
	for i, s := range segments {
		f.fill(s, len(segments)-1-i)
		if i+1 < len(segments) {
			f.join(s, segments[i+1])
		} else if s.runsOn() {
			s.exits = append(s.exits, &exit{to: f.trap, at: len(s.code)}) // as Go's own code does
		}
	}
	return f
}

// fill gives a segment the code up to its end, where the outer loop lies at the given depth. A branch that leaves that
// loop is renumbered as if the segment stood in the loop's place.
func (f *function) fill(s *segment, loopDepth int) {
	code := f.after
	for at, depth := 0, 0; ; at++ {
		switch in := &code[at]; {
		case in.op == opEnd && depth == 0:
			s.code, f.after = code[:at], code[at+1:]
			return
		case in.op == opEnd:
			depth--
		case in.op == opBlock, in.op == opLoop, in.op == opIf:
			depth++
		case isJump(code[at:], depth+loopDepth):
			s.exits = append(s.exits, &exit{to: f.table[min(in.argument, len(f.table)-1)], at: at})
			at += jumpLength - 1
		case in.op == opBrTable, in.branches() && in.argument >= depth && in.argument <= depth+loopDepth:
			panic("a branch to a segment that is no jump")
		case in.branches() && in.argument >= depth:
			in.argument -= loopDepth + 1
		}
	}
}

// join links a segment to the next, and notes where a goroutine can resume: after a call, and before the one call that
// runs deferred functions after a panic. That has a segment to itself and no arguments, so stores only its return address.
func (f *function) join(s, next *segment) {
	if s.runsOn() {
		s.exits = append(s.exits, &exit{to: next, at: len(s.code)})
	}
	if n := len(s.code); n == 0 || s.code[n-1].op != opBrIf { // with which a call ends, in case the goroutine has stopped
		return
	}
	f.letIn(next)
	stores := 0
	for _, in := range s.code {
		if opFirstStore <= in.op && in.op <= opLastStore {
			stores++
		}
	}
	if stores == 1 {
		f.letIn(s)
	}
}

func (f *function) letIn(s *segment) {
	if !s.wayIn {
		s.wayIn, f.dispatcher.exits = true, append(f.dispatcher.exits, &exit{to: s})
	}
}

func (s *segment) runsOn() bool {
	return len(s.code) == 0 || !slices.Contains([]byte{opBr, opReturn, opUnreachable}, s.code[len(s.code)-1].op)
}

func (in *instruction) branches() bool { return in.op == opBr || in.op == opBrIf }

// isJump recognises a jump through the table, whose loop lies at the given depth.
func isJump(code []instruction, depth int) bool {
	return len(code) >= jumpLength && code[0].op == opI32Const && code[1].op == opLocalSet && code[1].argument == 0 &&
		code[2].op == opBr && code[2].argument == depth
}
