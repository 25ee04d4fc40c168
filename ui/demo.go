package ui

import (
	"bytes"

	"nerprobe/core/format"
	"nerprobe/public/demo"
)

// demo loads the embedded corpus and its stored predictions, and runs the whole study on it.
func (a *App) demo(e Event) error {
	var files corpusFiles
	for _, file := range demo.Corpus() {
		files.inputs = append(files.inputs, format.Bytes("demo/"+file.Name, file.Data))
	}
	c, err := a.readCorpus(files)
	if err != nil {
		return err
	}
	a.replace(&workspace{corpus: c, isDemo: true})
	for _, file := range demo.Predictions() {
		if err := a.addKitPrediction(file.Name, bytes.NewReader(file.Data)); err != nil {
			a.refuse(err)
		}
	}
	a.turnTo("report")
	if e.Replayed {
		return nil
	}
	return a.startRun(e)
}
