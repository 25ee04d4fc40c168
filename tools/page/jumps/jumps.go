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
// slowly, and take long to optimise it. This package gives each function real blocks and loops. Its table then leads only
// to where a goroutine can resume, and to the start of a loop that has such a place inside.
package jumps

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Shorten gives a module that does the same, with direct jumps. A function of another shape is left as it is.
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
	f := cut(code)
	if f == nil {
		return body
	}
	f.arrange()
	w := writer{function: f, out: out, levels: map[destination]int{}}
	w.copy(f.before)
	w.tree(f.dispatcher)
	w.copy(f.after)
	return w.out
}
