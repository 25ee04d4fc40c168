package session

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/evaluation"
	"nerprobe/core/perturb"
	"nerprobe/core/study"
)

// SystemName is what a system is called after one file or folder of its predictions, until the user names it.
func SystemName(name string, isFolder bool) string {
	if isFolder {
		return path.Base(name)
	}
	return evaluation.DefaultName(name)
}

var tellsNothing = regexp.MustCompile(`(?i)^(preds?|predict(ed|ions?)|outputs?|tagged|(sets|splits|cross-genre)(-holds-corpus-text)?)$`)

// family is the part of a path's stem that the files of one system share: its last name that tells anything.
func family(stem string) string {
	for _, name := range slices.Backward(strings.Split(stem, "/")) {
		if !tellsNothing.MatchString(name) {
			return name
		}
	}
	return ""
}

var setName = sync.OnceValue(func() *regexp.Regexp {
	names := []string{`perturb[-_]?\d`, `list[-_][^/]*[-_][0-9a-f]{6}`, `(random|kfold|split|fold)[-_]\d+`}
	for _, set := range perturb.Sets() {
		names = append(names, strings.ReplaceAll(regexp.QuoteMeta(set.Name), "-", "[-_]"))
	}
	return regexp.MustCompile(`(?i)(^|[^\pL])(` + strings.Join(names, "|") + `)([^\pL][^/]*)?$`)
})

// namesASet reports whether a file is named after a perturbed set or a split.
func namesASet(name string) bool { return setName().MatchString(name) }

// names gives each run's system. Runs share a name only if the user gave it to both.
func (s *Session) names() map[int]string {
	names, plain := map[int]string{}, map[string]int{}
	taken := map[string]bool{}
	for _, r := range s.Runs {
		if names[r.ID] = r.Name; r.Name != "" {
			taken[r.Name] = true
		} else {
			plain[s.plainName(r)]++
		}
	}
	for _, r := range s.Runs {
		if r.Name != "" {
			continue
		}
		base := s.plainName(r)
		if plain[base] > 1 || base == study.StandardSet && r.Family != "" {
			base = cmp.Or(r.Family, base) // bert/test.conll and crf/test.conll
		}
		name := base
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", base, n)
		}
		names[r.ID], taken[name] = name, true
	}
	return names
}

// plainName is that of a run's only file, or else what its files share.
func (s *Session) plainName(r run) string {
	if files := s.filesOf(r); len(files) == 1 && files[0].Place.Job == study.StandardJob && !namesASet(files[0].Name) &&
		!slices.ContainsFunc(s.Recorded, func(p recorded) bool { return p.Run == r.ID }) {
		if f := files[0]; len(f.Inputs) == 1 || f.inFolder() && !strings.Contains(f.Name, " other file") {
			return SystemName(f.Name, len(f.Inputs) > 1)
		}
	}
	return cmp.Or(r.Family, "system")
}
