// Package view draws the page's screens from a session. It changes nothing: its elements only name events.
package view

import (
	"encoding/json"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/core/study/explain"
	"nerprobe/ui/view/draw"
)

// Cancel is the action that stops long work.
const Cancel = "cancel"

// A Page is all that one drawing needs.
type Page struct {
	Session *session.Session
	Place   Place
	Visit   int
	Canvas  *draw.Canvas

	Models    Models
	Trying    *Trying
	Augment   AugmentChoices
	Explainer *Explainer
	Awaits    string               // long work, without which the screen cannot be drawn
	First     []session.FirstScore // stand in for Scores while the rest is worked out

	Theme          string
	Messages       []Message
	Fault          *Fault
	Undoes, Redoes string // the steps that those buttons would take, or empty
	Starting       bool   // its code does not run yet
	Updated        bool   // a newer version is ready
	Unsaved        bool
	Running        bool // workers are training or tagging
}

// A Place is where the user is looking. It belongs to the browser's history, and not to the session.
type Place struct {
	Screen       string          `json:"screen"`
	Corpus       string          `json:"corpus,omitempty"` // of a suite, that is open
	Tab          string          `json:"tab,omitempty"`    // of Errors
	Filter       diagnose.Filter `json:"filter,omitzero"`
	PartsOfWords bool            `json:"parts,omitempty"`
	Page         int             `json:"page,omitempty"`
	Focus        int             `json:"-"`                 // the sentence on the page that takes the focus, counted from 1
	Preview      string          `json:"preview,omitempty"` // the set shown before and after
	Review       Review          `json:"review,omitzero"`
	Dial         Dial            `json:"-"`           // the threshold that is being tried on Scores
	On           explain.Scope   `json:"on,omitzero"` // the study's sets that Errors shows, if not the test set of Scores
}

// FilterFor is the filter as it applies to some predictions.
func (p Place) FilterFor(x *diagnose.Explorer) diagnose.Filter {
	f := x.Loosened(p.Filter)
	f.WholeWords = f.Text != "" && !p.PartsOfWords
	return f
}

// A Message is a refusal or a warning about the last step.
type Message struct {
	Label  string // such as "Not done"
	Serial int
	Text   string
	Mild   bool
}

// A Fault refuses one field of the form that sent an event.
type Fault struct {
	Action, Value string
	Field, Text   string
	Typed         map[string][]string
}

func encoded(value any) string {
	text, _ := json.Marshal(value) // places and filters hold only strings, numbers and booleans
	return string(text)
}

func titled(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func noticeTexts(notices []*notice.Notice) []string {
	texts := make([]string, len(notices))
	for i, n := range notices {
		texts[i] = n.Error()
	}
	return texts
}

var (
	printable = notice.Printable
	countOf   = notice.Count
	does      = draw.Action
)

// onCorpus adds to a screen's title which of a suite's corpora is open, if one is.
func onCorpus(p *Page, title string) string {
	if name := p.Session.OpenedName(); name != "" {
		return title + ": " + printable(name)
	}
	return title
}

// Panel names a screen with its tab.
func (p Place) Panel() string { return p.Screen + "/" + p.Tab + "/" + p.Review.Tab }
