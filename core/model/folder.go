package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"nerprobe/core/format"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

var (
	weightsName = lazy.Regexp(`(?i)(\.(safetensors|onnx)|^pytorch_model.*\.bin|^tf_model\.h5|^flax_model\.msgpack)$`)
	// partName matches the other files that belong to a model wherever they lie.
	partName = lazy.Regexp(`(?i)(^(config|tokenizer|tokenizer_config|special_tokens_map|added_tokens)\.json|` +
		`^vocab\.(txt|json)|^merges\.txt|\.(safetensors|bin)\.index\.json|\.onnx[._]data.*|^(sentencepiece.*|spiece|spm)\.model)$`)
	// besideName matches what a download or a training run leaves beside a model, by its path within the folder.
	besideName = lazy.Regexp(`(?i)^(readme\.md|licen[cs]e.*|\..*|trainer_state\.json|[^/]*_(results\.(json|txt)|config\.json)|` +
		`(onnx|openvino|coreml|runs|logs|checkpoint-\d+)/.*|.*\.(bin|py|pt|pth|ot|png|jpg))$`)
)

// Find picks the files of each model out of a drop, and leaves any others that lie among them, such as a corpus.
// If the user has said that they are a model's, any one of its files is enough.
func Find(inputs []format.Input, said bool) [][]format.Input {
	roots := findRoots(inputs, said)
	groups := map[string][]format.Input{}
	for _, in := range inputs {
		root := rootOf(roots, in.Name)
		within := strings.TrimPrefix(in.Name, root+"/")
		own := !strings.Contains(within, "/") && (weightsName.MatchString(within) || partName.MatchString(within))
		if roots[root] && (own || besideName.MatchString(within)) {
			groups[root] = append(groups[root], in)
		}
	}
	var found [][]format.Input
	for _, root := range slices.Sorted(maps.Keys(groups)) {
		found = append(found, groups[root])
	}
	return found
}

// findRoots gives the folders that have weights, a tokenizer or a model's config. "." stands for files in no folder.
func findRoots(inputs []format.Input, said bool) map[string]bool {
	roots := map[string]bool{}
	for _, in := range inputs {
		dir, base := path.Dir(in.Name), path.Base(in.Name)
		if path.Base(dir) == "onnx" && dir != "onnx" {
			dir = path.Dir(dir)
		}
		switch {
		case weightsName.MatchString(base), base == "tokenizer.json", base == "tokenizer_config.json", said && partName.MatchString(base):
			roots[dir] = true
		case base == "config.json":
			text, _ := read(in, maxConfigBytes) // a file that cannot be read is left for others to refuse
			roots[dir] = roots[dir] || bytes.Contains(text, []byte(`"model_type"`))
		}
	}
	return roots
}

// rootOf finds the folder of the model that a file may belong to, or else gives ".". Checkpoints count as part of the
// model that they led to.
func rootOf(roots map[string]bool, name string) string {
	root := "."
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if roots[dir] && (root == "." || besideName.MatchString(strings.TrimPrefix(name, dir+"/"))) {
			root = dir
		}
	}
	return root
}

// Join adds files that were given later to a model's earlier ones, in place of any with the same name. It reports
// false if they look like the start of another model. Earlier files that [Open] takes are never replaced.
func Join(earlier, later []format.Input, earlierOpens bool) ([]format.Input, bool) {
	old, added := newFolder(earlier), newFolder(later)
	_, hasConfig := added.files["config.json"]
	_, hadConfig := old.files["config.json"]
	hasWeights := slices.ContainsFunc(later, func(in format.Input) bool { return weightsName.MatchString(path.Base(in.Name)) })
	if hasWeights && (earlierOpens || hasConfig && hadConfig) || added.dir != "." && old.dir != "." && added.dir != old.dir {
		return nil, false
	}
	for name, in := range added.files {
		if _, replaces := old.files[name]; replaces && earlierOpens {
			return nil, false
		}
		old.files[name] = in
	}
	var joined []format.Input
	for _, name := range slices.Sorted(maps.Keys(old.files)) {
		in := old.files[name]
		in.Name = path.Join(max(old.dir, added.dir), name)
		joined = append(joined, in)
	}
	return joined, true
}

// A folder is a model's files, by their paths within it.
type folder struct {
	dir   string
	files map[string]format.Input
}

func newFolder(inputs []format.Input) folder {
	f := folder{dir: ".", files: map[string]format.Input{}}
	if len(inputs) > 0 {
		top := slices.MinFunc(inputs, func(a, b format.Input) int { return strings.Count(a.Name, "/") - strings.Count(b.Name, "/") })
		f.dir = path.Dir(top.Name)
	}
	for _, in := range inputs {
		f.files[strings.TrimPrefix(in.Name, f.dir+"/")] = in
	}
	return f
}

// endingIn lists the folder's own files of one kind, and not those of its checkpoints.
func (f folder) endingIn(suffix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.files)), func(name string) bool {
		return !strings.HasSuffix(strings.ToLower(name), suffix) || strings.Contains(name, "/")
	})
}

// cachedName matches a folder of Hugging Face's cache, which is named after a commit.
var cachedName = lazy.Regexp(`(?:models--[^/]*--([^/]+)/snapshots/)?\b[0-9a-f]{40}$`)

func (f folder) modelName(modelType string) string {
	name := path.Base(f.dir)
	if cached := cachedName().FindStringSubmatch(f.dir); cached != nil {
		name = cached[1]
	} else if f.dir == "." {
		name = ""
	}
	return cmp.Or(name, modelType, "model")
}

func (f folder) missing(what string) *notice.Notice {
	if f.dir == "." {
		return notice.New("the model has no %s", what)
	}
	return notice.At(f.dir, 0, "the model has no %s", what)
}

func withReader(in format.Input, use func(*io.SectionReader) error) error {
	file, err := in.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	return use(io.NewSectionReader(file, 0, in.Size))
}

func readAt(in format.Input, start, size int64) ([]byte, error) {
	data := make([]byte, max(0, min(size, in.Size-start)))
	return data, withReader(in, func(r *io.SectionReader) error {
		_, err := io.ReadFull(io.NewSectionReader(r, start, size), data)
		return err
	})
}

// read gives a text file whole, without any byte order mark.
func read(in format.Input, limit int64) ([]byte, error) {
	if in.Size > limit {
		return nil, notice.At(in.Name, 0, "the file is larger than the %d MB that one of its kind may have", limit>>20).
			Fix("Check that it is the model's own")
	}
	if err := checkDownloaded(in); err != nil {
		return nil, err
	}
	text, err := readAt(in, 0, in.Size)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}

// checkDownloaded refuses what git leaves in place of a large file.
func checkDownloaded(in format.Input) error {
	const pointer = "version https://git-lfs"
	start, err := readAt(in, 0, int64(len(pointer)))
	if string(start) == pointer {
		return notice.At(in.Name, 0, "this is only Git LFS's pointer to the file").
			Fix("Run `git lfs pull` in the model's folder, or download the file itself")
	}
	return err
}

func readJSON(in format.Input, limit int64, into any) ([]byte, error) {
	text, err := read(in, limit)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, into)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is && wrong.Field != "" {
		return nil, notice.At(in.Name, lineAt(text, wrong.Offset), "%s has a value of the wrong kind", notice.Excerpt(wrong.Field)).
			Fix("Correct it, or download the file again")
	}
	if broken, is := errors.AsType[*json.SyntaxError](err); is && broken.Offset < int64(len(text)) {
		return nil, notice.At(in.Name, lineAt(text, broken.Offset), "the JSON is broken").
			Fix("Correct it, or download the file again")
	}
	if err != nil {
		return nil, damaged(in)
	}
	return text, nil
}

func lineAt(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}

func damaged(in format.Input) error {
	return notice.At(in.Name, 0, "the file is cut short or damaged").Fix("Download or copy it again")
}
