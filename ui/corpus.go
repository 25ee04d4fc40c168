package ui

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// corpusFiles are a corpus's files and how to read them.
type corpusFiles struct {
	inputs   []format.Input // none for a corpus that came in a kit
	reading  Fields
	assigned map[string]assignment // by file
	err      error                 // why they were refused
}

// An assignment overrides one file's split or source. An empty field leaves what was detected.
type assignment struct{ split, source string }

type loadedCorpus struct {
	corpusFiles
	detected   *format.Loaded
	loaded     *format.Loaded // with the assignments
	lastColumn *format.Loaded // predictions that stood beside the gold
	part       string
	gold       *evaluation.Gold
	inventory  *evaluation.Inventory
}

// readingOptions reads the form that overrides what is detected.
func (a *App) readingOptions(f Fields, what string) (format.Options, error) {
	o := format.Options{
		Format: format.Name(f.Get("format")), Scheme: corpus.Scheme(f.Get("scheme")), Encoding: f.Get("encoding"),
		Offsets: f.Get("offsets"), Split: f.Get("split"), Source: f.Get("source"), MaxTokens: corpus.MaxPageTokens,
		Progress: a.progress(what),
	}
	var err error
	if column := f.Get("label-column"); column != "" {
		if o.LabelColumn, err = strconv.Atoi(column); err != nil {
			return o, notice.New("%q is not a column", column).Fix("Write its number, counted from 1")
		}
	}
	if names := f.Get("labels"); names != "" {
		o.LabelNames, err = format.ParseLabelNames(names)
	}
	return o, err
}

func (a *App) readCorpus(files corpusFiles) (*loadedCorpus, error) {
	o, err := a.readingOptions(files.reading, "Reading the corpus")
	if err != nil {
		return nil, err
	}
	c := &loadedCorpus{corpusFiles: files}
	if c.detected, err = format.Read(files.inputs, o); err != nil {
		return nil, err
	}
	if c.detected.LabelColumns > 1 && o.LabelColumn == 0 {
		if c.detected, c.lastColumn, err = format.ReadPair(files.inputs, o); err != nil {
			return nil, err
		}
	}
	return c, c.settle()
}

// settle applies the assignments, and takes the part to score.
func (c *loadedCorpus) settle() (err error) {
	loaded := *c.detected
	if from := loaded.Corpus; len(c.assigned) > 0 {
		loaded.Corpus, err = from.Assign(func(sentence int) (corpus.Split, string) {
			own := c.assigned[from.Files[from.Document(sentence).File]]
			split, _ := corpus.ParseSplit(cmp.Or(own.split, from.Sentences[sentence].Split.String()))
			return split, cmp.Or(own.source, from.Source(sentence))
		})
		if err != nil {
			return err
		}
	}
	parts := evaluation.Parts(loaded.Corpus)
	if c.part != evaluation.WholeCorpus && !slices.Contains(parts, c.part) {
		c.part = ""
		if len(parts) > 1 && !slices.Contains(parts, corpus.Test.String()) {
			c.part = parts[len(parts)-1]
		}
	}
	c.loaded, c.inventory = &loaded, evaluation.Inspect(&loaded)
	c.gold, err = evaluation.NewGold(&loaded, c.part)
	return err
}

// addCorpus joins files to the corpus if they are splits that it lacks, and otherwise replaces it.
func (a *App) addCorpus(e Event) error {
	rest, err := a.takeStudyFiles(e.Files)
	if err != nil || len(rest) == 0 {
		return err
	}
	if a.completes(rest) {
		return a.load(a.corpus.with(rest), true)
	}
	// OntoNotes comes in two halves, which people choose one after the other.
	if half := a.refused; half != nil && errors.Is(half.err, format.ErrOtherHalf) {
		if c, err := a.readCorpus(half.with(rest)); err == nil {
			return a.adopt(c, false)
		}
	}
	err = a.load(corpusFiles{inputs: rest}, false)
	if errors.Is(err, format.ErrOtherHalf) && a.corpus != nil && a.corpus.loaded.Format == format.LDCName {
		return a.load(a.corpus.with(rest), true)
	}
	return err
}

func (f corpusFiles) with(more []format.Input) corpusFiles {
	f.inputs = slices.Concat(f.inputs, more)
	return f
}

func (a *App) completes(inputs []format.Input) bool {
	if a.corpus == nil || a.isDemo || len(a.corpus.inputs) == 0 {
		return false
	}
	parts := evaluation.Parts(a.corpus.loaded.Corpus)
	return !slices.Contains(parts, corpus.Unsplit.String()) && !slices.ContainsFunc(inputs, func(in format.Input) bool {
		split := format.SplitOf(in.Name)
		return split == corpus.Unsplit || slices.Contains(parts, split.String())
	})
}

// load reads files as the corpus. If they are refused, what was loaded stays. same keeps the user's other choices.
func (a *App) load(files corpusFiles, same bool) error {
	c, err := a.readCorpus(files)
	if err != nil {
		if files.err = err; !errors.Is(err, errCancelled) {
			a.refused = &files
			a.turnTo("data")
		}
		return err
	}
	return a.adopt(c, same)
}

// adopt makes a corpus the current one, and reads the predictions against it.
func (a *App) adopt(c *loadedCorpus, same bool) error {
	old, next := a.workspace, &workspace{corpus: c, numbered: a.numbered}
	if same || old.corpus == nil {
		next.choices, next.plan, next.opened, next.study, next.isDemo = old.choices, old.plan, old.opened, old.study, old.isDemo
	}
	a.replace(next)
	if same || old.corpus == nil {
		a.replaced = nil
	}
	for _, p := range old.predictions {
		if len(p.inputs) > 0 {
			again := *p
			if again.aligned = nil; !same {
				again.entered = ""
			}
			// Predictions that do not fit another corpus go with the old one, unless they were waiting for the new.
			if err := a.take(&again, same || old.corpus == nil || old.isDemo); err != nil {
				a.workspace, a.replaced = old, nil
				return err
			}
		}
	}
	if c.lastColumn != nil {
		a.takeLastColumn()
	}
	if a.screen == "data" || !same {
		a.turnTo("data")
		if len(a.aligned()) > 0 && !same {
			a.turnTo("scores")
		}
	}
	return nil
}

func (a *App) rereadCorpus(e Event) error {
	if a.corpus == nil || len(a.corpus.inputs) == 0 {
		return nil
	}
	files := a.corpus.corpusFiles
	files.reading = e.Fields
	err := a.load(files, true)
	a.refused = nil // the corpus's own form is there to try again
	return err
}

func (a *App) retryCorpus(e Event) error {
	if a.refused == nil {
		return nil
	}
	return a.load(corpusFiles{inputs: a.refused.inputs, reading: e.Fields}, false)
}

func (a *App) forgetRefused(Event) error {
	a.refused = nil
	return nil
}

func (a *App) keepBoth(Event) error {
	if !a.canKeepBoth() {
		return nil
	}
	both := a.replaced.corpus.with(a.corpus.inputs)
	c, err := a.readCorpus(both)
	if err != nil {
		return err
	}
	a.workspace = a.replaced
	return a.adopt(c, true)
}

func (a *App) canKeepBoth() bool {
	return a.replaced != nil && a.replaced.corpus != nil && len(a.replaced.corpus.inputs) > 0 &&
		a.corpus != nil && len(a.corpus.inputs) > 0 && !a.isDemo
}

// assign takes each file's split and source, and the part to score, without reading the files again.
func (a *App) assign(e Event) error {
	if a.corpus == nil {
		return nil
	}
	c := *a.corpus
	c.assigned, c.part = maps.Clone(c.assigned), e.Fields.Get("part")
	if splits, sources := e.Fields["split"], e.Fields["source"]; len(splits) == len(c.detected.Files) &&
		len(sources) == len(splits) {
		c.assigned = map[string]assignment{}
		for i, file := range c.detected.Files {
			if own := (assignment{splits[i], sources[i]}); own != (assignment{}) {
				c.assigned[file.Name] = own
			}
		}
	}
	if err := c.settle(); err != nil {
		return err
	}
	return a.adopt(&c, true)
}

// moveToPredictions corrects a file that was taken for part of the corpus.
func (a *App) moveToPredictions(e Event) error {
	if a.corpus == nil {
		return nil
	}
	files := a.corpus.corpusFiles
	at := slices.IndexFunc(files.inputs, func(in format.Input) bool { return in.Name == e.Value })
	if at < 0 || len(files.inputs) == 1 {
		return nil
	}
	moved := files.inputs[at]
	files.inputs = slices.Delete(slices.Clone(files.inputs), at, at+1)
	if err := a.load(files, true); err != nil {
		return err
	}
	return a.addPredictions(Event{Files: []format.Input{moved}})
}
