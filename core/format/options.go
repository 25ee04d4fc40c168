package format

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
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
	Offsets     string   // the unit of character offsets: one of [OffsetUnits]
	Unlabelled  bool     // only the tokens are wanted, so a column file need have no labels
	MaxTokens   int      // 0 means [corpus.MaxTokens]

	// Progress is told how far reading has come. An error from it cancels, and is returned as it is.
	Progress func(done, total int) error

	encoding encoding.Encoding
}

// Check refuses options that are wrong whatever the files.
func (o Options) Check() error { return o.resolve() }

// resolve gives each option its usual spelling.
func (o *Options) resolve() (err error) {
	if o.Format != "" {
		if o.Format, err = ParseName(string(o.Format)); err != nil {
			return err
		}
	}
	if o.Scheme != "" {
		if o.Scheme, err = corpus.ParseScheme(string(o.Scheme)); err != nil {
			return err
		}
	}
	if _, known := parseSplit(o.Split); o.Split != "" && !known {
		return notice.New("%q is not a split", o.Split).Fix("Choose from train, dev, test and unsplit")
	}
	if o.Offsets = strings.ToLower(o.Offsets); o.Offsets != "" && !slices.Contains(OffsetUnits, o.Offsets) {
		return notice.New("%q is not a unit of offsets", o.Offsets).Fix("Choose from %s", notice.List(OffsetUnits))
	}
	if len(o.LabelNames) == 1 {
		if o.LabelNames, err = ParseLabelNames(o.LabelNames[0]); err != nil {
			return err
		}
	}
	o.encoding, err = findEncoding(o.Encoding)
	return err
}
