package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/report"
	"nerprobe/core/session"
	"nerprobe/core/suite"
)

type suiteCommand struct {
	Folders   []string    `arg:"" name:"folder" help:"A folder for each corpus, or one that holds such folders."`
	Part      string      `help:"The part of each corpus to score, where it has several: test (the default), dev, train, unsplit or all." enum:",test,dev,train,unsplit,all" default:"" placeholder:"NAME"`
	Types     typeFlags   `embed:""`
	Seed      uint64      `help:"Seed for intervals and tests." default:"1"`
	Report    reportFlags `embed:""`
	Input     inputFlags  `embed:""`
	PredInput inputFlags  `embed:"" prefix:"pred-"`
}

func (*suiteCommand) Help() string {
	return `Each folder holds a corpus, and beside it predictions/SYSTEM.conll, or predictions/SYSTEM/RUN.conll for
several runs. Any format will do. Each corpus is scored alone, as nerprobe score would score it.

Examples:

	nerprobe suite wnut17 conll03 crossner/*
	nerprobe suite corpora --table suite --format latex`
}

func (f *suiteCommand) Run(c *console) error {
	o, err := f.options()
	if err != nil {
		return err
	}
	folders, names, err := findFolders(c, f.Folders)
	if err != nil {
		return err
	}
	var corpora []evaluation.SuiteCorpus
	for i, folder := range folders {
		var finish func()
		o.Gold.Progress, finish = c.progress("Reading " + names[i])
		result, warnings, err := folder.Evaluate(o)
		if finish(); err != nil {
			return err
		}
		c.warn(warnings...)
		corpora = append(corpora, evaluation.SuiteCorpus{Name: names[i], Result: result})
	}
	s, err := evaluation.NewSuite(corpora, o.Settings)
	if err != nil {
		return err
	}
	if len(s.Systems) == 0 {
		return notice.New("no folder has predictions, so there is nothing to score")
	}
	c.warn(s.Notices...)
	return f.Report.print(c, report.Suite(s))
}

func (f *suiteCommand) options() (o suite.Options, err error) {
	if o.Settings, err = f.Types.settings(); err != nil {
		return o, err
	}
	if o.Gold, err = f.Input.options(); err != nil {
		return o, err
	}
	o.Settings.Seed = f.Seed
	o.TakePart = func(loaded *format.Loaded) (*evaluation.Gold, error) { return session.NewGold(loaded, f.Part) }
	o.Predictions, err = (&scoringFlags{Input: f.Input, PredInput: f.PredInput}).predictionFlags().options()
	return o, err
}

// findFolders gives the corpora at some paths, in the order given, and their names.
func findFolders(c *console, paths []string) (folders []suite.Folder, names []string, err error) {
	var wholePaths []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return nil, nil, notice.At(path, 0, "this is a file").Fix("Name the folder that holds a corpus and its folder predictions")
		}
		inputs, err := listInputs(c, path)
		if err != nil {
			return nil, nil, err
		}
		for _, folder := range suite.Within(filepath.ToSlash(filepath.Clean(path)), inputs) {
			whole, err := filepath.Abs(folder.Path)
			if err != nil {
				return nil, nil, cannotRead(folder.Path, err)
			}
			if whole = filepath.ToSlash(whole); slices.Contains(wholePaths, whole) {
				return nil, nil, usage("the folder %s is given twice", folder.Path)
			}
			folders, wholePaths = append(folders, folder), append(wholePaths, whole)
		}
	}
	return folders, suite.Names(wholePaths), nil
}

// pointToSuite adds to the refusal of predictions that do not fit a gold which was given in several parts.
func pointToSuite(err error, golds []string) error {
	if err == nil || len(golds) < 2 || errors.As(err, new(usageError)) {
		return err
	}
	return fmt.Errorf("%w Every --gold is read as part of one corpus; to score several corpora, use nerprobe suite", err)
}
