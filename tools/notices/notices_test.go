package notices

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLinkedModulesAndGoAreListedWithoutPaths(t *testing.T) {
	all := components{}
	if err := all.addLinked(Program{"nerprobe/cmd/nerprobe", "linux", "amd64"}); err != nil {
		t.Fatal(err)
	}
	if err := all.addGo(); err != nil {
		t.Fatal(err)
	}
	text, err := all.text()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\nGo 1.", "The Go Authors", "\ngithub.com/alecthomas/kong v", "Alec Thomas"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text, "pgregory.net/rapid") {
		t.Error("the notices name a module that only tests use")
	}
	for _, dirs := range all {
		if strings.Contains(text, dirs[0]) {
			t.Errorf("the notices hold the path %s", dirs[0])
		}
	}
}

func TestOnlyThePackagesInThePageAreListed(t *testing.T) {
	root := t.TempDir()
	kept := filepath.Join(root, prebuilt, "bundle")
	if err := os.MkdirAll(kept, 0o777); err != nil {
		t.Fatal(err)
	}
	got, err := fromNPM(write(t, root, "lock.json", `{"packages": {
		"": {"dependencies": {"shipped": "1", "bundle": "1"}, "devDependencies": {"linter": "4"}},
		"node_modules/shipped": {"version": "1.2.3", "dependencies": {"inner": "2"}},
		"node_modules/inner": {"version": "2.0.0"},
		"node_modules/bundle": {"version": "1.0.0", "dependencies": {"unused": "3"}},
		"node_modules/unused": {"version": "3.0.0"},
		"node_modules/linter": {"version": "4.0.0", "dev": true}}}`))
	if err != nil {
		t.Fatal(err)
	}
	want := components{"shipped 1.2.3": {"node_modules/shipped"}, "inner 2.0.0": {"node_modules/inner"}, "bundle 1.0.0": {kept}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryLicenceFileIsTakenOnce(t *testing.T) {
	root, inner := t.TempDir(), t.TempDir()
	write(t, root, "LICENSE", "first\r\n")
	write(t, root, "license.go", "package license")
	write(t, inner, "LICENSE.txt", "first\n")
	write(t, inner, "NOTICE", "second\n")
	if got, err := licence([]string{inner, root, root}); got != "first\n\nsecond" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAMissingLicenceFails(t *testing.T) {
	_, err := components{"bare v1": {t.TempDir()}}.text()
	if err == nil || !strings.Contains(err.Error(), "bare v1: no licence file") {
		t.Errorf("got %v", err)
	}
}
