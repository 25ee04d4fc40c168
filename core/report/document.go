// Package report turns results into tables and figures, as data, and writes those as text, Markdown, CSV, LaTeX or
// JSON. Package ui draws the same data as HTML.
package report

import (
	"iter"

	"nerprobe/core/diagnose"
	"nerprobe/core/report/internal/render"
)

// A Document is a whole report. All its strings are plain text, which each output escapes in its own way.
type Document struct {
	Title     string
	Lead      string // one sentence under the title
	HoldsText bool   // it quotes the corpus, and every output says so
	Sections  []Section
	Warnings  []string
	Signature string
	Data      any  // what the JSON output encodes
	Colour    bool // text goes to a terminal that shows colour

	listing func(textPrinter) // where set, a terminal shows this in place of the first section's tables
	listed  Format            // that the listing is for, if not Text
	errors  iter.Seq[any]     // where set, JSON has these in the place of Data's empty list of errors
	next    func(render.Text) // where set, a terminal ends with this in place of the signature
	alone   *Table            // where set, it is written with nothing round it
}

// HoldsTextNotice marks an output that quotes the corpus.
const HoldsTextNotice = "This holds corpus text. Share it only with people whom the corpus's licence covers."

// A Section is shown in the order of its fields. One with nothing but a title is left out.
type Section struct {
	ID      string // lower-case letters, digits and hyphens; unique in its document
	Title   string
	Text    []string // paragraphs
	Items   []Item
	Figures []*Figure
	Tables  []*Table
	Records []*Table // say for programs what the rest says for people: only CSV has them, unless one is asked for alone

	Upfront bool // it is part of the answer that opens a report: it is set tight, with its exhibits before its items
	Folded  bool // HTML shows its title and first paragraph, and the rest when it is opened
}

// folded has HTML fold sections away.
func folded(sections ...Section) []Section {
	for i := range sections {
		sections[i].Folded = true
	}
	return sections
}

// Empty reports whether the section has nothing to show.
func (s Section) Empty() bool {
	return len(s.Text)+len(s.Items)+len(s.Figures)+len(s.Tables) == 0
}

// An Item is one entry of a list or a checklist.
type Item struct {
	Text   string
	Detail string // a second sentence, such as the step that would meet the item
	Check  Check

	Lead  string           // goes before Text, in bold
	Opens *diagnose.Filter // the sentences behind it
	On    Place            // of those sentences
	flags string           // of nerprobe errors, which a terminal shows in place of a link
}

// A Check is the state of a checklist's item.
type Check uint8

// The states. An item of a plain list has none.
const (
	Met Check = iota + 1
	Unmet
	Passed // a check of the gate
	Failed
)
