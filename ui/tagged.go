package ui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/format"
	"nerprobe/core/study"
)

// addTagged takes files for the study's sets and splits, as nerprobe study add does.
func (a *App) addTagged(inputs []format.Input) error {
	s, err := a.currentStudy()
	if err != nil {
		return err
	}
	o, err := a.readingOptions(nil, "Matching the files to their sets")
	if err != nil {
		return err
	}
	top, _, _ := strings.Cut(inputs[0].Name, "/")
	matches, warnings, err := s.MatchFolder("", top, inputs, o)
	if err != nil {
		return err
	}
	a.warn(warnings...)
	var others []study.Matched
	for _, m := range matches {
		a.predictions = slices.DeleteFunc(a.predictions, func(p *predictionFile) bool {
			return p.err != nil && p.isAgain(m.Inputs[0])
		})
		switch {
		case errors.Is(m.Err, errCancelled):
			return m.Err
		case m.Err != nil:
			p := a.newPrediction(m.Inputs...)
			p.err = m.Err
			a.list(p)
		case a.isForScores(m.Prediction):
			if err := a.takeAll(m.Inputs); err != nil {
				return err
			}
		default:
			others = append(others, m)
		}
	}
	if _, err := a.currentStudy(); err != nil { // it enters those systems, which may own the others
		return err
	}
	entered := 0
	for _, m := range others {
		a.warn(m.Warnings...)
		if err := a.enter(m.Prediction); err != nil {
			a.refuse(err)
		} else if entered++; entered > 1 {
			a.say(fmt.Sprintf("Matched %d files to their sets.", entered))
		}
	}
	return nil
}

// match adds a file to the study if it is for a perturbed set or a split.
func (a *App) match(l study.Loose) (added bool, err error) {
	s, err := a.currentStudy()
	if err != nil {
		return false, err
	}
	p, warnings, err := s.Match(l)
	if err != nil || a.isForScores(p) {
		return false, err
	}
	a.warn(warnings...)
	err = a.enter(p)
	return err == nil, err
}

func (a *App) isForScores(p *study.Prediction) bool {
	return p.Tests()[0] == standardTest && a.studyState.sharesTest
}

func (a *App) enter(p *study.Prediction) error {
	p.System.Name = a.owner(p.System.Name)
	if err := a.study.Add(p); err != nil {
		return err
	}
	a.say(fmt.Sprintf("Matched to %s of %s.", p.Tests()[0], printable(p.System.Name)))
	a.changed()
	return nil
}

// owner finds the system on the Scores screen whose file has the same name but for "test". The Data screen renames others.
func (w *workspace) owner(name string) string {
	for _, p := range w.predictions {
		rest := strings.Trim(strings.Replace(p.entered, study.StandardSet, "", 1), "-_. ")
		if p.entered != "" && cmp.Or(rest, "system") == name {
			return p.entered
		}
	}
	return name
}
