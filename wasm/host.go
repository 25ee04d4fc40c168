//go:build js && wasm

package main

import (
	"bufio"
	"io"
	"syscall/js"

	"nerprobe/ui"
)

// A host is the browser, as package ui sees it. There is one thread, so it needs no lock.
type host struct {
	queue   []js.Value
	arrived chan struct{}
}

func newHost() *host {
	h := &host{arrived: make(chan struct{}, 1)}
	js.Global().Set("receive", js.FuncOf(func(_ js.Value, args []js.Value) any {
		h.queue = append(h.queue, args[0])
		select {
		case h.arrived <- struct{}{}:
		default:
		}
		return nil
	}))
	return h
}

// next waits for an event.
func (h *host) next() ui.Event {
	for len(h.queue) == 0 {
		<-h.arrived
	}
	e := eventFromJS(h.queue[0])
	h.queue[0], h.queue = js.Undefined(), h.queue[1:]
	return e
}

// Waiting first waits for a timer of the browser's, because a worker gets its messages only while Go is idle. Go's own
// timer may run out while it collects garbage, and then the browser gets no turn.
func (h *host) Waiting() (actions []string) {
	rung := make(chan struct{})
	ring := js.FuncOf(func(js.Value, []js.Value) any { close(rung); return nil })
	defer ring.Release()
	js.Global().Call("setTimeout", ring, 1)
	<-rung
	for _, event := range h.queue {
		actions = append(actions, event.Get("action").String())
	}
	return actions
}

func (*host) Show(region, html string) { post("show", map[string]any{"region": region, "html": html}) }

func (*host) Copy(text string) { post("copy", map[string]any{"text": text}) }

// Save hands the file over in parts, so that a large one is never whole in Go's memory.
func (*host) Save(name string, write func(io.Writer) error) error {
	var parts jsParts
	out := bufio.NewWriterSize(&parts, 1<<20)
	if err := write(out); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	post("save", map[string]any{"name": name, "parts": []any(parts)})
	return nil
}

type jsParts []any

func (p *jsParts) Write(data []byte) (int, error) {
	*p = append(*p, bytesToJS(data))
	return len(data), nil
}

func (*host) StartJobs(setup []byte, tasks []string, mostWorkers int) {
	list := make([]any, len(tasks))
	for i, task := range tasks {
		list[i] = task
	}
	post("start-jobs", map[string]any{"bytes": bytesToJS(setup), "tasks": list, "most": mostWorkers})
}

func (*host) StopJobs() { post("stop-jobs", map[string]any{}) }
