package session

import (
	"bytes"

	"nerprobe/core/format"
	"nerprobe/core/study"
)

// Verification compares a results file with this session's own study. It is nil, with no error, without a corpus.
func (s *Session) Verification(f *File) (*study.Verification, error) {
	b, _, err := s.filled()
	if b == nil {
		return nil, err
	}
	theirs, err := s.results(f)
	if err != nil {
		return nil, err
	}
	return Derive(s, f, keyOf(b.key, b.types, b.entered), func() (*study.Verification, error) { return b.Verify(theirs, f.Name) })
}

// CanFollow reports whether a results file has another recipe than this session's study.
func (s *Session) CanFollow(f *File) bool {
	own, _ := s.Study()
	theirs, err := s.results(f)
	return own != nil && err == nil && len(own.Recipe.Differences(theirs.Recipe)) > 0
}

// FollowResults rebuilds the study from the recipe inside a results file, which stays open.
func (s *Session) FollowResults(f *File) (*Session, error) {
	theirs, err := s.results(f)
	if err != nil {
		return nil, err
	}
	var recipe bytes.Buffer
	if err := theirs.Recipe.Write(&recipe); err != nil {
		return nil, err
	}
	return s.Add([]format.Input{format.Bytes(study.RecipeFile, recipe.Bytes())}, Recipe)
}
