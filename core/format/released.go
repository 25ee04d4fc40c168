package format

import (
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/load"
	"nerprobe/core/format/internal/reader"
)

// The released types are declared in this package, so that those under internal are free to change. This file carries
// values between the two.

func each[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

func (in Input) inner() input.Input {
	return input.Input{Name: in.Name, Size: in.Size, Named: in.Named, Open: func() (input.File, error) { return in.Open() }}
}

func publicInput(in input.Input) Input {
	return Input{Name: in.Name, Size: in.Size, Named: in.Named, Open: func() (File, error) { return in.Open() }}
}

func publicName(name reader.Name) Name { return Name(name) }

func (o Options) inner() reader.Options {
	return reader.Options{
		Format: reader.Name(o.Format), Scheme: o.Scheme, Split: o.Split, Source: o.Source, Encoding: o.Encoding,
		LabelColumn: o.LabelColumn, LabelColumns: o.LabelColumns, PredictedColumns: o.PredictedColumns, LabelNames: o.LabelNames,
		Offsets: o.Offsets, Unlabelled: o.Unlabelled, KeepUnannotated: o.KeepUnannotated, MaxTokens: o.MaxTokens, Progress: o.Progress,
	}
}

func publicLoaded(l *load.Loaded) *Loaded {
	if l == nil {
		return nil
	}
	return &Loaded{
		Corpus: l.Corpus, Whole: l.Whole, Format: Name(l.Format), Scheme: l.Scheme, Warnings: l.Warnings, Choices: l.Choices,
		OntoNotes: l.OntoNotes, LabelsOnly: l.LabelsOnly, LabelColumns: l.LabelColumns, Answers: l.Answers, WantsGold: l.WantsGold,
		Skipped: each(l.Skipped, func(s input.Skipped) Skipped { return Skipped(s) }),
		Files: each(l.Files, func(f load.FileInfo) FileInfo {
			return FileInfo{f.Name, Name(f.Format), f.Scheme, f.Split, f.Source, f.Sentences}
		}),
	}
}
