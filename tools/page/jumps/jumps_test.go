package jumps

import (
	"bytes"
	"slices"
	"testing"
)

const noResult = 0x40 // the type of a block

// moduleOf has one function of three segments. The values 0 and 1 of local 0 stand for the first, 2 and 3 for the others.
func moduleOf(segments ...[]byte) []byte {
	body := []byte{0, opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult, opLocalGet, 0, opBrTable, 3, 0, 0, 1, 2}
	for _, segment := range segments {
		body = append(append(body, opEnd), segment...)
	}
	return appendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), appendSized([]byte{1}, append(body, opEnd, opEnd)))
}

func jump(pc, depth byte) []byte { return []byte{opI32Const, pc, opLocalSet, 0, opBr, depth} }

func inIf(code []byte) []byte { return slices.Concat([]byte{opIf, noResult}, code, []byte{opEnd}) }

func TestOnlyJumpsForwardBecomeDirect(t *testing.T) {
	lookalike := append([]byte{0x44}, append(jump(3, 2), 0, 0)...) // a constant of eight bytes
	got, err := Shorten(moduleOf(
		slices.Concat(inIf(jump(3, 3)), lookalike, inIf(jump(1, 3)), jump(2, 2)),
		slices.Concat(inIf(jump(2, 2)), jump(3, 1)),
		jump(0, 0),
	))
	want := moduleOf(
		slices.Concat(inIf([]byte{opBr, 2}), lookalike, inIf(jump(1, 3)), []byte{opBr, 0}),
		slices.Concat(inIf(jump(2, 2)), []byte{opBr, 0}),
		jump(0, 0),
	)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got  %x, %v\nwant %x", got, err, want)
	}
}

func TestUnknownCodeIsRefused(t *testing.T) {
	whole := moduleOf(nil, nil, nil)
	for name, module := range map[string][]byte{"cut": whole[:len(whole)-1], "vector instruction": moduleOf([]byte{0xFD, 0}, nil, nil)} {
		if _, err := Shorten(module); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
