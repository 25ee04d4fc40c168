package session

import (
	"fmt"
	"slices"

	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/study"
)

// A Watcher hears of long work.
type Watcher interface {
	// Progress gives a callback for one piece of work. During a step, an error from it cancels the step.
	Progress(what string) func(done, total int) error
	// Announce names work that cannot measure itself.
	Announce(what string)
}

// A cache holds the last few of each derived value. Its keys spell out what a value depends on, so nothing in it is
// ever stale, and a session's history keeps no corpus alive.
type cache struct {
	watcher  Watcher
	stepping bool
	stopped  error // why the step under way was cancelled

	readings    memo[*format.Loaded]
	corpora     memo[*Corpus]
	studies     memo[*builtStudy]
	evaluations memo[*evaluation.Evaluation]
	named       memo[*evaluation.Evaluation]
	summaries   memo[*study.Summary]
	others      memo[any]

	storeOf *Session // the last that asked for its store
	store   Store
}

func newCache(watcher Watcher) *cache {
	c := &cache{watcher: watcher}
	c.evaluations.older, c.others.older = 1, 7
	return c
}

// progress lets only a step be cancelled: a view that asks for a figure must get it.
func (c *cache) progress(what string) func(done, total int) error {
	if c.watcher == nil {
		return nil
	}
	report := c.watcher.Progress(what)
	return func(done, total int) error {
		if c.stopped != nil {
			return c.stopped
		}
		if err := report(done, total); c.stepping {
			c.stopped = err
		}
		return c.stopped
	}
}

// announce names work on a corpus large enough for the wait to be noticed.
func (s *Session) announce(what string) {
	const noticeable = 200_000
	if c := s.Corpus(); s.cache.watcher != nil && c != nil && c.Loaded.Corpus.TokenCount() > noticeable {
		s.cache.watcher.Announce(what)
	}
}

// A memo remembers the latest value and some older ones. Failures are small, and never push a value out.
type memo[V any] struct {
	older            int
	values, failures []remembered[V]
}

type remembered[V any] struct {
	key   string
	value V
	err   error
}

func (m *memo[V]) get(c *cache, key string, work func() (V, error)) (V, error) {
	for _, list := range [][]remembered[V]{m.values, m.failures} {
		if at := slices.IndexFunc(list, func(r remembered[V]) bool { return r.key == key }); at >= 0 {
			found := list[at]
			copy(list[1:], list[:at])
			list[0] = found
			return found.value, found.err
		}
	}
	value, err := work()
	list := &m.values
	if err != nil {
		list = &m.failures
	}
	if c.stopped == nil {
		*list = append([]remembered[V]{{key, value, err}}, (*list)[:min(len(*list), m.older)]...)
	}
	return value, err
}

func keyOf(parts ...any) string { return fmt.Sprintf("%#v", parts) }

// key spells a key out once for each session, since every file's fit asks for it.
func (s *Session) key(name string, spell func() string) string {
	if s.keys == nil {
		return spell()
	}
	if _, known := s.keys[name]; !known {
		s.keys[name] = spell()
	}
	return s.keys[name]
}

func typed[V any](c *cache, m *memo[any], key string, work func() (V, error)) (V, error) {
	value, err := m.get(c, fmt.Sprintf("%T ", new(V))+key, func() (any, error) { return work() })
	result, _ := value.(V) // a nil interface gives the zero value
	return result, err
}

// Derive caches a value that depends on a file's contents and on a key.
func Derive[V any](s *Session, f *File, key string, work func() (V, error)) (V, error) {
	return typed(s.cache, &f.content.derived, key, work)
}

// FromScores caches a value that depends on [Session.Evaluation] and on a key.
func FromScores[V any](s *Session, key string, work func() (V, error)) (V, error) {
	store := s.Store()
	return typed(s.cache, &s.cache.others, keyOf(s.scoresKey(store), store.names(), key), work)
}

// FromStudy caches a value that depends on the sets and splits of [Session.Study], and on a key.
func FromStudy[V any](s *Session, key string, work func() (V, error)) (V, error) {
	return typed(s.cache, &s.cache.others, keyOf(s.studyKey(), key), work)
}
