package bundle_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/format/bundle"
	"nerprobe/internal/property"
)

func TestZipHoldsWhatTheFilesWrite(t *testing.T) {
	files := []bundle.File{bundle.Readme("Splits.\n"), {Name: "01/train.conll", Write: bundle.Manifest([]int{1}).Write}}
	var zipped bytes.Buffer
	if err := bundle.Zip(&zipped, files, nil); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		var want bytes.Buffer
		got, err := fs.ReadFile(archive, file.Name)
		if err := errors.Join(err, file.Write(&want)); err != nil || !bytes.Equal(got, want.Bytes()) {
			t.Errorf("%s: got %q, %v", file.Name, got, err)
		}
	}
	cancelled := errors.New("cancelled")
	if err := bundle.Zip(io.Discard, files, func(int, int) error { return cancelled }); !errors.Is(err, cancelled) {
		t.Errorf("got %v", err)
	}
}

func TestSlugsAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,50}$`)
	property.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfDistinct(rapid.StringMatching(`[aA_./ 東-]{0,3}|x{30,34}`), rapid.ID).Draw(t, "names")
		slugs := slices.Compact(slices.Sorted(maps.Values(bundle.Slugs(names))))
		if len(slugs) != len(names) || slices.ContainsFunc(slugs, func(slug string) bool { return !safe.MatchString(slug) }) {
			t.Fatalf("got %q", slugs)
		}
	})
}
