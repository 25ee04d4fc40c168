package split

import (
	"io"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
)

// A Manifest records a plan and its audit. It holds no corpus text.
type Manifest struct {
	Format int           `json:"format"`
	Corpus string        `json:"corpus"` // the fingerprint of all its sentences
	Seed   uint64        `json:"seed"`
	Spec   Spec          `json:"spec"`
	Genres corpus.Genres `json:"genres,omitempty"`
	Notes  []string      `json:"notes"`
	Splits []Leakage     `json:"splits"`
}

const manifestFormat = 1

// Manifest audits a plan that was made from this corpus.
func (p *Plan) Manifest(c *corpus.Corpus) *Manifest {
	m := &Manifest{
		Format: manifestFormat, Corpus: corpus.FingerprintOf(slices.Clone(c.Identities())),
		Seed: p.Seed, Spec: p.Spec, Genres: p.grouping, Notes: []string{}, Splits: p.Audit(c),
	}
	for _, note := range p.Notes {
		m.Notes = append(m.Notes, note.Shareable())
	}
	return m
}

// Files gives a folder for each split, a README and the plan's manifest.
func (p *Plan) Files(c *corpus.Corpus, m *Manifest, encoding bundle.Encoding) ([]bundle.File, error) {
	// The old parts must not be written beside the new.
	pooled, err := c.Assign(func(sentence int) (corpus.Split, string) { return corpus.Unsplit, c.Source(sentence) })
	if err != nil {
		return nil, err
	}
	write, err := encoding.Prepare(pooled)
	if err != nil {
		return nil, err
	}
	var files []bundle.File
	for _, s := range p.Splits {
		for _, list := range s.lists() {
			files = append(files, bundle.File{
				Name:  s.Name + "/" + list.Name + encoding.Extension,
				Write: func(w io.Writer) error { return write(w, list.Sentences) },
			})
		}
	}
	contents := "Each folder is one split of the corpus. Train a new model on its train file, tune it on its dev file,\n" +
		"and score it on each file whose name starts with test. A model from one split must not be tested on another.\n"
	return append(files, bundle.Readme(contents+flairNote), bundle.Manifest(m)), nil
}

// flairNote heads off a silent fault: Flair takes the second field of a -DOCSTART- line for a label, and then reads no spans.
const flairNote = `To read .conll files with Flair, name their columns as {0: "text", -1: "ner"}.` + "\n"
