package ui

import (
	"errors"
	"time"

	"nerprobe/ui/view"
)

var errCancelled = errors.New("cancelled")

// A status is what the strip at the foot of the page says.
type status struct {
	message string // about the last event
	serial  int    // makes each message a new element
	quiet   bool   // while events are replayed
	undrawn bool   // the last step's messages have not been shown
}

func (a *App) say(message string) {
	a.status.message = message
	a.status.serial++
}

func (a *App) showStatus() {
	strip := view.Toast(a.status.message, a.status.serial)
	for _, e := range engines {
		if e.busy(a) && a.status.message == "" {
			strip = e.status(a)
		}
	}
	if a.run != nil && a.status.message == "" {
		strip = view.Working(a.run.describe(), a.run.share())
	}
	a.draw("status", strip)
}

// progress gives a callback that shows how far work has come, and cancels it when the user asks.
func (a *App) progress(what string) func(done, total int) error {
	const interval = 150 * time.Millisecond
	last := time.Now()
	return func(done, total int) error {
		if time.Since(last) < interval {
			return nil
		}
		a.draw("status", view.Working(what, float64(done)/float64(max(total, 1))))
		if last = time.Now(); !a.status.quiet && a.host.Cancelled() {
			return errCancelled
		}
		return nil
	}
}

// A watcher shows a session's long work.
type watcher struct{ app *App }

func (w watcher) Progress(what string) func(done, total int) error { return w.app.progress(what) }

func (w watcher) Announce(what string) { w.app.draw("status", view.Waiting(what)) }
