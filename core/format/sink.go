package format

import (
	"cmp"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/notice"
)

// A sink makes a piece of the labelled tokens, or else of the passages, that a reader finds in a file.
type sink struct {
	*file
	b       *corpus.Builder
	remarks remarks
	labels  [2]labelColumn // the second holds the predictions of a pair
	names   []string       // of label ids
	usedIDs bool

	spellings map[string]string // of each type of span, by its lower case
	spans     int
	textBytes int
	added     int // tokens

	sources     map[string]bool
	document    string
	labelsOnly  bool
	hasPassages bool
}

func newSink(f *file) *sink {
	return &sink{
		file: f, b: f.builder(), names: f.options.LabelNames,
		spellings: map[string]string{}, sources: map[string]bool{},
	}
}

func (s *sink) remark(kind remark, line int, quote string) { s.remarks.add(kind, s.name, line, quote) }

// addToken takes a token with its label, or with the two of a pair.
func (s *sink) addToken(token string, line int, labels ...string) error {
	s.b.AddToken([]byte(token), line)
	for i, label := range labels {
		if s.options.Unlabelled {
			label = "O"
		}
		label, n := s.nameLabel(strings.TrimSpace(label))
		if n == nil {
			n = s.labels[i].add([]byte(label), line)
		}
		if n != nil {
			n.Line = line
			return n
		}
	}
	if s.added++; s.added%checkEvery == 0 || len(token) > maxLine {
		return s.checkLimits(line)
	}
	return nil
}

func (s *sink) checkLimits(line int) error {
	if err := s.checkTokens(s.name, line, max(s.added, s.spans)); err != nil {
		return err
	}
	return s.b.Err()
}

// enterDocument opens a document unless the last sentence was in it.
func (s *sink) enterDocument(id string) {
	if id != s.document {
		s.b.StartDocument(id)
		s.document = id
	}
}

// setOrigin gives the next sentences their source and split, either of which may be empty.
func (s *sink) setOrigin(source, split string) {
	s.b.Source = ""
	if !s.sourcesAreAddresses() {
		s.sources[source] = true
	}
	if !s.sourcesAreAddresses() {
		s.b.Source = source
	}
	s.b.Split, _ = parseSplit(split)
}

// sourcesAreAddresses reports a field called source that tells where each text was found, and so groups nothing.
func (s *sink) sourcesAreAddresses() bool { return len(s.sources) >= corpus.MaxSources }

var (
	emptyRow   = remark{"row", "left out %s with no text", ""}
	otherCase  = remark{"span", "read the type of %s as one that differs only in letter case", ""}
	notLocated = remark{"predicted entity", "could not find %s in the text", "Each counts as a false positive"}

	spanChanges = map[passage.Change]remark{
		passage.Trimmed:  {"span", "took white space off the edges of %s", ""},
		passage.Repeated: {"span", "dropped %s with the same offsets and type as another", ""},
		passage.Overlapping: {"span", "found %s overlapping another",
			"Spans that overlap are scored as they are, each on its own"},
		passage.InWord: {"gold span", "found %s whose edge cuts a token or word",
			"Each is scored by its exact characters; if there are many, check the unit of --offsets"},
		passage.Widened: {"gold span", "found %s whose edge cuts a token",
			"Each is widened to whole tokens; a prediction may match those, or the span's exact characters"},
	}
)

// addPassage takes a text with character spans. line gives the line of an offset.
func (s *sink) addPassage(p passage.Passage, line func(offset int) int) error {
	s.hasPassages = true
	for i := range p.Entities {
		e := &p.Entities[i]
		if e.Type = s.spell(e.Type, line(e.Start)); e.Type == "" {
			return notice.At("", line(e.Start), "a span has no type").Fix("Give each span a label, such as PER")
		}
		if s.role != asPrediction && strings.TrimSpace(p.Text[e.Start:e.End]) == "" {
			return notice.At("", line(e.Start), "a gold span covers no text").Fix("Correct its offsets, or remove it")
		}
	}
	if strings.TrimSpace(p.Text) == "" {
		s.remark(emptyRow, line(0), "")
		return nil
	}
	s.added += p.AddTo(s.b, line, s.role == asPrediction, func(change passage.Change, e passage.Entity) {
		s.remark(spanChanges[change], line(e.Start), p.Text[e.Start:e.End])
	})
	s.spans += len(p.Entities)
	if s.textBytes += len(p.Text); s.textBytes > corpus.MaxTextBytes {
		return notice.At("", line(0), "the text passes the limit of %d MB", corpus.MaxTextBytes>>20).
			Fix("Load a part of it")
	}
	return s.checkLimits(line(0))
}

// spell gives a type as the file first wrote it.
func (s *sink) spell(typeName string, line int) string {
	typeName = strings.TrimSpace(typeName)
	folded := strings.ToLower(typeName)
	first := cmp.Or(s.spellings[folded], typeName)
	if s.spellings[folded] = first; first != typeName {
		s.remark(otherCase, line, "")
	}
	return first
}

func (s *sink) finish() (*piece, error) {
	c, err := s.b.Corpus()
	if err == nil && s.sourcesAreAddresses() {
		s.warn(notice.At(s.name, 0, "the field source has too many values to group sentences by, and is not used"))
		c, err = c.Assign(func(sentence int) (corpus.Split, string) { return c.Sentences[sentence].Split, "" })
	}
	if err != nil {
		return nil, err
	}
	s.warn(s.remarks.notices()...)
	if s.hasPassages {
		return &piece{corpus: c}, nil
	}
	out := s.decodeLabels(c, &s.labels[0], s.goldScheme())
	if s.labels[1].labels.Len() == c.TokenCount() {
		out.predicted = s.decodeLabels(c, &s.labels[1], out.scheme)
	}
	return out, nil
}

func (s *sink) decodeLabels(c *corpus.Corpus, column *labelColumn, gold corpus.Scheme) *piece {
	entities, scheme := column.labels.Decode(c, s.options.Scheme, gold)
	s.warn(column.notes(s.name)...)
	if s.usedIDs {
		s.warn(doubtLabelNames(s.name, s.names, c.With(entities), scheme)...)
	}
	return &piece{corpus: c.With(entities), scheme: scheme, labelsOnly: s.labelsOnly, labelColumns: 1}
}
