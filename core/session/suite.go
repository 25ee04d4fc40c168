package session

import (
	"slices"
	"strings"

	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/suite"
)

// Suite is the role of a folder that holds one of several corpora, with its predictions.
const Suite Role = "suite"

func init() {
	Register(Kind{Role: Suite, Title: "One of several corpora", Take: (*Session).takeSuite, Check: func(s *Session, f *File) error {
		_, err := s.suiteScores(f)
		return err
	}})
}

// takeSuite takes two or more corpora that come with their predictions, or one that joins those already here. A single
// such folder is otherwise just a corpus and its systems.
func (s *Session) takeSuite(inputs []format.Input, _ Role, batch int) (rest []format.Input) {
	folders, needed := suite.Find(inputs), 2
	if len(s.Files(Suite)) > 0 {
		needed = 1
	}
	if len(folders) < needed {
		return inputs
	}
	var files []*File
	for _, folder := range folders {
		f := s.newFile(Suite, batch, folder.Inputs...)
		f.Name = folder.Path
		files = append(files, f)
	}
	if len(where(files, s.holdsCorpusAndRuns)) < needed {
		return inputs
	}
	for _, f := range files {
		inputs = without(inputs, f.Inputs)
		if old := where(s.Files(Suite), func(old *File) bool { return old.Name == f.Name }); !slices.ContainsFunc(old, f.repeats) {
			s.forget(old...)
		}
		s.keep(f)
	}
	return where(inputs, func(in format.Input) bool { return in.Named }) // the others are notes that lie among the folders
}

// holdsCorpusAndRuns tells a corpus's folder from a system's, which may also have a folder of predictions.
func (s *Session) holdsCorpusAndRuns(f *File) bool {
	gold, runs, err := folderOf(f).Sort()
	if err != nil || len(runs) == 0 {
		return false
	}
	_, err = s.suiteScores(f)
	return err == nil || s.canRead([]*File{s.newFile(Gold, f.Batch, gold...)})
}

func folderOf(f *File) suite.Folder { return suite.Folder{Path: f.Name, Inputs: f.Inputs} }

// suiteSettings leaves out the genres, which name one corpus's sources.
func (s *Session) suiteSettings() (evaluation.Settings, error) {
	alone := Session{given: given{Settings: s.Settings}, cache: s.cache}
	return alone.Scoring()
}

func (s *Session) suiteScores(f *File) (*evaluation.Result, error) {
	settings, err := s.suiteSettings()
	if err != nil {
		return nil, err
	}
	return Derive(s, f, keyOf(SettingsOf(settings)), func() (*evaluation.Result, error) {
		reading, err := s.options(Reading{}, f.Name)
		if err != nil {
			return nil, err
		}
		result, _, err := folderOf(f).Evaluate(suite.Options{
			Gold: reading, Predictions: reading, Settings: settings,
			TakePart: func(loaded *format.Loaded) (*evaluation.Gold, error) { return NewGold(loaded, "") },
		})
		return result, err
	})
}

// suiteFolders gives the folders in the order of their paths, whatever the order in which they came, and their names.
func (s *Session) suiteFolders() (files []*File, names []string) {
	files = s.Files(Suite)
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range files {
		names = append(names, f.Name)
	}
	return files, suite.Names(names)
}

// Suite scores the folders of several corpora, but for those that wait. It is nil, with no error, while there are none.
func (s *Session) Suite() (*evaluation.Suite, error) {
	var corpora []evaluation.SuiteCorpus
	var leftOut []string
	files, names := s.suiteFolders()
	for i, f := range files {
		if result, err := s.suiteScores(f); err == nil {
			corpora = append(corpora, evaluation.SuiteCorpus{Name: names[i], Result: result})
		} else {
			leftOut = append(leftOut, names[i])
		}
	}
	settings, err := s.suiteSettings()
	if err != nil || len(corpora) == 0 {
		return nil, err
	}
	all, err := evaluation.NewSuite(corpora, settings)
	if err == nil && len(leftOut) > 0 {
		all.Warnings = append(all.Warnings, "Left out, since they could not be scored: "+notice.List(leftOut)+".")
	}
	return all, err
}

// OpenCorpus makes one of the suite's corpora the corpus, with its systems. It takes the place of the one that was opened
// before. The files of any other corpus are set aside, and its systems wait.
func (s *Session) OpenCorpus(name string) (*Session, error) {
	files, names := s.suiteFolders()
	at := slices.Index(names, name)
	if at < 0 {
		return nil, notice.New("that corpus is no longer loaded")
	}
	from := files[at]
	gold, runs, err := folderOf(from).Sort()
	if err != nil {
		return nil, err
	}
	return s.step(func(draft *Session) error {
		// An opened file has its folder's id for a batch.
		if opened := where(s.Kept, func(f *File) bool { return f.Batch == from.ID && f.Why == "" }); len(opened) == 1+len(runs) {
			return nil
		}
		draft.makeRoomFor(from, runs)
		draft.addToCorpus([]*File{draft.newFile(Gold, from.ID, gold...)})
		for _, r := range runs {
			f := draft.newFile(Predictions, from.ID, r.Inputs...)
			f.Run = draft.newRun(run{Family: r.System, Stem: r.Path, Name: r.System})
			draft.Kept = append(draft.Kept, f)
		}
		return nil
	})
}

func (s *Session) makeRoomFor(folder *File, runs []suite.Run) {
	s.forget(where(s.Kept, func(f *File) bool {
		origin := s.File(f.Batch)
		return origin != nil && origin.Role == Suite
	})...)
	for _, f := range s.Files(Gold) {
		s.edit(f, func(f *File) {
			f.Role, f.Was, f.Why = Unused, Gold, "It was set aside when you opened "+folder.Name+"."
		})
	}
	for i, own := range s.Runs {
		if slices.ContainsFunc(runs, func(r suite.Run) bool { return r.System == own.Name }) {
			s.Runs[i].Name = "" // it is another model, and must not count as a run of the folder's
		}
	}
	s.Part, s.Assigned, s.Invented, s.Settings.Genres = "", nil, false, ""
}
