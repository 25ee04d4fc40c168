// Package format reads files, folders and archives into a corpus, and writes one out again.
//
// Reading has four steps. Inputs are listed as entries, with archives opened and clutter set aside by name. Each entry
// goes to the first reader that recognises it, which parses it into a piece. The pieces are joined in an order of their
// own. Last, each sentence gets its split and source.
package format

import (
	"bytes"
	"errors"
	"io"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A Name names a format.
type Name string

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
	Named bool // the user named this very file, so it is never skipped as clutter
}

// Bytes is a named input that is already in memory.
func Bytes(name string, data []byte) Input {
	open := func() (File, error) { return memoryFile{bytes.NewReader(data)}, nil }
	return Input{Name: name, Size: int64(len(data)), Open: open, Named: true}
}

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

// Loaded is a corpus, with what was detected in reading it.
type Loaded struct {
	Corpus       *corpus.Corpus
	Format       Name          // of most of the text
	Scheme       corpus.Scheme // likewise; empty where the format has no labels
	Files        []FileInfo    // in the order of their sentences
	Skipped      []Skipped
	Warnings     []*notice.Notice
	OntoNotes    string // whether the counts are the standard split's; empty for any other corpus
	LabelsOnly   bool   // some tokens are a [Placeholder], because their file has labels alone
	LabelColumns int    // the entity columns that every file has; from 2 up, [ReadPair] can score them
}

// Placeholder stands for each token of a file that has labels alone.
const Placeholder = "_"

// FileInfo is what was detected in one file.
type FileInfo struct {
	Name      string
	Format    Name
	Scheme    corpus.Scheme
	Split     corpus.Split // unsplit where its sentences differ
	Source    string       // empty where its sentences differ
	Sentences int
}

// Skipped is a file that was left out, or a folder where many were for one reason.
type Skipped struct{ Name, Why string }

// ErrNeedsGold marks the refusal of predictions that can be read only beside their gold. Test for it with [errors.Is].
var ErrNeedsGold = errors.New("the gold is needed first")

// ErrOtherHalf marks the refusal of OntoNotes' skeletons without the LDC's release, or of its trees without them.
var ErrOtherHalf = errors.New("the other half of OntoNotes is needed")

// Read reads a gold corpus.
func Read(inputs []Input, options Options) (*Loaded, error) {
	return (&job{options: options, role: asGold}).load(inputs)
}

// ReadPrediction reads a system's output, without aligning it. gold may be nil: see [ErrNeedsGold].
func ReadPrediction(inputs []Input, gold *corpus.Corpus, goldScheme corpus.Scheme, options Options) (*Loaded, error) {
	return ReadPredictionBeside(inputs, func() (*corpus.Corpus, corpus.Scheme) { return gold, goldScheme }, options)
}

// ReadPredictionBeside is [ReadPrediction] while the gold is still being read. gold may block: it is called as late as
// the format allows.
func ReadPredictionBeside(inputs []Input, gold func() (*corpus.Corpus, corpus.Scheme), options Options) (*Loaded, error) {
	return (&job{options: options, role: asPrediction, await: gold}).load(inputs)
}

// ReadPair reads files that hold the gold and then the prediction in their last two label columns, as conlleval does.
// The two corpora have the same tokens. Warnings about the files go with the gold.
func ReadPair(inputs []Input, options Options) (gold, predicted *Loaded, err error) {
	j := &job{options: options, role: asPair}
	pieces, err := j.readAll(inputs)
	if err != nil {
		return nil, nil, err
	}
	if gold, err = j.join(pieces); err != nil {
		return nil, nil, err
	}
	for i, p := range pieces {
		p.predicted.entry, p.predicted.format = p.entry, p.format
		pieces[i] = p.predicted
	}
	j.warnings, j.skipped = nil, nil
	if predicted, err = j.join(pieces); err != nil {
		return nil, nil, err
	}
	predicted.Warnings = nil
	return gold, predicted, nil
}
