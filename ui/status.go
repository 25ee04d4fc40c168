package ui

import (
	"errors"
	"fmt"
	"slices"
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

	showsScores bool
	looking     bool   // a screen is being drawn
	drawn       string // the panel that the user sees
}

func (a *App) say(message string) {
	a.status.message = message
	a.status.serial++
}

func (a *App) showStatus() {
	strip := view.Toast(a.status.message, a.status.serial)
	switch run := a.baselines.run; {
	case a.status.message != "":
	case run != nil:
		strip = view.Working(run.describe(), run.share())
	case a.models.current() != nil:
		strip = a.models.status()
	}
	a.draw("status", strip)
}

// progress gives a callback that shows how far work has come, and cancels it when the user asks. Work for a screen stops
// at any act of theirs.
func (a *App) progress(what string) func(done, total int) error {
	interval, strip, stops := 150*time.Millisecond, view.Working, func(action string) bool { return action == Cancel }
	if a.status.looking {
		interval, strip = 30*time.Millisecond, view.Preparing
		stops = func(action string) bool { return signals[action] == nil }
	}
	last := time.Now()
	return func(done, total int) error {
		if time.Since(last) < interval {
			return nil
		}
		a.draw("status", strip(what, float64(done)/float64(max(total, 1))))
		if last = time.Now(); !a.status.quiet && slices.ContainsFunc(a.host.Waiting(), stops) {
			return errCancelled
		}
		return nil
	}
}

// A watcher shows a session's long work.
type watcher struct{ app *App }

func (w watcher) Progress(what string) func(done, total int) error { return w.app.progress(what) }

// Announce turns at once to a screen that the user has asked for, though that has nothing to show yet.
func (w watcher) Announce(what string) {
	if a := w.app; a.status.looking && a.status.drawn != a.place.Panel() {
		p := a.page()
		p.Awaits, a.status.drawn = what, a.place.Panel()
		a.draw("app", view.Frame(p))
	}
	w.app.draw("status", view.Waiting(what))
}

// timeLeft ends a line of progress, once there is enough to judge by.
func timeLeft(started time.Time, share float64) string {
	spent := time.Since(started).Seconds()
	if share == 0 || share < 0.03 && spent < 15 {
		return ""
	}
	left := spent * (1 - share) / share
	if left > 90 {
		return fmt.Sprintf(", about %.0f min left", left/60)
	}
	return fmt.Sprintf(", about %.0f s left", left+0.5)
}
