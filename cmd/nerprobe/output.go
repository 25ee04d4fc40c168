package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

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
		return buffered(c.out, write)
	}
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return cannotWrite(path, create(path, 0, write))
	}
	return f.writeFolder(filepath.Dir(path), []bundle.File{{Name: filepath.Base(path), Write: write}})
}

// writeFolder writes every file under a temporary name first, so that a failure leaves what was there.
func (f forceFlag) writeFolder(dir string, files []bundle.File) error {
	paths, drafts := make([]string, len(files)), make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(dir, filepath.FromSlash(file.Name))
		drafts[i] = filepath.Join(filepath.Dir(paths[i]), ".nerprobe-"+rand.Text())
		if err := f.check(paths[i]); err != nil {
			return err
		}
	}
	defer func() {
		for _, draft := range drafts {
			os.Remove(draft)
		}
	}()
	var writers errgroup.Group
	writers.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		writers.Go(func() error {
			if err := os.MkdirAll(filepath.Dir(paths[i]), 0o777); err != nil {
				return cannotWrite(paths[i], err)
			}
			return cannotWrite(paths[i], create(drafts[i], os.O_CREATE|os.O_EXCL, file.Write))
		})
	}
	if err := writers.Wait(); err != nil {
		return err
	}
	for i, draft := range drafts {
		if err := os.Rename(draft, paths[i]); err != nil {
			return cannotWrite(paths[i], err)
		}
	}
	return nil
}

func create(path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	if err := buffered(file, write); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(w, 256<<10)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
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
