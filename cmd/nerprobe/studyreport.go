package main

import (
	"errors"
	"os"

	"nerprobe/core/notice"
	"nerprobe/core/report"
	"nerprobe/core/session"
	"nerprobe/core/study"
)

type studyStatusCommand struct {
	Kit    string      `arg:"" help:"The kit's folder or zip."`
	Report reportFlags `embed:""`
}

func (f *studyStatusCommand) Run(c *console) error {
	s, err := c.kitSession(f.Kit)
	if err != nil {
		return err
	}
	return f.Report.print(c, report.StudyStatus(s.Stored()))
}

type studyReportCommand struct {
	Paths  []string    `arg:"" name:"kit-or-results" help:"Kits' folders or zips, and results.json files, all of one recipe."`
	Types  mapFlags    `embed:""`
	Report reportFlags `embed:""`
}

func (*studyReportCommand) Help() string {
	return `The report holds no corpus text. With --format json it is a results.json, which others can merge with theirs.
It also brings the results.json in a kit's folder up to date.

Examples:

	nerprobe study report kit --format html > report.html
	nerprobe study report kit --map auto
	nerprobe study report ours.json theirs.json --format latex`
}

func (f *studyReportCommand) Run(c *console) error {
	defer sparingMemory(40)()
	var all *study.Results
	for _, path := range f.Paths {
		results, err := readResults(c, path, f.Types)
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

// readResults takes a results file, or a kit. A kit's folder gets its own results brought up to date.
func readResults(c *console, path string, types mapFlags) (*study.Results, error) {
	var s *session.Session
	_, err := c.archive(path)
	if info, _ := os.Stat(path); err == nil && info.IsDir() {
		var folder *kitFolder
		if folder, err = openKitFolder(c, path); err == nil {
			s, err = folder.session, folder.refreshResults(c)
		}
	} else if err == nil {
		s, err = c.kitSession(path)
	} else if errors.Is(err, errNoKit) {
		return readResultsFile(path, types)
	}
	if err != nil {
		return nil, err
	}
	kit, err := retyped(s, types)
	if err != nil {
		return nil, err
	}
	return kit.Results(), nil
}

func readResultsFile(path string, types mapFlags) (*study.Results, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	results, err := study.ReadResults(path, file)
	if err != nil {
		return nil, err
	}
	asked, _ := types.over(session.SettingsOf(results.Recipe.Settings())).Parse() // the flags have been checked
	if len(asked.Map) == 0 {
		asked.Map = results.Recipe.Map
	}
	if !results.Recipe.Scores(asked) {
		return nil, notice.At(path, 0, "results hold counts alone, so their types cannot be chosen afresh").
			Fix("Use --map and --only-types on the kit that they came from")
	}
	return results, nil
}
