package input

import (
	"archive/zip"
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// The limits on what is read from archives. What is skipped does not count.
const (
	maxArchiveBytes = 4 << 30
	maxArchiveFiles = 500_000
	maxArchiveDepth = 3

	// Text shrinks far less than this. Small files may do what they like.
	bombRatio, bombBytes = 200, 512 << 20
)

const gzipMagic = "\x1f\x8b"

type archiveKind int

const (
	noArchive archiveKind = iota
	zipArchive
	tarArchive
)

// IsArchive reports whether a name is that of a zip or tar archive.
func IsArchive(name string) bool { return archiveByName(name) != noArchive }

func archiveByName(name string) archiveKind {
	switch Extension(name) {
	case ".zip":
		return zipArchive
	case ".tar", ".tgz":
		return tarArchive
	}
	return noArchive
}

// archiveKindOf looks inside a file only if the user named it, to save opening each file of a folder twice.
func (f *Files) archiveKindOf(e *Entry) (archiveKind, error) {
	if kind := archiveByName(e.Name); kind != noArchive || !e.Named || ZippedDocuments[Extension(e.Name)] {
		return kind, nil
	}
	s, err := f.openWatched(e, bufio.NewReader(nil), unwatched, unwatched)
	if err != nil {
		return noArchive, err
	}
	defer s.Close()
	switch magic, _ := s.Peek(magicSize); { // an error here comes again when the file is read
	case strings.HasPrefix(string(magic), "PK\x03\x04"):
		return zipArchive, nil
	case len(magic) == magicSize && string(magic[257:262]) == "ustar" && slices.Contains(magic, 0):
		return tarArchive, nil
	}
	return noArchive, nil
}

// ZippedDocuments are the extensions of zips that are one document, and no archive.
var ZippedDocuments = scan.SetOf(".xlsx .ods .docx .odt .numbers")

func (f *Files) addArchive(e *Entry, kind archiveKind) error {
	switch {
	case e.depth >= maxArchiveDepth:
		return notice.New("archives lie more than %d deep in each other, which is the limit", maxArchiveDepth).
			Fix("Unpack the outer ones")
	case kind == zipArchive:
		return f.addZip(e)
	}
	return f.addTar(e)
}

func (f *Files) addZip(e *Entry) error {
	file, size, err := f.random(e)
	if err != nil {
		return err
	}
	f.closers = append(f.closers, file)
	if e.depth > 0 {
		if f.budget.held += size; f.budget.held > maxInMemory {
			return tooLargeForMemory(e.Name)
		}
	}
	archive, err := zip.NewReader(&blockCache{file: file, size: size}, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // member says which path
		return err
	}
	for _, stored := range archive.File {
		m, err := f.member(e, stored.Name, int64(min(stored.UncompressedSize64, math.MaxInt64/2)))
		switch {
		case err != nil:
			return err
		case stored.Mode().IsDir():
			continue
		case !stored.Mode().IsRegular():
			f.Skip(m.Name, whyLink)
			continue
		}
		m.stream = func() (io.ReadCloser, error) { return f.openZipped(stored) }
		if err := f.add(m); err != nil {
			return err
		}
	}
	return nil
}

const whyLink = "a link or device, not a file"

func (f *Files) openZipped(stored *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if stored.Flags&encrypted != 0 {
		return nil, notice.New("the file is locked with a password").Fix("Unpack the archive first")
	}
	if size := stored.UncompressedSize64; size/bombRatio > stored.CompressedSize64 {
		if f.budget.dense += min(size, maxArchiveBytes); f.budget.dense > bombBytes {
			return nil, bomb()
		}
	}
	content, err := stored.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, notice.New("the file is compressed by a method other than Deflate").Fix("Unpack the archive first")
	}
	return content, err
}

// member starts the entry of a file in an archive.
func (f *Files) member(archive *Entry, name string, size int64) (*Entry, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if clean == ".." || strings.HasPrefix(clean, "../") || path.IsAbs(clean) && clean != "/" ||
		strings.Index(clean, ":/") == 1 {
		return nil, notice.New("an entry's path leads outside the archive").Quoting("%s", notice.Excerpt(name)).
			Fix("Pack the corpus again from inside its folder")
	}
	if f.budget.listed++; f.budget.listed > 4*maxArchiveFiles { // even names take memory
		return nil, tooManyFiles()
	}
	name = archive.Name + "/" + strings.ToValidUTF8(clean, "\uFFFD")
	return &Entry{Name: name, Size: size, depth: archive.depth + 1}, nil
}

// An archiveBudget counts what archives have cost so far.
type archiveBudget struct {
	keep           int64 // the most of tar archives to hold
	listed         int
	held           int64 // in memory
	heldOutOfOrder int64
	dense          uint64 // by zipped files that pass bombRatio
	inflated       int64  // by gzip, which does not state its size beforehand
}

func (b *archiveBudget) spend(bytes int) error {
	if b.inflated += int64(bytes); b.inflated > maxArchiveBytes {
		return tooManyBytes()
	}
	return nil
}

// checkArchived refuses entries that pass the limits by their stated sizes, which the archive readers hold them to.
func checkArchived(entries []*Entry) error {
	files, bytes := 0, int64(0)
	for _, e := range entries {
		if e.depth == 0 {
			continue
		}
		var n *notice.Notice
		if files, bytes = files+1, bytes+e.Size; files > maxArchiveFiles {
			n = tooManyFiles()
		} else if bytes > maxArchiveBytes {
			n = tooManyBytes()
		}
		if n != nil {
			n.File = e.Name
			return n
		}
	}
	return nil
}

func tooManyFiles() *notice.Notice {
	return notice.New("the archive passes the limit of %s", notice.Count(maxArchiveFiles, "file")).
		Fix("Unpack it, and load the part that you need")
}

func tooManyBytes() *notice.Notice {
	return notice.New("unpacked, the archive passes the limit of %d GB", maxArchiveBytes>>30).
		Fix("Unpack it, and load the part that you need")
}

func bomb() *notice.Notice {
	return notice.New("the archive unpacks to over %d MB and %d times its size, which is the limit",
		bombBytes>>20, bombRatio).Fix("If you trust it, unpack it first")
}

// inflate undoes gzip, and refuses a bomb.
func inflate(packed io.Reader) (io.Reader, error) {
	var in, out int64
	plain, err := gzip.NewReader(watchedReader{packed, func(bytes int) error { in += int64(bytes); return nil }})
	return watchedReader{plain, func(bytes int) error {
		if out += int64(bytes); out > bombBytes && out/bombRatio > in {
			return bomb()
		}
		return nil
	}}, err
}

// A blockCache turns a zip reader's many small reads into few large ones.
type blockCache struct {
	file  io.ReaderAt
	size  int64
	start int64
	block []byte
}

func (c *blockCache) ReadAt(p []byte, offset int64) (int, error) {
	const size = blockSize / 4
	if len(p) > size || offset < 0 || offset+int64(len(p)) > c.size {
		return c.file.ReadAt(p, offset)
	}
	if offset < c.start || offset+int64(len(p)) > c.start+int64(len(c.block)) {
		c.start, c.block = offset, slices.Grow(c.block[:0], size)[:min(size, c.size-offset)]
		if n, err := c.file.ReadAt(c.block, offset); n < len(c.block) {
			c.block = c.block[:0]
			return 0, err
		}
	}
	return copy(p, c.block[offset-c.start:]), nil
}
