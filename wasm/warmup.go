//go:build js && wasm

package main

import (
	"bytes"
	"runtime"
	"slices"
	"time"

	"nerprobe/core/format"
	"nerprobe/public/demo"
	"nerprobe/ui"
)

// warmUp scores the demo in an unseen page while the user looks for their files, because browsers optimise WebAssembly
// only once it has run. It waits a moment first, and gives way to any event.
func warmUp(h *host) {
	const pause, copies = 400 * time.Millisecond, 8
	for start := time.Now(); time.Since(start) < pause; {
		if len(h.queue) > 0 {
			return
		}
		select {
		case <-h.arrived:
		case <-time.After(pause):
		}
	}
	defer runtime.GC()
	gold := bytes.Repeat(demo.Corpus()[0].Data, copies)
	app := ui.New(unseenHost{h})
	for _, e := range []ui.Event{
		{Action: "add-corpus", Files: []format.Input{format.Bytes("gold.conll", gold)}},
		{Action: "add-predictions", Files: []format.Input{format.Bytes("mine.conll", bytes.ReplaceAll(gold, []byte("I-ORG"), []byte("B-GPE")))}},
	} {
		if h.Waiting() == nil {
			app.Handle(e)
		}
	}
}

// An unseenHost draws nothing, and cancels its page's work when the real page has an event.
type unseenHost struct{ *host }

func (unseenHost) Show(_, _ string) {}

func (u unseenHost) Waiting() []string {
	return slices.Repeat([]string{ui.Cancel}, len(u.host.Waiting()))
}
