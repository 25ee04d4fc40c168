// Package view draws the page's screens from a session. It changes nothing: its elements only name events.
package view

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"nerprobe/core/diagnose"
	"nerprobe/core/notice"
	"nerprobe/core/session"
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
	States  States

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
	Screen       string            `json:"screen"`
	Tab          string            `json:"tab,omitempty"` // of Errors
	Filter       diagnose.Filter   `json:"filter,omitzero"`
	PartsOfWords bool              `json:"parts,omitempty"`
	Page         int               `json:"page,omitempty"`
	Focus        int               `json:"-"`                 // the sentence on the page that takes the focus, counted from 1
	Preview      string            `json:"preview,omitempty"` // the set shown before and after
	More         map[string]string `json:"more,omitempty"`    // for other files' screens and tabs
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

// States are the features' own states in one tab, by their types.
type States map[reflect.Type]any

// StateOf finds a feature's state, which starts as its type's zero value.
func StateOf[T any](p *Page) *T {
	kind := reflect.TypeFor[T]()
	if p.States[kind] == nil {
		p.States[kind] = new(T)
	}
	return p.States[kind].(*T)
}

type part = func(*Page) templ.Component

// A screen is one tab of the top bar.
type screen struct {
	id, title string
	draw      part
	shown     func(*Page) bool // nil for always
	order     int
}

var screens []screen

func addScreen(s screen) {
	screens = append(screens, s)
	slices.SortStableFunc(screens, func(a, b screen) int { return a.order - b.order })
}

func init() {
	for i, draw := range []part{dataScreen, scoresScreen, errorsScreen, robustnessScreen, splitsScreen, reportScreen} {
		id := []string{"data", "scores", "errors", "robustness", "splits", "report"}[i]
		addScreen(screen{id: id, title: titled(id), draw: draw, order: 10 * (i + 1)})
	}
}

// IsScreen reports whether there is a screen of some id.
func IsScreen(id string) bool {
	return slices.ContainsFunc(screens, func(s screen) bool { return s.id == id })
}

func shownScreens(p *Page) []screen {
	return slices.DeleteFunc(slices.Clone(screens), func(s screen) bool { return s.shown != nil && !s.shown(p) })
}

func currentScreen(p *Page) screen {
	shown := shownScreens(p)
	return shown[max(0, slices.IndexFunc(shown, func(s screen) bool { return s.id == p.Place.Screen }))]
}

// A slot is a place on a screen where other files may add cards.
type slot int

const (
	dataCards slot = iota
	scoresCards
	robustnessCards
	splitsCards
	reportCards
)

type extension struct {
	order int
	draw  part
}

var extensions = map[slot][]extension{}

// extend adds a card to a slot. Call it from an init function.
func extend(where slot, order int, draw part) {
	extensions[where] = append(extensions[where], extension{order, draw})
	slices.SortStableFunc(extensions[where], func(a, b extension) int { return cmp.Compare(a.order, b.order) })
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
