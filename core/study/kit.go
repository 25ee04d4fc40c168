package study

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
)

// The names of a kit's files.
const (
	RecipeFile     = "recipe.json"
	ResultsFile    = "results.json"
	JobsFile       = "jobs.json"
	sentencesFile  = "sentences.jsonl"
	predictionsDir = "predictions"
)

const readme = `THIS FOLDER HOLDS CORPUS TEXT.
Pass it only to people whom the corpus's licence covers.

It is a nerprobe kit: the sentences, jobs and predictions of one study.
recipe.json and results.json hold no corpus text, and may be shared.

  nerprobe study run KIT       runs the built-in baselines
  nerprobe-run KIT --system X  runs spaCy, Stanza, Spark NLP or transformers
  nerprobe study status KIT    lists what is done and what is missing
  nerprobe study report KIT    writes the tables
`

var safeName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)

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
		for _, job := range s.Jobs {
			if s.Done(system, job.Name) > 0 {
				files = append(files, s.PredictionFile(system, job.Name))
			}
		}
	}
	if len(s.predictions) > 0 {
		files = append(files, bundle.File{Name: ResultsFile, Write: s.Results().Summary().Write})
	}
	return files
}

// BlankFiles lists the files of the kit without predictions. jobs.json comes last, as a kit is whole once it has that.
func (s *Study) BlankFiles() []bundle.File {
	files := []bundle.File{
		{Name: "README.txt", Write: func(w io.Writer) error { _, err := io.WriteString(w, readme); return err }},
		{Name: RecipeFile, Write: s.Recipe.Write},
		{Name: sentencesFile, Write: s.writeSentences},
	}
	files = append(files, s.setFiles()...)
	for _, hash := range s.Recipe.lists() {
		if at := slices.IndexFunc(s.lists, func(l *perturb.List) bool { return l.Hash == hash }); at >= 0 {
			files = append(files, jsonFile(listFile(hash), s.lists[at].Names))
		}
	}
	return append(files, s.jobsFile())
}

func (s *Study) jobsFile() bundle.File {
	return bundle.File{Name: JobsFile, Write: func(w io.Writer) error {
		return encode(w, jobsFile{formatVersion, s.ID, s.corpus.Entities.Types, s.Jobs})
	}}
}

func (s *Study) setFiles() []bundle.File {
	var files []bundle.File
	for _, name := range slices.Sorted(maps.Keys(s.sets)) {
		files = append(files, jsonFile("sets/"+name+".json", s.sets[name]))
	}
	return files
}

func jsonFile(name string, value any) bundle.File {
	return bundle.File{Name: name, Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }}
}

func listFile(hash string) string { return "pools/" + hash + ".json" }

// lists gives the hashes of the user's own lists of names.
func (r *Recipe) lists() (hashes []string) {
	for _, spec := range r.Perturbations {
		if spec.List != "" && !slices.Contains(hashes, spec.List) {
			hashes = append(hashes, spec.List)
		}
	}
	return hashes
}

// PredictionFile is all that the study holds of one system's job, which must have been added.
func (s *Study) PredictionFile(system, job string) bundle.File {
	folder := cmp.Or(s.folders[system], system)
	if !safeName.MatchString(folder) || s.folders[system] == "" && s.folderTaken(folder) {
		sum := sha256.Sum256([]byte(system))
		folder = cmp.Or(bundle.Slug(system), "system") + "-" + hex.EncodeToString(sum[:4])
	}
	s.folders[system] = folder
	return bundle.File{Name: path.Join(predictionsDir, folder, job+".json"), Write: s.predictions[system][job].Write}
}

// folderTaken ignores letter case, as some file systems do.
func (s *Study) folderTaken(folder string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.folders)), func(f string) bool {
		return strings.EqualFold(f, folder)
	})
}

// FindKit gives the path of the kit that a folder or archive is, or holds as its only kit.
func FindKit(fsys fs.FS) (folder string, found bool) {
	if _, err := fs.Stat(fsys, JobsFile); err == nil {
		return ".", true
	}
	inside, _ := fs.Glob(fsys, "*/"+JobsFile) // the pattern is well formed
	if len(inside) != 1 {
		return "", false
	}
	return path.Dir(inside[0]), true
}

// Open reads a kit, whose name is used only in messages. It trusts none of the sets and jobs: it replays the recipe on
// the kit's sentences, and refuses a kit that differs. A prediction file that cannot be read becomes a warning.
// maxTokens limits the sentences; 0 means [corpus.MaxTokens].
func Open(name string, fsys fs.FS, maxTokens int) (*Study, error) {
	folder, found := FindKit(fsys)
	fsys, err := fs.Sub(fsys, folder)
	if !found || err != nil {
		return nil, notice.At(name, 0, "this is not a kit: it has no %s", JobsFile).Fix("Make one with nerprobe study init")
	}
	k := kit{path.Join(name, folder), fsys}
	var recipe *Recipe
	var sentences *corpus.Corpus
	var own int
	err = k.read(RecipeFile, func(file string, r io.Reader) (err error) {
		recipe, err = ReadRecipe(file, r)
		return err
	})
	if err != nil {
		return nil, err
	}
	lists, listErr := k.lists(recipe)
	err = k.read(sentencesFile, func(file string, r io.Reader) (err error) {
		sentences, own, err = readSentences(file, r, maxTokens)
		return err
	})
	if err := cmp.Or(listErr, err); err != nil {
		return nil, err
	}
	s, err := New(sentences.Subset(sentences.All()[:own]), recipe, lists...)
	if err != nil {
		return nil, inFile(name, err)
	}
	if !slices.Equal(sentences.Subset(sentences.All()[own:]).Identities(), s.changed.Identities()) {
		return nil, k.altered(sentencesFile)
	}
	for _, file := range append(s.setFiles(), s.jobsFile()) {
		if err := k.verify(file); err != nil {
			return nil, err
		}
	}
	s.readPredictions(k)
	return s, nil
}

type kit struct {
	name string
	fsys fs.FS
}

func (k kit) read(name string, use func(file string, r io.Reader) error) error {
	file := path.Join(k.name, name)
	info, err := fs.Stat(k.fsys, name)
	if err == nil && !info.Mode().IsRegular() {
		return notice.At(file, 0, "this is not a plain file")
	}
	var f fs.File
	if err == nil {
		f, err = k.fsys.Open(name)
	}
	if err != nil {
		return unreadable(file, err)
	}
	defer f.Close()
	return use(file, f)
}

func unreadable(file string, err error) *notice.Notice {
	return notice.At(file, 0, "it cannot be read: %v", cmp.Or(errors.Unwrap(err), err))
}

func (k kit) altered(name string) error {
	return notice.At(path.Join(k.name, name), 0, "the file is not what the kit's recipe and sentences give").
		Fix("Restore it, or make the kit again with nerprobe study init --recipe")
}

// verify compares a JSON file with what it should hold, whatever its spacing and with any further fields.
func (k kit) verify(want bundle.File) error {
	var expected bytes.Buffer
	if err := want.Write(&expected); err != nil {
		return err
	}
	return k.read(want.Name, func(file string, r io.Reader) error {
		text, err := readText(file, r, 1<<20+8*expected.Len())
		if err != nil || bytes.Equal(text, expected.Bytes()) {
			return err
		}
		var again bytes.Buffer
		if want.Name == JobsFile {
			var jobs jobsFile
			err = cmp.Or(json.Unmarshal(text, &jobs), encode(&again, jobs))
			if jobs.Format > formatVersion {
				return inFile(file, checkFormat(jobs.Format, "a kit"))
			}
		} else {
			err = json.Compact(&again, text)
		}
		if err != nil || !bytes.Equal(bytes.TrimSpace(again.Bytes()), bytes.TrimSpace(expected.Bytes())) {
			return k.altered(want.Name)
		}
		return nil
	})
}

func (k kit) lists(recipe *Recipe) ([]*perturb.List, error) {
	const maxBytes, longestName = 64 << 20, 1000
	var lists []*perturb.List
	for _, hash := range recipe.lists() {
		list := &perturb.List{Hash: hash}
		err := k.read(listFile(hash), func(file string, r io.Reader) error {
			return decode(file, r, maxBytes, "a list of names", &list.Names)
		})
		if err != nil {
			return nil, err
		}
		unfit := func(name string) bool {
			return len(name) > longestName || slices.Contains(strings.Split(name, " "), "")
		}
		if len(list.Names) == 0 || slices.ContainsFunc(list.Names, unfit) {
			return nil, k.altered(listFile(hash))
		}
		lists = append(lists, list)
	}
	return lists, nil
}

// entries lists a folder but for its hidden names. A folder that is not there is empty.
func (k kit) entries(folder string) ([]fs.DirEntry, *notice.Notice) {
	entries, err := fs.ReadDir(k.fsys, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, unreadable(path.Join(k.name, folder), err)
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") }), nil
}

func (s *Study) readPredictions(k kit) {
	skip := func(n *notice.Notice) {
		n.Remedy = strings.TrimPrefix(n.Remedy+". It is left out, and its job counts as missing", ". ")
		s.Warnings = append(s.Warnings, n)
	}
	folders, n := k.entries(predictionsDir)
	if n != nil {
		skip(n)
	}
	for _, folder := range folders {
		files, n := k.entries(path.Join(predictionsDir, folder.Name()))
		if n != nil {
			skip(n)
		}
		for _, file := range files {
			name := path.Join(predictionsDir, folder.Name(), file.Name())
			if err := s.readPrediction(k, name); err != nil {
				skip(inFile(path.Join(k.name, name), err))
			}
		}
	}
}

func (s *Study) readPrediction(k kit, name string) error {
	folder := path.Base(path.Dir(name))
	job, isJSON := strings.CutSuffix(path.Base(name), ".json")
	if _, err := s.job(job); err != nil || !isJSON || !safeName.MatchString(folder) {
		return notice.New("the name is not predictions/SYSTEM/JOB.json for a job of this kit")
	}
	return k.read(name, func(file string, r io.Reader) error {
		p, err := s.ReadPrediction(file, r)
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
	})
}
