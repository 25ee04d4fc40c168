package jumps

import "slices"

// arrange finds the loops, and what dominates what. WebAssembly can enter a loop only at its start, so a jump back into
// one that has another way in still goes through the table. That makes a new way in, and so the search starts again.
func (f *function) arrange() {
	for {
		ordered := f.order()
		findDominators(ordered)
		if f.settleLoops(ordered) {
			for _, s := range ordered[1:] {
				s.dominator.dominated = append(s.dominator.dominated, s)
			}
			return
		}
	}
}

// order lists the segments that can be reached, in reverse postorder.
func (f *function) order() (ordered []*segment) {
	seen := map[*segment]bool{}
	var visit func(*segment)
	visit = func(s *segment) {
		seen[s], s.sources, s.dominator, s.startsLoop = true, nil, nil, false
		for _, e := range s.exits {
			if e.viaTable {
				continue
			}
			if !seen[e.to] {
				visit(e.to)
			}
			e.to.sources = append(e.to.sources, s)
		}
		ordered = append(ordered, s)
	}
	visit(f.dispatcher)
	slices.Reverse(ordered)
	for i, s := range ordered {
		s.order = i
	}
	return ordered
}

// findDominators follows Cooper, Harvey and Kennedy (2001).
func findDominators(ordered []*segment) {
	ordered[0].dominator = ordered[0]
	for changed := true; changed; {
		changed = false
		for _, s := range ordered[1:] {
			var shared *segment
			for _, source := range s.sources {
				if source.dominator != nil {
					shared = meet(shared, source)
				}
			}
			changed = changed || shared != s.dominator
			s.dominator = shared
		}
	}
}

// meet gives the last segment that every way to a and to b passes. a may be nil.
func meet(a, b *segment) *segment {
	for a != nil && a != b {
		if a.order > b.order {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	return b
}

// settleLoops reports whether every direct jump back goes to the one start of a loop.
func (f *function) settleLoops(ordered []*segment) (settled bool) {
	settled = true
	for _, s := range ordered {
		for _, e := range s.exits {
			switch {
			case e.viaTable:
				f.dispatcher.startsLoop = true
			case e.to.order > s.order:
			case meet(e.to, s) == e.to:
				e.to.startsLoop = true
			default:
				e.viaTable, settled = true, false
				f.letIn(e.to)
			}
		}
	}
	return settled
}
