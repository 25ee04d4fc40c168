package session

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// openKits opens the kits and saved work among some files, and returns the others.
func (s *Session) openKits(inputs []format.Input) (rest []format.Input, err error) {
	if inputs, err = zipKitFolder(inputs); err != nil {
		return nil, err
	}
	for _, in := range inputs {
		found := false
		if strings.EqualFold(path.Ext(in.Name), ".zip") {
			err = withArchive(in, func(archive fs.FS) error {
				folder, isKit := study.FindKit(archive)
				work, isWork := findWork(archive)
				if found = isKit || isWork; isWork {
					return s.openWork(in, archive, work, isKit && folder == path.Dir(work))
				} else if isKit {
					return s.openKit(in, archive)
				}
				return nil
			})
		}
		if found && err != nil {
			return nil, err
		} else if !found {
			rest = append(rest, in) // package format says what is wrong with a broken archive
		}
	}
	return rest, nil
}

func withArchive(in format.Input, use func(fs.FS) error) error {
	return withReader(in, func(r *io.SectionReader) error {
		archive, err := zip.NewReader(r, r.Size())
		if err != nil {
			return err
		}
		return use(archive)
	})
}

// zipKitFolder puts an archive in the place of a folder that is a kit or saved work.
func zipKitFolder(inputs []format.Input) ([]format.Input, error) {
	at := slices.IndexFunc(inputs, func(in format.Input) bool {
		return path.Base(in.Name) == study.JobsFile || strings.HasSuffix("/"+in.Name, "/"+workFolder+"/"+workFile)
	})
	if at < 0 {
		return inputs, nil
	}
	root := strings.TrimSuffix(strings.TrimSuffix(inputs[at].Name, study.JobsFile), workFolder+"/"+workFile)
	inside := where(inputs, func(in format.Input) bool { return strings.HasPrefix(in.Name, root) })
	if sizeOf(inside) > corpus.MaxTextBytes {
		return nil, notice.At(root, 0, "the folder passes %d MB", corpus.MaxTextBytes>>20).Fix("Open the kit as a zip")
	}
	var files []bundle.File
	for _, in := range inside {
		files = append(files, copyOf(strings.TrimPrefix(in.Name, root), in))
	}
	var archive bytes.Buffer
	err := bundle.Pack(&archive, files)
	return append(without(inputs, inside), format.Bytes(path.Base(path.Clean("kit/"+root))+".zip", archive.Bytes())), err
}

func copyOf(name string, in format.Input) bundle.File {
	return bundle.File{Name: name, Write: func(w io.Writer) error {
		return withReader(in, func(r *io.SectionReader) error {
			_, err := io.CopyBuffer(w, r, make([]byte, min(max(in.Size, 1), 1<<20)))
			return err
		})
	}}
}

func kitCorpus(f *File) (loaded *format.Loaded, err error) {
	err = withArchive(f.Inputs[0], func(archive fs.FS) error {
		kit, err := study.Open(f.Name, archive, corpus.MaxPageTokens)
		if err == nil {
			loaded = loadedFrom(kit)
		}
		return err
	})
	return loaded, err
}

func loadedFrom(kit *study.Study) *format.Loaded {
	return &format.Loaded{Corpus: kit.Corpus(), Format: "a kit", Scheme: corpus.IOB2}
}

func (s *Session) readKit(name string, archive fs.FS) (*study.Study, error) {
	if s.cache.watcher != nil {
		s.cache.watcher.Announce("Opening the kit")
	}
	kit, err := study.Open(name, archive, corpus.MaxPageTokens)
	if err == nil {
		s.note(kit.Warnings...)
	}
	return kit, err
}

// openKit takes a kit's recipe, lists and predictions, and its sentences too unless they are those of the corpus,
// which knows its files and documents.
func (s *Session) openKit(in format.Input, archive fs.FS) error {
	kit, err := s.readKit(in.Name, archive)
	if err != nil {
		return err
	}
	if own, err := s.built(); err != nil || own.ID != kit.ID {
		if err := s.followKit(in, kit); err != nil {
			return err
		}
	} else if len(kit.Recipe.Map)+len(kit.Recipe.OnlyTypes) > 0 {
		typed := SettingsOf(kit.Recipe.Settings())
		s.Settings.Map, s.Settings.OnlyTypes = typed.Map, typed.OnlyTypes
	}
	s.adoptKit(kit)
	return nil
}

func (s *Session) followKit(in format.Input, kit *study.Study) error {
	batch := s.newID()
	var text bytes.Buffer
	if err := kit.Recipe.Write(&text); err != nil {
		return err
	}
	recipe := s.newFile(Recipe, batch, format.Bytes(in.Name+"/"+study.RecipeFile, text.Bytes()))
	var lists []*File
	for _, list := range kit.Lists() {
		names, _ := json.Marshal(list) // it holds only strings
		f := s.newFile(List, batch, format.Bytes(fmt.Sprintf("%s/list %.6s", in.Name, list.Hash), names))
		f.Packed, lists = true, append(lists, f)
	}
	addLists := func() {
		s.Kept = append(s.Kept, where(lists, func(f *File) bool {
			_, needed := s.specOf(f, kit.Recipe)
			list, _ := s.List(f) // it has just been written
			return needed && !slices.ContainsFunc(s.Files(List), func(held *File) bool {
				own, err := s.List(held)
				return err == nil && own.Hash == list.Hash
			})
		})...)
	}
	addLists()
	if s.checkRecipe(recipe) != nil || !s.hasJobs(recipe, kit) {
		if err := s.replace(s.Files(Gold), []*File{s.kitFile(in, kit, batch)}); err != nil {
			return err
		}
		s.Assigned, s.Part = nil, ""
	}
	s.Kept = append(s.Kept, recipe)
	s.applyRecipes()
	return nil
}

// hasJobs is false for a copy of the corpus that lacks the sources or documents which some of a kit's jobs need.
func (s *Session) hasJobs(recipe *File, kit *study.Study) bool {
	own, err := s.replay(recipe)
	return err == nil && len(own.Jobs) == len(kit.Jobs)
}

// kitFile makes a corpus of a kit that has been opened, without opening it again.
func (s *Session) kitFile(in format.Input, kit *study.Study, batch int) *File {
	f := s.newFile(Gold, batch, in)
	f.Packed = true
	f.hold()
	_, _ = s.cache.readings.get(s.cache, f.key(), func() (*format.Loaded, error) { return loadedFrom(kit), nil })
	return f
}

func (s *Session) adoptKit(kit *study.Study) {
	s.settle()
	for _, system := range kit.Systems() {
		var all []*study.Detached
		for _, p := range kit.Predictions(system) {
			all = append(all, kit.Detach(p)...)
		}
		s.adopt(system, all)
	}
}

// kitPrediction reads a lone file from a kit's predictions, which only that very study can.
func (s *Session) kitPrediction(f *File) (*study.Prediction, error) {
	b, err := s.built()
	if err != nil {
		return nil, err
	}
	return parsed(s, f, b.key, b.ReadPrediction)
}

func (s *Session) openKitPredictions() {
	for _, f := range s.Files(KitPrediction) {
		if p, err := s.kitPrediction(f); err == nil {
			b, _ := s.built() // it has read the file
			s.forget(f)
			s.adopt(p.System.Name, b.Detach(p))
		}
	}
}
