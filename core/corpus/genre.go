package corpus

import (
	"slices"
	"strings"

	"nerprobe/core/notice"
)

// Genres gives the genre of each source that is grouped with others. Any other source is its own genre.
type Genres map[string]string

// Of is a source's genre.
func (g Genres) Of(source string) string {
	if genre, grouped := g[source]; grouped {
		return genre
	}
	return source
}

// Slice is [Genres.Of], with a name for sentences of unknown source, which tables need. With no genres it is the source.
func (g Genres) Slice(source string) string {
	if source == "" {
		return "(unknown)"
	}
	return g.Of(source)
}

// SourceNames lists the known sources in alphabetical order.
func (c *Corpus) SourceNames() []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(c.Sources)), func(name string) bool { return name == "" })
}

// HasOntoNotesSources reports whether the corpus has sources, and they are all OntoNotes'.
func (c *Corpus) HasOntoNotesSources() bool {
	names := c.SourceNames()
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		return !slices.Contains([]string{"bc", "bn", "mz", "nw", "pt", "tc", "wb"}, name)
	})
}

// ParseGenres reads groups such as "news=bn,mz,nw". With none, OntoNotes' sources are grouped as in the paper.
func ParseGenres(c *Corpus, groups []string) (Genres, error) {
	if len(groups) == 0 && c.HasOntoNotesSources() {
		return Genres{"bn": "news", "mz": "news", "nw": "news"}, nil
	}
	genres, known := Genres{}, c.SourceNames()
	for _, group := range groups {
		genre, sources, _ := strings.Cut(group, "=")
		if genre = strings.TrimSpace(genre); genre == "" || sources == "" {
			return nil, notice.New("%q is not a genre", group).Fix("Write it as NAME=SOURCE,SOURCE")
		}
		for source := range strings.SplitSeq(sources, ",") {
			source = strings.TrimSpace(source)
			if !slices.Contains(known, source) {
				return nil, unknownSource(genre, source, known)
			}
			if other, taken := genres[source]; taken && other != genre {
				return nil, notice.New("source %q is in two genres, %q and %q", source, other, genre).Fix("Keep it in one")
			}
			genres[source] = genre
		}
	}
	return genres, nil
}

func unknownSource(genre, source string, known []string) error {
	n := notice.New("genre %q names the source %q, which the corpus does not have", genre, source)
	if len(known) == 0 {
		return n.Fix("The corpus has no sources: put each in a file or folder of its own")
	}
	return n.Fix("Choose from %s", notice.List(known))
}
