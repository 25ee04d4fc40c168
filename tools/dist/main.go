// Command dist turns the built page into what is released. The same sources and Go version give the same bytes, in any
// folder and at any time. `make dist` runs it from the project's root.
//
//	dist site       writes dist/site, for a static host
//	dist archives   writes the command's archives, the wheels and dist/SHA256SUMS
//	dist wheel      writes this machine's wheel alone
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"
)

const (
	outDir   = "dist"
	pageName = "nerprobe.html"
)

// A file is named with slashes, relative to its folder or archive.
type file struct {
	name    string
	data    []byte
	program bool
}

func main() {
	log.SetFlags(0)
	steps := map[string]func() error{"site": writeSite, "archives": writeArchives, "wheel": writeOwnWheel}
	step := steps[strings.Join(os.Args[1:], " ")]
	if step == nil {
		log.Fatal("usage: dist site|archives|wheel")
	}
	if err := step(); err != nil {
		log.Fatal("dist: ", err)
	}
}

func write(dir string, files ...file) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		if err := os.WriteFile(filepath.Join(dir, f.name), f.data, f.mode()|0o666); err != nil {
			return err
		}
	}
	return nil
}
