// Package session holds what a user has given and chosen, and works out all that follows from it.
//
// A [Session] never changes: each step gives a new one, so Undo is a list of them. It keeps only what was given: files
// with their roles, the names of systems, settings and a plan. The corpus, alignments, scores and tables are functions
// of that, cached by what they depend on. Whatever does not fit waits with its reason, and counts again once it fits.
package session

import (
	"maps"
	"reflect"
	"slices"

	"nerprobe/core/notice"
)

// A Session is one state of a user's work. Those that descend from one [New] share a cache, and so one goroutine.
type Session struct {
	given
	cache *cache
	notes []*notice.Notice
	keys  map[string]string // those worked out so far; nil in a draft, which is still changing
}

// given is all that saved work must hold.
type given struct {
	Kept     []*File               `json:"files"`
	Runs     []run                 `json:"runs"`
	Recorded []recorded            `json:"recorded"`
	Assigned map[string]Assignment `json:"assigned,omitempty"` // by the name of a file of the corpus
	Part     string                `json:"part,omitempty"`     // to score, where it is not the test part
	Settings Settings              `json:"settings"`
	Plan     Plan                  `json:"plan"`
	Invented bool                  `json:"invented,omitempty"` // the corpus is the demo's
	LastID   int                   `json:"last_id"`
}

// New starts an empty session. watcher may be nil.
func New(watcher Watcher) *Session { return &Session{cache: newCache(watcher)} }

// Notes are what the step that made this session has to tell the user.
func (s *Session) Notes() []*notice.Notice { return s.notes }

// Empty reports whether nothing is loaded.
func (s *Session) Empty() bool { return len(s.Kept)+len(s.Recorded) == 0 }

// Same reports whether a step has left all as it was.
func (s *Session) Same(other *Session) bool {
	ours, theirs := s.given, other.given
	ours.Kept, ours.Recorded, ours.LastID = nil, nil, 0
	theirs.Kept, theirs.Recorded, theirs.LastID = nil, nil, 0
	return slices.Equal(s.Kept, other.Kept) && slices.Equal(s.Recorded, other.Recorded) && reflect.DeepEqual(ours, theirs)
}

// Clear starts afresh.
func (s *Session) Clear() *Session { return &Session{cache: s.cache} }

// step makes a change to a draft, and reads whatever the change lets fit. The draft is the only session ever changed.
func (s *Session) step(change func(draft *Session) error) (*Session, error) {
	draft := &Session{given: s.given, cache: s.cache}
	draft.Kept, draft.Runs, draft.Recorded = slices.Clone(s.Kept), slices.Clone(s.Runs), slices.Clone(s.Recorded)
	draft.Assigned = maps.Clone(s.Assigned)
	s.cache.stepping = true
	err := change(draft)
	if err == nil {
		draft.settle()
	}
	if s.cache.stopped != nil {
		err = s.cache.stopped
	}
	if s.cache.stepping, s.cache.stopped = false, nil; err != nil {
		return nil, err
	}
	draft.keys = map[string]string{}
	return draft, nil
}

// settle gives a place to whatever fits for the first time. From then on it keeps that place, even while it waits.
func (s *Session) settle() {
	if s.Corpus() != nil {
		s.applyRecipes()
		s.openKitPredictions()
		s.joinParts()
		s.placePredictions()
	}
	s.forgetEmptyRuns()
}

func (s *Session) newID() int {
	s.LastID++
	return s.LastID
}

func (s *Session) note(notes ...*notice.Notice) { s.notes = append(s.notes, notes...) }

// where gives the items that pass a test.
func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
