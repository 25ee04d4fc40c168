package ui

import (
	"errors"
	"time"
)

var errCancelled = errors.New("cancelled")

// A status is what the strip at the foot of the page says.
type status struct {
	message string // about the last event
	serial  int    // makes each message a new element, which fades by itself
	quiet   bool   // while events are replayed
}

func (a *App) say(message string) {
	a.status.message = message
	a.status.serial++
}

func (a *App) showStatus() {
	if a.run != nil && a.status.message == "" {
		a.draw("status", working(a.run.describe(), a.run.share()))
	} else {
		a.draw("status", toast(a.status.message, a.status.serial))
	}
}

// progress gives a callback that shows how far work has come, and cancels it when the user asks.
func (a *App) progress(what string) func(done, total int) error {
	const interval = 150 * time.Millisecond
	last := time.Now()
	return func(done, total int) error {
		if time.Since(last) < interval {
			return nil
		}
		a.draw("status", working(what, float64(done)/float64(max(total, 1))))
		if last = time.Now(); !a.status.quiet && a.host.Cancelled() {
			return errCancelled
		}
		return nil
	}
}

// announce names work that cannot measure itself, if the corpus is large enough for it to be noticed.
func (a *App) announce(what string) {
	const noticeable = 200_000
	if a.corpus != nil && a.corpus.loaded.Corpus.TokenCount() > noticeable {
		a.draw("status", waiting(what))
	}
}
