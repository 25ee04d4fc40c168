package session

import (
	"slices"
	"strings"

	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// An origin is shared by the files of one model that were given together.
type origin struct {
	batch int
	stem  string
}

// originOf goes by a file's name alone while it has no place.
func originOf(f *File) origin {
	switch {
	case len(f.Inputs) > 1 && !f.inFolder():
		return origin{f.Batch, "predictions"}
	case len(f.Inputs) > 1:
		return origin{f.Batch, f.Name}
	case f.Place == place{}:
		return origin{f.Batch, study.Stem(setName().ReplaceAllString(f.Name, "")+".conll", standardTest)}
	}
	return origin{f.Batch, study.Stem(f.Name, f.Place.Test)}
}

// placePredictions gives a run to each file that fits for the first time, and to those given with it that are for sets
// which the study lacks. Files whose companions have a run go first, so that nothing takes their place in it.
func (s *Session) placePredictions() {
	var fresh, golds []*File
	for _, f := range s.Files(Predictions) {
		fit, err := s.fit(f)
		switch passedBy := f.Run == 0 && f.inFolder() && !f.Inputs[0].Named; {
		case passedBy && isNotData(err) && !s.hasStandoff(f):
			s.edit(f, func(f *File) { f.Role, f.Why = Unused, "It is in no known format." })
		case err != nil && f.Run == 0 && namesASet(f.Name):
			fresh = append(fresh, f)
		case err != nil:
		case passedBy && fit.isGold && f.Guessed:
			s.edit(f, func(f *File) { f.Role, f.Why = Unused, "It has the gold's own labels." })
			golds = append(golds, f)
		case f.Run == 0:
			fresh = append(fresh, s.edit(f, func(f *File) { f.Place = fit.place }))
		case f.Place != fit.place:
			s.edit(f, func(f *File) { f.Place = fit.place })
		}
	}
	if len(golds) > 0 {
		s.note(notice.At(describe(inputsOf(golds)), 0, "every label is the gold's in %s, left out of the scores",
			notice.Count(len(golds), "file")).Fix("If a system wrote them, change their role on the Data screen"))
	}
	var strangers [][]*File
	for _, group := range groupBy(fresh, originOf) {
		if at := slices.IndexFunc(s.Kept, func(f *File) bool { return f.Run != 0 && originOf(f) == originOf(group[0]) }); at >= 0 {
			s.join(group, s.run(s.Kept[at].Run))
		} else if slices.ContainsFunc(group, func(f *File) bool { return f.Place != place{} }) {
			strangers = append(strangers, group)
		}
	}
	for _, group := range strangers {
		s.join(group, s.namesake(originOf(group[0]).stem))
	}
}

// hasStandoff reports whether a text came with brat's annotations of it, and so is a part of some predictions.
func (s *Session) hasStandoff(f *File) bool {
	annotations := strings.TrimSuffix(f.Name, ".txt") + ".ann"
	return slices.ContainsFunc(s.Kept, func(other *File) bool { return other.Name == annotations })
}

// namesake is the latest run that files of some stem may belong to, or nil.
func (s *Session) namesake(stem string) *run {
	for _, alike := range []func(run) bool{
		func(r run) bool { return r.Stem == stem },
		func(r run) bool { return r.Family == family(stem) },
		func(r run) bool { return r.Name != "" && r.Name == family(stem) },
	} {
		for i, r := range slices.Backward(s.Runs) {
			if alike(r) && r.Tagger == "" {
				return &s.Runs[i]
			}
		}
	}
	return nil
}

// forOneSet reports whether two files compete.
func forOneSet(a, b *File) bool {
	if a.Place == (place{}) || b.Place == (place{}) {
		return a.Name == b.Name
	}
	return a.Place.Test == b.Place.Test
}

// join adds files to a run if it has none of their sets, and otherwise makes them another run, with a question.
func (s *Session) join(group []*File, known *run) {
	id, stem := 0, originOf(group[0]).stem
	if known != nil {
		held, tests := s.filesOf(*known), s.testsOf(*known)
		repeats := func(f *File) bool {
			return slices.ContainsFunc(held, func(old *File) bool { return forOneSet(f, old) && f.sameBytes(old) })
		}
		competes := func(f *File) bool {
			return !repeats(f) && (slices.ContainsFunc(held, func(old *File) bool { return forOneSet(f, old) }) ||
				f.Place != place{} && slices.Contains(tests, f.Place.Test))
		}
		if id = known.ID; slices.ContainsFunc(group, competes) {
			known = nil
		} else if repeated := where(group, repeats); len(repeated) > 0 {
			s.forget(repeated...)
			s.note(alreadyLoaded(repeated...))
			group = where(group, func(f *File) bool { return !slices.Contains(repeated, f) })
		}
	}
	for ; len(group) > 0; known = nil {
		if known == nil {
			id = s.newRun(run{Family: family(stem), Stem: stem, Rival: id})
		}
		var taken []*File
		group = where(group, func(f *File) bool {
			if slices.ContainsFunc(taken, func(other *File) bool { return forOneSet(f, other) }) {
				return true
			}
			taken = append(taken, s.edit(f, func(f *File) { f.Run = id }))
			return false
		})
	}
}
