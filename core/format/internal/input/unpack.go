package input

import (
	"bytes"
	"cmp"
	"io"
	"sync"
)

// maxUnpackedBytes is how much of tar archives Unpack keeps in memory. Its caller may open the files in any order.
const maxUnpackedBytes = 1 << 30

// Unpack replaces each archive with its files, named as archive/file.
func Unpack(inputs []Input, rules Rules, progress func(done, total int) error) ([]Input, error) {
	f := &Files{Rules: rules, meter: meter{report: progress}, budget: archiveBudget{keep: maxUnpackedBytes}}
	unheld := make([]Input, len(inputs))
	for i, in := range inputs {
		unheld[i] = in
		unheld[i].Open = func() (File, error) { return reopeningFile{in.Open}, nil }
	}
	if err := f.addAll(unheld, meterScale); err != nil {
		return nil, cmp.Or(f.meter.cancelled, err)
	}
	if err := checkArchived(f.Entries); err != nil {
		return nil, err
	}
	var opening sync.Mutex // the files of an archive share its reader
	out := make([]Input, len(f.Entries))
	for i, e := range f.Entries {
		out[i] = Input{Name: e.Name, Size: e.Size, Named: e.Named, Open: e.readerAt}
		if e.depth > 0 {
			out[i].Open = func() (File, error) {
				opening.Lock()
				defer opening.Unlock()
				return e.intoMemory()
			}
		}
	}
	return out, nil
}

func (e *Entry) intoMemory() (File, error) {
	if e.Size > maxInMemory {
		return nil, tooLargeForMemory(e.Name)
	}
	content, err := e.stream()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	return memoryFile{bytes.NewReader(data)}, err
}

// A reopeningFile is open only during each read, so that an archive needs no closing once its files are handed out.
type reopeningFile struct{ open func() (File, error) }

func (r reopeningFile) ReadAt(p []byte, offset int64) (int, error) {
	f, err := r.open()
	if err != nil {
		return 0, err
	}
	defer f.Close()
	return f.ReadAt(p, offset)
}

func (reopeningFile) Close() error { return nil }
