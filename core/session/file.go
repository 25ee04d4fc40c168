package session

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// A Role is what a file is for.
type Role string

// The roles that need no [Register].
const (
	Gold          Role = "corpus"
	Predictions   Role = "predictions"
	List          Role = "list"
	Recipe        Role = "recipe"
	Results       Role = "results"
	KitPrediction Role = "kit-prediction"
	Unused        Role = "unused"
)

// A File is one file, or several that are read as one. It never changes.
type File struct {
	ID      int            `json:"id"`
	Name    string         `json:"name"`
	Role    Role           `json:"role"`
	Reading Reading        `json:"reading,omitzero"`
	Inputs  []format.Input `json:"-"`
	Batch   int            `json:"batch"`             // the same for files that were given together
	Guessed bool           `json:"guessed,omitempty"` // nerprobe chose the role
	Why     string         `json:"why,omitempty"`     // it is set aside, or empty if it is not

	Was     Role   `json:"was,omitempty"`     // before a later file took its place
	Pair    bool   `json:"pair,omitempty"`    // it has a column of gold labels and one of predictions
	Packed  bool   `json:"packed,omitempty"`  // a corpus or a list, as a kit stores it
	Half    bool   `json:"half,omitempty"`    // of OntoNotes, set aside until the other comes
	Run     int    `json:"run,omitempty"`     // of predictions; 0 until they first fit
	Place   place  `json:"place,omitzero"`    // where they last fitted
	Types   string `json:"types,omitempty"`   // that a list's names replace, with commas between them
	Applied bool   `json:"applied,omitempty"` // a recipe that has set the plan

	content *content
}

// content is what all versions of a file share.
type content struct {
	serial  int64
	size    int64
	onDisk  []format.Input
	derived memo[any]
}

// MaxHeldBytes is the size up to which a file is copied into memory, so that changing it on disk changes no score.
const MaxHeldBytes = 64 << 20

var serials atomic.Int64

func (s *Session) newFile(role Role, batch int, inputs ...format.Input) *File {
	f := &File{ID: s.newID(), Name: describe(inputs), Role: role, Batch: batch}
	f.fill(inputs)
	return f
}

func (f *File) fill(inputs []format.Input) {
	f.content = &content{serial: serials.Add(1), size: sizeOf(inputs), onDisk: inputs, derived: memo[any]{older: 7}}
	if f.Inputs = slices.Clone(inputs); f.held() {
		for i, in := range inputs {
			read := sync.OnceValues(func() ([]byte, error) { return readAll(in) })
			f.Inputs[i].Open = func() (format.File, error) {
				data, err := read()
				if err != nil {
					return nil, err
				}
				return format.Bytes("", data).Open()
			}
		}
	}
}

func (f *File) held() bool { return f.content.size <= MaxHeldBytes }

// hold reads a file now, since it may wait for long. A failure shows when the file is used.
func (f *File) hold() {
	for _, in := range f.Inputs {
		if f.held() {
			_, _ = in.Open()
		}
	}
}

func sizeOf(inputs []format.Input) (size int64) {
	for _, in := range inputs {
		size += in.Size
	}
	return size
}

// describe names one file, or several by the folder that they share.
func describe(inputs []format.Input) string {
	folder := inputs[0].Name
	for folder != "." && folder != "/" && slices.ContainsFunc(inputs[1:], func(in format.Input) bool {
		return !strings.HasPrefix(in.Name, folder+"/")
	}) {
		folder = path.Dir(folder)
	}
	if folder == "." || folder == "/" {
		return inputs[0].Name + " and " + notice.Count(len(inputs)-1, "other file")
	}
	return folder
}

func withReader(in format.Input, read func(*io.SectionReader) error) error {
	file, err := in.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	return read(io.NewSectionReader(file, 0, in.Size))
}

func readStart(in format.Input, size int64) ([]byte, error) {
	data := make([]byte, min(size, in.Size))
	return data, withReader(in, func(r *io.SectionReader) error {
		_, err := io.ReadFull(r, data)
		return err
	})
}

func readAll(in format.Input) ([]byte, error) { return readStart(in, in.Size) }

// parsed reads a file of one input, once for each key.
func parsed[V any](s *Session, f *File, key string, parse func(name string, r io.Reader) (V, error)) (V, error) {
	return Derive(s, f, key, func() (value V, err error) {
		err = withReader(f.Inputs[0], func(r *io.SectionReader) (err error) {
			value, err = parse(f.Name, r)
			return err
		})
		return value, err
	})
}

// sameBytes is false for files too large to compare quickly.
func (f *File) sameBytes(other *File) bool {
	return f.held() && slices.EqualFunc(f.Inputs, other.Inputs, func(a, b format.Input) bool {
		if a.Size != b.Size {
			return false
		}
		ours, err := readAll(a)
		theirs, otherErr := readAll(b)
		return err == nil && otherErr == nil && bytes.Equal(ours, theirs)
	})
}

func (f *File) repeats(other *File) bool { return f.Name == other.Name && f.sameBytes(other) }

func (f *File) inFolder() bool { return strings.Contains(f.Inputs[0].Name, "/") }

// key spells out all that reading a file depends on.
func (f *File) key() string {
	key := "#" + strconv.FormatInt(f.content.serial, 10) + " "
	if f.Reading != (Reading{}) || f.Pair {
		key += keyOf(f.Reading, f.Pair)
	}
	return key
}

func keysOf(files []*File) string {
	var keys strings.Builder
	for _, f := range files {
		keys.WriteString(f.key())
	}
	return keys.String()
}

func inputsOf(files []*File) (inputs []format.Input) {
	for _, f := range files {
		inputs = append(inputs, f.Inputs...)
	}
	return inputs
}

// Files lists the files that have a role, but for those set aside.
func (s *Session) Files(role Role) []*File {
	return where(s.Kept, func(f *File) bool { return f.Role == role && f.Why == "" })
}

// File finds a file by its id. It is nil if there is none.
func (s *Session) File(id int) *File {
	if at := slices.IndexFunc(s.Kept, func(f *File) bool { return f.ID == id }); at >= 0 {
		return s.Kept[at]
	}
	return nil
}

// edit puts a changed copy of a file in its place.
func (s *Session) edit(f *File, change func(*File)) *File {
	at := slices.IndexFunc(s.Kept, func(other *File) bool { return other.ID == f.ID })
	changed := *s.Kept[at]
	change(&changed)
	s.Kept[at] = &changed
	return &changed
}

func (s *Session) forget(files ...*File) {
	s.Kept = where(s.Kept, func(f *File) bool {
		return !slices.ContainsFunc(files, func(gone *File) bool { return gone.ID == f.ID })
	})
}

// A Reading overrides what is detected in a file. Its fields are the command line's reading flags, as typed.
type Reading struct {
	Format      string `json:"from,omitempty"`
	Scheme      string `json:"scheme,omitempty"`
	Encoding    string `json:"encoding,omitempty"`
	LabelColumn string `json:"label_column,omitempty"`
	Labels      string `json:"labels,omitempty"`
	Offsets     string `json:"offsets,omitempty"`
	KeepAll     bool   `json:"keep_unannotated,omitempty"`
	Split       string `json:"as_split,omitempty"`
	Source      string `json:"as_source,omitempty"`
	NameColumn  string `json:"pool_column,omitempty"` // of a list
}

func (s *Session) options(r Reading, name string) (format.Options, error) {
	o := format.Options{
		Format: format.Name(r.Format), Scheme: corpus.Scheme(r.Scheme), Encoding: r.Encoding, Offsets: r.Offsets,
		Split: r.Split, Source: r.Source, MaxTokens: corpus.MaxPageTokens,
		LabelColumns: evaluation.ParseList([]string{r.LabelColumn}), KeepUnannotated: r.KeepAll,
		Progress: s.cache.progress("Reading " + notice.Printable(path.Base(name))),
	}
	var err error
	if r.Labels != "" {
		o.LabelNames, err = format.ParseLabelNames(r.Labels)
	}
	return o, err
}
