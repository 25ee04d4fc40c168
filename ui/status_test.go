package ui

import (
	"bytes"
	"strings"
	"testing"

	"nerprobe/core/format"
	"nerprobe/public/demo"
)

func TestLongWorkForAScreenGivesWayToTheNextClick(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a large corpus")
	}
	large := bytes.Repeat(demo.Corpus()[0].Data, 1+1_600_000/len(demo.Corpus()[0].Data)*2)
	open := func() *browser {
		b := openTab(t)
		b.send(Event{Action: "add-corpus", Files: []format.Input{format.Bytes("test.conll", large)}})
		return b
	}
	hasty, patient := open(), open()
	for _, screen := range []string{"correct", "robustness"} {
		hasty.waiting = []string{"job-progress", "go"}
		hasty.send(Event{Action: "go", Value: screen})
		if !strings.Contains(hasty.html, `data-screen="`+screen+`"`) || !strings.Contains(hasty.html, "takes a while") {
			t.Fatalf("%s was not shown as waiting: %s", screen, hasty.html)
		}
		hasty.waiting = []string{"job-progress"}
		for _, b := range []*browser{hasty, patient} {
			b.send(Event{Action: "go", Value: "data"})
			b.send(Event{Action: "go", Value: screen})
		}
		body := func(b *browser) string { _, rest, _ := strings.Cut(b.html, `id="banners"`); return rest }
		if body(hasty) == "" || body(hasty) != body(patient) {
			t.Errorf("after its work was broken off, %s shows\n%s\nand not\n%s", screen, body(hasty), body(patient))
		}
	}
}
