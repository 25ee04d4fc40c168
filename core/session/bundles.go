package session

import (
	"io"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/perturb"
	"nerprobe/core/split"
	"nerprobe/core/study"
)

// Perturber makes the sets to preview and download, as the study makes its own.
func (s *Session) Perturber() (*perturb.Perturber, error) {
	b, err := s.built()
	if err != nil {
		return nil, err
	}
	if b.perturber == nil {
		test, _ := b.Set(study.StandardSet) // every study has it
		var train *corpus.Corpus
		if name := b.Jobs[0].Train; name != nil {
			train, _ = b.Set(*name)
		}
		b.perturber = perturb.New(test, train, b.Lists()...)
	}
	return b.perturber, nil
}

// Bundle gives the files of the "sets", the "splits", the "cross-genre" splits or else the kit, as the commands
// perturb, split and study init write them. The sets come with the original test set. It is nil without a corpus.
func (s *Session) Bundle(what string) ([]bundle.File, error) {
	b, _, err := s.filled()
	if b == nil {
		return nil, err
	}
	switch spec := map[string]*split.Spec{"splits": b.Recipe.Splits, "cross-genre": b.Recipe.CrossGenre}[what]; {
	case what == "sets":
		return s.setFiles(b)
	case spec != nil:
		plan, err := split.Make(b.from, b.Recipe.Genres, *spec, b.Recipe.Seed)
		if err != nil {
			return nil, err
		}
		return plan.Files(b.from, plan.Manifest(b.from), bundle.Columns)
	}
	return b.Files(), nil
}

const nextSteps = `
test.conll is the original test set. Each set's drop is measured from it.

What to do next:
1. Tag the tokens of every .conll file here, test.conll too, with one and the same model.
2. Save the results in a folder named after your system, under the same names: mine/test.conll, mine/perturb-1.conll ...
3. Drop that folder, or a zip of it, on the page where you made these sets.
`

func (s *Session) setFiles(b *builtStudy) ([]bundle.File, error) {
	perturber, err := s.Perturber()
	if err != nil {
		return nil, err
	}
	batch, err := perturber.Batch(b.Recipe.Perturbations, b.Recipe.Seed, s.cache.progress("Making the sets"))
	if err != nil {
		return nil, err
	}
	test, err := b.Set(study.StandardSet)
	if err != nil {
		return nil, err
	}
	files := batch.Files(bundle.Columns)
	at := slices.IndexFunc(files, func(f bundle.File) bool { return f.Name == bundle.Readme("").Name })
	readme := files[at].Write
	files[at].Write = func(w io.Writer) error {
		if err := readme(w); err != nil {
			return err
		}
		_, err := io.WriteString(w, nextSteps)
		return err
	}
	original := bundle.File{Name: study.StandardSet + bundle.Columns.Extension, Write: func(w io.Writer) error {
		return format.WriteColumns(w, test, test.All(), corpus.IOB2)
	}}
	return append([]bundle.File{original}, files...), nil
}
