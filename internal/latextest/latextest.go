// Package latextest compiles LaTeX for tests. They are skipped where there is no pdflatex, unless
// NERPROBE_REQUIRE_LATEX is set, as it is in CI. Where NERPROBE_KEEP_PDF names a folder, the pages are kept there.
package latextest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// Require skips a test that cannot compile.
func Require(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("pdflatex"); runtime.GOOS == "js" || err != nil && os.Getenv("NERPROBE_REQUIRE_LATEX") == "" {
		t.Skip("pdflatex is not installed")
	}
}

// Compile gives the log of a whole document.
func Compile(t *testing.T, source string) string {
	t.Helper()
	Require(t)
	dir, name := cmp.Or(os.Getenv("NERPROBE_KEEP_PDF"), t.TempDir()), strings.ReplaceAll(t.Name(), "/", "-")+".tex"
	if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", name)
	command.Dir = dir
	log, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, log[max(0, len(log)-800):])
	}
	return string(log)
}

const aclPage = `\documentclass[11pt,a4paper,twocolumn]{article}
\usepackage[margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage{times,booktabs,graphicx}
\extrafloats{200}
\begin{document}
Text.
`

var misfit = regexp.MustCompile(`Overfull .*|Float too large.*`)

// CheckFit compiles floats on the page of the ACL style, and fails if one is too wide or too tall.
func CheckFit(t *testing.T, floats ...string) {
	t.Helper()
	source := aclPage + strings.Join(floats, "\n") + `\end{document}`
	for _, fault := range misfit.FindAllString(Compile(t, source), -1) {
		t.Error(fault)
	}
	for _, smaller := range []string{`\scriptsize`, `\tiny`, `\resizebox`} {
		if strings.Contains(source, smaller) {
			t.Errorf("a float has %s", smaller)
		}
	}
}
