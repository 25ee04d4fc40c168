package main

import (
	"path/filepath"
	"slices"

	"nerprobe/core/notice"
	"nerprobe/core/study"
)

type studyAddCommand struct {
	Kit   string     `arg:"" help:"The kit's folder."`
	Paths []string   `arg:"" name:"path" help:"Tagged files, or folders or archives of them, each as [NAME=]PATH."`
	Force forceFlag  `embed:""`
	Input inputFlags `embed:""`
}

func (*studyAddCommand) Help() string {
	return `Each file is matched to its set by its tokens. nerprobe perturb and nerprobe split make the kit's own sets,
given its corpus and seed. Without NAME=, a system is named after its file or folder, less the set's name.

Examples:

	nerprobe study add kit spacy.conll spacy-perturb-1.conll
	nerprobe study add kit mine=tagged-splits`
}

func (f *studyAddCommand) Run(c *console) error {
	kit, err := openKitFolder(c, f.Kit)
	if err != nil {
		return err
	}
	defer kit.root.Close()
	options, err := f.Input.options()
	if err != nil {
		return err
	}
	added := adding{kit: kit, force: f.Force.Force, from: map[systemTest]string{}}
	for _, item := range f.Paths {
		name, path := splitName(item)
		if path == item {
			name = ""
		}
		inputs, err := listInputs(c, path)
		if err != nil {
			return err
		}
		matches, warnings, err := kit.MatchFolder(name, filepath.ToSlash(filepath.Clean(path)), inputs, options)
		if err != nil {
			return err
		}
		c.warn(warnings...)
		for _, m := range matches {
			added.take(c, m)
		}
	}
	return added.finish(c)
}

type systemTest struct {
	system string
	study.Test
}

// adding takes files one by one, so that a file that is refused costs only itself.
type adding struct {
	kit     kitFolder
	force   bool
	from    map[systemTest]string // the file behind each prediction
	jobs    []systemTest          // to write, without their sets
	refused int
}

func (a *adding) take(c *console, m study.Matched) {
	err := m.Err
	if err == nil {
		c.warn(m.Warnings...)
		err = a.add(c, m.File, m.Prediction)
	}
	if err != nil {
		c.say("refused: %v", err)
		a.refused++
	}
}

func (a *adding) add(c *console, file string, p *study.Prediction) error {
	key := systemTest{p.System.Name, p.Tests()[0]}
	if first, twice := a.from[key]; twice {
		return notice.At(file, 0, "%s is already the %s of %s", first, key.Test, key.system).
			Fix("Name each system with NAME=PATH")
	}
	if _, exists := a.kit.Predicted(key.system, key.Test); exists && !a.force {
		return notice.At(file, 0, "the kit has the %s of %s", key.Test, key.system).
			Fix("Name another system with NAME=PATH, or add --force to replace it")
	}
	if err := a.kit.Add(p); err != nil {
		return err
	}
	c.say("%s: %s on %s", file, key.system, key.Test)
	a.from[key] = file
	if key.Set = ""; !slices.Contains(a.jobs, key) {
		a.jobs = append(a.jobs, key)
	}
	return nil
}

func (a *adding) finish(c *console) error {
	for _, job := range a.jobs {
		if err := a.kit.write(a.kit.PredictionFile(job.system, job.Job)); err != nil {
			return err
		}
	}
	if len(a.jobs) > 0 {
		if err := a.kit.writeResults(c); err != nil {
			return err
		}
	}
	switch {
	case a.refused > 0:
		return notice.New("added %s, and refused %d", notice.Count(len(a.from), "file"), a.refused)
	case len(a.from) == 0:
		return notice.New("there is no tagged test set to add").Fix("Name files that hold a system's labels")
	}
	return nil
}
