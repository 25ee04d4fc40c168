// Package jsonfile reads and writes the JSON of recipes, kits and results, with limits and with messages for people.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nerprobe/core/notice"
)

// A Kind is one of the formats.
type Kind struct {
	Name   string // with its article, as in "a recipe"
	Newest int    // version
}

// Check refuses a file of no format, or of a newer one.
func (k Kind) Check(version int) error {
	switch {
	case version > k.Newest:
		return notice.New("this is %s of format %d, and this nerprobe knows only format %d", k.Name, version, k.Newest).
			Fix("Use a newer nerprobe")
	case version < 1:
		return notice.New(`this is not %s: it has no "format"`, k.Name)
	}
	return nil
}

// Encode writes indented JSON.
func Encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// ReadText reads a whole file of up to limit bytes, without any byte order mark.
func ReadText(file string, r io.Reader, limit int) ([]byte, error) {
	var read bytes.Buffer
	if stored, ok := r.(fs.File); ok {
		if info, err := stored.Stat(); err == nil {
			read.Grow(int(min(max(info.Size(), 0), int64(limit))) + bytes.MinRead) // which spares a large file a second copy
		}
	}
	_, err := read.ReadFrom(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	text := read.Bytes()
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

// Decode reads one JSON object that has a format field.
func (k Kind) Decode(file string, r io.Reader, limit int, into any) error {
	what := k.Name
	text, err := ReadText(file, r, limit)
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
	if json.Unmarshal(text, &head) == nil && head.Format > k.Newest {
		return InFile(file, k.Check(head.Format))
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

// InFile gives an error as a notice that names a file.
func InFile(file string, err error) *notice.Notice {
	n, ok := errors.AsType[*notice.Notice](err)
	if !ok {
		return notice.At(file, 0, "%v", err)
	}
	if n.File == "" {
		n.File = file
	}
	return n
}
