package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/core/study"
)

// enterPredictions gives the study the type map, and the systems of the Scores screen.
func (a *App) enterPredictions() error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	if err := a.study.Retype(settings.Map, settings.OnlyTypes); err != nil || !a.studyState.sharesTest {
		return err
	}
	labels := evaluation.RunLabels(a.aligned())
	for _, p := range a.predictions {
		if p.aligned == nil {
			continue
		}
		name := labels[0]
		if labels = labels[1:]; p.entered != "" && p.entered != name {
			if err := a.renameInStudy(p.entered, name); err != nil {
				return err
			}
		}
		prediction, err := a.study.Aligned(name, standardTest, p.aligned.Entities)
		if err == nil {
			p.entered, err = name, a.study.Add(prediction)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *App) renameInStudy(old, name string) error {
	if old == name {
		return nil
	}
	for _, job := range a.study.Jobs {
		for _, set := range job.Tag {
			test := study.Test{Job: job.Name, Set: set}
			if entities, found := a.study.Predicted(old, test); found {
				p, err := a.study.Aligned(name, test, entities)
				if err == nil {
					err = a.study.Add(p)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	a.study.Remove(old)
	return nil
}

// studySystems lists the systems that the study has from elsewhere than the list of predictions.
func (w *workspace) studySystems() []string {
	if w.study == nil {
		return nil
	}
	return slices.DeleteFunc(w.study.Systems(), func(name string) bool {
		return slices.ContainsFunc(w.predictions, func(p *predictionFile) bool {
			return p.aligned != nil && (p.entered == name || p.name == name)
		})
	})
}

// studyPredictions brings the study's other systems to the Scores and Errors screens.
func (a *App) studyPredictions() []*evaluation.Prediction {
	if len(a.studySystems()) == 0 {
		return nil
	}
	if s, _ := a.currentStudy(); s == nil || !a.studyState.sharesTest {
		return nil // the study's own screens say what is wrong with it
	}
	var predictions []*evaluation.Prediction
	for _, name := range a.studySystems() {
		if entities, found := a.study.Predicted(name, standardTest); found {
			predictions = append(predictions, &evaluation.Prediction{Name: name, Entities: entities})
		}
	}
	return predictions
}

// match adds a file to the study if it is for a perturbed set or a split.
func (a *App) match(l study.Loose) (added bool, err error) {
	s, err := a.currentStudy()
	if err != nil {
		return false, err
	}
	p, warnings, err := s.Match(l)
	if err != nil || p.Tests()[0] == standardTest && a.studyState.sharesTest {
		return false, err
	}
	p.System.Name = a.owner(p.System.Name)
	if err := s.Add(p); err != nil {
		return false, err
	}
	a.warn(warnings...)
	a.say(fmt.Sprintf("Matched to %s of %s.", p.Tests()[0], printable(p.System.Name)))
	a.changed()
	return true, nil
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
