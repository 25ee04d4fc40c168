package session

import (
	"fmt"
	"path"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/intake"
	"nerprobe/core/notice"
	"nerprobe/core/study"
)

// A Watcher hears of long work.
type Watcher interface {
	// Progress gives a callback for one piece of work. An error from it cancels a step or a look.
	Progress(what string) func(done, total int) error
	// Announce names work that cannot measure itself.
	Announce(what string)
}

// A cache holds the last few of each derived value. Its keys spell out what a value depends on, so nothing in it is
// ever stale, and a session's history keeps no corpus alive.
type cache struct {
	Host
	stepping, looking bool
	stopped           error // why the step or the look under way was cancelled

	readings, pairs, corpora, studies, kits, evaluations, named, summaries, others memo

	last   *Session // that has worked out its runs, which may keep a corpus alive
	runs   runs
	stored *study.Kit
}

func newCache(host Host) *cache {
	c := &cache{Host: host}
	c.evaluations.older, c.others.older = 1, 7
	return c
}

// progress lets only a step or a look be cancelled: whatever else asks for a figure must get it.
func (c *cache) progress(what string) func(done, total int) error {
	if c.Watcher == nil {
		return nil
	}
	report := c.Watcher.Progress(what)
	return func(done, total int) error {
		if c.stopped != nil {
			return c.stopped
		}
		if err := report(done, total); err != nil && (c.stepping || c.looking) {
			c.stopped = err
		}
		return c.stopped
	}
}

// noticeable is the number of tokens from which work on a corpus keeps the user waiting.
const noticeable = 200_000

// announce names work on a corpus, which may be nil, unless that is too small for the wait to be noticed.
func (c *cache) announce(what string, on *Corpus) {
	if c.Watcher != nil && (on == nil || on.Loaded.Corpus.TokenCount() > noticeable) {
		c.Watcher.Announce(what)
	}
}

// begin announces work on a corpus, and gives the callback for its progress. A command's work is never cancelled, and
// has none, so that it may use every core.
func (c *cache) begin(what string, on *Corpus) func(done, total int) error {
	if c.announce(what, on); c.Command || on.Loaded.Corpus.TokenCount() <= noticeable {
		return nil
	}
	return c.progress(what)
}

// Look runs a view, and reports whether that came to its end. If the watcher cancels work that the view has asked for,
// the view is broken off there, so that it never sees half a figure.
func (s *Session) Look(view func()) (finished bool) {
	c := s.cache
	defer func() {
		if c.stopped != nil {
			_ = recover() // from remember
		}
		c.looking, c.stopped = false, nil
	}()
	c.looking = true
	view()
	return c.stopped == nil
}

// Announce is for a view's own work on the corpus.
func (s *Session) Announce(what string) { s.cache.announce(what, s.Corpus()) }

func (c *cache) maxTokens() int {
	if c.Command {
		return corpus.MaxTokens
	}
	return corpus.MaxPageTokens
}

// options reads files in one way, with the host's limit and progress.
func (c *cache) options(r intake.Reading, name string) (format.Options, error) {
	o, err := r.Options()
	o.MaxTokens, o.Progress = c.maxTokens(), c.progress("Reading "+notice.Printable(path.Base(name)))
	return o, err
}

// A memo remembers the latest value and some older ones. Failures are small, and never push a value out.
type memo struct {
	older            int
	values, failures []remembered
}

type remembered struct {
	key   string
	value any
	err   error
}

func remember[V any](c *cache, m *memo, key string, work func() (V, error)) (V, error) {
	key = fmt.Sprintf("%T ", new(V)) + key
	for _, list := range [][]remembered{m.values, m.failures} {
		if at := slices.IndexFunc(list, func(r remembered) bool { return r.key == key }); at >= 0 {
			found := list[at]
			copy(list[1:], list[:at])
			list[0] = found
			return found.value.(V), found.err
		}
	}
	value, err := work()
	if c.stopped != nil && !c.stepping {
		panic(c.stopped) // up to [Session.Look]
	}
	list := &m.values
	if err != nil {
		list = &m.failures
	}
	if c.stopped == nil {
		*list = append([]remembered{{key, value, err}}, (*list)[:min(len(*list), m.older)]...)
	}
	return value, err
}

func keyOf(parts ...any) string { return fmt.Sprintf("%#v", parts) }

// once works a small value out once for each session.
func once[V any](s *Session, name string, work func() V) V {
	if s.known == nil {
		return work()
	}
	if _, known := s.known[name]; !known {
		s.known[name] = work()
	}
	return s.known[name].(V)
}

// derive caches a value that depends on a file's contents and on a key.
func derive[V any](f *File, key string, work func() (V, error)) (V, error) {
	return remember(f.content.cache, &f.content.derived, key, work)
}

// FromScores caches a value that depends on [Session.Evaluation] and on a key.
func FromScores[V any](s *Session, key string, work func() (V, error)) (V, error) {
	return remember(s.cache, &s.cache.others, keyOf(s.scoresKey(), s.runs().names(), key), work)
}

// FromStudy caches a value that depends on the sets and splits of [Session.Study], and on a key.
func FromStudy[V any](s *Session, key string, work func() (V, error)) (V, error) {
	return remember(s.cache, &s.cache.others, keyOf(s.studyKey(), key), work)
}
