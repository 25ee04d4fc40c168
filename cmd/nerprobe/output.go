package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"nerprobe/cmd/nerprobe/internal/disk"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
)

// forceFlag is for commands that write files.
type forceFlag struct {
	Force bool `help:"Replace files that exist."`
}

// check refuses a path that is taken. Call it before long work, so that the refusal comes at once.
func (f forceFlag) check(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil || path == "-" || isStream(info):
		return nil //nolint:nilerr // writing will say what is wrong with a path that cannot be looked at
	case info.IsDir():
		return notice.At(path, 0, "this is a folder").Fix("Name a file")
	case !f.Force:
		return notice.At(path, 0, "the file exists").Fix("Name another, or add --force to replace it")
	}
	return nil
}

// isStream recognises /dev/stdout, a pipe and the like, which are written to and never replaced.
func isStream(info fs.FileInfo) bool { return !info.Mode().IsRegular() && !info.IsDir() }

// writeFile writes a file whole or not at all. "-" is standard output.
func (f forceFlag) writeFile(c *console, path string, write func(io.Writer) error) error {
	if path == "-" {
		return disk.Buffered(c.out, write)
	}
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return cannotWrite(path, writeStream(path, write))
	}
	return f.writeFolder(filepath.Dir(path), []bundle.File{{Name: filepath.Base(path), Write: write}})
}

// writeFolder writes every file under a temporary name first, so that a failure or an interrupt leaves what was there.
// A file that is replaced keeps its mode, and a symbolic link keeps pointing to it.
func (f forceFlag) writeFolder(dir string, files []bundle.File) error {
	paths, targets := make([]string, len(files)), make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := f.check(paths[i]); err != nil {
			return err
		}
	}
	for i, path := range paths {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			targets[i], err = disk.FollowLinks(path)
		}
		if err != nil {
			return cannotWrite(path, err)
		}
	}
	for _, folder := range foldersToTidy(dir, paths, targets) {
		defer disk.Enter(folder)()
	}
	drafts := make([]*disk.Draft, len(files))
	var writers errgroup.Group
	writers.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		drafts[i] = disk.NewDraft(disk.Anywhere{}, targets[i])
		defer drafts[i].Discard()
		writers.Go(func() error { return cannotWrite(paths[i], drafts[i].Write(file.Write)) })
	}
	if err := writers.Wait(); err != nil {
		return err
	}
	if failed, err := disk.PutInPlace(drafts...); err != nil {
		return cannotWrite(paths[failed], err)
	}
	return nil
}

// foldersToTidy lists those that get a file. Where these are subfolders it adds any other that holds a draft, as one
// does when a run of more splits was killed.
func foldersToTidy(dir string, paths, targets []string) []string {
	var folders []string
	for _, target := range targets {
		folders = append(folders, filepath.Dir(target))
	}
	if slices.ContainsFunc(paths, func(path string) bool { return filepath.Dir(path) != filepath.Clean(dir) }) {
		drafts, _ := fs.Glob(os.DirFS(dir), "*/"+disk.DraftPrefix+"*") // the pattern is well formed
		for _, draft := range drafts {
			folders = append(folders, filepath.Join(dir, filepath.Dir(draft)))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

func writeStream(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(disk.Buffered(file, write), file.Close())
}

// cannotWrite explains an error of the file system, and passes any other on.
func cannotWrite(path string, err error) error {
	if !errors.As(err, new(*fs.PathError)) && !errors.As(err, new(*os.LinkError)) {
		return err
	}
	return notice.At(path, 0, "cannot be written: %v", systemCause(err)).
		Fix("Check the free space and the folder's permissions, or choose another place")
}

// systemCause leaves out the operation and the path, which may be a temporary one.
func systemCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
