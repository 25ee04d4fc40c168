// Package disk writes files so that nothing is lost or left behind: whole or not at all, beside other processes, and
// whenever the process is stopped.
package disk

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Files is where drafts are written: an [os.Root], or [Anywhere].
type Files interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Lstat(name string) (fs.FileInfo, error)
	Rename(old, name string) error
	Remove(name string) error
}

// Anywhere is the whole file system.
type Anywhere struct{}

// OpenFile is [os.OpenFile].
func (Anywhere) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}

// Lstat is [os.Lstat].
func (Anywhere) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }

// Rename is [os.Rename].
func (Anywhere) Rename(old, name string) error { return os.Rename(old, name) }

// Remove is [os.Remove].
func (Anywhere) Remove(name string) error { return os.Remove(name) }

// DraftPrefix starts the name of every draft.
const DraftPrefix = ".nerprobe-"

// A Draft is a file's new content under a hidden name beside it. An interrupt removes it.
type Draft struct {
	files        Files
	name, target string
}

// NewDraft plans to write a file, whose folder must exist. Call [Draft.Discard] in the end, whatever happens.
func NewDraft(files Files, target string) *Draft {
	return &Draft{files, filepath.Join(filepath.Dir(target), DraftPrefix+rand.Text()), target}
}

// Write fills the draft. It has the mode of the file that it is to replace, from before its first byte.
func (d *Draft) Write(write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	old, err := d.files.Lstat(d.target)
	replaces := err == nil && old.Mode().IsRegular()
	if replaces {
		mode = old.Mode().Perm()
	}
	var file *os.File
	if err := temporary.add(d, func() { _ = d.files.Remove(d.name) }, func() (err error) {
		file, err = d.files.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	}); err != nil {
		return err
	}
	if replaces {
		_ = file.Chmod(mode) // gives back what the umask took; some file systems have no modes
	}
	return cmp.Or(Buffered(file, write), file.Close())
}

// Discard removes the draft unless it has been put in place.
func (d *Draft) Discard() { temporary.remove(d) }

// PutInPlace renames drafts to their files. An interrupt waits until all are done. On a failure it gives the index of
// the draft.
func PutInPlace(drafts ...*Draft) (failed int, err error) {
	temporary.Lock()
	defer temporary.Unlock()
	for i, d := range drafts {
		if err := d.files.Rename(d.name, d.target); err != nil {
			return i, err
		}
	}
	return 0, nil
}

// Buffered passes write a buffer over w.
func Buffered(w io.Writer, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(w, 256<<10)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

// FollowLinks gives the file that a path leads to, which need not exist yet.
func FollowLinks(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is not a link
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target // cleaning ".." would skip a linked folder
		}
		folder, name := filepath.Split(target)
		if folder, err = filepath.EvalSymlinks(folder); err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
	}
	_, err := os.Stat(path) // says that the links go round
	return path, err
}
