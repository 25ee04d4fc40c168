package format

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A placedPiece is a piece with what its path says of it.
type placedPiece struct {
	*piece
	path   []string
	split  corpus.Split
	source string
}

// place puts the pieces in an order that depends neither on how they came nor on their format.
func place(pieces []*piece) []placedPiece {
	paths := make([][]string, len(pieces))
	for i, p := range pieces {
		paths[i] = segments(p.entry.name)
	}
	splits, sources := splitsOf(paths), sourcesOfPaths(paths)
	placed := make([]placedPiece, len(pieces))
	for i, p := range pieces {
		placed[i] = placedPiece{p, paths[i], splits[i], sources[i]}
	}
	slices.SortStableFunc(placed, func(a, b placedPiece) int {
		return cmp.Or(cmp.Compare(a.split, b.split), slices.Compare(a.path, b.path),
			strings.Compare(a.entry.name, b.entry.name), slices.Compare(a.corpus.SentenceKey(0), b.corpus.SentenceKey(0)))
	})
	return placed
}

func (j *job) join(pieces []*piece) (*Loaded, error) {
	placed := j.withoutEchoes(place(pieces))
	c, err := j.concatenate(placed)
	if err != nil {
		return nil, err
	}
	if c, err = j.assign(c, placed); err != nil {
		return nil, err
	}
	loaded := &Loaded{Corpus: c, Skipped: j.listSkipped(), LabelColumns: placed[0].labelColumns}
	formats, schemes := map[Name]int{}, map[corpus.Scheme]int{}
	first := 0
	for _, p := range placed {
		loaded.Files = append(loaded.Files, describe(p.piece, c, first))
		loaded.LabelsOnly = loaded.LabelsOnly || p.labelsOnly
		loaded.LabelColumns = min(loaded.LabelColumns, p.labelColumns)
		formats[p.format] += p.corpus.TokenCount()
		schemes[p.scheme] += p.corpus.Entities.Count()
		first += p.corpus.Len()
	}
	loaded.Format, loaded.Scheme = commonest(formats), commonest(schemes)
	j.warnOfMixtures(placed)
	loaded.Warnings = condense(j.warnings)
	if j.role != asPrediction {
		loaded.OntoNotes = compareWithStandard(c, loaded.Format)
	}
	return loaded, nil
}

func (j *job) concatenate(placed []placedPiece) (*corpus.Corpus, error) {
	if len(placed) == 1 {
		return placed[0].corpus, nil
	}
	b := corpus.Builder{MaxTokens: j.options.MaxTokens}
	bytes := 0
	for _, p := range placed {
		for sentence := range p.corpus.Len() {
			bytes += len(p.corpus.SentenceKey(sentence)) + 1 - p.corpus.Length(sentence)
		}
	}
	b.Reserve(j.tokens, bytes)
	for _, p := range placed {
		for sentence := range p.corpus.Len() {
			b.Copy(p.corpus, sentence)
		}
		if err := b.Err(); err != nil {
			return nil, err
		}
	}
	return b.Corpus()
}

// assign gives each sentence the first split and source that are to be had, from the user's down to its path's.
func (j *job) assign(c *corpus.Corpus, placed []placedPiece) (*corpus.Corpus, error) {
	chosen, _ := parseSplit(j.options.Split)
	prefixes := groupDocuments(c.Documents)
	var p placedPiece
	var implied string
	end, document := 0, int32(-1)
	return c.Assign(func(sentence int) (corpus.Split, string) {
		if sentence == end {
			p, placed = placed[0], placed[1:]
			end += p.corpus.Len()
		}
		s := c.Sentences[sentence]
		if s.Document != document {
			document = s.Document
			implied = cmp.Or(
				ontoSourceOfID(c.Documents[document].ID),
				ontoSourceOfName(p.entry.name),
				prefixes[document],
				p.source,
			)
		}
		source := cmp.Or(j.options.Source, c.Source(sentence), implied)
		if j.options.Split != "" {
			return chosen, source
		}
		return cmp.Or(s.Split, p.split), source
	})
}

// groupDocuments gives the start of each document's id, if those sort the documents into a few groups.
func groupDocuments(documents []corpus.Document) []string {
	prefixes := make([]string, len(documents))
	groups := map[string]bool{}
	for i, document := range documents {
		if at := strings.IndexAny(document.ID, "-_/"); at > 0 {
			prefixes[i] = document.ID[:at]
			groups[prefixes[i]] = true
		}
	}
	if len(groups) < 2 || len(groups) > maxGroups {
		clear(prefixes)
	}
	return prefixes
}

// describe tells of a piece whose sentences start at first in the joined corpus.
func describe(p *piece, c *corpus.Corpus, first int) FileInfo {
	start := c.Sentences[first]
	info := FileInfo{p.entry.name, p.format, p.scheme, start.Split, c.Source(first), p.corpus.Len()}
	for _, s := range c.Sentences[first : first+info.Sentences] {
		if s.Split != start.Split {
			info.Split = corpus.Unsplit
		}
		if s.Source != start.Source {
			info.Source = ""
		}
	}
	return info
}

func commonest[Key cmp.Ordered](counts map[Key]int) Key {
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b Key) int { return counts[a] - counts[b] })
}

// condense orders warnings by file, and says once what holds for many files.
func condense(warnings []*notice.Notice) []*notice.Notice {
	slices.SortStableFunc(warnings, func(a, b *notice.Notice) int { return strings.Compare(a.File, b.File) })
	files := map[string]int{}
	var out []*notice.Notice
	for _, n := range warnings {
		if files[n.Cause]++; files[n.Cause] == 1 {
			first := *n
			out = append(out, &first)
		}
	}
	for _, n := range out {
		if others := files[n.Cause] - 1; others > 0 && n.File != "" {
			n.Cause += "; likewise in " + notice.Count(others, "other file")
		}
	}
	return out
}

// listSkipped names each skipped file, or their folder where many have one reason, as in the LDC's release.
func (j *job) listSkipped() []Skipped {
	const mostNamed = 20
	byReason := map[string][]Skipped{}
	for _, s := range j.skipped {
		byReason[s.Why] = append(byReason[s.Why], s)
	}
	var out []Skipped
	for why, files := range byReason {
		if len(files) <= mostNamed {
			out = append(out, files...)
			continue
		}
		folder := path.Dir(files[0].Name)
		for _, s := range files {
			for folder != path.Dir(folder) && !strings.HasPrefix(s.Name, folder+"/") {
				folder = path.Dir(folder)
			}
		}
		out = append(out, Skipped{folder, why + " (" + notice.Count(len(files), "file") + ")"})
	}
	slices.SortFunc(out, func(a, b Skipped) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Why, b.Why))
	})
	return out
}
