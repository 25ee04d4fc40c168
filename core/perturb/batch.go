package perturb

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
)

// A Manifest records a batch of sets. It holds no corpus text.
type Manifest struct {
	Format    int       `json:"format"`
	Corpus    string    `json:"corpus"` // the test set's fingerprint
	Sentences int       `json:"sentences"`
	Entities  int       `json:"entities"`
	Seed      uint64    `json:"seed"`
	Sets      []Summary `json:"sets"`
}

const manifestFormat = 1

// A Batch is several sets from one seed. It keeps only their summaries, so that many draws need little memory.
type Batch struct {
	Manifest
	Warnings []*notice.Notice

	perturber *Perturber
}

// Batch makes each spec's set, once. It leaves out, with a warning, those whose usual types the test set lacks, unless
// that is all of them. An error from progress, which may be nil, cancels.
func (p *Perturber) Batch(specs []Spec, seed uint64, progress func(done, total int) error) (*Batch, error) {
	return p.batch(specs, seed, progress, func(*corpus.Corpus) error { return nil })
}

// batch also hands each set's text to keep.
func (p *Perturber) batch(
	specs []Spec, seed uint64, progress func(done, total int) error, keep func(*corpus.Corpus) error,
) (*Batch, error) {
	b := &Batch{perturber: p, Manifest: Manifest{
		Format: manifestFormat, Corpus: corpus.FingerprintOf(slices.Clone(p.test.Identities())),
		Sentences: p.test.Len(), Entities: p.test.Entities.Count(), Seed: seed,
	}}
	if possible := slices.DeleteFunc(slices.Clone(specs), b.leavesOut); len(possible) > 0 {
		specs = possible
	}
	for i, spec := range specs {
		r, err := p.Apply(spec, seed)
		if err == nil {
			err = b.add(r, keep)
		}
		if err == nil && progress != nil {
			err = progress(i+1, len(specs))
		}
		if err != nil {
			return nil, err
		}
	}
	b.warn(Cautions(b.Sets)...)
	return b, nil
}

func (b *Batch) leavesOut(spec Spec) bool {
	set, err := Find(spec.Set)
	if err != nil || len(spec.Types) > 0 {
		return false
	}
	_, err = b.perturber.typesFor(set.Target, nil)
	lack, lacking := errors.AsType[*notice.Notice](err)
	if lacking {
		lack.Cause = set.Name + " is left out: " + lack.Cause
		b.warn(lack)
	}
	return lacking
}

func (b *Batch) add(r *Result, keep func(*corpus.Corpus) error) error {
	for _, s := range b.Sets {
		if s.Name != r.Name {
			continue
		}
		if s.Spec.Style != r.Spec.Style || s.Spec.Unseen != r.Spec.Unseen || s.Spec.Names != r.Spec.Names ||
			!slices.Equal(s.Types, r.Types) {
			return notice.New("two different sets would be named %s", r.Name).Fix("Make them one at a time")
		}
		return nil
	}
	b.Sets = append(b.Sets, r.Summary)
	b.warn(r.Warnings...)
	return keep(r.Corpus)
}

// warn leaves out what an earlier draw has said.
func (b *Batch) warn(warnings ...*notice.Notice) {
	for _, warning := range warnings {
		if !slices.ContainsFunc(b.Warnings, func(given *notice.Notice) bool { return *given == *warning }) {
			b.Warnings = append(b.Warnings, warning)
		}
	}
}

// Files gives a file for each set, a README and the manifest.
func (b *Batch) Files(encoding bundle.Encoding) []bundle.File {
	var files []bundle.File
	var contents strings.Builder
	contents.WriteString("Each file is the test set with some tokens changed, in the same order and with gold labels.\n" +
		"Tag it with your system, and score the result against it.\n\n")
	for _, s := range b.Sets {
		name := s.Name + encoding.Extension
		fmt.Fprintf(&contents, "%s: %s\n", name, s.Set.Description)
		files = append(files, bundle.File{Name: name, Write: func(w io.Writer) error {
			r, err := b.perturber.Apply(s.Spec, b.Seed)
			if err != nil {
				return err
			}
			return writeAll(w, r.Corpus, encoding)
		}})
	}
	return append(files, bundle.Readme(contents.String()), bundle.Manifest(b.Manifest))
}

func writeAll(w io.Writer, c *corpus.Corpus, encoding bundle.Encoding) error {
	write, err := encoding.Prepare(c)
	if err != nil {
		return err
	}
	return write(w, c.All())
}
