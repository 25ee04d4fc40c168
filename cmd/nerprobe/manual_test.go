package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// TestManual runs each page's shell blocks that use nerprobe, in order, in a folder that has the demo.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	ran := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		var script string
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			if strings.HasPrefix(block[1], "nerprobe ") {
				script += block[1]
			}
		}
		if script == "" {
			continue
		}
		if ran++; !strings.Contains(script, "nerprobe demo") {
			script = "nerprobe demo --out demo\n" + script
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			var log strings.Builder
			shell := exec.Command("sh", "-exc", script) // TestMain has put nerprobe on the path
			shell.Dir, shell.Stderr = t.TempDir(), &log
			if err := shell.Run(); err != nil {
				t.Errorf("%v\n%s", err, &log)
			}
		})
	}
	if ran == 0 {
		t.Error("the manual has no commands")
	}
}
