package suite

import (
	"errors"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// Options say how every folder is read and scored.
type Options struct {
	Gold, Predictions format.Options
	TakePart          func(*format.Loaded) (*evaluation.Gold, error) // that is scored
	Settings          evaluation.Settings
}

// Evaluate scores the folder's systems on its corpus. The notices are its warnings in full, which may quote the corpus.
func (f Folder) Evaluate(o Options) (*evaluation.Result, []*notice.Notice, error) {
	inputs, runs, err := f.Sort()
	if err != nil {
		return nil, nil, err
	}
	loaded, err := format.Read(inputs, o.Gold)
	if err != nil {
		return nil, nil, err
	}
	gold, err := o.TakePart(loaded)
	if err != nil {
		return nil, nil, f.blame(err)
	}
	gold.Warnings = append(gold.Warnings, f.warnOfRuns(runs)...)
	predictions := make([]*evaluation.Prediction, len(runs))
	for i, run := range runs {
		if predictions[i], err = gold.Read(run.System, run.Inputs, o.Predictions); err != nil {
			return nil, nil, err
		}
	}
	if o.Settings.Genres, err = corpus.ParseGenres(loaded.Corpus, nil); err != nil {
		return nil, nil, f.blame(err)
	}
	e, err := evaluation.Evaluate(gold, predictions, o.Settings, nil)
	if err != nil {
		return nil, nil, f.blame(err)
	}
	result := e.Result // a copy, which keeps no corpus alive
	if result.Systems == nil {
		result.Systems = []evaluation.System{}
	}
	return &result, e.Notices, nil
}

// blame names the folder in a notice that names no file.
func (f Folder) blame(err error) error {
	if n, isNotice := errors.AsType[*notice.Notice](err); isNotice && n.File == "" {
		placed := *n
		placed.File = f.Path
		return &placed
	}
	return err
}

func (f Folder) warnOfRuns(runs []Run) (warnings []*notice.Notice) {
	if len(runs) == 0 {
		return []*notice.Notice{notice.At(f.Path, 0, "the folder has no predictions").Fix(layoutRemedy)}
	}
	for i, run := range runs {
		if slices.ContainsFunc(runs[:i], func(other Run) bool { return other.System == run.System && (other.Loose || run.Loose) }) {
			warnings = append(warnings, notice.At(run.Path, 0, "this is taken for another run of %s, only because of its name", run.System).
				Fix("Put a system's runs in predictions/SYSTEM/, and give other systems other names"))
		}
	}
	return warnings
}

const layoutRemedy = "Put them in predictions/SYSTEM.conll, or in predictions/SYSTEM/RUN.conll for several runs"
