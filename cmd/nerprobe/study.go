package main

import (
	"archive/zip"
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

type studyCommand struct {
	Init   studyInitCommand   `cmd:"" help:"Make a kit: a recipe, its sets and its jobs."`
	Tag    studyRunCommand    `cmd:"" name:"run" help:"Run the built-in baselines on a kit."`
	Add    studyAddCommand    `cmd:"" help:"Add tagged files to a kit."`
	Status studyStatusCommand `cmd:"" help:"List a kit's done and missing jobs."`
	Report studyReportCommand `cmd:"" help:"Report on kits and results."`
}

func (*studyCommand) Help() string {
	return `Examples:

	nerprobe study init corpus --out kit
	nerprobe study run kit
	nerprobe study report kit --format html > report.html`
}

// A kitFolder is written through an os.Root, so that no name or link in a kit leads outside it.
type kitFolder struct {
	*study.Study
	root *os.Root
}

// openKitFolder opens a kit to add to. Close its root afterwards.
func openKitFolder(c *console, dir string) (kitFolder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return kitFolder{}, notice.At(dir, 0, "this is not a kit's folder").Fix("If it is a kit's zip, unpack it first")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return kitFolder{}, cannotRead(dir, err)
	}
	if inside, found := study.FindKit(root.FS()); found && inside != "." {
		defer root.Close()
		inner, err := root.OpenRoot(inside)
		if err != nil {
			return kitFolder{}, cannotRead(dir, err)
		}
		return openKitRoot(c, inner)
	}
	return openKitRoot(c, root)
}

func openKitRoot(c *console, root *os.Root) (kitFolder, error) {
	s, err := openKit(c, root.Name(), root.FS())
	if err != nil {
		root.Close()
	}
	return kitFolder{s, root}, err
}

func openKit(c *console, name string, fsys fs.FS) (*study.Study, error) {
	s, err := study.Open(filepath.ToSlash(name), fsys, 0)
	if err == nil {
		c.warn(s.Warnings...)
	}
	return s, err
}

// errNoKit marks a file that is not a zip, and so may be results.
var errNoKit = errors.New("this is neither a kit's folder nor its zip")

// readKit opens a kit's folder or zip.
func readKit(c *console, name string) (*study.Study, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, cannotRead(name, err)
	case info.IsDir():
		kit, err := openKitFolder(c, name)
		if err != nil {
			return nil, err
		}
		return kit.Study, kit.root.Close()
	case isStream(info):
		return nil, errNoKit
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, errNoKit
	}
	defer archive.Close()
	return openKit(c, name, archive)
}

// write puts a file in place whole, whenever the process may be killed.
func (k kitFolder) write(file bundle.File) error {
	shown := filepath.Join(k.root.Name(), filepath.FromSlash(file.Name))
	draft := path.Join(path.Dir(file.Name), ".nerprobe-"+rand.Text())
	if err := k.root.MkdirAll(path.Dir(file.Name), 0o777); err != nil {
		return cannotWrite(shown, err)
	}
	out, err := k.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(shown, err)
	}
	if err = cmp.Or(buffered(out, file.Write), out.Close()); err == nil {
		err = k.root.Rename(draft, file.Name)
	}
	if err != nil {
		_ = k.root.Remove(draft) // the first failure is the one to report
	}
	return cannotWrite(shown, err)
}

func (k kitFolder) writeResults(c *console) error {
	summary := k.Results().Summary()
	c.warn(summary.Notices...)
	return k.write(bundle.File{Name: study.ResultsFile, Write: summary.Write})
}
