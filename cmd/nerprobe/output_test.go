//go:build unix

package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func writeText(t *testing.T, path, text string) {
	t.Helper()
	err := forceFlag{Force: true}.writeFile(nil, path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestForceKeepsTheModeAndWritesThroughALink(t *testing.T) {
	dir := t.TempDir()
	for _, mode := range []fs.FileMode{0o600, 0o664} {
		target, link := filepath.Join(dir, "real", fmt.Sprint(int(mode))), filepath.Join(dir, fmt.Sprint("link", int(mode)))
		writeText(t, target, "old")
		if os.Chmod(target, mode) != nil || os.Symlink(filepath.Join("real", filepath.Base(target)), link) != nil {
			t.Fatal("cannot make the link")
		}
		writeText(t, link, "new")
		info, _ := os.Stat(target)
		if _, err := os.Readlink(link); err != nil || readFile(t, target) != "new" || info.Mode().Perm() != mode {
			t.Errorf("link: %v; the target has %q and mode %v, want %v", err, readFile(t, target), info.Mode(), mode)
		}
	}
}

// TestHalfWrittenFile is the process that the next test stops.
func TestHalfWrittenFile(t *testing.T) {
	path := os.Getenv("HALF_WRITTEN_FILE")
	if path == "" {
		t.Skip("it runs only as a child")
	}
	t.Error("it was not stopped:", forceFlag{Force: true}.writeFile(nil, path, func(io.Writer) error {
		fmt.Println("writing")
		_, err := io.ReadAll(os.Stdin)
		return err
	}))
}

func TestAStoppedCommandLeavesNoDraft(t *testing.T) {
	for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		if stop == syscall.SIGINT && signal.Ignored(stop) {
			continue // a child would ignore it too
		}
		dir := t.TempDir()
		path := filepath.Join(dir, "out.conll")
		writeText(t, path, "old")
		writeText(t, filepath.Join(dir, ".nerprobe-notes"), "the user's own")
		child := exec.Command(os.Args[0], "-test.run=^TestHalfWrittenFile$")
		child.Env = append(os.Environ(), "HALF_WRITTEN_FILE="+path)
		in, _ := child.StdinPipe()
		out, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		if _, err := fmt.Fscanln(out, new(string)); err != nil {
			t.Fatal(err)
		}
		writeText(t, filepath.Join(dir, "beside.conll"), "")
		if got := hidden(t, dir); len(got) != 2 {
			t.Errorf("a command beside a live one left %q", got)
		}
		_, _, _ = child.Process.Signal(stop), child.Wait(), in.Close()
		if stop == syscall.SIGKILL {
			writeText(t, filepath.Join(dir, "later.conll"), "")
		}
		if got := strings.Join(hidden(t, dir), " "); got != ".nerprobe-notes" || readFile(t, path) != "old" {
			t.Errorf("after %v there are %q, and the file has %q", stop, got, readFile(t, path))
		}
		if status := child.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != stop {
			t.Errorf("after %v it ended with %v", stop, child.ProcessState)
		}
	}
}
