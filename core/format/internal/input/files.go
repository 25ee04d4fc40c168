// Package input turns files, folders and archives into a list of entries, and their bytes into text, within limits.
// It knows nothing of what they hold.
package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"golang.org/x/text/encoding"
)

// A File gives an input's bytes. They are asked for in large blocks.
type File interface {
	io.ReaderAt
	io.Closer
}

// An Input is one file or archive.
type Input struct {
	Name  string // a path with slashes, as the user would know it
	Size  int64
	Open  func() (File, error)
	Named bool // the user named this very file, so it is never skipped as irrelevant
}

// Bytes is a named input that is already in memory.
func Bytes(name string, data []byte) Input {
	open := func() (File, error) { return memoryFile{bytes.NewReader(data)}, nil }
	return Input{Name: name, Size: int64(len(data)), Open: open, Named: true}
}

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

// Skipped is a file that was left out, or a folder where many were for one reason.
type Skipped struct{ Name, Why string }

// Rules judge files by their names.
type Rules struct {
	WhyIrrelevant func(name string) string // empty for a file that may be wanted
	SeldomWanted  func(name string) bool   // not worth keeping in memory
	OutOfOrder    func(name string) bool   // read when another file asks for it, and not in its turn
}

// Files is the entries of some inputs, with their archives opened. Close it afterwards.
type Files struct {
	Rules    Rules
	Encoding encoding.Encoding
	Entries  []*Entry
	Skipped  []Skipped

	closers []io.Closer
	meter   meter
	budget  archiveBudget
	buffer  *bufio.Reader // shared by the entries, since a corpus may have thousands
}

// List finds the entries. An error from progress cancels this and all later reading.
func (f *Files) List(inputs []Input, progress func(done, total int) error) error {
	f.meter.report, f.budget.keep = progress, maxKeptBytes
	err := f.addAll(inputs, meterScale/2)
	return cmp.Or(f.meter.cancelled, err)
}

// Skip records that a file is left out.
func (f *Files) Skip(name, why string) { f.Skipped = append(f.Skipped, Skipped{name, why}) }

// Start announces the entries that will be read, and refuses them if they pass the limits on archives.
func (f *Files) Start(entries []*Entry) error {
	f.meter.begin(totalSize(entries), meterScale)
	f.buffer = newBuffer(totalSize(entries))
	return checkArchived(entries)
}

// Cancelled is the error with which progress stopped the reading, or nil.
func (f *Files) Cancelled() error { return f.meter.cancelled }

// Finish takes the progress to its end.
func (f *Files) Finish() error { return f.meter.finish() }

// Close closes the archives.
func (f *Files) Close() {
	for _, closer := range f.closers {
		closer.Close()
	}
}

// An Opened entry can be read as text.
type Opened struct {
	io.Closer
	Raw  []byte    // the first bytes as they are stored, after any gzip
	Text io.Reader // decoded and checked UTF-8, without a byte order mark
}

// Open starts on an entry, and counts its bytes as progress. The last one opened can be read no further.
func (f *Files) Open(e *Entry) (Opened, error) {
	s, err := f.openWatched(e, f.buffer, f.meter.advance, f.budget.spend)
	if err != nil {
		return Opened{}, err
	}
	raw, err := s.Peek(magicSize)
	if err != nil && !errors.Is(err, io.EOF) {
		s.Close()
		return Opened{}, err
	}
	return Opened{s, bytes.Clone(raw), f.decode(s)}, nil
}

// ReadBytes gives a whole entry as it is stored, after any gzip.
func (f *Files) ReadBytes(e *Entry) ([]byte, error) {
	return f.readWhole(e, func(stored io.Reader) io.Reader { return stored })
}

// ReadText gives a whole entry's text, and whether a byte order mark was taken off it.
func (f *Files) ReadText(e *Entry) (text []byte, marked bool, err error) {
	text, err = f.readWhole(e, func(stored io.Reader) io.Reader {
		peeking := bufio.NewReader(stored)
		start, _ := peeking.Peek(3) // an error comes again in reading
		marked = string(start) == "\uFEFF"
		return f.decode(peeking)
	})
	return text, marked, err
}

func (f *Files) readWhole(e *Entry, through func(io.Reader) io.Reader) ([]byte, error) {
	if e.Size > maxInMemory {
		return nil, tooLargeForMemory(e.Name)
	}
	s, err := f.openWatched(e, newBuffer(e.Size), unwatched, f.budget.spend)
	if err != nil {
		return nil, f.Explain(e, err)
	}
	defer s.Close()
	data, err := io.ReadAll(io.LimitReader(through(s), maxInMemory+1))
	if len(data) > maxInMemory {
		return nil, tooLargeForMemory(e.Name)
	}
	return data, f.Explain(e, err)
}
