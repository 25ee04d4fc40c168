package ui

import (
	"slices"

	"nerprobe/core/evaluation"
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
			if err := a.study.Rename(p.entered, name); err != nil {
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
