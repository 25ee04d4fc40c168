package session

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// Add takes files of any kind. role is what the user says they are, or empty; a file that is plainly something else,
// such as a kit or a list of names, is taken for that. A file that cannot be used waits, and costs only itself.
func (s *Session) Add(inputs []format.Input, role Role) (*Session, error) {
	return s.step(func(draft *Session) error { return draft.add(inputs, role) })
}

// Demo replaces everything with an invented corpus and a kit's predictions for it.
func (s *Session) Demo(inputs []format.Input) (*Session, error) {
	return s.Clear().step(func(draft *Session) error {
		defer func() { draft.Invented = true }()
		return draft.add(inputs, Gold)
	})
}

func (s *Session) add(inputs []format.Input, role Role) error {
	inputs, err := s.openKits(inputs)
	if err == nil && role != Gold {
		inputs, err = s.unpack(inputs)
	}
	if err != nil || len(inputs) == 0 {
		return err
	}
	batch := s.newID()
	for _, kind := range kinds {
		if kind.Take != nil {
			inputs = kind.Take(s, inputs, role, batch)
		}
		if kind.Claim == nil {
			continue
		}
		for _, group := range kind.Claim(inputs) {
			s.keep(s.newFile(kind.Role, batch, group...))
			inputs = without(inputs, group)
		}
	}
	inputs = where(inputs, func(in format.Input) bool {
		stored := storedRole(in)
		if stored != "" {
			s.keep(s.newFile(stored, batch, in))
		}
		return stored == ""
	})
	if len(inputs) > 0 {
		return s.sort(inputs, role, batch)
	}
	return nil
}

func without(inputs, taken []format.Input) []format.Input {
	names := map[string]bool{}
	for _, in := range taken {
		names[in.Name] = true
	}
	return where(inputs, func(in format.Input) bool { return !names[in.Name] })
}

var archiveName = regexp.MustCompile(`(?i)\.(zip|tgz|tar|tar\.gz)$`)

// unpack opens the archives that may hold files of several roles. OntoNotes' are left to the corpus's reader.
func (s *Session) unpack(inputs []format.Input) (files []format.Input, err error) {
	for _, in := range inputs {
		inside := []format.Input{in}
		if archiveName.MatchString(in.Name) && in.Size <= MaxHeldBytes && !ontoNotesName.MatchString(in.Name) {
			if inside, err = format.Unpack(inside, s.cache.progress("Unpacking")); err != nil {
				return nil, err
			}
		}
		files = append(files, inside...)
	}
	return files, nil
}

// recipesCorpus tells a recipe from the manifest of some sets or splits, whose corpus is a string.
var recipesCorpus = regexp.MustCompile(`"corpus":\s*\{`)

// storedRole recognises the JSON files that a study writes. It is empty for any other file.
func storedRole(in format.Input) Role {
	if !strings.EqualFold(path.Ext(in.Name), ".json") {
		return ""
	}
	start, _ := readStart(in, 1024) // a file that cannot be read is refused by the reader that it goes to
	switch has := func(key string) bool { return bytes.Contains(start, []byte(`"`+key+`":`)) }; {
	case !has("format"):
	case has("signature"):
		return Results
	case recipesCorpus.Match(start):
		return Recipe
	case has("kit") && has("job"):
		return KitPrediction
	}
	return ""
}

// keep adds a file that is not part of the corpus. If it counts, it takes the place of one of its name that never has.
func (s *Session) keep(f *File) {
	f.hold()
	for _, old := range where(s.Kept, func(old *File) bool { return old.Name == f.Name && old.Batch != f.Batch }) {
		switch {
		case old.Run != 0 || old.Role != f.Role && old.Role != Unused:
		case old.Why != "":
			s.forget(old)
		case f.repeats(old):
			s.note(alreadyLoaded(f))
			return
		case s.whyWaiting(old) != nil && s.whyWaiting(f) == nil:
			s.forget(old)
		}
	}
	if s.Kept = append(s.Kept, f); f.Role == List {
		s.planList(f)
	}
}

func alreadyLoaded(files ...*File) *notice.Notice {
	return notice.At(describe(inputsOf(files)), 0, "this is loaded already, so nothing has changed")
}

// Remove takes files away.
func (s *Session) Remove(files ...*File) (*Session, error) {
	return s.step(func(draft *Session) error {
		draft.remove(files...)
		return nil
	})
}

func (s *Session) remove(files ...*File) {
	for _, f := range files {
		if f.Role == List && s.inRecipe(f) {
			s.leaveRecipe()
		}
	}
	s.forget(files...)
	s.Invented = s.Invented && len(s.Files(Gold)) > 0
}

// SetRole takes a file for something else. As part of the corpus it replaces the split that it holds.
func (s *Session) SetRole(f *File, role Role) (*Session, error) {
	return s.step(func(draft *Session) error {
		draft.remove(f)
		again := f.as(role)
		switch role {
		case Gold:
			draft.addToCorpus([]*File{again})
		case Unused:
			again.Why = "You chose not to use it."
			fallthrough
		default:
			draft.keep(again)
		}
		return nil
	})
}

// as is the same file in another role, with nothing that followed from its last.
func (f *File) as(role Role) *File {
	return &File{
		ID: f.ID, Name: f.Name, Role: role, Reading: f.Reading, Inputs: f.Inputs, Batch: f.Batch, Packed: f.Packed,
		content: f.content,
	}
}

// Reread reads files in another way. It refuses a way that would stop files from counting that count now.
func (s *Session) Reread(reading Reading, files ...*File) (*Session, error) {
	return s.step(func(draft *Session) error {
		var refused []*File
		for _, f := range files {
			again := draft.edit(f, func(f *File) { f.Reading, f.Pair = reading, f.Pair && reading.LabelColumn == "" })
			switch {
			case f.Role == Gold && f.Why != "":
				refused = append(refused, again.as(Gold))
			case f.Role != Gold && s.whyWaiting(f) == nil && draft.whyWaiting(again) != nil:
				return draft.whyWaiting(again)
			}
		}
		if len(refused) > 0 {
			draft.forget(refused...)
			draft.addToCorpus(refused)
		} else if slices.ContainsFunc(files, func(f *File) bool { return f.Role == Gold }) {
			_, err := draft.corpus()
			return err
		}
		return nil
	})
}
