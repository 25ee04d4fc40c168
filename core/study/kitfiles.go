package study

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/study/internal/jsonfile"
	"nerprobe/core/study/internal/kit"
)

// The names of a kit's files.
const (
	RecipeFile  = kit.RecipeFile
	ResultsFile = kit.ResultsFile
	JobsFile    = kit.JobsFile
)

var kitKind = jsonfile.Kind{Name: "a kit", Newest: 1}

type jobsFile struct {
	Format int      `json:"format"`
	Kit    string   `json:"kit"`
	Types  []string `json:"types"`
	Jobs   []Job    `json:"jobs"`
}

// Files lists the kit's files, with its predictions and results.
func (k *Kit) Files() []bundle.File {
	files := k.BlankFiles()
	for _, label := range k.Labels() {
		for _, job := range k.Jobs {
			if len(k.Done(label, job.Name)) > 0 {
				files = append(files, k.PredictionFile(label, job.Name))
			}
		}
	}
	if len(k.runs) > 0 {
		files = append(files, bundle.File{Name: ResultsFile, Write: k.Results().Summary().Write})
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
		return jsonfile.Encode(w, jobsFile{kitKind.Newest, s.ID, s.corpus.Entities.Types, s.Jobs})
	}}
}

// rewriteJobs drops a jobs.json's own spacing and any further fields.
func rewriteJobs(into *bytes.Buffer, text []byte) error {
	var jobs jobsFile
	err := json.Unmarshal(text, &jobs)
	if jobs.Format > kitKind.Newest {
		return kitKind.Check(jobs.Format)
	}
	return cmp.Or(err, jsonfile.Encode(into, jobs))
}

// PredictionFile is all that the kit holds of one run's job, which must be something.
func (k *Kit) PredictionFile(label, job string) bundle.File {
	return bundle.File{Name: k.PredictionPath(label, job), Write: func(w io.Writer) error { return k.WritePredictions(w, k.Done(label, job)...) }}
}

// PredictionPath names the file of a run's job, whether or not the job is done.
func (k *Kit) PredictionPath(label, job string) string { return maps.Clone(k.folders).Path(label, job) }

// FindKit gives the path of the kit that a folder or archive is, or holds as its only kit.
func FindKit(fsys fs.FS) (folder string, found bool) { return kit.Find(fsys) }

// Open reads a kit, whose name is used only in messages. It trusts none of the sets and jobs: it replays the recipe on
// the kit's sentences, and refuses a kit that differs. A prediction file that cannot be read is one of its faults.
// maxTokens limits the sentences; 0 means [corpus.MaxTokens].
func Open(name string, fsys fs.FS, maxTokens int) (*Kit, error) {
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
	made := changed.Identities() // which are all that is needed of them
	s, err := New(own, recipe, nil, lists...)
	if err != nil {
		return nil, jsonfile.InFile(name, err)
	}
	if err := s.verifyKit(k, made); err != nil {
		return nil, err
	}
	s.From = s.corpus
	return s.readPredictions(k)
}

func readKitRecipe(k kit.Reader) (recipe *Recipe, err error) {
	err = k.Read(RecipeFile, func(file string, r io.Reader) error {
		recipe, err = ReadRecipe(file, r)
		return err
	})
	return recipe, err
}

func (s *Study) verifyKit(k kit.Reader, changed []corpus.Identity) error {
	if !slices.Equal(changed, s.sets.Changed.Identities()) {
		return k.Altered(kit.SentencesFile)
	}
	for _, file := range kit.SetFiles(s.sets) {
		if err := k.Verify(file, json.Compact); err != nil {
			return err
		}
	}
	return k.Verify(s.jobsFile(), rewriteJobs)
}

// Reread gives a study's kit as it is now, since others may have written to it: with its own choice of types, and its
// predictions. It refuses a kit that has become another.
func (s *Study) Reread(name string, fsys fs.FS) (*Kit, error) {
	k, err := kit.Open(name, fsys)
	if err != nil {
		return nil, err
	}
	recipe, err := readKitRecipe(k)
	if err != nil || k.Verify(s.jobsFile(), rewriteJobs) != nil || recipe.Repair != s.Recipe.Repair {
		return nil, notice.At(name, 0, "the folder holds another kit than it did").Fix("Run the command again")
	}
	now := *s
	now.Recipe, now.memory = recipe, newMemory()
	now.placed = newMemory()
	return now.readPredictions(k)
}

// readPredictions leaves out the files that it cannot read, as the kit's faults.
func (s *Study) readPredictions(k kit.Reader) (*Kit, error) {
	read := &Kit{planned: s, folders: kit.Folders{}}
	var all []*predict.Prediction
	isJob := func(name string) bool { _, err := s.job(name); return err == nil }
	read.Faults = k.Predictions(isJob, func(folder, job string, r io.Reader) error {
		predictions, err := s.ReadPredictions("", r)
		if err != nil {
			return err
		}
		switch p := predictions[0]; {
		case p.Job != job:
			return notice.New("the file holds job %s", p.Job)
		case read.folders[p.Label()] == "" && len(read.folders) == maxSystems:
			return tooManySystems()
		case cmp.Or(read.folders[p.Label()], folder) != folder:
			return notice.New("the folder %s has a system of the same name, %s", read.folders[p.Label()],
				notice.Excerpt(p.Label())).Fix("Give each system a name of its own")
		}
		read.folders[predictions[0].Label()], all = folder, append(all, predictions...)
		return nil
	})
	for _, n := range read.Faults {
		n.Remedy = strings.TrimPrefix(n.Remedy+". It is left out, and its job counts as missing", ". ")
	}
	return read.With(all...)
}
