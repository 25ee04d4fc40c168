package format

import (
	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/load"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/records"
)

// Options override what would be detected. The zero value detects everything.
type Options struct {
	Format      Name
	Scheme      corpus.Scheme
	Split       string   // of every sentence: train, dev, test or unsplit
	Source      string   // of every sentence
	Encoding    string   // of files without a byte order mark: any name that browsers know
	LabelColumn int      // counted from 1, or from the end if negative
	LabelNames  []string // what labels that are numbers stand for, from 0; or one of [LabelLists] by name
	Offsets     string   // the unit of offsets: one of [OffsetUnits]
	Unlabelled  bool     // only the tokens are wanted, so a column file need have no labels
	MaxTokens   int      // 0 means [corpus.MaxTokens]

	// LabelColumns is LabelColumn by number, heading or key. Several are layers, read together as nested entities.
	LabelColumns []string
	// PredictedColumns is the same for the prediction, in [ReadPair].
	PredictedColumns []string
	// KeepUnannotated keeps the files of OntoNotes that have no entity.
	KeepUnannotated bool

	// Progress is told how far reading has come. An error from it cancels, and is returned as it is.
	Progress func(done, total int) error
}

// Check refuses options that are wrong whatever the files.
func (o Options) Check() error {
	_, err := load.Resolve(o.inner())
	return err
}

// A Name names a format.
type Name string

// The commonest formats. [Names] has them all.
const (
	Columns   Name = "conll"      // a token on each line, with its label
	CoNLLU    Name = "conllu"     // Universal Dependencies
	CoNLL2012 Name = "conll-2012" // OntoNotes' *gold_conll files, and their skeletons
	LDCName   Name = "ldc-name"   // the .name files in the LDC's release of OntoNotes
	CSV       Name = "csv"        // with commas, semicolons or tabs
	JSON      Name = "jsonl"      // JSON Lines or a JSON array
	SpaCy     Name = "spacy"
	Parquet   Name = "parquet"
	Brat      Name = "brat"
	Sentences Name = "sentences" // text to be tagged: a sentence on each line, and no labels
)

var (
	// Names lists the formats that can be read.
	Names = each(load.Names(), publicName)
	// OffsetUnits lists the values of [Options.Offsets].
	OffsetUnits = reader.OffsetUnits
	// Encodings lists the commonest values of [Options.Encoding], the default first.
	Encodings = input.Encodings
	// LabelLists are offered for a file that has ids and no names. None is ever chosen for the user.
	LabelLists = each(labels.Lists, func(list labels.List) LabelList { return LabelList(list) })
)

// A LabelList is what the label ids of a well-known data set stand for.
type LabelList struct {
	Name, Description string
	Labels            []string // from id 0
}

// ParseName reads a format's name in any letter case.
func ParseName(text string) (Name, error) {
	name, err := load.ParseName(text)
	return Name(name), err
}

// ParseLabelNames reads the name of one of [LabelLists], or names with commas between them, for [Options.LabelNames].
func ParseLabelNames(text string) ([]string, error) { return labels.ParseNames(text) }

// LabelNamesIn finds the names of label ids in a file: one on each line, a JSON list or map, a model's config.json,
// a dataset_info.json, or a Parquet file from datasets.
func LabelNamesIn(name string, data []byte) ([]string, error) {
	return records.LabelNamesIn(name, data)
}
