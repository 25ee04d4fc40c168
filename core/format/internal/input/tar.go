package input

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"

	"nerprobe/core/notice"
)

// A tar archive has no index, and what to read is known only when all its names are. So listing it keeps the small
// files that may be wanted, within these bounds, and any other is fetched by going through the archive again.
// Files that are asked for out of order have room of their own.
const maxKeptFile, maxKeptBytes, maxPasses = 8 << 20, 320 << 20, 8

const tarBlock = 512

func (f *Files) addTar(e *Entry) error {
	watch := unwatched
	if e.depth == 0 {
		watch = f.meter.advance
	}
	s, err := f.openWatched(e, newBuffer(e.Size), watch, unwatched)
	if err != nil {
		return err
	}
	defer s.Close()
	var position, contentEnd int64
	archive := tar.NewReader(watchedReader{s, func(bytes int) error { position += int64(bytes); return nil }})
	again := &tarCursor{files: f, archive: e}
	f.closers = append(f.closers, again)
	for index := 0; ; index++ {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && position < contentEnd+tarBlock: // the library does not miss the closing block
			return io.ErrUnexpectedEOF
		case errors.Is(err, io.EOF):
			_, err = io.Copy(io.Discard, s) // gzip's checksum comes last
			return err
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // member says which path
			return err
		}
		contentEnd = position + header.Size
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		if err := f.addTarred(e, header, archive, func() (io.ReadCloser, error) { return again.seek(index) }); err != nil {
			return err
		}
	}
}

func (f *Files) addTarred(e *Entry, header *tar.Header, content io.Reader, fetch func() (io.ReadCloser, error)) error {
	m, err := f.member(e, header.Name, header.Size)
	if err != nil {
		return err
	}
	if header.Typeflag != tar.TypeReg {
		f.Skip(m.Name, whyLink)
		return nil
	}
	m.stream = fetch
	kept := &f.budget.held
	if f.Rules.OutOfOrder(m.Name) {
		kept = &f.budget.heldOutOfOrder
	}
	switch wanted := f.Rules.WhyIrrelevant(m.Name) == "" && !f.Rules.SeldomWanted(m.Name); {
	case wanted && m.Size > maxArchiveBytes:
		return tooManyBytes()
	case wanted && m.Size <= maxKeptFile && *kept+m.Size <= f.budget.keep:
		data := make([]byte, m.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		*kept += m.Size
		m.stream = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	}
	return f.add(m)
}

// A tarCursor fetches files from a tar archive, in one pass if they are asked for in order.
type tarCursor struct {
	files   *Files
	archive *Entry
	idle    *tarPass
	passes  int
}

// A tarPass is one way through an archive. Closing it hands it back to its cursor.
type tarPass struct {
	*tar.Reader
	source io.Closer
	next   int
	cursor *tarCursor
}

func (c *tarCursor) seek(index int) (io.ReadCloser, error) {
	pass := c.idle
	if pass != nil && pass.next <= index {
		c.idle = nil
	} else {
		if c.passes++; c.passes > maxPasses {
			return nil, notice.At(c.archive.Name, 0, "the archive is too large to be read out of order").
				Fix("Unpack it first, or pack it as a zip")
		}
		s, err := c.files.openWatched(c.archive, newBuffer(c.archive.Size), unwatched, unwatched)
		if err != nil {
			return nil, err
		}
		pass = &tarPass{Reader: tar.NewReader(s), source: s, cursor: c}
	}
	for ; pass.next <= index; pass.next++ {
		if _, err := pass.Next(); err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			pass.source.Close()
			return nil, err
		}
	}
	return pass, nil
}

func (p *tarPass) Close() error {
	err := p.cursor.Close()
	p.cursor.idle = p
	return err
}

func (c *tarCursor) Close() error {
	if c.idle == nil {
		return nil
	}
	pass := c.idle
	c.idle = nil
	return pass.source.Close()
}
