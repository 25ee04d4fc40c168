package intake

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"nerprobe/core/format"
	"nerprobe/core/internal/lazy"
)

// Start reads the first bytes of a file.
func Start(in format.Input, size int64) ([]byte, error) {
	file, err := in.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, min(size, in.Size))
	_, err = io.ReadFull(io.NewSectionReader(file, 0, in.Size), data)
	return data, err
}

// recipesCorpus tells a recipe from the manifest of some sets or splits, whose corpus is a string.
var recipesCorpus = lazy.Regexp(`"corpus":\s*\{`)

var patchStart = lazy.Regexp(`"patch":\s*"\w*",\s*"texts"`)

// StoredRole recognises a patch, and the JSON files that a study writes. It is empty for any other file.
func StoredRole(in format.Input) Role {
	if !slices.Contains([]string{".json", ".patch"}, strings.ToLower(path.Ext(in.Name))) && !strings.Contains(path.Base(in.Name), "patch") {
		return ""
	}
	start, _ := Start(in, 1024) // a file that cannot be read is refused by the reader that it goes to
	switch has := func(key string) bool { return bytes.Contains(start, []byte(`"`+key+`":`)) }; {
	case !has("format"):
	case patchStart.Match(start):
		return Patch
	case has("signature"):
		return Results
	case recipesCorpus.Match(start):
		return Recipe
	case has("kit") && has("job"):
		return KitPrediction
	}
	return ""
}

func stores(role Role) func(*batch, *File) bool {
	return func(_ *batch, f *File) bool { return StoredRole(f.Input) == role }
}

var labelledLine = lazy.Regexp(`(?m)(^|[\s,;"])(O|\d+|[BIESLUMbi][-_]\S+)"?\s*$|^\s*[\[{<#]`)

func (b *batch) looksLikeList(f *File) bool {
	const sample, longestLine = 16 << 10, 120
	if !slices.Contains([]string{".txt", ".csv", ".tsv", ""}, strings.ToLower(path.Ext(f.Name))) ||
		inFolder(f.Name) || claimOf(f.Name) != namedNothing || NamesLabels(f.Name) {
		return false
	}
	start, err := Start(f.Input, sample)
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(start), "\r", "")), "\n")
	if err != nil || slices.Contains(lines, "") || slices.ContainsFunc(lines, func(l string) bool { return len(l) > longestLine }) ||
		10*len(labelledLine().FindAll(start, -1)) >= len(lines) {
		return false
	}
	_, err = f.Alone()
	return errors.Is(err, format.ErrNotData) && !b.fits(f)
}

func isPair(f *File) bool {
	loaded, err := f.Alone()
	return err == nil && loaded.LabelColumns > 1
}

func headedAsPredictions(f *File) bool {
	loaded, err := f.Alone()
	return err == nil && loaded.LabelColumns < 2 && slices.ContainsFunc(loaded.Choices, func(c format.Choice) bool {
		return c.What == format.OfLabels && saysPredictions.MatchString(c.Chosen)
	})
}
