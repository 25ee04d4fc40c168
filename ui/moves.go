package ui

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"nerprobe/core/diagnose"
	"nerprobe/core/notice"
	"nerprobe/core/report"
	"nerprobe/ui/view"
	"nerprobe/ui/view/draw"
)

func init() {
	maps.Copy(moves, map[string]action{
		"start":       func(*App, Event) error { return nil },
		"go":          func(a *App, e Event) error { a.turnTo(e.Value); return nil },
		"back":        (*App).goBack,
		"open":        (*App).open,
		"filter":      (*App).filter,
		"refilter":    (*App).refilter,
		"errors-tab":  (*App).errorsTab,
		"page":        (*App).turnPage,
		"preview":     func(a *App, e Event) error { a.place.Preview = e.Fields.Get("set"); return nil },
		"dismiss":     (*App).dismiss,
		"theme":       (*App).switchTheme,
		"updated":     func(a *App, _ Event) error { a.updated = true; return nil },
		"recovered":   (*App).recovered,
		"drop-failed": (*App).dropFailed,
	})
}

func (a *App) turnTo(screen string) {
	if view.IsScreen(screen) {
		a.place.Screen, a.place.Focus = screen, 0
		a.visit++
	}
}

// goBack is not a new visit, so the screen opens where it was left.
func (a *App) goBack(e Event) error {
	var place view.Place
	if json.Unmarshal([]byte(e.Value), &place) == nil && view.IsScreen(place.Screen) {
		a.place = place
	}
	return nil
}

// open shows the sentences behind a cell or a mark.
func (a *App) open(e Event) error {
	var opening draw.Opening
	if err := json.Unmarshal([]byte(e.Value), &opening); err != nil {
		return err
	}
	if inStudy := moves["open-study"]; inStudy != nil && opening.On != (report.Place{}) {
		return inStudy(a, e)
	}
	filter := opening.Counted()
	// A perfect score has no errors to show, so show what earned it.
	if scores, _ := a.session().Evaluation(); scores != nil && filter.Class == "" && filter.Right == "" {
		if found, err := scores.Explorer().Find(filter); err == nil && len(found) == 0 {
			filter.Class = diagnose.AllClasses
		}
	}
	a.place.Tab, a.place.Filter, a.place.Page = "", filter, 0
	delete(a.place.More, "on")
	a.turnTo("errors")
	return nil
}

// filter takes the form's fields. What only a cell can set stays until it is removed.
func (a *App) filter(e Event) error {
	f, form := a.place.Filter, e.Fields
	if f.Class != form.Get("class") {
		f.Each = ""
	}
	f.System, f.Class, f.Type, f.Source = form.Get("system"), form.Get("class"), form.Get("type"), form.Get("source")
	f.Mention, f.Right, f.Text, f.Unanimous = form.Get("mention"), form.Get("right"), form.Get("text"), form.Get("unanimous") != ""
	a.place.Filter, a.place.PartsOfWords, a.place.Page, a.place.Focus = f, form.Get("parts") != "", 0, 0
	return nil
}

// refilter takes a whole filter, from a button that removes conditions.
func (a *App) refilter(e Event) error {
	a.place.Filter, a.place.Page, a.place.Focus = diagnose.Filter{}, 0, 0
	return json.Unmarshal([]byte(e.Value), &a.place.Filter)
}

func (a *App) errorsTab(e Event) error {
	a.place.Tab, a.place.Page = e.Value, 0
	a.turnTo("errors")
	return nil
}

func (a *App) turnPage(e Event) error {
	step, _ := strconv.Atoi(e.Value)
	a.turnTo("errors")
	if a.place.Page, a.place.Focus = max(a.place.Page+step, 0), 1; step < 0 {
		a.place.Focus = view.SentencesOnPage
	}
	return nil
}

func (a *App) dismiss(e Event) error {
	a.messages = slices.DeleteFunc(a.messages, func(m view.Message) bool { return e.Value == "" || strconv.Itoa(m.Serial) == e.Value })
	return nil
}

func (a *App) switchTheme(Event) error {
	a.theme = map[string]string{"": "dark", "dark": "light", "light": ""}[a.theme]
	return nil
}

func (a *App) recovered(e Event) error {
	a.messages, a.listed = nil, nil
	return notice.New("the worker stopped (%s) and was started again. Your files and finished jobs are still loaded", e.Value).
		Fix("The last step was not done. If it fails again, try a smaller part of the corpus, or the command line")
}

func (a *App) dropFailed(e Event) error {
	return notice.New("the browser could not list what was dropped (%s)", e.Value).Fix("Use the button that chooses a folder")
}
