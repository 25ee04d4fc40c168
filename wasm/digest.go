//go:build js && wasm

package main

import (
	"encoding/binary"
	"syscall/js"

	"nerprobe/internal/digest"
)

func init() {
	digest.Each = func(sums, records []byte, ends []uint32) {
		packed, _ := binary.Append(nil, binary.LittleEndian, ends) // fails only on a type of no fixed size
		js.CopyBytesToGo(sums, js.Global().Call("hashEach", bytesToJS(records), bytesToJS(packed)))
	}
}
