// Package notices gathers the licences of everything that goes into the page and the command. It asks the Go tool what is
// linked, so the list cannot go stale, and it fails on a dependency whose licence it cannot find.
//
// Call it from the project's root.
package notices

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Program is a main package, built for one system.
type Program struct{ Package, OS, Arch string }

// Text gives the notices for the page, and for any programs that embed it, as plain text.
func Text(programs ...Program) (string, error) {
	all, err := fromNPM("package-lock.json")
	if err != nil {
		return "", err
	}
	for _, program := range append(programs, Program{"./wasm/...", "js", "wasm"}) {
		if err := all.addLinked(program); err != nil {
			return "", err
		}
	}
	if err := all.addGo(); err != nil {
		return "", err
	}
	own, err := licence([]string{"."})
	if err != nil {
		return "", err
	}
	others, err := all.text()
	return section("nerprobe", own) + others, err
}

// components holds, for each name and version, the folders in which its licences may lie.
type components map[string][]string

// prebuilt has a folder of licences for each npm package that comes bundled already and brings none. Those cover all that
// the page takes from the package, so its dependencies are not followed.
const prebuilt = "tools/notices/prebuilt"

func fromNPM(lockFile string) (components, error) {
	data, err := os.ReadFile(lockFile)
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version      string
			Dependencies map[string]string
		}
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return nil, fmt.Errorf("%s: %w", lockFile, err)
	}
	all := components{}
	var addDependencies func(dir string)
	addDependencies = func(dir string) {
		for name := range lock.Packages[dir].Dependencies {
			installed := "node_modules/" + name
			component, kept := name+" "+lock.Packages[installed].Version, filepath.Join(filepath.Dir(lockFile), prebuilt, name)
			if _, err := os.Stat(kept); err == nil {
				all[component] = []string{kept}
			} else if all[component] == nil {
				all[component] = []string{installed}
				addDependencies(installed)
			}
		}
	}
	addDependencies("")
	return all, nil
}

// addLinked looks in each linked package's folder and those above it, as a module may hold code under several licences.
func (c components) addLinked(p Program) error {
	const layout = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	listing, err := goTool([]string{"GOOS=" + p.OS, "GOARCH=" + p.Arch, "CGO_ENABLED=0"},
		"list", "-deps", "-f", layout, p.Package)
	if err != nil {
		return err
	}
	for line := range strings.Lines(listing) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		name, root, dir := fields[0], fields[1], fields[2]
		for ; len(dir) >= len(root); dir = filepath.Dir(dir) {
			c[name] = append(c[name], dir)
		}
	}
	return nil
}

func (c components) addGo() error {
	settings, err := goTool(nil, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(settings), "\n")
	// Homebrew keeps the licence above GOROOT, and Linux distributions move it elsewhere. Go's vendored packages have the same.
	for _, dir := range []string{root, filepath.Join(root, "src/vendor/golang.org/x/text"), filepath.Dir(root)} {
		if _, err := os.Stat(filepath.Join(dir, "LICENSE")); err == nil {
			c["Go "+strings.TrimPrefix(version, "go")] = []string{dir}
			return nil
		}
	}
	return fmt.Errorf("no LICENSE of Go in %s", root)
}

func goTool(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}

func (c components) text() (string, error) {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		text, err := licence(c[name])
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		out.WriteString("\n" + section(name, text))
	}
	return out.String(), nil
}

func section(name, text string) string {
	return name + "\n" + strings.Repeat("=", len(name)) + "\n\n" + text + "\n"
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(-\w+)?(\.txt|\.md)?$`)

// licence joins the distinct licence files of some folders.
func licence(dirs []string) (string, error) {
	var texts []string
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(dirs))) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return "", err
			}
			if text := strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"); !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	if len(texts) == 0 {
		return "", fmt.Errorf("no licence file in %s", slices.Min(dirs))
	}
	return strings.Join(texts, "\n\n"), nil
}
