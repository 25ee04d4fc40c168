// Package predict has the one value for what a system made of a text, however it came: from a file, a kit, a baseline or
// a model in the page.
package predict

import (
	"fmt"
	"strconv"
	"sync/atomic"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// A Prediction is one run's entities for one set. It belongs to the set's text, whatever the gold labels, and holds none
// of that text outside its warnings' quotes. It never changes: a copy may take another name.
type Prediction struct {
	System string
	Run    int // counted from 1, or 0 where the system has only one
	Test
	Description Description
	Training    string // the fingerprint of the seed, train and dev of a study's job; empty for any other model
	Unasked     bool   // it was stored by a release that scored types as they were named, and so keeps that score

	Text     *Text
	Entities corpus.Entities // in the order of Text, with the system's own types
	Repairs  Repairs

	Warnings []*notice.Notice // of reading its file
	Choices  []format.Choice
	Answers  format.Answers

	serial int64
}

var serials atomic.Int64

// New starts a prediction for the standard test set.
func New(system string, text *Text, entities corpus.Entities) *Prediction {
	return &Prediction{System: system, Test: Standard, Text: text, Entities: entities, serial: serials.Add(1)}
}

// Serial is the same for a prediction and its copies, so that what follows from its entities can be cached.
func (p *Prediction) Serial() int64 { return p.serial }

// Named is a copy under another name.
func (p *Prediction) Named(system string, run int) *Prediction {
	named := *p
	named.System, named.Run = system, run
	return &named
}

// Label names the prediction's run.
func (p *Prediction) Label() string { return Label(p.System, p.Run) }

// Label is a system's name, with the run's number where it has several. Kits and results store runs under their labels.
func Label(system string, run int) string {
	if run == 0 {
		return system
	}
	return fmt.Sprintf("%s, run %d", system, run)
}

var runLabel = lazy.Regexp(`^(.+), run ([1-9]\d{0,3})$`)

// ParseLabel undoes [Label].
func ParseLabel(label string) (system string, run int) {
	if parts := runLabel().FindStringSubmatch(label); parts != nil {
		run, _ = strconv.Atoi(parts[2]) // they are a few digits
		return parts[1], run
	}
	return label, 0
}

// LearntHere reports whether the model is known to have been trained on this corpus.
func (p *Prediction) LearntHere() bool {
	return p.Training != "" || p.Description.Trained != nil && *p.Description.Trained
}
