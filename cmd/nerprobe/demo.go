package main

import (
	"bytes"
	"io"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/study"
	"nerprobe/public/demo"
)

type demoCommand struct {
	Out   string    `help:"The folder to write." placeholder:"DIR" required:""`
	Force forceFlag `embed:""`
}

func (*demoCommand) Help() string {
	return demo.Credit + `

Example:

	nerprobe demo --out demo`
}

func (cmd *demoCommand) Run(c *console) error {
	files := []bundle.File{bytesFile("README.txt", []byte(demo.Notice))}
	var inputs []format.Input
	for _, file := range demo.Corpus() {
		files, inputs = append(files, bytesFile(file.Name, file.Data)), append(inputs, format.Bytes(file.Name, file.Data))
	}
	predictions, err := demoPredictions(inputs)
	if err != nil {
		return err
	}
	if err := cmd.Force.writeFolder(cmd.Out, append(files, predictions...)); err != nil {
		return err
	}
	c.say("Wrote the demo corpus to %s. %s", cmd.Out, demo.Credit)
	return nil
}

func bytesFile(name string, data []byte) bundle.File {
	return bundle.File{Name: name, Write: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// demoPredictions writes the stored predictions for the test set as columns.
func demoPredictions(inputs []format.Input) ([]bundle.File, error) {
	loaded, err := format.Read(inputs, format.Options{})
	if err != nil {
		return nil, err
	}
	genres, err := corpus.ParseGenres(loaded.Corpus, nil)
	if err != nil {
		return nil, err
	}
	recipe, err := study.NewRecipe(
		loaded.Corpus,
		study.Options{Settings: evaluation.Settings{Genres: genres, Seed: evaluation.DefaultSeed}},
	)
	if err != nil {
		return nil, err
	}
	s, err := study.New(loaded.Corpus, recipe)
	if err != nil {
		return nil, err
	}
	var files []bundle.File
	for _, file := range demo.Predictions() {
		p, err := s.ReadPrediction(file.Name, bytes.NewReader(file.Data))
		if err == nil {
			err = s.Add(p)
		}
		if err != nil {
			return nil, err
		}
		entities, _ := s.Predicted(p.System.Name, study.Test{Job: study.StandardJob, Set: study.StandardSet})
		tagged := loaded.Corpus.Part(corpus.Test).With(entities)
		files = append(files, bundle.File{Name: "predictions/" + p.System.Name + ".conll", Write: func(w io.Writer) error {
			return format.WriteColumns(w, tagged, tagged.All(), corpus.IOB2)
		}})
	}
	return files, nil
}
