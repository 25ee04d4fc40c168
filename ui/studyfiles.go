package ui

import (
	"archive/zip"
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/study"
)

func withReader(in format.Input, read func(*io.SectionReader) error) error {
	file, err := in.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	return read(io.NewSectionReader(file, 0, in.Size))
}

func (a *App) openStudy(e Event) error {
	rest, err := a.takeStudyFiles(e.Files)
	if err == nil && len(rest) > 0 {
		return notice.At(rest[0].Name, 0, "this is not a recipe, a results file or a kit").
			Fix("Choose a recipe.json, a results.json or a kit's zip; a corpus and predictions have buttons of their own")
	}
	return err
}

// takeStudyFiles opens the kits, recipes and results among some files, and returns the others. One that is refused
// costs only itself.
func (a *App) takeStudyFiles(inputs []format.Input) (rest []format.Input, err error) {
	if kit, found, err := folderKit(inputs); found {
		if err == nil {
			err = a.openKit(path.Dir(inputs[0].Name), kit)
		}
		return nil, err
	}
	for _, in := range inputs {
		var taken bool
		var err error
		if extension := strings.ToLower(path.Ext(in.Name)); extension == ".json" || extension == ".zip" {
			err = withReader(in, func(r *io.SectionReader) (err error) {
				taken, err = a.takeStudyFile(in.Name, r)
				return err
			})
		}
		switch {
		case err != nil && inFolder(in):
			a.warn(notice.New("left out %v", err))
		case err != nil:
			a.refuse(err)
		case !taken:
			rest = append(rest, in)
		}
	}
	return rest, nil
}

// recipesCorpus tells a recipe from the manifest of some sets or splits, whose corpus is a string.
var recipesCorpus = regexp.MustCompile(`"corpus":\s*\{`)

func (a *App) takeStudyFile(name string, r *io.SectionReader) (taken bool, err error) {
	if strings.EqualFold(path.Ext(name), ".zip") {
		archive, err := zip.NewReader(r, r.Size())
		if err != nil {
			return false, nil //nolint:nilerr // package format says what is wrong with it
		}
		if _, found := study.FindKit(archive); !found {
			return false, nil
		}
		return true, a.openKit(name, archive)
	}
	buffered := bufio.NewReaderSize(r, 1<<20)
	head, _ := buffered.Peek(1024) // a shorter file gives all that it has
	switch has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`":`)) }; {
	case has("format") && has("signature"):
		return true, a.openResults(name, buffered)
	case has("format") && recipesCorpus.Match(head):
		return true, a.openRecipe(name, buffered)
	case has("format") && has("kit") && has("job"):
		return true, a.addKitPrediction(name, buffered)
	}
	return false, nil
}

// folderKit reads a folder into memory, if it is a kit.
func folderKit(inputs []format.Input) (kit fs.FS, found bool, err error) {
	at := slices.IndexFunc(inputs, func(in format.Input) bool { return path.Base(in.Name) == study.JobsFile })
	if at < 0 {
		return nil, false, nil
	}
	files, room := fstest.MapFS{}, int64(corpus.MaxTextBytes)
	root := strings.TrimSuffix(inputs[at].Name, study.JobsFile)
	for _, in := range inputs {
		name, inside := strings.CutPrefix(in.Name, root)
		if !inside || strings.HasPrefix(name, ".") {
			continue
		}
		if room -= in.Size; room < 0 {
			return nil, true, notice.At(root, 0, "the folder passes %d MB", corpus.MaxTextBytes>>20).Fix("Open the kit as a zip")
		}
		files[name] = &fstest.MapFile{Data: make([]byte, in.Size)}
		err := withReader(in, func(r *io.SectionReader) error {
			_, err := io.ReadFull(r, files[name].Data)
			return err
		})
		if err != nil {
			return nil, true, err
		}
	}
	return files, true, nil
}

// openKit takes a kit's recipe and predictions, and its sentences too unless they are those of the corpus.
func (a *App) openKit(name string, kit fs.FS) error {
	a.draw("status", waiting("Opening the kit"))
	s, err := study.Open(name, kit, corpus.MaxPageTokens)
	if err != nil {
		return err
	}
	a.warn(s.Warnings...)
	if own := a.replay(s); own != nil {
		a.follow(s.Recipe, s.Lists())
		a.install(own)
		own.Adopt(s)
	} else {
		c := &loadedCorpus{detected: &format.Loaded{Corpus: s.Corpus(), Format: "a kit", Scheme: corpus.IOB2}}
		if err := c.settle(); err != nil {
			return err
		}
		a.replace(&workspace{corpus: c})
		a.follow(s.Recipe, s.Lists())
		a.install(s)
	}
	a.turnTo("report")
	return nil
}

// replay makes a kit's study from the loaded corpus, which knows its files and documents. It is nil for another corpus.
func (a *App) replay(kit *study.Study) *study.Study {
	if a.corpus == nil {
		return nil
	}
	own, err := study.New(a.corpus.loaded.Corpus, kit.Recipe, kit.Lists()...)
	if err == nil && len(own.Jobs) == len(kit.Jobs) {
		return own
	}
	return nil
}

// follow takes the study's choices from a recipe.
func (a *App) follow(recipe *study.Recipe, lists []*perturb.List) {
	a.replan()
	a.plan, a.choices = planOf(recipe, lists), choicesOf(recipe.Settings())
}

func (a *App) openRecipe(name string, r io.Reader) error {
	recipe, err := study.ReadRecipe(name, r)
	if err != nil {
		return err
	}
	if a.corpus == nil {
		a.follow(recipe, a.plan.nameLists())
		a.warn(
			notice.At(name, 0, "the recipe is loaded").Fix("Add its corpus, of %s, to rebuild its sets", recipe.Corpus.Whole()),
		)
		return nil
	}
	s, err := study.New(a.corpus.loaded.Corpus, recipe, a.plan.nameLists()...)
	if err != nil {
		return err
	}
	a.follow(recipe, a.plan.nameLists())
	a.install(s)
	a.turnTo("report")
	return nil
}

func (a *App) openResults(name string, r io.Reader) error {
	results, err := study.ReadResults(name, r)
	if err != nil {
		return err
	}
	if a.opened != nil {
		if results, err = study.Merge(a.opened, results, name); err != nil {
			return err
		}
	}
	a.opened, a.summary.known = results, false
	a.turnTo("report")
	return nil
}

func (a *App) closeResults(Event) error {
	a.opened, a.summary.known = nil, false
	return nil
}

func (a *App) addKitPrediction(name string, r io.Reader) error {
	s, err := a.currentStudy()
	if err != nil {
		return err
	}
	if s == nil {
		return notice.At(name, 0, "this is a prediction from a kit").Fix("Open the whole kit, or load its corpus first")
	}
	p, err := s.ReadPrediction(name, r)
	if err == nil {
		err = s.Add(p)
	}
	if a.summary.known = false; err == nil && p.Job == study.StandardJob {
		a.changed()
	}
	return err
}
