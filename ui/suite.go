package ui

import (
	"nerprobe/core/diagnose"
	"nerprobe/core/report"
)

func init() {
	steps["open-corpus"] = (*App).openCorpus
	exports["suite"] = (*App).saveSuite
}

// openCorpus shows the scores on one of several corpora.
func (a *App) openCorpus(e Event) error {
	next, err := a.session().OpenCorpus(e.Value)
	if err := a.take("open "+e.Value, next, err); err != nil {
		return err
	}
	a.place.Filter = diagnose.Filter{}
	a.turnTo("scores")
	a.say("Opened " + e.Value + ".")
	return nil
}

func (a *App) saveSuite(format string) error {
	s, err := a.session().Suite()
	if s == nil {
		return err
	}
	return a.saveDocument("suite", report.Suite(s), format)
}
