package study

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/study/internal/jsonfile"
	"nerprobe/core/study/internal/match"
)

// A Loose prediction is a tagged file from outside a kit.
type Loose struct {
	System     string // if empty, the file's name without that of its set, or else its folder's
	File       string // a path with slashes
	Corpus     *corpus.Corpus
	LabelsOnly bool
}

// Match finds the set that a file was made for by its tokens and, where several have those, by its path.
// It leaves the study as it is: pass the result to [Study.Add].
func (s *Study) Match(l Loose) (*Prediction, []*notice.Notice, error) {
	found, err := s.candidates().Find(match.File{Path: l.File, Corpus: l.Corpus, LabelsOnly: l.LabelsOnly})
	if err != nil {
		return nil, nil, err
	}
	warnings := found.Warnings
	repairs, err := s.Recipe.Repair.Check(l.Corpus, "predicted")
	if err != nil {
		return nil, nil, err
	}
	if repairs != nil {
		warnings = append(warnings, repairs)
	}
	p, err := s.Aligned(cmp.Or(l.System, match.SystemName(l.File, found.Test)), Test(found.Test), found.Entities)
	if err != nil {
		return nil, nil, jsonfile.InFile(l.File, err)
	}
	if align.SameEntities(found.Gold.Entities, found.Entities) {
		warnings = append(warnings, align.EqualsGold(l.File))
	}
	p.isGold = slices.Equal(found.Gold.Identities(), found.Gold.With(found.Entities).Identities())
	return p, warnings, nil
}

func (s *Study) candidates() match.Candidates {
	c := match.Candidates{Sets: s.sets, Seed: s.seed, FewestChanged: len(s.standard.test)}
	for _, job := range s.Jobs {
		for _, set := range job.Tag {
			c.Tests = append(c.Tests, match.Test{Job: job.Name, Set: set})
		}
	}
	for _, draw := range s.draws {
		c.FewestChanged = min(c.FewestChanged, max(draw.ChangedSentences, 1))
	}
	return c
}

// Stem is what a path says of the system that tagged a test: the path without its extensions and the test's names.
// For example, out/mine/test.conll and out/mine-test.conll.pred both give out/mine.
func Stem(file string, t Test) string { return match.Stem(file, match.Test(t)) }

// Matched is what came of one file, or of a folder that is one set: a prediction with its warnings, or a refusal.
type Matched struct {
	File       string
	Inputs     []format.Input
	Prediction *Prediction
	Warnings   []*notice.Notice
	Err        error
}

// MatchFolder matches each file of a folder or archive, or else all of them as one set. It passes over what nerprobe
// perturb and split wrote there themselves, with a warning. system may be empty.
func (s *Study) MatchFolder(
	system, folder string, inputs []format.Input, o format.Options,
) (all []Matched, warnings []*notice.Notice, err error) {
	if inputs, err = format.Unpack(inputs, o.Progress); err != nil {
		return nil, nil, err
	}
	var ownFiles []string
	for _, input := range inputs {
		if stem, _, _ := strings.Cut(path.Base(input.Name), "."); !input.Named && (stem == "train" || stem == "dev") {
			ownFiles = append(ownFiles, input.Name)
			continue
		}
		m := Matched{File: input.Name, Inputs: []format.Input{input}}
		m.Prediction, m.Warnings, m.Err = s.matchInputs(system, m.File, m.Inputs, o)
		if m.Err != nil && len(all) == 0 && len(inputs) > 1 {
			if p, warnings, err := s.matchInputs(system, folder, inputs, o); err == nil {
				return []Matched{{folder, inputs, p, warnings, nil}}, nil, nil
			}
		}
		if m.Err == nil && m.Prediction.isGold && !input.Named {
			ownFiles = append(ownFiles, input.Name)
		} else {
			all = append(all, m)
		}
	}
	if len(ownFiles) > 0 {
		warnings = append(warnings, notice.At(ownFiles[0], 0,
			"the file is passed over (%s in all), as training data or the gold's own labels",
			notice.Count(len(ownFiles), "file")).Fix("To score such a file, give it on its own"))
	}
	return all, warnings, nil
}

// matchInputs reads the predictions for one set, and passes them to [Study.Match].
func (s *Study) matchInputs(
	system, name string, inputs []format.Input, o format.Options,
) (*Prediction, []*notice.Notice, error) {
	loaded, err := format.ReadPrediction(inputs, nil, corpus.IOB2, o)
	switch {
	case errors.Is(err, format.ErrNeedsGold):
		loaded, err = s.readWithoutText(name, inputs, o)
	case err == nil && loaded.WantsGold: // only the gold can tell its own column from the prediction's
		var found match.Found
		found, err = s.candidates().Find(match.File{Path: name, Corpus: loaded.Corpus, LabelsOnly: loaded.LabelsOnly})
		if err == nil {
			loaded, err = format.ReadPrediction(inputs, found.Gold, corpus.IOB2, o)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	p, warnings, err := s.Match(Loose{system, name, loaded.Corpus, loaded.LabelsOnly})
	return p, append(loaded.Warnings, warnings...), err
}

// readWithoutText reads predictions that have no words of their own, so that only their path can name their set.
func (s *Study) readWithoutText(name string, inputs []format.Input, o format.Options) (*format.Loaded, error) {
	test, err := match.ByPath(s.candidates().Tests, name)
	if err != nil {
		return nil, err
	}
	gold, err := s.Set(test.Set)
	if err != nil {
		return nil, err
	}
	return format.ReadPrediction(inputs, gold, corpus.IOB2, o)
}
