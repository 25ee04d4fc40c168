package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/tools/notices"
)

const commandPackage = "./cmd/nerprobe"

func targets() []notices.Program {
	var all []notices.Program
	for _, system := range []string{"darwin", "linux", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			all = append(all, notices.Program{Package: commandPackage, OS: system, Arch: arch})
		}
	}
	return all
}

func writeArchives() error {
	page, err := os.ReadFile(filepath.Join(outDir, pageName))
	if err != nil {
		return err
	}
	papers, err := collect(os.DirFS("."), "LICENSE", "README.md", "docs")
	if err != nil {
		return err
	}
	text, err := notices.Text(targets()...)
	if err != nil {
		return err
	}
	licences := file{name: "NOTICES.txt", data: []byte(text)}
	papers = append(papers, licences)
	released := []file{licences}
	for _, target := range targets() {
		archive, err := archiveFor(target, papers)
		if err != nil {
			return err
		}
		log.Printf("%s/%s", outDir, archive.name)
		released = append(released, archive)
	}
	sums := checksums(append([]file{{name: pageName, data: page}}, released...))
	return write(outDir, append(released, sums)...)
}

// collect reads files and folders in the order of their names, without hidden files such as .DS_Store.
func collect(root fs.FS, names ...string) (files []file, err error) {
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(name, "/.") {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files = append(files, file{name: name, data: data})
		return err
	}
	for _, name := range names {
		if err := fs.WalkDir(root, name, visit); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func archiveFor(target notices.Program, papers []file) (file, error) {
	program, pack, extension := "nerprobe", packTar, ".tar.gz"
	if target.OS == "windows" {
		program, pack, extension = "nerprobe.exe", packZip, ".zip"
	}
	binary, err := compile(target)
	if err != nil {
		return file{}, err
	}
	system := strings.Replace(target.OS, "darwin", "macos", 1)
	folder := strings.Join([]string{"nerprobe", evaluation.Version, system, target.Arch}, "-")
	data, err := pack(folder, append([]file{{program, binary, true}}, papers...))
	return file{name: folder + extension, data: data}, err
}

// compile overrides the user's settings that would change the binary, and leaves out paths and the state of git.
func compile(target notices.Program) ([]byte, error) {
	dir, err := os.MkdirTemp("", "nerprobe-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "nerprobe")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", binary,
		target.Package)
	build.Env = append(os.Environ(), "GOOS="+target.OS, "GOARCH="+target.Arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", target.OS, target.Arch, err)
	}
	return os.ReadFile(binary)
}

// checksums writes the list that `sha256sum -c` and `shasum -c` read.
func checksums(files []file) file {
	sums := file{name: "SHA256SUMS"}
	for _, f := range files {
		sums.data = fmt.Appendf(sums.data, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return sums
}
