package study

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/study/internal/jsonfile"
	"nerprobe/core/study/internal/kit"
)

// The names of a kit's files.
const (
	RecipeFile  = kit.RecipeFile
	ResultsFile = kit.ResultsFile
	JobsFile    = kit.JobsFile
)

type jobsFile struct {
	Format int      `json:"format"`
	Kit    string   `json:"kit"`
	Types  []string `json:"types"`
	Jobs   []Job    `json:"jobs"`
}

// Files lists the kit's files, with the predictions and results so far.
func (s *Study) Files() []bundle.File {
	files := s.BlankFiles()
	for _, system := range s.Systems() {
		for _, p := range s.Predictions(system) {
			files = append(files, s.PredictionFile(system, p.Job))
		}
	}
	if len(s.predictions) > 0 {
		files = append(files, bundle.File{Name: ResultsFile, Write: s.Results().Summary().Write})
	}
	return files
}

// BlankFiles lists the files of the kit without predictions. jobs.json comes last, as a kit is whole once it has that.
func (s *Study) BlankFiles() []bundle.File {
	files := []bundle.File{kit.Readme(), {Name: RecipeFile, Write: s.Recipe.Write}, kit.Sentences(s.sets)}
	files = append(files, kit.SetFiles(s.sets)...)
	for _, hash := range s.Recipe.lists() {
		if at := slices.IndexFunc(s.lists, func(l *perturb.List) bool { return l.Hash == hash }); at >= 0 {
			files = append(files, kit.ListFile(hash, s.lists[at].Names))
		}
	}
	return append(files, s.jobsFile())
}

func (s *Study) jobsFile() bundle.File {
	return bundle.File{Name: JobsFile, Write: func(w io.Writer) error {
		return jsonfile.Encode(w, jobsFile{jsonfile.Version, s.ID, s.corpus.Entities.Types, s.Jobs})
	}}
}

// rewriteJobs drops a jobs.json's own spacing and any further fields.
func rewriteJobs(into *bytes.Buffer, text []byte) error {
	var jobs jobsFile
	err := json.Unmarshal(text, &jobs)
	if jobs.Format > jsonfile.Version {
		return jsonfile.CheckVersion(jobs.Format, "a kit")
	}
	return cmp.Or(err, jsonfile.Encode(into, jobs))
}

// PredictionFile is all that the study holds of one system's job, which must have been added.
func (s *Study) PredictionFile(system, job string) bundle.File {
	return bundle.File{Name: s.PredictionPath(system, job), Write: s.predictions[system][job].Write}
}

// PredictionPath names the file of a system's job in the kit, whether or not the job is done.
func (s *Study) PredictionPath(system, job string) string { return s.folders.Path(system, job) }

// FindKit gives the path of the kit that a folder or archive is, or holds as its only kit.
func FindKit(fsys fs.FS) (folder string, found bool) { return kit.Find(fsys) }

// Open reads a kit, whose name is used only in messages. It trusts none of the sets and jobs: it replays the recipe on
// the kit's sentences, and refuses a kit that differs. A prediction file that cannot be read becomes a warning.
// maxTokens limits the sentences; 0 means [corpus.MaxTokens].
func Open(name string, fsys fs.FS, maxTokens int) (*Study, error) {
	k, err := kit.Open(name, fsys)
	if err != nil {
		return nil, err
	}
	recipe, err := readKitRecipe(k)
	if err != nil {
		return nil, err
	}
	lists, err := k.Lists(recipe.lists())
	if err != nil {
		return nil, err
	}
	own, changed, err := k.Sentences(maxTokens)
	if err != nil {
		return nil, err
	}
	s, err := New(own, recipe, lists...)
	if err != nil {
		return nil, jsonfile.InFile(name, err)
	}
	if err := s.verifyKit(k, changed); err != nil {
		return nil, err
	}
	s.Warnings = append(s.Warnings, s.readPredictions(k)...)
	return s, nil
}

func readKitRecipe(k kit.Reader) (recipe *Recipe, err error) {
	err = k.Read(RecipeFile, func(file string, r io.Reader) error {
		recipe, err = ReadRecipe(file, r)
		return err
	})
	return recipe, err
}

func (s *Study) verifyKit(k kit.Reader, changed *corpus.Corpus) error {
	if !slices.Equal(changed.Identities(), s.sets.Changed.Identities()) {
		return k.Altered(kit.SentencesFile)
	}
	for _, file := range kit.SetFiles(s.sets) {
		if err := k.Verify(file, json.Compact); err != nil {
			return err
		}
	}
	return k.Verify(s.jobsFile(), rewriteJobs)
}

// Reread brings a study up to date with its kit, which others may have written to since: it takes the kit's recipe and
// predictions in place of its own. It refuses a kit that has become another, and warns of the files that it leaves out.
func (s *Study) Reread(name string, fsys fs.FS) ([]*notice.Notice, error) {
	k, err := kit.Open(name, fsys)
	if err != nil {
		return nil, err
	}
	recipe, err := readKitRecipe(k)
	if err != nil || k.Verify(s.jobsFile(), rewriteJobs) != nil || recipe.Repair != s.Recipe.Repair {
		return nil, notice.At(name, 0, "the folder holds another kit than it did").Fix("Run the command again")
	}
	s.Recipe, s.taggers, s.results, s.predictions = recipe, recipe.Taggers, nil, map[string]map[string]*Prediction{}
	clear(s.folders)
	return s.readPredictions(k), nil
}

// readPredictions warns of the files that it leaves out.
func (s *Study) readPredictions(k kit.Reader) []*notice.Notice {
	isJob := func(name string) bool { _, err := s.job(name); return err == nil }
	faults := k.Predictions(isJob, s.addFromKit)
	for _, n := range faults {
		n.Remedy = strings.TrimPrefix(n.Remedy+". It is left out, and its job counts as missing", ". ")
	}
	return faults
}

func (s *Study) addFromKit(folder, job string, r io.Reader) error {
	p, err := s.ReadPrediction("", r)
	switch {
	case err != nil:
		return err
	case p.Job != job:
		return notice.New("the file holds job %s", p.Job)
	case cmp.Or(s.folders[p.System.Name], folder) != folder:
		return notice.New("the folder %s has a system of the same name, %s", s.folders[p.System.Name],
			notice.Excerpt(p.System.Name)).Fix("Give each system a name of its own")
	}
	s.folders[p.System.Name] = folder
	return s.Add(p)
}
