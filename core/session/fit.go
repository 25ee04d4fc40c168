package session

import (
	"cmp"
	"path"
	"reflect"
	"regexp"
	"strings"

	"nerprobe/core/align"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

var standardTest = study.Test{Job: study.StandardJob, Set: study.StandardSet}

// A place is the test that a file was made for. The fingerprints tell it from a later one of the same name.
type place struct {
	study.Test
	Sentences string `json:"sentences,omitempty"`
	Training  string `json:"training,omitempty"`
}

// A fit is a file of predictions, read against the part that is scored or against one of the study's sets.
type fit struct {
	place    place
	scored   *evaluation.Prediction // or else
	tagged   *study.Detached
	isGold   bool // it has the very labels of its set
	warnings []*notice.Notice
}

// A reading is a file of predictions as it was read beside the gold, without its text.
type reading struct {
	*format.Loaded
	aligned    *evaluation.Prediction
	misaligned error
	sameTokens bool // or it has none
}

func (s *Session) readBesideGold(f *File) (*reading, error) {
	c, err := s.corpus()
	if err != nil {
		return nil, err
	}
	return Derive(s, f, s.goldKey()+f.key(), func() (*reading, error) {
		o, err := s.options(f.Reading, f.Name)
		var loaded *format.Loaded
		if err == nil && f.Pair {
			_, loaded, err = format.ReadPair(f.Inputs, o)
		} else if err == nil {
			loaded, err = format.ReadPrediction(named(f.Inputs), c.Gold.Test, c.Gold.Scheme, o)
		}
		if err != nil {
			return nil, err
		}
		r := &reading{Loaded: &format.Loaded{Format: loaded.Format, Scheme: loaded.Scheme, LabelsOnly: loaded.LabelsOnly, Choices: loaded.Choices}}
		r.aligned, r.misaligned = c.Gold.Align("", loaded)
		r.sameTokens = r.misaligned == nil && (loaded.LabelsOnly || c.Loaded.LabelsOnly ||
			loaded.Corpus.Len() > c.Gold.Test.Len() || align.Likeness(c.Gold.Test, loaded.Corpus) == 1)
		return r, nil
	})
}

// named makes a reader say what is wrong with a lone file, where it would pass over one in a folder.
func named(inputs []format.Input) []format.Input {
	if len(inputs) > 1 {
		return inputs
	}
	in := inputs[0]
	in.Named = true
	return []format.Input{in}
}

// Detected is how a file of predictions was read, without its sentences. It is nil if it could not be.
func (s *Session) Detected(f *File) *format.Loaded {
	if r, _ := s.readBesideGold(f); r != nil {
		return r.Loaded
	}
	return nil
}

// fit finds what a file was made for. Other tokens than the gold's may be other spellings, or those of a set or split.
func (s *Session) fit(f *File) (*fit, error) {
	c, err := s.corpus()
	if err != nil {
		return nil, err
	}
	r, err := s.readBesideGold(f)
	if isNotData(err) {
		return nil, err
	}
	var scored *fit
	if err == nil {
		if err = r.misaligned; err == nil {
			scored = &fit{place: place{Test: scoredTest(c)}, scored: r.aligned}
			scored.isGold = align.SameEntities(c.Gold.Test.Entities, r.aligned.Entities)
		}
	}
	forASet := namesASet(f.Name) || f.Place.Sentences != "" && f.Place.Test != standardTest
	if scored != nil && r.sameTokens && !forASet {
		return scored, nil
	}
	if b, _ := s.built(); b != nil && !f.Pair && len(f.Inputs) == 1 { // the study's own screens say what is wrong with it
		matched, matchErr := s.match(f, b)
		switch {
		case matchErr == nil && matched.place.Test != standardTest:
			return matched, nil
		case matchErr == nil && scored == nil && !forASet && !s.sharesTest(b):
			return matched, nil // it is for the test part, while another is scored
		case matchErr == nil && scored != nil && r.sameTokens && !r.LabelsOnly:
			return scored, nil // it only seemed to be named after a set
		case matchErr != nil && (forASet || scored != nil && s.sharesTest(b)):
			return nil, matchErr
		}
	}
	if forASet && r != nil {
		return nil, noSuchSet(f)
	}
	return scored, err
}

// scoredTest names the scored part as a place.
func scoredTest(c *Corpus) study.Test {
	if c.Part == TestPart(c.Loaded.Corpus) {
		return standardTest
	}
	return study.Test{Job: study.StandardJob, Set: c.Part}
}

func noSuchSet(f *File) error {
	return notice.At(f.Name, 0, "the file is for a set that the study does not have now").
		Fix("Choose that set again, with the same seed and options")
}

// match reads a file against the study's sets. One that was made for a set which has since changed no longer counts,
// however like the new set it is, unless it has that set's very tokens.
func (s *Session) match(f *File, b *builtStudy) (*fit, error) {
	o, err := s.options(f.Reading, f.Name)
	if err != nil {
		return nil, err
	}
	m, err := Derive(s, f, b.key+f.key(), func() (*fit, error) {
		matches, _, err := b.MatchFolder("", f.Name, named(f.Inputs), o)
		if err != nil || len(matches) != 1 || matches[0].Err != nil {
			return nil, cmp.Or(err, append(matches, study.Matched{})[0].Err, noSuchSet(f))
		}
		d := b.Detach(matches[0].Prediction)[0]
		m := &fit{place: place{d.Test, d.Sentences, d.Training}, tagged: d, warnings: matches[0].Warnings}
		set, err := b.Set(d.Set)
		if err != nil {
			return nil, err
		}
		gold, err := b.Aligned("gold", d.Test, set.Entities)
		m.isGold = err == nil && reflect.DeepEqual(b.Detach(gold)[0].Spans, d.Spans)
		return m, nil
	})
	if was := f.Place; err != nil || was.Sentences == "" || was == m.place {
		return m, err
	}
	exact, _ := Derive(s, f, b.key+f.key(), func() (bool, error) {
		set, err := b.Set(m.place.Set)
		if err != nil {
			return false, err
		}
		loaded, err := format.ReadPrediction(named(f.Inputs), set, "", o)
		return err == nil && !loaded.LabelsOnly && align.Likeness(set, loaded.Corpus) == 1, err
	})
	if !exact || f.Place.Sentences == m.place.Sentences && f.Place.Training != m.place.Training {
		return nil, noSuchSet(f)
	}
	return m, nil
}

// genreJob is in the path of a model's files for each genre, which together would fit the whole test set.
var genreJob = regexp.MustCompile(`(?i)(^|[^\pL])(single[-_].+[-_]dev|without)[-_].+test`)

// joinParts makes one file of those that fit the gold only together, such as one for each source. It tries those of
// one folder, and then those of all the folders under one.
func (s *Session) joinParts() {
	topFolder := func(name string) string {
		top, _, _ := strings.Cut(path.Dir(name), "/")
		return top
	}
	for _, folderOf := range []func(string) string{path.Dir, topFolder} {
		loose := where(s.Files(Predictions), func(f *File) bool {
			return f.Run == 0 && !namesASet(f.Name) && !genreJob.MatchString(f.Name)
		})
		for _, parts := range groupBy(loose, func(f *File) string { return keyOf(f.Batch, folderOf(f.Inputs[0].Name)) }) {
			if parts = s.misfits(parts); len(parts) < 2 {
				continue
			}
			whole, _ := Derive(s, parts[0], keyOf(parts[0].ID, keysOf(parts)), func() (*File, error) {
				f := parts[0].as(Predictions)
				f.Name = describe(inputsOf(parts))
				f.fill(inputsOf(parts))
				return f, nil
			})
			if r, err := s.readBesideGold(whole); err == nil && r.misaligned == nil {
				s.forget(parts...)
				s.Kept = append(s.Kept, whole)
			}
		}
	}
}

// misfits leaves out the files that have the gold's sentences by themselves. Of very many, the first speaks for all.
func (s *Session) misfits(files []*File) []*File {
	misfit := func(f *File) bool {
		r, err := s.readBesideGold(f)
		return err != nil || r.misaligned != nil
	}
	if len(files) < 2 || len(files) > mostSeparate && misfit(files[0]) {
		return files
	}
	return where(files, misfit)
}
