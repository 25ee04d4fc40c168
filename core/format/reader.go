package format

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A reader knows one format.
type reader struct {
	name   Name
	binary bool // it looks at file.raw and reads file.random, and is asked before anything is decoded

	// recognise judges by the file's name and head, and reads nothing. It is not asked if the user names the format.
	recognise func(f *file) bool

	// read parses the file. A notice that it returns without a file's name is given this one's.
	read func(f *file) (*piece, error)

	// claims, which may be nil, reports whether a file is only ever read as another's sibling.
	claims func(name string, exists func(name string) bool) bool
}

// A piece is what one file holds. Sentences that are given no split or source get them from the file's path.
type piece struct {
	corpus       *corpus.Corpus
	scheme       corpus.Scheme
	labelsOnly   bool
	labelColumns int
	predicted    *piece // the second half of a pair
	format       Name   // the reader's name, unless it gives a more exact one

	entry *entry
}

// A role is what the files are read as.
type role int

const (
	asGold role = iota
	asPrediction
	asPair // a reader that cannot fill piece.predicted need not look
)

// A file is an entry that is being read. Through its job a reader has the options, the role, the gold and warn.
type file struct {
	*job
	entry *entry
	name  string        // for messages
	ext   string        // in lower case, with its dot, and without any ".gz"
	raw   []byte        // the first bytes as they are stored, after any gzip
	head  []byte        // the start of text, valid until that is read; it may stop in mid-line
	whole bool          // head is all the text
	text  *bufio.Reader // decoded and checked UTF-8, without a byte order mark; return its errors as they are
}

// builder starts the file's corpus.
func (f *file) builder() *corpus.Builder {
	b := &corpus.Builder{MaxTokens: f.options.MaxTokens}
	b.StartFile(f.name)
	return b
}

// random gives access to any of the file's bytes. The caller closes it.
func (f *file) random() (File, int64, error) { return f.job.random(f.entry) }

// sibling is the decoded text of the file whose name differs from this one's only in having this extension.
// Its name is empty if there is none.
func (f *file) sibling(ext string) (name string, text []byte, err error) {
	plain := plainName(f.name)
	other := f.byName[plain[:len(plain)-len(f.ext)]+ext]
	if other == nil {
		return "", nil, nil
	}
	text, err = f.readText(other)
	return other.name, text, err
}

// readText reads a whole entry.
func (j *job) readText(e *entry) ([]byte, error) {
	stream, err := j.openWatched(e, newBuffer(e.size), unwatched, j.budget.spend)
	if err != nil {
		return nil, j.explain(e, err)
	}
	defer stream.Close()
	text, err := io.ReadAll(io.LimitReader(j.decode(stream), maxInMemory+1))
	if len(text) > maxInMemory {
		return nil, tooLargeForMemory(e.name)
	}
	return text, j.explain(e, err)
}

// ErrNotData marks the refusal of a file that holds something other than a corpus. In a folder it is skipped.
var ErrNotData = errors.New("not a corpus")

// marked is a refusal that errors.Is also matches with a mark, such as [ErrNeedsGold] or ErrNotData.
func marked(n *notice.Notice, mark error) error { return markedNotice{n, mark} }

type markedNotice struct {
	*notice.Notice
	mark error
}

func (m markedNotice) Unwrap() []error { return []error{m.Notice, m.mark} }

// Names lists the formats that can be read.
var Names = readerNames()

func readerNames() []Name {
	var names []Name
	for _, r := range readers {
		names = append(names, r.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ParseName reads a format's name in any letter case.
func ParseName(text string) (Name, error) {
	if name := Name(strings.ToLower(text)); slices.Contains(Names, name) {
		return name, nil
	}
	names := make([]string, len(Names))
	for i, name := range Names {
		names[i] = string(name)
	}
	return "", notice.New("%q is not a format", text).Fix("Choose from %s", strings.Join(names, ", "))
}
