package main

import (
	"fmt"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/score"
	"nerprobe/core/session"
)

// session holds the files and choices as the page would, so that they can be saved as work.
func (f *scoringFlags) session(c *console, reported map[string]score.Ratio) (*session.Session, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	train := f.Input
	train.Reading.Split = corpus.Train.String()
	type source struct {
		flags inputFlags
		paths []string
		session.Stated
	}
	sources := []source{{f.Input, f.Gold, session.Stated{Role: session.Gold}}, {train, f.Train, session.Stated{Role: session.Gold}}}
	if f.File != "" {
		sources[0].paths, sources[0].Pair = []string{f.File}, true
	}
	for _, item := range f.predictionItems() {
		name, path := splitName(item)
		stated := session.Stated{Role: session.Predictions, Pair: f.File != "", System: name}
		if f1, given := reported[name]; given {
			stated.Reported = fmt.Sprintf("%.6g%%", 100*f1)
		}
		sources = append(sources, source{f.predictionFlags(), []string{path}, stated})
	}
	var files []session.Stated
	for _, s := range sources {
		var err error
		if s.Reading, err = s.flags.reading(); err == nil {
			s.Inputs, err = listInputs(c, s.paths...)
		}
		if err != nil {
			return nil, err
		}
		if len(s.Inputs) > 0 {
			files = append(files, s.Stated)
		}
	}
	return session.Assemble(files, session.Settings{
		Map: strings.Join(f.Types.Map, ", "), OnlyTypes: strings.Join(f.Types.OnlyTypes, ", "), Repair: string(f.Types.Repair),
		Genres: strings.Join(f.Genre, "; "), Seed: strconv.FormatUint(f.Seed, 10),
	}, f.Part)
}

func (f inputFlags) reading() (session.Reading, error) {
	o, err := f.options()
	return session.Reading{
		Format: string(o.Format), Scheme: string(o.Scheme), Encoding: o.Encoding, LabelColumn: strings.Join(o.LabelColumns, ","),
		Labels: strings.Join(o.LabelNames, ","), Offsets: o.Offsets, Split: o.Split, Source: o.Source, KeepAll: o.KeepUnannotated,
	}, err
}
