package format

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

// headSize is how much text a format is recognised by.
const headSize = 256 << 10

// Encodings lists the commonest values of [Options.Encoding], the default first.
var Encodings = []string{
	"utf-8", "windows-1252", "iso-8859-2", "windows-1250", "windows-1251", "macintosh", "utf-16le", "gb18030", "big5",
	"shift_jis", "euc-kr",
}

func findEncoding(name string) (encoding.Encoding, error) {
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

func (j *job) decode(stored io.Reader) io.Reader {
	decoded := transform.NewReader(stored, unicode.BOMOverride(j.options.encoding.NewDecoder()))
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

// startText decodes the file's head, and refuses a file that is not text.
func (f *file) startText(stored io.Reader) error {
	f.text = f.textBuffer
	f.text.Reset(f.decode(stored))
	return f.peek(headSize)
}

// peek makes the head this long.
func (f *file) peek(size int) error {
	head, err := f.text.Peek(size)
	f.head, f.whole = head, errors.Is(err, io.EOF)
	if bytes.IndexByte(head, 0) >= 0 || errors.Is(err, encoding.ErrInvalidUTF8) && looksBinary(f.raw) {
		return notText(f)
	}
	if f.whole {
		return nil
	}
	return err
}

func looksBinary(raw []byte) bool {
	return bytes.ContainsFunc(raw, func(r rune) bool { return r < '\t' })
}

func notText(f *file) error {
	n := notice.At(f.name, 0, "the file is binary, not text")
	switch {
	case zippedDocuments[f.ext] || f.ext == ".xls":
		n.Remedy = "Save it as CSV or as text, in UTF-8"
	case f.ext == ".spacy":
		n.Remedy = "Write each of its documents with spaCy's Doc.to_json, one to a line"
	case len(f.raw) > 3 && f.raw[0] != 0 && f.raw[1] == 0 && f.raw[2] != 0 && f.raw[3] == 0:
		n.Remedy = "If it is UTF-16 without a byte order mark, give --encoding utf-16le"
	default:
		n.Remedy = "Choose a corpus file, or a zip, tar or gzip archive; unpack any other kind first"
	}
	return marked(n, ErrNotData)
}

// explain makes a notice of whatever went wrong in an entry.
func (j *job) explain(e *entry, err error) error {
	if n, ok := errors.AsType[*notice.Notice](err); ok {
		if n.File == "" {
			n.File = e.name
		}
		return err
	}
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return notice.At(e.name, 0, "the file cannot be read: %v", unreadable.Err).
			Fix("Check that it is there, and that you may read it")
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return notice.At(e.name, j.lastGoodLine(e), "the text is not UTF-8").
			Fix("Name its encoding, as in --encoding windows-1252, or save it as UTF-8")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return notice.At(e.name, 0, "the file is truncated: it stops before its end").Fix("Copy or download it again")
	}
	return notice.At(e.name, 0, "the file is damaged or truncated (%v)", err).Fix("Copy or download it again")
}

// lastGoodLine reads an entry again to find the line where its text fails, which spares good files the counting.
func (j *job) lastGoodLine(e *entry) int {
	s, err := j.openWatched(e, newBuffer(e.size), unwatched, unwatched)
	if err != nil {
		return 0
	}
	defer s.Close()
	text, block := j.decode(s), make([]byte, 1<<12)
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
