//go:build js && wasm

package main

import (
	"io"
	"syscall/js"

	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/ui"
)

func eventFromJS(v js.Value) ui.Event {
	e := ui.Event{Action: v.Get("action").String(), Fields: ui.Fields{}, Replayed: v.Get("replayed").Truthy()}
	if value := v.Get("value"); value.Truthy() {
		e.Value = value.String()
	}
	if fields := v.Get("fields"); fields.Truthy() {
		each(js.Global().Get("Object").Call("keys", fields), func(key js.Value) {
			name := key.String()
			each(fields.Get(name), func(value js.Value) { e.Fields[name] = append(e.Fields[name], value.String()) })
		})
	}
	each(v.Get("files"), func(item js.Value) {
		f := browserFile{item.Get("name").String(), item.Get("file")}
		e.Files = append(e.Files, format.Input{
			Name: f.name, Size: int64(f.file.Get("size").Float()), Named: item.Get("named").Bool(),
			Open: func() (format.File, error) { return f, nil },
		})
	})
	if bytes := v.Get("bytes"); bytes.Truthy() {
		e.Bytes = make([]byte, bytes.Length())
		js.CopyBytesToGo(e.Bytes, bytes)
	}
	return e
}

func each(array js.Value, visit func(js.Value)) {
	if array.Truthy() {
		for i := range array.Length() {
			visit(array.Index(i))
		}
	}
}

// A browserFile is read from disk as it is needed, and never held whole.
type browserFile struct {
	name string
	file js.Value
}

func (f browserFile) ReadAt(buffer []byte, offset int64) (int, error) {
	read := js.Global().Call("readBytes", f.file, offset, offset+int64(len(buffer)))
	if read.Type() == js.TypeString {
		return 0, notice.At(f.name, 0, "the browser can no longer read the file; it may have been changed or moved").
			Fix("Choose it again")
	}
	n := js.CopyBytesToGo(buffer, read)
	if n < len(buffer) {
		return n, io.EOF
	}
	return n, nil
}

func (browserFile) Close() error { return nil }
