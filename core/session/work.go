package session

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"

	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// Saved work is a kit with one more folder, which the kit's other readers pass over.
const (
	workFolder  = "work"
	workFile    = "work.json"
	workVersion = 1
)

// MaxWorkBytes is the most that the files in saved work may hold.
const MaxWorkBytes = 1 << 30

type savedWork struct {
	Format int `json:"format"`
	given
	Inputs map[int][]savedInput `json:"inputs"` // by the id of their file; the nth is files/ID-N
}

type savedInput struct {
	Name  string `json:"name"`
	Named bool   `json:"named,omitempty"`
}

func inputPath(id, n int) string { return fmt.Sprintf("files/%d-%d", id, n) }

// TooLarge lists the files that saved work leaves out. The kit's own sentences stand in for those of the corpus.
func (s *Session) TooLarge() []*File {
	var corpusBytes int64
	for _, f := range s.Files(Gold) {
		corpusBytes += f.content.size
	}
	st, _ := s.Study() // without a study there is no kit, and the corpus's files are saved whatever their size
	return where(s.Kept, func(f *File) bool {
		if f.Role == Gold && f.Why == "" {
			return corpusBytes > 4*MaxHeldBytes && st != nil
		}
		return !f.held() && f.Role != Predictions
	})
}

// WorkFiles are the files of saved work: the kit, where there is a study, and all that was given.
func (s *Session) WorkFiles() []bundle.File {
	var files []bundle.File
	if st, _ := s.Study(); st != nil { // a fault in the plan or settings is saved with them
		files = st.Files()
	}
	work, tooLarge := savedWork{workVersion, s.given, map[int][]savedInput{}}, s.TooLarge()
	work.Kept = where(s.Kept, func(f *File) bool { return !slices.Contains(tooLarge, f) })
	for _, f := range work.Kept {
		for n, in := range f.Inputs {
			work.Inputs[f.ID] = append(work.Inputs[f.ID], savedInput{in.Name, in.Named})
			files = append(files, copyOf(path.Join(workFolder, inputPath(f.ID, n)), in))
		}
	}
	return append(files, bundle.File{Name: path.Join(workFolder, workFile), Write: func(w io.Writer) error {
		return json.NewEncoder(w).Encode(work)
	}})
}

// SaveWork writes a zip that [Session.Add] opens with everything as it is now. It holds corpus text.
func (s *Session) SaveWork(w io.Writer) error {
	return bundle.Zip(w, s.WorkFiles(), s.cache.progress("Saving the work"))
}

// findWork gives the folder of saved work, at the top of an archive or one folder down.
func findWork(archive fs.FS) (folder string, found bool) {
	for _, pattern := range []string{"", "*/"} {
		if names, _ := fs.Glob(archive, pattern+workFolder+"/"+workFile); len(names) == 1 { // the pattern is well formed
			return path.Dir(names[0]), true
		}
	}
	return "", false
}

// openWork puts saved work in the place of everything, but for files that were waiting for a corpus. Predictions that
// were added to its kit since are taken too.
func (s *Session) openWork(in format.Input, archive fs.FS, folder string, hasKit bool) error {
	work, err := readWork(in.Name, archive, folder)
	if err != nil {
		return err
	}
	var waiting []*File
	if s.Corpus() == nil {
		waiting = where(s.Kept, func(f *File) bool { return f.Run == 0 && f.Role != Gold })
	} else {
		s.note(notice.At(in.Name, 0, "the saved work takes the place of what was loaded").Fix("Undo brings that back"))
	}
	s.given = work
	for _, group := range groupBy(waiting, func(f *File) int { return f.Batch }) {
		batch := s.newID()
		for _, f := range group {
			again := f.as(f.Role)
			again.ID, again.Batch, again.Why = s.newID(), batch, f.Why
			s.keep(again)
		}
	}
	if !hasKit {
		return nil
	}
	kit, err := s.readKit(in.Name, archive)
	if len(s.Files(Gold)) == 0 && err != nil {
		return err
	} else if err != nil {
		s.note(notice.New("the work is open, but its kit is not: %v", err))
		return nil
	}
	if len(s.Files(Gold)) == 0 {
		s.Kept, s.Assigned = append(s.Kept, s.kitFile(in, kit, s.newID())), nil
	}
	s.adoptKit(kit)
	return nil
}

func readWork(name string, archive fs.FS, folder string) (given, error) {
	room := int64(MaxWorkBytes)
	damaged := func(cause any) error {
		return notice.At(name, 0, "the saved work is damaged: %v", cause).Fix("Open another copy, or load its files again")
	}
	read := func(file string) ([]byte, error) {
		info, err := fs.Stat(archive, path.Join(folder, file))
		if err != nil {
			return nil, damaged(err)
		}
		if room -= info.Size(); room < 0 || info.Size() < 0 {
			return nil, notice.At(name, 0, "the saved work passes the limit of %d MB", MaxWorkBytes>>20)
		}
		data, err := fs.ReadFile(archive, path.Join(folder, file))
		if err != nil {
			return nil, damaged(err)
		}
		return data, nil
	}
	text, err := read(workFile)
	if err != nil {
		return given{}, err
	}
	var work savedWork
	err = json.NewDecoder(bytes.NewReader(text)).Decode(&work)
	if work.Format > workVersion {
		return given{}, notice.At(name, 0, "the work was saved in format %d, and this nerprobe knows only format %d",
			work.Format, workVersion).Fix("Use a newer nerprobe")
	}
	if err == nil {
		err = work.check()
	}
	if err != nil {
		return given{}, damaged(err)
	}
	for _, f := range work.Kept {
		var inputs []format.Input
		for n, saved := range work.Inputs[f.ID] {
			data, err := read(inputPath(f.ID, n))
			if err != nil {
				return given{}, err
			}
			in := format.Bytes(saved.Name, data)
			in.Named = saved.Named
			inputs = append(inputs, in)
		}
		f.fill(inputs)
	}
	for i := range work.Recorded {
		work.Recorded[i].serial = serials.Add(1)
	}
	return work.given, nil
}

// check refuses what no session could have saved.
func (w *savedWork) check() error {
	const mostItems = 100_000
	if w.Format < 1 || len(w.Kept)+len(w.Runs)+len(w.Recorded) > mostItems {
		return notice.New("it has no format, or too many files")
	}
	runs, ids := map[int]bool{}, map[int]bool{}
	fresh := func(id int) bool {
		defer func() { ids[id] = true }()
		return id > 0 && id <= w.LastID && !ids[id]
	}
	for _, r := range w.Runs {
		if runs[r.ID] = true; !fresh(r.ID) {
			return notice.New("a system has no number of its own")
		}
	}
	for _, f := range w.Kept {
		if f == nil || !fresh(f.ID) || len(w.Inputs[f.ID]) == 0 || f.Run != 0 && (!runs[f.Run] || f.Role != Predictions) {
			return notice.New("a file is not described as it should be")
		}
	}
	if slices.ContainsFunc(w.Recorded, func(p recorded) bool { return !runs[p.Run] || p.Detached == nil || p.Test == study.Test{} }) {
		return notice.New("a prediction belongs to no system or set")
	}
	return nil
}
