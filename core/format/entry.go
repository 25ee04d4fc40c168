package format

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

// An entry is an input, or a file in an archive.
type entry struct {
	name     string
	size     int64
	named    bool
	depth    int // the archives around it
	stream   func() (io.ReadCloser, error)
	readerAt func() (File, error) // nil in an archive
}

func inputEntry(in Input) *entry {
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
	return &entry{name: in.Name, size: in.Size, named: in.Named, stream: stream, readerAt: in.Open}
}

func totalSize(entries []*entry) int64 {
	var total int64
	for _, e := range entries {
		total += e.size
	}
	return total
}

// addAll lists the inputs by name. Going through tar archives takes the progress up to a point on its scale.
func (j *job) addAll(inputs []Input, to int) error {
	var given, archives []*entry
	for _, in := range inputs {
		given = append(given, inputEntry(in))
	}
	slices.SortStableFunc(given, func(a, b *entry) int {
		return cmp.Or(strings.Compare(a.name, b.name), cmp.Compare(a.size, b.size))
	})
	for _, e := range given {
		if archiveByName(e.name) == tarArchive {
			archives = append(archives, e)
		}
	}
	j.meter.begin(totalSize(archives), min(len(archives), 1)*to)
	for _, e := range given {
		if err := j.add(e); err != nil {
			return err
		}
	}
	return nil
}

// list opens the archives, and gives the entries that are to be parsed.
func (j *job) list(inputs []Input) ([]*entry, error) {
	j.budget.keep = maxKeptBytes
	if err := j.addAll(inputs, meterScale/2); err != nil {
		return nil, err
	}
	j.byName = make(map[string]*entry, len(j.entries))
	for _, e := range j.entries {
		j.byName[plainName(e.name)] = e
	}
	entries, err := j.chooseOntoNotes(j.withoutPredictions(slices.DeleteFunc(j.entries, j.claimed)))
	if err != nil {
		return nil, err
	}
	return entries, checkArchived(entries)
}

// add lists an entry, or what it holds.
func (j *job) add(e *entry) error {
	if why := clutter(e.name); why != "" && !e.named {
		j.skip(e.name, why)
		return nil
	}
	kind, err := j.archiveKindOf(e)
	switch {
	case err != nil:
	case kind == noArchive:
		j.entries = append(j.entries, e)
	default:
		err = j.addArchive(e, kind)
	}
	return j.explain(e, err)
}

func (j *job) claimed(e *entry) bool {
	exists := func(name string) bool { return j.byName[name] != nil }
	return slices.ContainsFunc(readers, func(r reader) bool {
		wanted := j.options.Format == "" || j.options.Format == r.name
		return wanted && r.claims != nil && r.claims(plainName(e.name), exists)
	})
}

// A stream is an entry's bytes, after any gzip.
type stream struct {
	*bufio.Reader
	io.Closer
	inflated bool
}

// open reads an entry through a buffer, and counts that as progress.
func (j *job) open(e *entry, buffer *bufio.Reader) (stream, error) {
	return j.openWatched(e, buffer, j.meter.advance, j.budget.spend)
}

// openWatched tells stored of the bytes as the entry holds them, and inflated of those that gzip makes of them.
func (j *job) openWatched(e *entry, buffer *bufio.Reader, stored, inflated func(bytes int) error) (stream, error) {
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
func (j *job) random(e *entry) (File, int64, error) {
	s, err := j.openWatched(e, bufio.NewReader(nil), unwatched, j.budget.spend)
	if err != nil {
		return nil, 0, err
	}
	defer s.Close()
	if e.readerAt != nil && !s.inflated {
		f, err := e.readerAt()
		return f, e.size, err
	}
	data, err := io.ReadAll(io.LimitReader(s, maxInMemory+1))
	if len(data) > maxInMemory {
		err = tooLargeForMemory(e.name)
	}
	return memoryFile{bytes.NewReader(data)}, int64(len(data)), err
}

func tooLargeForMemory(name string) error {
	return notice.At(name, 0, "the file must be read whole, and passes the limit of %d MB for that", maxInMemory>>20).
		Fix("Unpack it first, or divide it")
}

// plainName is a name without ".gz".
func plainName(name string) string {
	if strings.EqualFold(path.Ext(name), ".gz") {
		return name[:len(name)-len(".gz")]
	}
	return name
}

func extension(name string) string { return strings.ToLower(path.Ext(plainName(name))) }
