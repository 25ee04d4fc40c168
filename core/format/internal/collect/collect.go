// Package collect builds a corpus for formats that give whole values: tokens with labels, or texts with spans.
package collect

import (
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// A Collector makes a corpus of the labelled tokens, or else of the passages, that a format finds in a file.
type Collector struct {
	*reader.File
	Corpus     *corpus.Builder
	column     labels.Column
	LabelNames []string // of label ids

	probabilities probabilities

	spellings map[string]string // of each type of span, by its lower case
	spelt     map[string]bool   // the same, to spare most spans the folding
	placed    []Span            // of the last text, whose room the next one takes
	scratch   []byte
	Spans     int
	textBytes int
	Tokens    int

	sources     map[string]bool
	Document    string
	LabelsOnly  bool
	hasPassages bool

	InGoldsText bool // the rows have no text, and their offsets are applied to the gold's
	evidence    evidence
	leftOut     []reader.LeftOut
}

// New starts on a file.
func New(f *reader.File) *Collector {
	return &Collector{
		File: f, Corpus: f.Builder(), LabelNames: f.Options.LabelNames, column: labels.Column{Numbered: true},
		spellings: map[string]string{}, spelt: map[string]bool{}, sources: map[string]bool{},
	}
}

// AddToken takes a token with its label.
func (s *Collector) AddToken(token string, line int, label string) error {
	if s.Tokens == 0 {
		s.column.Reserve(s.reserve())
	}
	s.Corpus.AddToken([]byte(token), line)
	if label == "O" || s.Options.Unlabelled {
		s.column.AddOutside()
	} else {
		s.column.Names = s.LabelNames
		s.scratch = append(s.scratch[:0], scan.Trim(label)...)
		if n := s.column.Add(s.scratch, line); n != nil {
			return n
		}
	}
	if s.Tokens++; s.Tokens%reader.CheckEvery == 0 || len(token) > scan.MaxLine {
		return s.CheckLimits(line)
	}
	return nil
}

// reserve makes room for the tokens that a file of this size is likely to have, and gives their number. Room that is never
// used costs next to nothing.
func (s *Collector) reserve() (tokens int) {
	size := int(min(s.Size, 64<<20)) // a stated size is not to be trusted with more
	s.Corpus.Reserve(size/12, size/3)
	return size / 12
}

// CheckLimits refuses a file that has grown too large.
func (s *Collector) CheckLimits(line int) error {
	if err := s.CheckTokens(line, max(s.Tokens, s.Spans)); err != nil {
		return err
	}
	return s.Corpus.Err()
}

// EnterDocument opens a document unless the last sentence was in it.
func (s *Collector) EnterDocument(id string) {
	if id != s.Document {
		s.Document = strings.Clone(id) // it may be cut from a longer text
		s.Corpus.StartDocument(s.Document)
	}
}

// SetOrigin gives the next sentences their source and split, either of which may be empty.
func (s *Collector) SetOrigin(source, split string) {
	s.Corpus.Source = ""
	if !s.sourcesAreAddresses() {
		s.sources[source] = true
	}
	if !s.sourcesAreAddresses() {
		s.Corpus.Source = source
	}
	s.Corpus.Split, _ = reader.ParseSplit(split)
}

// sourcesAreAddresses reports a field called source that tells where each text was found, and so groups nothing.
func (s *Collector) sourcesAreAddresses() bool { return len(s.sources) >= corpus.MaxSources }

// EmptyRow is said of a row that holds no text.
var EmptyRow = reader.Remark{
	Noun: "row", Cause: "left out %s with no text",
}

var (
	otherCase = reader.Remark{
		Noun: "span", Cause: "read the type of %s as one that differs only in letter case",
	}
	notLocated = reader.Remark{
		Noun: "predicted entity", Cause: "could not find %s in the text",
		Remedy: "Each counts as a false positive",
	}

	spanChanges = map[passage.Change]reader.Remark{
		passage.Trimmed: {
			Noun: "span", Cause: "took white space off the edges of %s",
		},
		passage.Repeated: {
			Noun: "span", Cause: "dropped %s with the same offsets and type as another",
		},
		passage.Overlapping: {
			Noun: "span", Cause: "found %s overlapping another",
			Remedy: "Spans that overlap are scored as they are, each on its own",
		},
		passage.InWord: {
			Noun: "gold span", Cause: "found %s whose edge cuts a token or word",
			Remedy: "Each is scored by its exact characters; if there are many, check the unit of --offsets",
		},
		passage.Widened: {
			Noun: "gold span", Cause: "found %s whose edge cuts a token",
			Remedy: "Each is widened to whole tokens; a prediction may match those, or the span's exact characters",
		},
	}
)

// AddPassage takes a text with character spans. line gives the line of an offset.
func (s *Collector) AddPassage(p passage.Passage, line func(offset int) int) error {
	if !s.hasPassages {
		s.reserve()
	}
	s.hasPassages = true
	for i := range p.Entities {
		e := &p.Entities[i]
		if s.Role != reader.AsPrediction {
			e.Detail = corpus.Detail{} // gold has no confidence
		}
		if e.Type = s.spell(e.Type, line(e.Start)); e.Type == "" {
			return notice.At("", line(e.Start), "a span has no type").Fix("Give each span a label, such as PER")
		}
		if s.Role != reader.AsPrediction && strings.TrimSpace(p.Text[e.Start:e.End]) == "" {
			return notice.At("", line(e.Start), "a gold span covers no text").Fix("Correct its offsets, or remove it")
		}
	}
	if strings.TrimSpace(p.Text) == "" {
		s.Remark(EmptyRow, line(0), "")
		return nil
	}
	s.Tokens += p.AddTo(s.Corpus, line, s.Role == reader.AsPrediction, func(change passage.Change, e passage.Entity) {
		s.Remark(spanChanges[change], line(e.Start), p.Text[e.Start:e.End])
	})
	s.Spans += len(p.Entities)
	if s.textBytes += len(p.Text); s.textBytes > corpus.MaxTextBytes {
		return notice.At("", line(0), "the text passes the limit of %d MB", corpus.MaxTextBytes>>20).
			Fix("Load a part of it")
	}
	return s.CheckLimits(line(0))
}

// LeaveOut passes over a text that is no part of the gold, though a system may have been run on it.
func (s *Collector) LeaveOut(text string, why reader.Remark, line int) {
	s.Remark(why, line, "")
	if s.textBytes += len(text); s.Role == reader.AsGold && s.textBytes <= corpus.MaxTextBytes {
		s.leftOut = append(s.leftOut, reader.LeftOut{Text: text, After: s.Tokens, Line: line})
	}
}

// spell gives a type as the file first wrote it.
func (s *Collector) spell(typeName string, line int) string {
	if s.spelt[typeName] {
		return typeName
	}
	typeName = strings.TrimSpace(typeName)
	folded := strings.ToLower(typeName)
	first := cmp.Or(s.spellings[folded], typeName)
	if s.spellings[folded] = first; first != typeName {
		s.Remark(otherCase, line, "")
	}
	s.spelt[first] = true
	return first
}

// HasLabels reports whether any token came with a label.
func (s *Collector) HasLabels() bool { return s.column.Len() > 0 }

// HasPassages reports whether any text came with spans.
func (s *Collector) HasPassages() bool { return s.hasPassages }

// Finish gives what was collected.
func (s *Collector) Finish() (*reader.Contents, error) {
	c, err := s.Corpus.Corpus()
	if err == nil && s.sourcesAreAddresses() {
		s.Warn(notice.At(s.Name, 0, "the field source has too many values to group sentences by, and is not used"))
		c, err = c.Assign(func(sentence int) (corpus.Split, string) { return c.Sentences[sentence].Split, "" })
	}
	if err = cmp.Or(err, s.checkOffsets()); err != nil {
		return nil, err
	}
	if s.hasPassages {
		return &reader.Contents{Corpus: c, LeftOut: s.leftOut}, nil
	}
	return s.column.Decode(s.File, c, s.LabelsOnly)
}

// NameLabel gives a span's type that is an id its name, and leaves any other as it is.
func (s *Collector) NameLabel(label string) (string, *notice.Notice) {
	return labels.NameOf(label, s.LabelNames)
}

// AddSentence takes a sentence with its labels. Labels alone have nil tokens. Scores are nil, or a list of what
// [Collector.Score] takes.
func (s *Collector) AddSentence(tokens []string, line int, tags []string, scores any) error {
	if tokens == nil {
		tokens, s.LabelsOnly = slices.Repeat([]string{reader.Placeholder}, len(tags)), true
	}
	if len(tags) != len(tokens) {
		return notice.At("", line, "the row has %s and %s", notice.Count(len(tokens), "token"), notice.Count(len(tags), "label")).
			Fix("Give each token one label; a model's length limit may have cut some off")
	}
	if len(tokens) == 0 {
		s.Remark(EmptyRow, line, "")
	}
	byToken := s.expectScores(scores, len(tokens), line)
	for at, token := range tokens {
		if err := s.AddToken(token, line, tags[at]); err != nil {
			return err
		}
		if byToken != nil {
			s.Score(byToken[at])
		}
	}
	s.keepProbabilities(len(tokens))
	s.Corpus.EndSentence()
	return nil
}
