package ui

import (
	"strconv"
	"strings"

	"nerprobe/core/report"
	"nerprobe/core/session"
)

func init() {
	steps["follow-results"] = (*App).followResults
	exports["verification"] = (*App).saveVerification
}

// resultsFile is nil for a file that has gone, as after a double click.
func (a *App) resultsFile(id string) *session.File {
	for _, f := range a.session().Files(session.Results) {
		if strconv.Itoa(f.ID) == id {
			return f
		}
	}
	return nil
}

func (a *App) followResults(e Event) error {
	f := a.resultsFile(e.Value)
	if f == nil {
		return nil
	}
	next, err := a.session().FollowResults(f)
	return a.take("follow the recipe of "+f.Name, next, err)
}

// saveVerification takes a file's id and a format. What it saves holds no corpus text.
func (a *App) saveVerification(value string) error {
	id, format, _ := strings.Cut(value, " ")
	f := a.resultsFile(id)
	if f == nil {
		return nil
	}
	v, err := a.session().Verification(f)
	if v == nil {
		return err
	}
	own, _ := a.session().Study() // it has just been compared
	return a.saveDocument("verification", report.Verification(own, v, report.VerifyOptions{Limit: report.VerifyLimit}), format)
}
