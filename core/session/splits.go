package session

import (
	"cmp"
	"errors"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// splitOf is the split that a file holds, going by its name and the user's word. One with none holds the test part.
func (s *Session) splitOf(f *File) corpus.Split {
	chosen, _ := corpus.ParseSplit(cmp.Or(s.Assigned[f.Name].Split, f.Reading.Split))
	return cmp.Or(chosen, format.SplitOf(f.Inputs[0].Name), corpus.Test)
}

func splitsIn(c *corpus.Corpus) (splits []corpus.Split) {
	for _, name := range evaluation.Parts(c) {
		split, _ := corpus.ParseSplit(name)
		splits = append(splits, cmp.Or(split, corpus.Test))
	}
	return splits
}

func (s *Session) parts() []corpus.Split {
	if c := s.Corpus(); c != nil {
		return splitsIn(c.Loaded.Corpus)
	}
	return nil
}

// addToCorpus joins files to the corpus, in place of those that held their splits. If they cannot be read they are
// set aside, and the corpus stays as it was.
func (s *Session) addToCorpus(given []*File) {
	held := s.Files(Gold)
	files := where(given, func(f *File) bool { return !slices.ContainsFunc(held, f.repeats) })
	if len(files) == 0 {
		if len(given) > 0 {
			s.note(alreadyLoaded(given...))
		}
		return
	}
	files = s.asOneIfMany(files)
	for _, old := range where(s.Kept, func(f *File) bool { return f.Role == Gold && f.Why != "" }) {
		if both := append([]*File{old.as(Gold)}, files...); old.Half && s.canRead(both) {
			files = both
		}
		if slices.ContainsFunc(files, func(f *File) bool { return f.Name == old.Name }) {
			s.forget(old)
		}
	}
	parts := s.parts()
	loaded, err := s.read(files)
	if errors.Is(err, format.ErrOtherHalf) && s.canRead(slices.Concat(held, files)) {
		s.Kept = append(s.Kept, files...)
		return
	}
	if err == nil {
		twin := s.separatePair(files, loaded)
		if err = s.replace(s.displaced(files, loaded, parts), files); err == nil && twin != nil {
			s.Kept = append(s.Kept, twin)
		}
	}
	for _, f := range files {
		if err != nil {
			f.Why, f.Half, f.Pair = err.Error(), errors.Is(err, format.ErrOtherHalf), false
			s.Kept = append(s.Kept, f)
		}
	}
}

func (s *Session) canRead(files []*File) bool {
	_, err := s.read(files)
	return err == nil
}

// asOneIfMany gives new files the corpus's role. Very many become one, and large ones stay on disk.
func (s *Session) asOneIfMany(files []*File) []*File {
	var inputs []format.Input
	for _, f := range files {
		f.Role, inputs = Gold, append(inputs, f.content.onDisk...)
	}
	if len(files) <= mostSeparate {
		return files
	}
	one := s.newFile(Gold, files[0].Batch, inputs...)
	one.Guessed = files[0].Guessed
	return []*File{one}
}

// separatePair marks new files that have a prediction beside their gold, and gives that prediction as a file of its own.
func (s *Session) separatePair(files []*File, loaded *format.Loaded) *File {
	if tests := where(files, func(f *File) bool { return s.splitOf(f) == corpus.Test }); loaded.LabelColumns < 2 &&
		len(tests) == 1 && len(files) > 1 {
		if alone, err := s.readGroup(tests); err == nil {
			files, loaded = tests, alone
		}
	}
	if loaded.LabelColumns < 2 || files[0].Reading.LabelColumn != "" {
		return nil
	}
	twin := s.newFile(Predictions, files[0].Batch, inputsOf(files)...)
	if len(files) == 1 {
		twin.Inputs, twin.content = files[0].Inputs, files[0].content
	}
	twin.Reading = files[0].Reading
	for _, f := range append(slices.Clone(files), twin) {
		f.Pair = true
	}
	return twin
}

// displaced lists the files that new ones replace: those of their splits, or all where they are another whole corpus.
func (s *Session) displaced(files []*File, loaded *format.Loaded, parts []corpus.Split) []*File {
	held, splits := s.Files(Gold), splitsIn(loaded.Corpus)
	if len(files) == 1 && len(splits) == 1 && s.Assigned[files[0].Name].Split != "" {
		splits = []corpus.Split{s.splitOf(files[0])}
	}
	taken := where(splits, func(split corpus.Split) bool { return slices.Contains(parts, split) })
	holders := where(held, func(f *File) bool { return slices.Contains(taken, s.splitOf(f)) && !labelsName.MatchString(f.Name) })
	if s.Invented || len(parts) == 0 || len(taken) > 1 && slices.Contains(taken, corpus.Test) ||
		len(groupBy(holders, s.splitOf)) < len(taken) {
		return held
	}
	return holders
}

// replace changes nothing if the corpus that would result cannot be read.
func (s *Session) replace(old, files []*File) error {
	before, notes := s.given, s.notes
	if s.Invented {
		s.given = given{Kept: where(s.Kept, func(f *File) bool { return f.Role != Gold }), Runs: s.Runs, LastID: s.LastID}
		old = nil
	}
	if s.forget(old...); len(old) > 0 {
		s.forget(where(s.Kept, (*File).Replaced)...)
	}
	var replaced []*File
	for _, f := range old {
		if at := slices.IndexFunc(files, func(to *File) bool { return s.splitOf(to) == corpus.Test && yields(f, to) }); at >= 0 &&
			s.splitOf(f) == corpus.Test && !f.Pair {
			s.Kept = append(s.Kept, f.as(Predictions))
			s.note(takenForPredictions(f, files[at]))
			continue
		}
		aside := f.as(Unused)
		aside.Why, aside.Was = "It was replaced by "+describe(inputsOf(files))+".", Gold
		s.Kept, replaced = append(s.Kept, aside), append(replaced, aside)
	}
	if len(replaced) > 0 {
		s.note(notice.At(describe(inputsOf(files)), 0, "this replaces %s in the corpus", describe(inputsOf(replaced))).
			Fix("Undo takes that back, and the Data screen can read both as one corpus"))
	}
	s.Kept = append(s.Kept, files...)
	_, err := s.corpus()
	if err != nil {
		s.given, s.notes = before, notes
	}
	return err
}

// Replaced reports whether a file was part of the corpus until a later one took its split.
func (f *File) Replaced() bool { return f.Was == Gold }

// KeepBoth reads the files that were last replaced as one corpus with those that replaced them.
func (s *Session) KeepBoth() (*Session, error) {
	return s.step(func(draft *Session) error {
		for _, f := range where(draft.Kept, (*File).Replaced) {
			draft.edit(f, func(f *File) { *f = *f.as(Gold) })
		}
		_, err := draft.corpus()
		return err
	})
}

// Holding lists the corpus's files that hold one split.
func (s *Session) Holding(split corpus.Split) []*File {
	return where(s.Files(Gold), func(f *File) bool { return s.splitOf(f) == split })
}
