package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nerprobe/core/notice"
)

// formatVersion is the version of recipes, kits, prediction files and results.
const formatVersion = 1

func checkFormat(version int, what string) error {
	switch {
	case version > formatVersion:
		return notice.New("this is %s of format %d, and this nerprobe knows only format %d", what, version, formatVersion).
			Fix("Use a newer nerprobe")
	case version < 1:
		return notice.New(`this is not %s: it has no "format"`, what)
	}
	return nil
}

func encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func readText(file string, r io.Reader, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	switch {
	case err != nil:
		return nil, notice.At(file, 0, "the file cannot be read: %v", err)
	case len(text) > limit:
		return nil, notice.At(file, 0, "the file passes the limit of %d MB", limit>>20)
	}
	return text, nil
}

// maxObjects keeps a file of empty objects from taking many times its size in memory.
const maxObjects = 1 << 20

// decode reads one JSON object that has a format field. what names it with its article, as in "a recipe".
func decode(file string, r io.Reader, limit int, what string, into any) error {
	text, err := readText(file, r, limit)
	if err != nil {
		return err
	}
	if bytes.Count(text, []byte("{")) > maxObjects {
		return notice.At(file, 0, "this is not %s: it passes the limit of %s", what, notice.Count(maxObjects, "JSON object"))
	}
	if err = json.Unmarshal(text, into); err == nil {
		return nil
	}
	var head struct{ Format int }
	if json.Unmarshal(text, &head) == nil && head.Format > formatVersion {
		return inFile(file, checkFormat(head.Format, what))
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return notice.At(file, lineAt(wrong.Offset), "this is not %s: %s has the wrong kind of value", what,
			notice.Excerpt(wrong.Field))
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return notice.At(file, lineAt(broken.Offset), "this is not %s: its JSON is broken or cut short", what)
	}
	return notice.At(file, 0, "this is not %s", what)
}

// inFile gives an error as a notice that names a file.
func inFile(file string, err error) *notice.Notice {
	n, ok := errors.AsType[*notice.Notice](err)
	if !ok {
		return notice.At(file, 0, "%v", err)
	}
	if n.File == "" {
		n.File = file
	}
	return n
}

// clause gives a notice's cause and remedy to continue a sentence with. It has no corpus text, and no full stop.
func clause(err error) string {
	n := inFile("", err)
	if n.Remedy == "" {
		return n.Cause
	}
	return n.Cause + ". " + n.Remedy
}
