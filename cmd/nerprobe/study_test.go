package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"nerprobe/public/demo"
)

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	var out, messages strings.Builder
	if status := run(args, &console{out: &out, err: &messages}); status != 0 {
		t.Fatalf("%v: exit status %d\n%s", args, status, &messages)
	}
	return out.String()
}

// smallKit is a kit of the demo's dev part, with nine jobs.
func smallKit(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range demo.Corpus() {
		if err := os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	kit := filepath.Join(dir, "kit")
	mustRun(t, "study", "init", filepath.Join(dir, "dev.conll"), "--n", "8", "--draws", "1", "--skip", "cross-genre",
		"--out", kit)
	return kit
}

func TestAKilledStudyResumes(t *testing.T) {
	unbroken, kit := smallKit(t), smallKit(t)
	mustRun(t, "study", "run", unbroken, "--workers", "1")
	done := func() int {
		files, _ := filepath.Glob(filepath.Join(kit, "predictions", "*", "*.json"))
		return len(files)
	}
	for _, after := range []int{0, 1, 5, 11} {
		child := exec.Command("nerprobe", "study", "run", kit, "--workers", "3") // TestMain puts it on the path
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		for giveUp := time.Now().Add(time.Minute); done() < after && time.Now().Before(giveUp); {
			time.Sleep(time.Millisecond)
		}
		_, _ = child.Process.Kill(), child.Wait() // it may have finished already
		if status := mustRun(t, "study", "status", kit, "--format", "json"); !strings.Contains(status, `"warnings": []`) {
			t.Fatalf("killing it damaged a file:\n%s", status)
		}
	}
	mustRun(t, "study", "run", kit)
	want, err := os.ReadFile(filepath.Join(unbroken, "results.json"))
	got, gotErr := os.ReadFile(filepath.Join(kit, "results.json"))
	if err != nil || gotErr != nil || !bytes.Equal(got, want) {
		t.Errorf("the results differ from an unbroken run's (%v, %v)", err, gotErr)
	}
	if left := hidden(t, kit); len(left) > 0 {
		t.Errorf("the killed runs left %q", left)
	}
}

func TestAKitIsReadFromItsZip(t *testing.T) {
	kit := smallKit(t)
	mustRun(t, "study", "run", kit, "--system", "lookup")
	var packed bytes.Buffer
	archive, name := zip.NewWriter(&packed), filepath.Join(t.TempDir(), "kit.zip")
	if err := errors.Join(archive.AddFS(os.DirFS(filepath.Dir(kit))), archive.Close(),
		os.WriteFile(name, packed.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	if mustRun(t, "study", "report", name) != mustRun(t, "study", "report", kit) {
		t.Error("the zip's report differs from the folder's")
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// hidden lists the names that start with a dot, at any depth.
func hidden(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestCommandsAtOnceLoseNothing(t *testing.T) {
	kit := smallKit(t)
	sets := filepath.Join(filepath.Dir(kit), "sets")
	mustRun(t, "perturb", "--gold", filepath.Join(filepath.Dir(kit), "dev.conll"), "--set", "all", "--out", sets)
	children := []*exec.Cmd{exec.Command("nerprobe", "study", "run", kit, "--system", "lookup")}
	for set := 1; set <= 6; set++ {
		file := filepath.Join(sets, fmt.Sprintf("perturb-%d.conll", set))
		children = append(children, exec.Command("nerprobe", "study", "add", kit, "mine="+file))
	}
	var running errgroup.Group
	for _, child := range children {
		running.Go(child.Run)
	}
	if err := running.Wait(); err != nil {
		t.Fatal(err)
	}
	stored := readFile(t, filepath.Join(kit, "results.json"))
	if status := mustRun(t, "study", "status", kit); !strings.Contains(status, "6 of 7 sets") {
		t.Errorf("a set was lost:\n%s", status)
	}
	if stored != mustRun(t, "study", "report", kit, "--format", "json") || len(hidden(t, kit)) > 0 {
		t.Errorf("results.json was out of date, or these were left: %q", hidden(t, kit))
	}
}
