// Package ui is the page: its state and events in plain Go, and templ views of that state. It also draws reports as HTML.
//
// An [App] takes one event at a time, changes its state and shows the whole screen again. The state knows no view library.
package ui

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// A Host is what the page needs of a browser.
type Host interface {
	Show(region, html string)
	Copy(text string)
	Save(name string, write func(io.Writer) error) error
	// Cancelled reports whether a [Cancel] event is waiting.
	Cancelled() bool
	// NextAction is that of the next event, or empty if none is waiting.
	NextAction() string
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
const Cancel = "cancel"

// An App is one open page.
type App struct {
	host Host
	*workspace
	replaced *workspace // what the last change set aside, while that can be undone

	screen   string
	visit    int // counts the moves that should bring the user to the top
	theme    string
	problems []problem
	updated  bool
	explore  exploring
	preview  string // the set shown before and after
	canvas   *canvas
	status   status
	run      *run
	listed   []format.Input // the first files of an event that comes in parts
}

// A problem is a refusal or a warning from the last change.
type problem struct {
	text string
	mild bool
}

const mostBanners = 4

// New opens an empty page.
func New(host Host) *App {
	return &App{host: host, workspace: new(workspace), screen: "data", canvas: liveCanvas()}
}

// Handle does what an event asks and shows the outcome. It reports whether a crash would need the event replayed.
func (a *App) Handle(e Event) (keep bool) {
	if strings.HasPrefix(e.Action, "job-") {
		return a.handleJob(e)
	}
	if e.Action == "more-files" {
		a.listed = append(a.listed, e.Files...)
		a.draw("status", waiting("Listing the files"))
		return true
	}
	if len(e.Files) > 0 {
		e.Files, a.listed = append(a.listed, e.Files...), nil
	}
	a.status.message, a.status.quiet = "", e.Replayed
	handle, keep := changes[e.Action]
	if keep {
		a.problems = nil
		if e.Action != "undo" && e.Action != "keep-both" {
			a.replaced = nil
		}
	} else if handle = moves[e.Action]; handle == nil {
		return false
	}
	err := handle(a, e)
	if errors.Is(err, errCancelled) {
		a.status.message, keep = "Cancelled.", false
	} else if err != nil {
		a.refuse(err)
	}
	// While more files wait, drawing would only delay them, unless it has a message that their arrival would clear.
	if !e.Replayed && (!keep || len(a.problems) > 0 || !isChange(a.host.NextAction())) {
		a.show()
	}
	return keep
}

// refuse shows an error at the top of the screen.
func (a *App) refuse(err error) {
	a.problems = append(a.problems, problem{text: printable(err.Error())})
	a.visit++
}

func (a *App) warn(warnings ...*notice.Notice) {
	for _, n := range warnings {
		a.problems = append(a.problems, problem{text: n.Error(), mild: true})
	}
}

func (a *App) show() {
	a.canvas = liveCanvas()
	a.draw("app", a.frame(true))
	if e := a.scores.value; a.scores.known && e != nil && e.Signature == "" {
		e.Sign(a.corpus.gold)
		a.faults.known = false
		a.draw("signature", signature(e.Signature))
	}
	a.showStatus()
}

// drawScreen comes before the frame is drawn, because working out a screen's figures may add to the frame's banners.
func (a *App) drawScreen() templ.Component { return templ.Raw(render(a.currentScreen())) }

func (a *App) draw(region string, c templ.Component) { a.host.Show(region, render(c)) }

func render(c templ.Component) string {
	var html strings.Builder
	if err := c.Render(context.Background(), &html); err != nil {
		panic(err) // a strings.Builder never fails
	}
	return html.String()
}

var screens = []string{"data", "scores", "errors", "robustness", "splits", "report"}

func (a *App) goTo(e Event) error {
	a.problems, a.replaced = nil, nil
	a.turnTo(e.Value)
	return nil
}

func (a *App) turnTo(screen string) {
	if slices.Contains(screens, screen) {
		a.screen, a.explore.focus = screen, 0
		a.visit++
	}
}

// goBack is not a new visit, so the screen opens where it was left.
func (a *App) goBack(e Event) error {
	if slices.Contains(screens, e.Value) {
		a.screen = e.Value
	}
	return nil
}

func (a *App) switchTheme(Event) error {
	a.theme = map[string]string{"": "dark", "dark": "light", "light": ""}[a.theme]
	return nil
}

func (a *App) offerUpdate(Event) error {
	a.updated = true
	return nil
}

func (a *App) recovered(e Event) error {
	a.problems, a.listed = nil, nil
	return notice.New("the worker stopped (%s) and was started again. Your files and finished jobs are still loaded", e.Value).
		Fix("The last step was not done. If it fails again, try a smaller part of the corpus, or the command line")
}

func (a *App) dropFailed(e Event) error {
	a.problems = nil
	return notice.New("the browser could not list what was dropped (%s)", e.Value).Fix("Use the button that chooses a folder")
}

var (
	printable = notice.Printable
	countOf   = notice.Count
)
