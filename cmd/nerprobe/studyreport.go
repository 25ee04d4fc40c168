package main

import (
	"errors"
	"os"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/report"
	"nerprobe/core/study"
)

type studyStatusCommand struct {
	Kit    string      `arg:"" help:"The kit's folder or zip."`
	Report reportFlags `embed:""`
}

func (f *studyStatusCommand) Run(c *console) error {
	s, err := needKit(c, f.Kit)
	if err != nil {
		return err
	}
	return f.Report.print(c, report.StudyStatus(s))
}

type studyReportCommand struct {
	Paths  []string      `arg:"" name:"kit-or-results" help:"Kits' folders or zips, and results.json files, all of one recipe."`
	Types  kitTypesFlags `embed:""`
	Report reportFlags   `embed:""`
}

// kitTypesFlags choose a kit's types afresh, for one command.
type kitTypesFlags struct {
	Map       []string `help:"Rename types in a kit, in place of the recipe's map." placeholder:"OLD=NEW" sep:"none"`
	OnlyTypes []string `help:"Keep only these types of a kit, in place of the recipe's choice." placeholder:"A,B" sep:"none"`
}

func (f kitTypesFlags) settings() (evaluation.Settings, error) {
	return typeFlags{Map: f.Map, OnlyTypes: f.OnlyTypes}.settings()
}

func (f kitTypesFlags) apply(s *study.Study) error {
	types, err := f.settings()
	if err != nil {
		return err
	}
	return retype(s, types.Map, types.OnlyTypes)
}

func (*studyReportCommand) Help() string {
	return `The report holds no corpus text. With --format json it is a results.json, which others can merge with theirs.
It also brings the results.json in a kit's folder up to date.

Examples:

	nerprobe study report kit --format html > report.html
	nerprobe study report kit --map PERSON=PER --map GPE=LOC --only-types PER,LOC,ORG
	nerprobe study report ours.json theirs.json --format latex`
}

func (f *studyReportCommand) Run(c *console) error {
	types, err := f.Types.settings()
	if err != nil {
		return err
	}
	var all *study.Results
	for _, path := range f.Paths {
		results, err := readResults(c, path, types)
		if err != nil {
			return err
		}
		if all == nil {
			all = results
		} else if all, err = study.Merge(all, results, path); err != nil {
			return err
		}
	}
	summary := all.Summary()
	c.warn(summary.Notices...)
	return f.Report.print(c, report.Study(summary))
}

func readResults(c *console, path string, types evaluation.Settings) (*study.Results, error) {
	s, err := readKitAndRefresh(c, path)
	if err == nil {
		if err := retype(s, types.Map, types.OnlyTypes); err != nil {
			return nil, err
		}
		return s.Results(), nil
	}
	if !errors.Is(err, errNoKit) {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	results, err := study.ReadResults(path, file)
	if err == nil && !results.Recipe.Scores(types.Map, types.OnlyTypes) {
		return nil, notice.At(path, 0, "results hold counts alone, so their types cannot be chosen afresh").
			Fix("Use --map and --only-types on the kit that they came from")
	}
	return results, err
}

func readKitAndRefresh(c *console, path string) (*study.Study, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return readKit(c, path)
	}
	kit, err := openKitFolder(c, path)
	if err != nil {
		return nil, err
	}
	defer kit.root.Close()
	return kit.Study, kit.refreshResults(c)
}
