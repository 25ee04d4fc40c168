package ui

import "github.com/a-h/templ"

// startScreen is what the page shows until its code has started.
func startScreen() templ.Component { return New(nil).frame(false) }

// stage is for tests and benchmarks, which wait for "done".
func (a *App) stage() string {
	switch {
	case a.run != nil:
		return "running"
	case a.study != nil && len(a.study.Tasks()) == 0:
		return "done"
	}
	return "waiting"
}
