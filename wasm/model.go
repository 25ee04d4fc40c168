//go:build js && wasm

package main

import (
	"crypto/sha256"
	"encoding/binary"
	"io"
	"syscall/js"

	"nerprobe/core/format"
	"nerprobe/core/model"
	"nerprobe/ui"
)

var (
	_ ui.ModelHost      = (*host)(nil)
	_ model.SelfHashing = browserFile{}
)

// SHA256 uses the browser's own, which is several times as fast. Only a secure page has it, and it reads the file whole.
func (f browserFile) SHA256() []byte {
	const largest = 1 << 30
	subtle := js.Global().Get("crypto").Get("subtle")
	if !subtle.Truthy() || f.file.Get("size").Float() > largest {
		return nil
	}
	content, read := await(f.file.Call("arrayBuffer"))
	if !read {
		return nil
	}
	digest, hashed := await(subtle.Call("digest", "SHA-256", content))
	if content.Get("transfer").Truthy() {
		content.Call("transfer", 0) // frees it before the engine needs the room
	}
	if !hashed {
		return nil
	}
	sum := make([]byte, sha256.Size)
	js.CopyBytesToGo(sum, js.Global().Get("Uint8Array").New(digest))
	return sum
}

func await(promise js.Value) (value js.Value, fulfilled bool) {
	settled := make(chan js.Value, 1)
	hear := js.FuncOf(func(_ js.Value, outcomes []js.Value) any {
		settled <- outcomes[0].Index(0)
		return nil
	})
	defer hear.Release()
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", hear)
	outcome := <-settled
	return outcome.Get("value"), outcome.Get("status").String() == "fulfilled"
}

func (*host) LoadModel(serial int, m *model.Model) error {
	graph, err := blobOf(m.Graph, 0, m.Graph.Size)
	if err != nil {
		return err
	}
	weights := make([]any, len(m.Weights))
	for i, w := range m.Weights {
		data, err := blobOf(w.File, w.Start, w.End)
		if err != nil {
			return err
		}
		weights[i] = map[string]any{"path": w.Name, "data": data, "bfloat16": w.BFloat16}
	}
	post("model-load", map[string]any{"serial": serial, "files": map[string]any{
		"graph": graph, "weights": weights, "memory": m.Memory,
		"tokenizer": newBlob(m.Tokenizer.JSON), "settings": string(m.Tokenizer.Settings),
	}})
	return nil
}

// blobOf passes a file on disk by reference, so that weights never come into Go's memory.
func blobOf(in format.Input, start, end int64) (js.Value, error) {
	file, err := in.Open()
	if err != nil {
		return js.Value{}, err
	}
	defer file.Close()
	if onDisk, is := file.(browserFile); is {
		return onDisk.file.Call("slice", start, end), nil
	}
	data := make([]byte, end-start)
	_, err = io.ReadFull(io.NewSectionReader(file, start, end-start), data)
	return newBlob(data), err
}

func newBlob(data []byte) js.Value { return js.Global().Get("Blob").New([]any{bytesToJS(data)}) }

func (*host) UnloadModel() { post("model-unload", map[string]any{}) }

func (*host) AskPieces(serial int, words []byte) {
	post("model-words", map[string]any{"serial": serial, "words": string(words)})
}

func (*host) AskLogits(serial int, b *model.Batch, urgent bool) {
	ints := func(values []int32) js.Value {
		data, _ := binary.Append(nil, binary.LittleEndian, values) // fails only on a type of no fixed size
		return js.Global().Get("Int32Array").New(bytesToJS(data).Get("buffer"))
	}
	post("model-batch", map[string]any{"serial": serial, "urgent": urgent, "batch": map[string]any{
		"rows": b.Rows, "length": b.Length,
		"inputs": map[string]any{"input_ids": ints(b.IDs), "attention_mask": ints(b.Mask), "position_ids": ints(b.Positions)},
	}})
}

func (*host) KeepTagged(modelID string, prediction []byte) {
	post("model-keep", map[string]any{"model": modelID, "bytes": bytesToJS(prediction)})
}
