package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nerprobe/core/notice"
)

// Encodings lists the commonest encodings, the default first.
var Encodings = []string{
	"utf-8", "windows-1252", "iso-8859-2", "windows-1250", "windows-1251", "macintosh", "utf-16le", "gb18030", "big5",
	"shift_jis", "euc-kr",
}

// FindEncoding takes any name that browsers know. The empty one is UTF-8.
func FindEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil { // Python's names, such as latin-1, have hyphens where browsers' have none
		found, err = htmlindex.Get(string(bytes.ReplaceAll([]byte(name), []byte("-"), nil)))
	}
	switch {
	case err != nil || found == encoding.Replacement:
		return nil, notice.New("%q is not an encoding", name).Fix("Name one such as %s", notice.List(Encodings[:5]))
	case found == unicode.UTF8: // its decoder would hide faults
		return encoding.Nop, nil
	}
	return found, nil
}

func (f *Files) decode(stored io.Reader) io.Reader {
	decoded := transform.NewReader(stored, unicode.BOMOverride(f.Encoding.NewDecoder()))
	return transform.NewReader(decoded, validator{})
}

// A validator is [encoding.UTF8Validator] with a short cut for blocks that are valid as a whole.
type validator struct{ transform.NopResetter }

func (validator) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if len(src) <= len(dst) && utf8.Valid(src) {
		return copy(dst, src), len(src), nil
	}
	return encoding.UTF8Validator.Transform(dst, src, atEOF)
}

// LooksBinary reports whether a file's first bytes hold control characters that text does not.
func LooksBinary(raw []byte) bool {
	return bytes.ContainsFunc(raw, func(r rune) bool { return r < '\t' })
}

// Explain makes a notice of whatever went wrong in an entry.
func (f *Files) Explain(e *Entry, err error) error {
	if n, ok := errors.AsType[*notice.Notice](err); ok {
		if n.File == "" {
			n.File = e.Name
		}
		return err
	}
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return notice.At(e.Name, 0, "the file cannot be read: %v", unreadable.Err).
			Fix("Check that it is there, and that you may read it")
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return notice.At(e.Name, f.lastGoodLine(e), "the text is not UTF-8").
			Fix("Name its encoding, as in --encoding windows-1252, or save it as UTF-8")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return notice.At(e.Name, 0, "the file is truncated: it stops before its end").Fix("Copy or download it again")
	}
	return notice.At(e.Name, 0, "the file is damaged or truncated (%v)", err).Fix("Copy or download it again")
}

// lastGoodLine reads an entry again to find the line where its text fails, which spares good files the counting.
func (f *Files) lastGoodLine(e *Entry) int {
	s, err := f.openWatched(e, newBuffer(e.Size), unwatched, unwatched)
	if err != nil {
		return 0
	}
	defer s.Close()
	text, block := f.decode(s), make([]byte, 1<<12)
	feeds, returns := 0, 0
	for err == nil {
		var n int
		n, err = text.Read(block)
		feeds, returns = feeds+bytes.Count(block[:n], []byte("\n")), returns+bytes.Count(block[:n], []byte("\r"))
	}
	if feeds == 0 {
		return 1 + returns
	}
	return 1 + feeds
}
