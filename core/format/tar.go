package format

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"

	"nerprobe/core/notice"
)

// A tar archive has no index, and what to read is known only when all its names are. So listing it keeps the small
// files that may be wanted, within these bounds, and any other is fetched by going through the archive again.
// The LDC's trees have room of their own, because the skeletons ask for them out of order.
const maxKeptFile, maxKeptBytes, maxPasses = 8 << 20, 320 << 20, 8

const tarBlock = 512

func (j *job) addTar(e *entry) error {
	watch := unwatched
	if e.depth == 0 {
		watch = j.meter.advance
	}
	s, err := j.openWatched(e, newBuffer(e.size), watch, unwatched)
	if err != nil {
		return err
	}
	defer s.Close()
	var position, contentEnd int64
	archive := tar.NewReader(watchedReader{s, func(bytes int) error { position += int64(bytes); return nil }})
	again := &tarCursor{job: j, archive: e}
	j.closers = append(j.closers, again)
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
		if err := j.addTarred(e, header, archive, func() (io.ReadCloser, error) { return again.seek(index) }); err != nil {
			return err
		}
	}
}

func (j *job) addTarred(e *entry, header *tar.Header, content io.Reader, fetch func() (io.ReadCloser, error)) error {
	m, err := j.member(e, header.Name, header.Size)
	if err != nil {
		return err
	}
	if header.Typeflag != tar.TypeReg {
		j.skip(m.name, whyLink)
		return nil
	}
	m.stream = fetch
	kept := &j.budget.held
	if ontoLayerOf(m.name) == parseLayer {
		kept = &j.budget.heldTrees
	}
	switch wanted := clutter(m.name) == "" && !seldomWanted(m.name); {
	case wanted && m.size > maxArchiveBytes:
		return tooManyBytes()
	case wanted && m.size <= maxKeptFile && *kept+m.size <= j.budget.keep:
		data := make([]byte, m.size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		*kept += m.size
		m.stream = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	}
	return j.add(m)
}

// A tarCursor fetches files from a tar archive, in one pass if they are asked for in order.
type tarCursor struct {
	job     *job
	archive *entry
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
			return nil, notice.At(c.archive.name, 0, "the archive is too large to be read out of order").
				Fix("Unpack it first, or pack it as a zip")
		}
		s, err := c.job.openWatched(c.archive, newBuffer(c.archive.size), unwatched, unwatched)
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
