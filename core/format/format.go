// Package format reads files, folders and archives into a corpus, and writes one out again.
//
// It is the front of the packages under internal. There, input lists the files and decodes them; load gives each to
// the first format that recognises it, and joins what they hold; and reader is all that the formats and load share.
package format

import (
	"io"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/load"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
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

// Loaded is a corpus, with what was detected and chosen in reading it.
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
	Choices      []Choice
	Answers      Answers
	WantsGold    bool // predictions were read without their gold, which might have changed the reading

	// Whole also has the files that were left out for their content, which recipes of release 1.0.0 count.
	// It is nil where there are none.
	Whole *corpus.Corpus
}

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

// A Choice is something that reading decided, with its reason and the way to override it.
type Choice = reader.Choice

// Answers counts a language model's answers, and what was wrong with them.
type Answers = reader.Answers

// Placeholder stands for each token of a file that has labels alone.
const Placeholder = reader.Placeholder

// Marks on refusals, to test for with [errors.Is].
var (
	// ErrNotData is for a file that holds something other than a corpus. In a folder it is skipped.
	ErrNotData = reader.ErrNotData
	// ErrNeedsGold is for predictions that can be read only beside their gold.
	ErrNeedsGold = reader.ErrNeedsGold
	// ErrOtherHalf is for OntoNotes' skeletons without the LDC's release, or its trees without them.
	ErrOtherHalf = reader.ErrOtherHalf
)

// Bytes is a named input that is already in memory.
func Bytes(name string, data []byte) Input { return publicInput(input.Bytes(name, data)) }

// Read reads a gold corpus.
func Read(inputs []Input, options Options) (*Loaded, error) {
	loaded, err := load.Gold(each(inputs, Input.inner), options.inner())
	return publicLoaded(loaded), err
}

// ReadPrediction reads a system's output, without aligning it. gold may be nil: see [ErrNeedsGold].
func ReadPrediction(inputs []Input, gold *corpus.Corpus, goldScheme corpus.Scheme, options Options) (*Loaded, error) {
	return ReadPredictionBeside(inputs, func() (*corpus.Corpus, corpus.Scheme) { return gold, goldScheme }, options)
}

// ReadPredictionBeside is [ReadPrediction] while the gold is still being read. gold may block: it is called as late as
// the format allows.
func ReadPredictionBeside(inputs []Input, gold func() (*corpus.Corpus, corpus.Scheme), options Options) (*Loaded, error) {
	loaded, err := load.Prediction(each(inputs, Input.inner), gold, options.inner())
	return publicLoaded(loaded), err
}

// ReadPair reads files that hold both the gold and a prediction: by their headings, or else in their last two label
// columns, as conlleval does. Warnings about the files go with the gold.
func ReadPair(inputs []Input, options Options) (gold, predicted *Loaded, err error) {
	first, second, err := load.Pair(each(inputs, Input.inner), options.inner())
	return publicLoaded(first), publicLoaded(second), err
}

// Unpack replaces each archive with its files, named as archive/file, and leaves out those that are plainly no data. It
// serves callers who must sort files into several corpora. For one corpus, [Read] takes archives as they are.
func Unpack(inputs []Input, progress func(done, total int) error) ([]Input, error) {
	files, err := input.Unpack(each(inputs, Input.inner), load.Rules, progress)
	return each(files, publicInput), err
}

// SplitOf is the split that the names in a path give.
func SplitOf(name string) corpus.Split { return load.SplitOf(name) }
