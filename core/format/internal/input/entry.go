package input

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"nerprobe/core/notice"
)

const (
	blockSize   = 1 << 20 // of a read from an input, which in the page is a costly call
	magicSize   = 512     // enough to recognise a tar archive
	maxInMemory = 512 << 20
)

// An Entry is an input, or a file in an archive.
type Entry struct {
	Name     string
	Size     int64
	Named    bool
	depth    int // the archives around it
	stream   func() (io.ReadCloser, error)
	readerAt func() (File, error) // nil in an archive
}

func inputEntry(in Input) *Entry {
	stream := func() (io.ReadCloser, error) {
		f, err := in.Open()
		if err != nil {
			return nil, err
		}
		return struct {
			io.Reader
			io.Closer
		}{io.NewSectionReader(f, 0, in.Size), f}, nil
	}
	return &Entry{Name: in.Name, Size: in.Size, Named: in.Named, stream: stream, readerAt: in.Open}
}

func totalSize(entries []*Entry) int64 {
	var total int64
	for _, e := range entries {
		total += e.Size
	}
	return total
}

// addAll lists the inputs by name. Going through tar archives takes the progress up to a point on its scale.
func (f *Files) addAll(inputs []Input, to int) error {
	var given, archives []*Entry
	for _, in := range inputs {
		given = append(given, inputEntry(in))
	}
	slices.SortStableFunc(given, func(a, b *Entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Size, b.Size))
	})
	for _, e := range given {
		if archiveByName(e.Name) == tarArchive {
			archives = append(archives, e)
		}
	}
	f.meter.begin(totalSize(archives), min(len(archives), 1)*to)
	for _, e := range given {
		if err := f.add(e); err != nil {
			return err
		}
	}
	return nil
}

// add lists an entry, or what it holds.
func (f *Files) add(e *Entry) error {
	if why := f.Rules.WhyIrrelevant(e.Name); why != "" && !e.Named {
		f.Skip(e.Name, why)
		return nil
	}
	kind, err := f.archiveKindOf(e)
	switch {
	case err != nil:
	case kind == noArchive:
		f.Entries = append(f.Entries, e)
	default:
		err = f.addArchive(e, kind)
	}
	return f.Explain(e, err)
}

// A stream is an entry's bytes, after any gzip.
type stream struct {
	*bufio.Reader
	io.Closer
	inflated bool
}

// openWatched tells stored of the bytes as the entry holds them, and inflated of those that gzip makes of them.
func (f *Files) openWatched(e *Entry, buffer *bufio.Reader, stored, inflated func(bytes int) error) (stream, error) {
	source, err := e.stream()
	if err != nil {
		return stream{}, err
	}
	buffer.Reset(watchedReader{source, stored})
	magic, err := buffer.Peek(len(gzipMagic))
	if err != nil && err != io.EOF { //nolint:errorlint // a bare EOF is a short file
		source.Close()
		return stream{}, err
	}
	if string(magic) != gzipMagic {
		return stream{buffer, source, false}, nil
	}
	plain, err := inflate(buffer)
	if err != nil {
		source.Close()
		return stream{}, err
	}
	return stream{bufio.NewReaderSize(watchedReader{plain, inflated}, 1<<16), source, true}, nil
}

// newBuffer is no larger than a block, nor than this many bytes need.
func newBuffer(bytes int64) *bufio.Reader {
	return bufio.NewReaderSize(nil, int(min(bytes+magicSize, blockSize)))
}

func unwatched(int) error { return nil }

// random gives access to any of an entry's bytes, through memory if it is compressed or in an archive.
func (f *Files) random(e *Entry) (File, int64, error) {
	s, err := f.openWatched(e, bufio.NewReader(nil), unwatched, f.budget.spend)
	if err != nil {
		return nil, 0, err
	}
	defer s.Close()
	if e.readerAt != nil && !s.inflated {
		file, err := e.readerAt()
		return file, e.Size, err
	}
	data, err := io.ReadAll(io.LimitReader(s, maxInMemory+1))
	if len(data) > maxInMemory {
		err = tooLargeForMemory(e.Name)
	}
	return memoryFile{bytes.NewReader(data)}, int64(len(data)), err
}

// tooLargeForMemory refuses a file that would have to be held whole.
func tooLargeForMemory(name string) error {
	return notice.At(name, 0, "the file must be read whole, and passes the limit of %d MB for that", maxInMemory>>20).
		Fix("Unpack it first, or divide it")
}

// PlainName is a name without ".gz".
func PlainName(name string) string {
	if strings.EqualFold(path.Ext(name), ".gz") {
		return name[:len(name)-len(".gz")]
	}
	return name
}

// Extension is in lower case, with its dot, and without any ".gz".
func Extension(name string) string { return strings.ToLower(path.Ext(PlainName(name))) }
