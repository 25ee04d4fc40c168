package ui

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/align"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// A predictionFile is one run of a system on the test set. It waits while there is no corpus, and stays if it is refused.
type predictionFile struct {
	id       string
	name     string
	reported string
	inputs   []format.Input // none for the corpus's own last column
	reading  Fields

	about   string // what was detected
	aligned *evaluation.Prediction
	err     error
	entered string // its name in the study, once it is there
}

func (w *workspace) aligned() []*evaluation.Prediction {
	var all []*evaluation.Prediction
	for _, p := range w.predictions {
		if p.aligned != nil {
			p.aligned.Name = p.name
			all = append(all, p.aligned)
		}
	}
	return all
}

// addPredictions takes each file as a system. Files that make sense only together, such as one for each source, are one.
func (a *App) addPredictions(e Event) error {
	inputs, err := a.takeStudyFiles(e.Files)
	if err != nil || len(inputs) == 0 {
		return err
	}
	if e.Value != "" && a.corpus != nil {
		return a.addTagged(inputs)
	}
	if inputs, err = format.Unpack(inputs, a.progress("Unpacking")); err != nil {
		return err
	}
	before := len(a.aligned())
	if err := a.takeAll(inputs); err != nil {
		return err
	}
	if len(a.aligned()) > before && (a.screen == "data" || a.screen == "errors") {
		a.turnTo("scores")
	}
	return nil
}

func (a *App) takeAll(inputs []format.Input) error {
	if len(inputs) > 1 && a.corpus != nil && a.areParts(inputs) {
		return a.take(a.newPrediction(inputs...), true)
	}
	earlier := slices.Clone(a.predictions)
	for _, in := range inputs {
		in.Named = true // so that the reader says what is wrong with it
		p := a.newPrediction(in)
		if at := slices.IndexFunc(earlier, func(old *predictionFile) bool { return old.isAgain(in) }); at >= 0 {
			p.name, p.reported, p.entered = earlier[at].name, earlier[at].reported, earlier[at].entered
			a.predictions = slices.DeleteFunc(a.predictions, func(old *predictionFile) bool { return old == earlier[at] })
		}
		if err := a.take(p, true); err != nil {
			return err
		}
	}
	return nil
}

// areParts reports whether files fit the gold together, and not singly.
func (a *App) areParts(inputs []format.Input) bool {
	o, _ := a.readingOptions(nil, "Reading the predictions")
	gold := a.corpus.gold
	if first, err := format.ReadPrediction(
		inputs[:1],
		gold.Test,
		gold.Scheme,
		o,
	); err == nil &&
		first.Corpus.Len() >= gold.Test.Len() {
		return false
	}
	_, err := gold.Read("", inputs, o)
	return err == nil
}

// isAgain recognises a file that is chosen once more: after it was refused, or with nothing to show that it is another.
func (p *predictionFile) isAgain(in format.Input) bool {
	return len(p.inputs) == 1 && p.inputs[0].Name == in.Name && (p.err != nil || p.inputs[0].Size == in.Size)
}

func (w *workspace) newPrediction(inputs ...format.Input) *predictionFile {
	base := "predictions"
	if len(inputs) == 1 {
		base = evaluation.DefaultName(inputs[0].Name)
	} else if len(inputs) > 1 && inFolder(inputs[0]) {
		top, _, _ := strings.Cut(inputs[0].Name, "/")
		base = evaluation.DefaultName(top)
	}
	w.numbered++
	p := &predictionFile{id: strconv.Itoa(w.numbered), name: base, inputs: inputs}
	for n := 2; slices.ContainsFunc(w.predictions, func(other *predictionFile) bool { return other.name == p.name }); n++ {
		p.name = fmt.Sprintf("%s (%d)", base, n)
	}
	return p
}

// take reads a file into the list of predictions, or into the study if it is for another set. A file that is refused is
// listed with the reason, or dropped if it need not fit. Only cancelling is an error.
func (a *App) take(p *predictionFile, mustFit bool) error {
	if a.corpus != nil {
		inStudy, err := a.read(p, mustFit)
		switch p.err = err; {
		case errors.Is(err, errCancelled):
			return err
		case inStudy, err != nil && !mustFit:
			return nil
		}
	}
	a.list(p)
	return nil
}

// list adds a file to the Data screen, and brings any refusal of it into view.
func (a *App) list(p *predictionFile) {
	switch {
	case len(p.inputs) == 1 && inFolder(p.inputs[0]) && errors.Is(p.err, format.ErrNotData):
		a.warn(notice.At(p.inputs[0].Name, 0, "the file is left out, since it is in no known format"))
		return
	case p.err != nil && a.screen != "data":
		a.refuse(p.err)
	case p.err != nil:
		a.visit++
	}
	a.predictions = append(a.predictions, p)
	a.changed()
}

func (a *App) read(p *predictionFile, tryStudy bool) (inStudy bool, err error) {
	gold := a.corpus.gold
	o, err := a.readingOptions(p.reading, "Reading "+printable(path.Base(p.inputs[0].Name)))
	if err != nil {
		return false, err
	}
	loaded, err := format.ReadPrediction(p.inputs, gold.Test, gold.Scheme, o)
	if err != nil {
		return false, err
	}
	p.about = strings.TrimSuffix(fmt.Sprintf("%s, %s", loaded.Format, loaded.Scheme), ", ")
	p.aligned, err = gold.Align(p.name, loaded)
	if !tryStudy ||
		err == nil && (loaded.LabelsOnly || a.corpus.loaded.LabelsOnly || align.Likeness(gold.Test, loaded.Corpus) == 1) {
		return false, err
	}
	// Other tokens than the gold's may be other spellings, or those of a perturbed set or a split.
	inStudy, matchErr := a.match(study.Loose{File: p.inputs[0].Name, Corpus: loaded.Corpus, LabelsOnly: loaded.LabelsOnly})
	if err != nil && matchErr != nil && (a.screen == "robustness" || a.screen == "splits") {
		err = matchErr
	}
	if inStudy {
		return true, nil
	}
	return false, err
}

func (a *App) takeLastColumn() {
	p := a.newPrediction(a.corpus.inputs...)
	p.inputs, p.about = nil, "the corpus's last column"
	p.aligned, p.err = a.corpus.gold.Align(p.name, a.corpus.lastColumn)
	a.predictions = append(a.predictions, p)
}

func (w *workspace) prediction(id string) *predictionFile {
	if at := slices.IndexFunc(w.predictions, func(p *predictionFile) bool { return p.id == id }); at >= 0 {
		return w.predictions[at]
	}
	return nil
}

func (a *App) rereadPrediction(e Event) error {
	p := a.prediction(e.Value)
	if p == nil || a.corpus == nil || len(p.inputs) == 0 {
		return nil
	}
	again := *p
	again.reading = e.Fields
	inStudy, err := a.read(&again, p.aligned == nil) // a refused file may turn out to be for another set
	switch again.err = err; {
	case err != nil && p.aligned != nil:
		return err
	case inStudy:
		return a.removeSystem(e)
	}
	*p = again
	a.changed()
	return nil
}

// studyPrefix marks the id of a system that only the study has.
const studyPrefix = "study:"

func (a *App) editSystem(e Event) error {
	name := e.Fields.Get("name")
	defer a.changed()
	if old, inStudy := strings.CutPrefix(e.Value, studyPrefix); inStudy && a.study != nil && name != "" {
		return a.study.Rename(old, name)
	}
	if p := a.prediction(e.Value); p != nil && name != "" {
		p.name, p.reported = name, e.Fields.Get("reported")
	}
	return nil
}

func (a *App) removeSystem(e Event) error {
	name, inStudy := strings.CutPrefix(e.Value, studyPrefix)
	if p := a.prediction(e.Value); p != nil {
		name, inStudy = p.entered, p.entered != ""
		a.predictions = slices.DeleteFunc(a.predictions, func(other *predictionFile) bool { return other == p })
	}
	if inStudy && a.study != nil {
		a.study.Remove(name)
	}
	a.changed()
	return nil
}

// moveToCorpus corrects a file that was taken for predictions.
func (a *App) moveToCorpus(e Event) error {
	p := a.prediction(e.Value)
	if p == nil || len(p.inputs) == 0 {
		return nil
	}
	if err := a.removeSystem(e); err != nil {
		return err
	}
	return a.addCorpus(Event{Files: p.inputs})
}
