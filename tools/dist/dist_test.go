package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

const samplePage = `<head><meta http-equiv="Content-Security-Policy" content="connect-src 'none'"></head><body></head>`

var sampleProgram = []file{{"nerprobe", []byte("code"), true}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func siteOf(page string) map[string]string {
	files := map[string]string{}
	for _, f := range must(site([]byte(page), must(os.ReadFile("../../public/site/sw.js")))) {
		files[f.name] = string(f.data)
	}
	return files
}

func TestTheSiteIsThePageWithALinkThatNamesTheWorkersBuild(t *testing.T) {
	files := siteOf(samplePage)
	link := regexp.MustCompile(`<link rel="manifest"[^>]* data-build="(\w{16})">`).FindStringSubmatch(files["index.html"])
	if link == nil || files["index.html"] != strings.Replace(samplePage, "</head>", link[0]+"</head>", 1) {
		t.Fatalf("index.html is %s", files["index.html"])
	}
	if !strings.Contains(files["sw.js"], `const build = "`+link[1]+`"`) {
		t.Errorf("sw.js does not name the build %s", link[1])
	}
}

func TestTheWorkerChangesOnlyWithThePage(t *testing.T) {
	worker := siteOf(samplePage)["sw.js"]
	if siteOf(samplePage)["sw.js"] != worker {
		t.Error("the same page gave another worker")
	}
	if siteOf(samplePage + " ")["sw.js"] == worker {
		t.Error("another page gave the same worker")
	}
}

func TestTarEntriesHaveAFixedDateAndKeepTheirMode(t *testing.T) {
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(packTar("top", sampleProgram))))))
	h := must(archive.Next())
	if h.Name != "top/nerprobe" || h.Mode != 0o755 || !h.ModTime.Equal(packedAt) || string(must(io.ReadAll(archive))) != "code" {
		t.Errorf("got %+v", h)
	}
}

func TestZipEntriesHaveAFixedDate(t *testing.T) {
	data := must(packZip("top", sampleProgram))
	archive := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	if !archive.File[0].Modified.Equal(packedAt) || string(must(fs.ReadFile(archive, "top/nerprobe"))) != "code" {
		t.Errorf("got %+v", archive.File[0])
	}
}

func TestHiddenFilesAreNotShipped(t *testing.T) {
	files := must(collect(fstest.MapFS{"docs/a.md": {}, "docs/.DS_Store": {}, "go.mod": {}}, "docs"))
	if len(files) != 1 || files[0].name != "docs/a.md" {
		t.Errorf("got %v", files)
	}
}

func TestChecksumsAreInSha256sumsLayout(t *testing.T) {
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a.zip\n" // FIPS 180's first example
	if got := checksums([]file{{name: "a.zip", data: []byte("abc")}}).data; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryTargetHasAWheel(t *testing.T) {
	for _, target := range targets() {
		if wheelPlatforms[target.OS+"/"+target.Arch] == "" {
			t.Errorf("%s/%s has no name for pip", target.OS, target.Arch)
		}
	}
}
