// Package kit knows a kit's files: their names, and how to write, find and check them. What they should hold is
// package study's to say.
package kit

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"io/fs"
	"path"
	"strings"

	"nerprobe/core/format/bundle"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/study/internal/sets"
)

// The names of a kit's files.
const (
	RecipeFile        = "recipe.json"
	ResultsFile       = "results.json"
	JobsFile          = "jobs.json"
	SentencesFile     = "sentences.jsonl"
	predictionsFolder = "predictions"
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

// Readme warns that the folder holds corpus text.
func Readme() bundle.File {
	return bundle.File{Name: "README.txt", Write: func(w io.Writer) error {
		_, err := io.WriteString(w, readme)
		return err
	}}
}

// SetFiles gives a file of sentence numbers for each set.
func SetFiles(store *sets.Store) []bundle.File {
	var files []bundle.File
	for _, name := range store.Names() {
		files = append(files, compactFile("sets/"+name+".json", store.Numbers(name)))
	}
	return files
}

// ListFile holds one of the user's own lists of names.
func ListFile(hash string, names []string) bundle.File { return compactFile(listPath(hash), names) }

func listPath(hash string) string { return "pools/" + hash + ".json" }

func compactFile(name string, value any) bundle.File {
	return bundle.File{Name: name, Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }}
}

var safeName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)

// IsSafeName reports whether a name may be that of a file or folder in a kit.
func IsSafeName(name string) bool { return safeName.MatchString(name) }

// Folders gives, by system, the folder of its predictions.
type Folders map[string]string

// Path names the file of a system's job. A system that has no folder yet gets one that is safe and its own.
func (f Folders) Path(system, job string) string {
	if f[system] == "" {
		folder := system
		if !IsSafeName(folder) || f.taken(folder) {
			sum := sha256.Sum256([]byte(system))
			if folder = bundle.Slug(system); folder == "" {
				folder = "system"
			}
			folder += "-" + hex.EncodeToString(sum[:4])
		}
		f[system] = folder
	}
	return path.Join(predictionsFolder, f[system], job+".json")
}

// taken ignores letter case, as some file systems do.
func (f Folders) taken(folder string) bool {
	for _, other := range f {
		if strings.EqualFold(other, folder) {
			return true
		}
	}
	return false
}

// Find gives the path of the kit that a folder or archive is, or holds as its only kit.
func Find(fsys fs.FS) (folder string, found bool) {
	if _, err := fs.Stat(fsys, JobsFile); err == nil {
		return ".", true
	}
	inside, _ := fs.Glob(fsys, "*/"+JobsFile) // the pattern is well formed
	if len(inside) != 1 {
		return "", false
	}
	return path.Dir(inside[0]), true
}
