// Package ui turns the page's events into steps of a session, and has package view draw the outcome.
//
// An [App] takes one event at a time and shows the whole screen again. It keeps the session's history, and where the
// user is looking.
package ui

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/a-h/templ"

	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/predict"
	"nerprobe/core/session"
	"nerprobe/ui/view"
	"nerprobe/ui/view/draw"
)

// A Host is what the page needs of a browser.
type Host interface {
	Show(region, html string)
	Copy(text string)
	Save(name string, write func(io.Writer) error) error
	// Waiting gives the actions of the events that have yet to be handled, in their order.
	Waiting() []string
	// StartJobs gives each of some [JobWorker]s the set-up and then tasks. Their outcomes come back as events.
	StartJobs(setup []byte, tasks []string, mostWorkers int)
	StopJobs()
}

// An Event is something that the user did, or that a job worker finished.
type Event struct {
	Action   string
	Value    string
	Fields   Fields
	Files    []format.Input
	Bytes    []byte
	Replayed bool // it is sent again, to rebuild the state of a worker that died
}

// Fields are the values of a form.
type Fields map[string][]string

// Get is a field's first value, without spaces around it.
func (f Fields) Get(name string) string {
	if len(f[name]) == 0 {
		return ""
	}
	return strings.TrimSpace(f[name][0])
}

// Cancel is the action that stops long work.
const Cancel = view.Cancel

// An App is one open page.
type App struct {
	host    Host
	history *session.History

	place    view.Place
	visit    int // counts the changes of place that Back takes back
	theme    string
	messages []view.Message
	fault    *view.Fault
	updated  bool
	canvas   *draw.Canvas
	status   status
	listed   []format.Input // the first files of an event that comes in parts

	baselines baselines
	models    modelEngine
	trying    tryIt
	augment   view.AugmentChoices
	explainer view.Explainer
}

// New opens an empty page.
func New(host Host) *App {
	a := &App{host: host, place: view.Place{Screen: "data"}, canvas: draw.Live()}
	a.baselines, a.models, a.trying = baselines{app: a}, newModelEngine(a), tryIt{app: a}
	a.history = session.NewHistory(session.New(session.Host{Watcher: watcher{a}}))
	return a
}

func (a *App) session() *session.Session { return a.history.Present() }

// Handle does what an event asks and shows the outcome. It reports whether a crash would need the event replayed.
func (a *App) Handle(e Event) (keep bool) {
	if signal := signals[e.Action]; signal != nil {
		redraw, keep := signal(a, e)
		if redraw && !e.Replayed {
			a.show()
		} else if !e.Replayed {
			a.showStatus()
		}
		return keep
	}
	if len(e.Files) > 0 {
		e.Files, a.listed = append(a.listed, e.Files...), nil
	}
	a.status.message, a.status.quiet = "", e.Replayed
	handle, keep := steps[e.Action]
	if !keep {
		if handle = requests[e.Action]; handle == nil {
			return false
		}
	} else if !a.status.undrawn {
		a.messages = nil
	}
	// Leaving a field sends it, so its refusal may never have been seen.
	if f := a.fault; f != nil && (f.Action != e.Action || f.Value != e.Value) {
		a.tell("Not kept", f.Text, false)
	}
	a.fault = nil
	before := a.session()
	if err := handle(a, e); errors.Is(err, errCancelled) {
		a.say("Cancelled.")
		keep = false
	} else if fault, atField := errors.AsType[*session.FieldError](err); atField {
		a.fault = &view.Fault{Action: e.Action, Value: e.Value, Field: fault.Field, Text: fault.Error(), Typed: e.Fields}
	} else if err != nil {
		a.refuse(err)
	}
	if a.session() != before {
		a.follow(before, e.Replayed)
	}
	keep = keep || a.session() != before // as when Back opens another corpus
	// While more files wait, drawing would only delay them.
	if a.status.undrawn = e.Replayed || keep && steps[append(a.host.Waiting(), "")[0]] != nil; !a.status.undrawn {
		a.show()
	}
	return keep
}

// do makes a step's outcome the present session. what names the step, for Undo.
func (a *App) do(what string, step session.Step) error {
	next, err := a.session().Do(step)
	if err != nil {
		return err
	}
	if a.warn(next.Notes()...); !next.Same(a.session()) {
		a.history.Push(what, next)
	}
	return nil
}

// record keeps what a baseline or a model has tagged. The demo can be run again, so it stays as good as saved.
func (a *App) record(taggerID string, predictions ...*predict.Prediction) error {
	saved := a.history.Saved()
	next, err := a.session().Do(session.Record(taggerID, predictions...))
	if err != nil {
		return err
	}
	if a.history.Amend(next); saved && next.Invented {
		a.history.MarkSaved()
	}
	return nil
}

// follow brings the filter and any work under way into line with a new session.
func (a *App) follow(before *session.Session, replayed bool) {
	a.followCorpus(before)
	if a.place.Filter = session.Follow(before, a.session(), a.place.Filter); !replayed {
		a.baselines.follow(before)
		a.models.follow()
		a.trying.follow()
	}
}

func (a *App) tell(label, text string, mild bool) {
	a.status.serial++
	a.messages = append(a.messages, view.Message{Serial: a.status.serial, Label: label, Text: notice.Printable(text), Mild: mild})
}

func (a *App) refuse(err error) { a.tell("Not done", err.Error(), false) }

func (a *App) warn(warnings ...*notice.Notice) {
	for _, n := range warnings {
		text := n.Error()
		if rest, found := strings.CutPrefix(text, "the "); found && n.File == "" {
			text = "The " + rest
		}
		a.tell("", text, true)
	}
}

func (a *App) page() *view.Page {
	s := a.session()
	a.place.Corpus = s.OpenedName()
	return &view.Page{
		Session: s, Place: a.place, Visit: a.visit, Canvas: a.canvas, Theme: a.theme, Updated: a.updated,
		Messages: a.messages, Fault: a.fault, Undoes: a.history.Undoes(), Redoes: a.history.Redoes(),
		Models: a.models.states, Trying: &a.trying.Trying, Augment: a.augment, Explainer: &a.explainer,
		Unsaved: !a.history.Saved(),
		Running: a.baselines.run != nil || a.models.current() != nil,
	}
}

func (a *App) show() {
	a.canvas = draw.Live()
	onScores := a.place.Screen == "scores"
	// Scores that are on the screen stay until the next are whole, so that their open sections do.
	if p := a.page(); onScores && !a.status.showsScores {
		if p.First = a.session().FirstScores(); p.First != nil {
			a.draw("app", view.Frame(p))
			a.status.drawn = a.place.Panel()
		}
	}
	// Long work that the screen needs gives way to the user's next act, which draws again.
	a.status.looking = true
	finished := a.session().Look(func() { a.draw("app", view.Frame(a.page())) })
	if a.status.looking = false; !finished {
		return
	}
	a.place.Review.Left, a.status.drawn = 0, a.place.Panel()
	if a.status.showsScores = false; onScores {
		e, _ := a.session().Evaluation()
		if a.status.showsScores = e != nil; e != nil && e.Signature == "" {
			e.Sign()
			a.draw("signature", draw.Signature(e.Signature))
		}
	}
	a.showStatus()
}

// startScreen is what the page shows until its code has started.
func startScreen() templ.Component {
	p := New(nil).page()
	p.Starting = true
	return view.Frame(p)
}

func (a *App) draw(region string, c templ.Component) {
	var html strings.Builder
	if err := c.Render(context.Background(), &html); err != nil {
		panic(err) // a strings.Builder never fails
	}
	a.host.Show(region, html.String())
}
