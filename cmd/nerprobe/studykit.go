package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"nerprobe/cmd/nerprobe/internal/disk"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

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

// needKit opens a kit's folder or zip, for a command that takes nothing else.
func needKit(c *console, name string) (*study.Study, error) {
	s, err := readKit(c, name)
	if errors.Is(err, errNoKit) {
		return nil, notice.At(name, 0, "%v", err).
			Fix("Make a kit with nerprobe study init; results hold counts alone, and cannot stand in for one")
	}
	return s, err
}

// lockFile is held by every tool while it changes a kit's predictions or results.
const lockFile = ".lock"

// locked does some work while no other command or runner changes the kit.
func (k kitFolder) locked(c *console, work func() error) error {
	unlock, held := disk.Lock(filepath.Join(k.root.Name(), lockFile), func() {
		c.say("Waiting for another command that is writing to %s.", k.root.Name())
	})
	defer unlock()
	if held { // then every draft is a dead process's
		for _, folders := range []string{".", "sets", "pools", "predictions/*"} {
			drafts, _ := fs.Glob(k.root.FS(), path.Join(folders, disk.DraftPrefix+"*")) // the pattern is well formed
			for _, draft := range drafts {
				_ = k.root.Remove(draft)
			}
		}
	}
	return work()
}

// reread takes in what others have written since the kit was opened. The kit must be locked.
func (k kitFolder) reread(c *console) error {
	warnings, err := k.Reread(filepath.ToSlash(k.root.Name()), k.root.FS())
	c.warn(slices.DeleteFunc(warnings, func(n *notice.Notice) bool {
		return slices.ContainsFunc(k.Warnings, func(said *notice.Notice) bool { return *said == *n })
	})...)
	return err
}

// write puts files in place, each whole, whenever the process may be killed. results.json goes before any other file
// changes, so it may be missing, but is never out of date. The kit must be locked.
func (k kitFolder) write(files ...bundle.File) error {
	shown := func(name string) string { return filepath.Join(k.root.Name(), filepath.FromSlash(name)) }
	drafts := make([]*disk.Draft, len(files))
	for i, file := range files {
		drafts[i] = disk.NewDraft(k.root, filepath.FromSlash(file.Name))
		defer drafts[i].Discard()
		if err := k.root.MkdirAll(path.Dir(file.Name), 0o777); err != nil {
			return cannotWrite(shown(file.Name), err)
		}
		if err := drafts[i].Write(file.Write); err != nil {
			return cannotWrite(shown(file.Name), err)
		}
	}
	if len(files) > 0 && files[0].Name != study.ResultsFile {
		if err := k.root.Remove(study.ResultsFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return cannotWrite(shown(study.ResultsFile), err)
		}
	}
	if failed, err := disk.PutInPlace(drafts...); err != nil {
		return cannotWrite(shown(files[failed].Name), err)
	}
	return nil
}

// writeWithResults writes some files and then results.json, whose warnings it prints.
func (k kitFolder) writeWithResults(c *console, files ...bundle.File) error {
	summary := k.Results().Summary()
	c.warn(summary.Notices...)
	return k.write(append(files, bundle.File{Name: study.ResultsFile, Write: summary.Write})...)
}

// refreshResults brings results.json up to date with predictions that other tools have added or removed.
func (k kitFolder) refreshResults(c *console) error {
	info, missing := k.root.Stat(study.ResultsFile)
	if out, isFile := c.out.(*os.File); isFile && missing == nil {
		if outInfo, err := out.Stat(); err == nil && os.SameFile(info, outInfo) {
			return nil // the report itself is going there
		}
	}
	return k.locked(c, func() error {
		if err := k.reread(c); err != nil || missing != nil && len(k.Systems()) == 0 {
			return err
		}
		var fresh bytes.Buffer
		if err := k.Results().Summary().Write(&fresh); err != nil {
			return err
		}
		if missing == nil && info.Size() == int64(fresh.Len()) {
			if old, err := k.root.ReadFile(study.ResultsFile); err == nil && bytes.Equal(old, fresh.Bytes()) {
				return nil
			}
		}
		err := k.write(bundle.File{Name: study.ResultsFile, Write: func(w io.Writer) error {
			_, err := fresh.WriteTo(w)
			return err
		}})
		if err != nil {
			c.warn(notice.At(filepath.Join(k.root.Name(), study.ResultsFile), 0, "it is out of date, and cannot be written").
				Fix("To share the results, save them with --format json"))
		}
		return nil
	})
}
