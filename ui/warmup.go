package ui

import (
	"bytes"

	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/public/demo"
)

// start shows the page, and then scores the demo unseen while the user looks for their files. Browsers optimise
// WebAssembly only once it has run, and until then it is about half as fast. Any event ends the warm-up.
func (a *App) start(Event) error {
	a.show()
	const copies = 8
	train := demo.Corpus()[0].Data
	gold := bytes.Repeat(train, copies)
	inputs := func(data []byte) []format.Input { return []format.Input{format.Bytes("warm-up.conll", data)} }
	idle := func() bool { return a.host.NextAction() == "" }
	if !idle() {
		return nil
	}
	loaded, err := format.Read(inputs(gold), format.Options{})
	if err != nil || !idle() {
		return err
	}
	g, err := evaluation.NewGold(loaded, "")
	if err != nil {
		return err
	}
	evaluation.Inspect(loaded)
	p, err := g.Read("warm-up", inputs(bytes.ReplaceAll(gold, []byte("I-ORG"), []byte("B-GPE"))), format.Options{})
	if err != nil || !idle() {
		return err
	}
	_, err = evaluation.EvaluateUnsigned(g, []*evaluation.Prediction{p}, evaluation.Settings{}, nil)
	return err
}
