package study

import (
	"errors"
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// Matched is what came of one file: a prediction with its warnings, or a refusal.
type Matched struct {
	File       string
	Prediction *Prediction
	Warnings   []*notice.Notice
	Err        error
}

// MatchFolder matches each file of a folder or archive, or else all of them as one set. It passes over what nerprobe
// perturb and split wrote there themselves. system may be empty.
func (s *Study) MatchFolder(system, folder string, inputs []format.Input, o format.Options) ([]Matched, error) {
	inputs, err := format.Unpack(inputs, nil)
	if err != nil {
		return nil, err
	}
	var all []Matched
	for _, input := range inputs {
		if stem, _, _ := strings.Cut(path.Base(input.Name), "."); !input.Named && (stem == "train" || stem == "dev") {
			continue
		}
		m := Matched{File: input.Name}
		m.Prediction, m.Warnings, m.Err = s.MatchFile(system, input, o)
		if m.Err != nil && len(all) == 0 && len(inputs) > 1 {
			if p, warnings, err := s.matchInputs(system, folder, inputs, o); err == nil {
				return []Matched{{folder, p, warnings, nil}}, nil
			}
		}
		all = append(all, m)
	}
	return slices.DeleteFunc(all, func(m Matched) bool {
		return len(inputs) > 1 && m.Err == nil && m.Prediction.isGold
	}), nil
}

// MatchFile reads one file of predictions, and passes it to [Study.Match]. system may be empty.
func (s *Study) MatchFile(system string, file format.Input, o format.Options) (*Prediction, []*notice.Notice, error) {
	return s.matchInputs(system, file.Name, []format.Input{file}, o)
}

func (s *Study) matchInputs(
	system, name string, inputs []format.Input, o format.Options,
) (*Prediction, []*notice.Notice, error) {
	loaded, err := format.ReadPrediction(inputs, nil, corpus.IOB2, o)
	if errors.Is(err, format.ErrNeedsGold) {
		loaded, err = s.readBesideGold(name, inputs, o)
	}
	if err != nil {
		return nil, nil, err
	}
	p, warnings, err := s.Match(Loose{system, strings.TrimSuffix(name, ".gz"), loaded.Corpus, loaded.LabelsOnly})
	return p, append(loaded.Warnings, warnings...), err
}

// readBesideGold reads predictions that have no text of their own, so that only their path can name their set.
func (s *Study) readBesideGold(name string, inputs []format.Input, o format.Options) (*format.Loaded, error) {
	test, err := choose(s.Results().Design.tests(), name)
	if err != nil {
		return nil, err
	}
	gold, err := s.Set(test.Set)
	if err != nil {
		return nil, err
	}
	return format.ReadPrediction(inputs, gold, corpus.IOB2, o)
}
