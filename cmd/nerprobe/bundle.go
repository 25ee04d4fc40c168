package main

import (
	"os"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
)

// bundleFlags are for commands that write a folder of sets drawn from a seed.
type bundleFlags struct {
	Seed   uint64      `help:"The same seed and corpus give the same files." default:"1"`
	Out    string      `help:"The folder to write." placeholder:"DIR"`
	To     format.Name `help:"The format of its files: ${enum}." enum:"conll,jsonl,spacy" default:"conll"`
	Force  forceFlag   `embed:""`
	Report reportFlags `embed:""`
}

func (f bundleFlags) encoding() (bundle.Encoding, error) {
	if f.Out == "" || f.Out == "-" {
		return bundle.Encoding{}, usage("name a folder to write with --out DIR")
	}
	return bundle.Encodings[f.To], nil
}

// write writes the files, and warns if the folder still holds others that could be taken for part of them.
func (f bundleFlags) write(c *console, files []bundle.File) error {
	if err := f.Force.writeFolder(f.Out, files); err != nil {
		return err
	}
	c.say("Wrote %s to %s. They hold corpus text.", notice.Count(len(files), "file"), f.Out)
	entries, _ := os.ReadDir(f.Out) // a folder that cannot be listed has still been written
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || slices.ContainsFunc(files, func(file bundle.File) bool {
			top, _, _ := strings.Cut(file.Name, "/")
			return top == entry.Name()
		})
	})
	if len(entries) > 0 {
		c.warn(notice.At(f.Out, 0, "the folder also holds %s from before, such as %q, which manifest.json does not cover",
			notice.Count(len(entries), "entry"), entries[0].Name()))
	}
	return nil
}

// warnOfRewriting reports gold entities that will not be written as they were read.
func warnOfRewriting(c *console, gold *corpus.Corpus, to format.Name) {
	if repairs, _ := corpus.Conlleval.Check(gold, "gold"); repairs != nil { // only NoRepair refuses
		c.warn(repairs.Fix("They are kept, as conlleval does, and written well formed"))
	}
	if lost := perturb.LostNesting(gold, to); lost != nil {
		c.warn(lost)
	}
}
