// Package load reads many files as one corpus. It decides which are left out, gives each of the others to its format,
// and works out splits and sources from their paths.
package load

import (
	"bufio"
	"errors"
	"slices"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// Gold reads a gold corpus.
func Gold(inputs []input.Input, o reader.Options) (*Loaded, error) {
	return (&loader{options: o, role: reader.AsGold}).load(inputs)
}

// Prediction reads a system's output. gold may block, and may give nil.
func Prediction(inputs []input.Input, gold func() (*corpus.Corpus, corpus.Scheme), o reader.Options) (*Loaded, error) {
	loaded, err := (&loader{options: o, role: reader.AsPrediction, gold: gold}).load(inputs)
	if n, refused := errors.AsType[*notice.Notice](err); refused {
		nameTwinFlags(n)
		if doubt, asks := errors.AsType[*reader.Doubt](err); asks {
			doubt.Option = goldsOwnFlag().ReplaceAllString("--"+doubt.Option, twinPrefix+"$1")[len("--"):]
		}
	} else if err == nil {
		for _, n := range loaded.Warnings {
			nameTwinFlags(n)
		}
	}
	return loaded, err
}

// Pair reads files that hold both. Warnings and choices go with the gold.
func Pair(inputs []input.Input, o reader.Options) (gold, predicted *Loaded, err error) {
	l := &loader{options: o, role: reader.AsPair}
	files, err := l.readAll(inputs)
	if err != nil {
		return nil, nil, err
	}
	if gold, err = l.join(files); err != nil {
		return nil, nil, err
	}
	for i, f := range files {
		f.Predicted.Format = f.Format
		files[i] = &readFile{Contents: f.Predicted, entry: f.entry}
	}
	l.warnings, l.files.Skipped = nil, nil
	if predicted, err = l.join(files); err != nil {
		return nil, nil, err
	}
	predicted.Warnings, predicted.Choices = nil, nil
	predicted.Systems, predicted.System = files[0].Systems, files[0].System
	return gold, predicted, nil
}

// A loader is one reading of some inputs.
type loader struct {
	options  reader.Options
	role     reader.Role
	gold     func() (*corpus.Corpus, corpus.Scheme)
	comparer *align.Comparer // with that gold, once a format asks

	files      input.Files
	companions map[string]*input.Entry // files that are read only when another asks for them
	warnings   []*notice.Notice
	tokens     int           // in the files so far
	text       *bufio.Reader // shared by the files, since a corpus may have thousands
}

// A readFile is a file with what it holds.
type readFile struct {
	*reader.Contents
	entry    *input.Entry
	choices  []reader.Choice
	warnings []*notice.Notice
	err      error // of a spare file, which matters only if it is kept
}

func (l *loader) warn(notes ...*notice.Notice) { l.warnings = append(l.warnings, notes...) }

func (l *loader) load(inputs []input.Input) (*Loaded, error) {
	files, err := l.readAll(inputs)
	if err != nil {
		return nil, err
	}
	return l.join(files)
}

// readAll parses the entries in the order in which they are stored, which a compressed tar archive needs.
func (l *loader) readAll(inputs []input.Input) ([]*readFile, error) {
	defer l.files.Close()
	entries, err := l.list(inputs)
	if err != nil {
		return nil, err
	}
	l.text = bufio.NewReaderSize(nil, scan.MaxLine+len("\r\n"))
	var files []*readFile
	for _, e := range entries {
		f, err := l.read(e)
		switch {
		case l.files.Cancelled() != nil:
			return nil, l.files.Cancelled()
		case errors.Is(err, reader.ErrNotData) && !e.Named && !namedAsData(e.Name):
			l.skipUnknown(e)
		case err != nil:
			return nil, err
		case f.err == nil && f.Corpus.Len() == 0:
			l.warn(f.warnings...)
			l.files.Skip(e.Name, "no sentences")
		default:
			files = append(files, f)
		}
	}
	if len(files) == 0 {
		return nil, l.nothingRead()
	}
	files = l.withoutSpares(files)
	for _, f := range files {
		if l.warn(f.warnings...); f.err != nil {
			return nil, f.err
		}
	}
	return l.withoutLabelLists(files), l.files.Finish()
}

// list opens the archives, and gives the entries that are to be parsed.
func (l *loader) list(inputs []input.Input) (entries []*input.Entry, err error) {
	if l.options, err = Resolve(l.options); err != nil {
		return nil, err
	}
	l.files.Rules, l.companions = Rules, map[string]*input.Entry{}
	if l.files.Encoding, err = input.FindEncoding(l.options.Encoding); err != nil {
		return nil, err
	}
	if err := l.files.List(inputs, l.options.Progress); err != nil {
		return nil, err
	}
	if entries, err = l.oneCopyOfOntoNotes(l.withoutPredictions(l.withoutCompanions(l.files.Entries))); err != nil {
		return nil, err
	}
	return entries, l.files.Start(entries)
}

// withoutCompanions sets aside the files that a format claims, such as the text beside brat's annotations.
func (l *loader) withoutCompanions(entries []*input.Entry) []*input.Entry {
	present := make(map[string]bool, len(entries))
	for _, e := range entries {
		present[input.PlainName(e.Name)] = true
	}
	return slices.DeleteFunc(entries, func(e *input.Entry) bool {
		name := input.PlainName(e.Name)
		claimed := slices.ContainsFunc(formats, func(format reader.Format) bool {
			wanted := l.options.Format == "" || l.options.Format == format.Name
			return wanted && format.Claims != nil && format.Claims(name, func(other string) bool { return present[other] })
		})
		if claimed {
			l.companions[name] = e
		}
		return claimed
	})
}

func (l *loader) oneCopyOfOntoNotes(entries []*input.Entry) ([]*input.Entry, error) {
	if len(entries) == 1 && entries[0].Named && !ontonotes.HoldsTrees(entries[0].Name) {
		return entries, nil
	}
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	var kept []*input.Entry
	trees := false
	for i, verdict := range ontonotes.Choose(names) {
		switch e := entries[i]; {
		case verdict.WhyNot != "":
			if l.files.Skip(e.Name, verdict.WhyNot); verdict.Bible {
				l.warn(ontonotes.BibleLeftOut())
			}
		case verdict.Document != "":
			l.companions[verdict.Document], trees = e, true
		default:
			kept = append(kept, e)
		}
	}
	if len(kept) == 0 && trees {
		return nil, ontonotes.TreesAlone()
	}
	return kept, nil
}

func (l *loader) nothingRead() error {
	if len(l.files.Skipped) == 0 {
		return notice.New("there are no files to read").Fix("Choose a corpus file, or a folder or archive that holds some")
	}
	first := l.listSkipped()[0]
	cause := "no sentences were found"
	if len(l.files.Skipped) > 1 {
		cause += " in " + notice.Count(len(l.files.Skipped), "file")
	}
	return notice.At(first.Name, 0, "%s (left out: %s)", cause, first.Why).
		Fix("Choose a corpus file, or a folder or archive that holds some")
}
