package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"nerprobe/cmd/nerprobe/internal/disk"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/core/study"
)

// A kitFolder is a kit that a command adds to. It is written through an os.Root, so that no name or link in it leads outside.
type kitFolder struct {
	*study.Kit
	root    *os.Root
	session *session.Session // as it was opened
	stamp   string           // of its files then
}

// stampOf changes whenever a kit's recipe, jobs or predictions do.
func stampOf(root *os.Root) string {
	names, _ := fs.Glob(root.FS(), "predictions/*/*") // the pattern is well formed
	var stamp strings.Builder
	for _, name := range append(names, study.RecipeFile, study.JobsFile) {
		if info, err := root.Stat(name); err == nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// openKitFolder opens a kit to add to.
func openKitFolder(c *console, dir string) (*kitFolder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, notice.At(dir, 0, "this is not a kit's folder").Fix("If it is a kit's zip, unpack it first")
	}
	root, err := c.kitRoot(dir)
	if err != nil {
		return nil, err
	}
	stamp := stampOf(root)
	s, err := c.session(session.OpenKit(filepath.ToSlash(root.Name()), root.FS()))
	if err != nil {
		return nil, err
	}
	return &kitFolder{s.Stored(), root, s, stamp}, nil
}

// sparingMemory lets garbage grow to only some per cent of the heap, until the function that it gives is called. A kit is
// mostly flat arrays, which cost the collector little.
func sparingMemory(percent int) (restore func()) {
	usual := debug.SetGCPercent(percent)
	more := make([]byte, 60<<20) // than the ballast in main
	return func() {
		debug.SetGCPercent(usual)
		runtime.KeepAlive(more)
	}
}

// lockFile is held by every tool while it changes a kit's predictions or results.
const lockFile = ".lock"

// locked does some work while no other command or runner changes the kit.
func (k *kitFolder) locked(c *console, work func() error) error {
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
func (k *kitFolder) reread(c *console) error {
	now, err := k.Reread(filepath.ToSlash(k.root.Name()), k.root.FS())
	if err != nil {
		return err
	}
	c.warn(slices.DeleteFunc(slices.Clone(now.Faults), func(n *notice.Notice) bool {
		return slices.ContainsFunc(k.Faults, func(said *notice.Notice) bool { return *said == *n })
	})...)
	k.Kit = now
	return nil
}

// write puts files in place, each whole, whenever the process may be killed. results.json goes before any other file
// changes, so it may be missing, but is never out of date. The kit must be locked.
func (k *kitFolder) write(files ...bundle.File) error {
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
func (k *kitFolder) writeWithResults(c *console, files ...bundle.File) error {
	summary := k.Results().Summary()
	c.warn(summary.Notices...)
	return k.write(append(files, bundle.File{Name: study.ResultsFile, Write: summary.Write})...)
}

// refreshResults brings results.json up to date with predictions that other tools have added or removed.
func (k *kitFolder) refreshResults(c *console) error {
	info, missing := k.root.Stat(study.ResultsFile)
	if out, isFile := c.out.(*os.File); isFile && missing == nil {
		if outInfo, err := out.Stat(); err == nil && os.SameFile(info, outInfo) {
			return nil // the report itself is going there
		}
	}
	return k.locked(c, func() error {
		if stampOf(k.root) != k.stamp {
			if err := k.reread(c); err != nil {
				return err
			}
		}
		if missing != nil && len(k.Labels()) == 0 {
			return nil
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
