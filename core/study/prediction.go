package study

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/core/study/internal/jsonfile"
)

// A Prediction is one system's entities for some or all of one job's sets.
type Prediction struct {
	System System
	Job    string

	kit    string
	sets   map[string]labelled
	isGold bool // a loose file that has the very labels of its set
}

// labelled is a system's entities for one set, after repair.
type labelled struct {
	entities corpus.Entities
	repairs  int
}

// A System is what made a prediction. All of it appears in results and reports.
type System struct {
	Name string `json:"name"`
	Description
}

// A Description says how a system was set up for a job.
type Description struct {
	Library  string         `json:"library,omitempty"`
	Version  string         `json:"version,omitempty"`
	Model    string         `json:"model,omitempty"`
	Trained  *bool          `json:"trained,omitempty"` // on the job's own train set
	Settings map[string]any `json:"settings,omitempty"`
}

// The most that a study's systems may hold.
const (
	maxSystems          = 50
	maxNameBytes        = 200
	maxDescriptionBytes = 8 << 10
)

func (d Description) key() string {
	text, _ := json.Marshal(d) // it came from JSON
	return string(text)
}

func (s System) check() error {
	switch {
	case strings.TrimSpace(s.Name) == "":
		return notice.New("the system has no name")
	case len(s.Name) > maxNameBytes || len(s.key()) > maxDescriptionBytes:
		return notice.New("the system's name or description is too long").
			Fix("Keep them within %d bytes and %d KB", maxNameBytes, maxDescriptionBytes>>10)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		switch s.Settings[name].(type) {
		case string, float64, bool, nil:
		default:
			return notice.New("the setting %s is not a string, a number or a boolean", notice.Excerpt(name))
		}
	}
	return nil
}

// Tests lists the sets that the prediction covers.
func (p *Prediction) Tests() []Test {
	var tests []Test
	for _, set := range slices.Sorted(maps.Keys(p.sets)) {
		tests = append(tests, Test{p.Job, set})
	}
	return tests
}

type predictionFile struct {
	Format int                        `json:"format"`
	Kit    string                     `json:"kit"`
	Job    string                     `json:"job"`
	System System                     `json:"system"`
	Labels map[string]json.RawMessage `json:"labels,omitempty"` // parsed one set at a time, to save memory
	Spans  map[string]spanList        `json:"spans,omitempty"`
}

// A spanList is smaller than labels, and can hold entities that overlap.
type spanList struct {
	Types     []string  `json:"types"`
	Sentences [][]int32 `json:"sentences"` // the start, end and type of each entity in turn
	Repairs   int       `json:"repairs,omitempty"`
}

func (l labelled) spans() spanList {
	list := spanList{append([]string{}, l.entities.Types...), make([][]int32, l.entities.Len()), l.repairs}
	numbers := make([]int32, 0, 3*l.entities.Count())
	for sentence := range list.Sentences {
		first := len(numbers)
		for _, span := range l.entities.Of(sentence) {
			if span.Cut { // it matches nothing, as an entity without tokens does
				span.End = span.Start
			}
			numbers = append(numbers, span.Start, span.End, int32(span.Type))
		}
		list.Sentences[sentence] = slices.Clip(numbers[first:])
	}
	return list
}

// Write writes the prediction as a kit stores it, and as [Study.ReadPrediction] reads it.
func (p *Prediction) Write(w io.Writer) error {
	file := predictionFile{Format: jsonfile.Version, Kit: p.kit, Job: p.Job, System: p.System, Spans: map[string]spanList{}}
	for set, l := range p.sets {
		file.Spans[set] = l.spans()
	}
	return json.NewEncoder(w).Encode(file)
}

// ReadPrediction reads a prediction file of this study's kit.
func (s *Study) ReadPrediction(file string, r io.Reader) (*Prediction, error) {
	const what, bytesPerToken = "a prediction file", 128
	var stored predictionFile
	limit := 1<<20 + bytesPerToken*max(s.corpus.TokenCount(), len(s.Jobs[0].Tag)*s.sets.Lengths(StandardSet).Tokens())
	if err := jsonfile.Decode(file, r, min(limit, 1<<30), what, &stored); err != nil {
		return nil, err
	}
	if err := jsonfile.CheckVersion(stored.Format, what); err != nil {
		return nil, jsonfile.InFile(file, err)
	}
	p, err := s.prediction(stored)
	if err != nil {
		return nil, jsonfile.InFile(file, err)
	}
	return p, nil
}

func (s *Study) prediction(stored predictionFile) (*Prediction, error) {
	if stored.Kit != s.ID {
		return nil, notice.New("the predictions are for kit %s, and this is kit %s", notice.Excerpt(stored.Kit), s.ID).
			Fix("Report on them in their own kit, and merge the two results.json")
	}
	job, err := s.job(stored.Job)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(stored.System.check(), s.checkVersion(stored.System.Description)); err != nil {
		return nil, err
	}
	if trained := stored.System.Trained; job.NeedsTraining && trained != nil && !*trained {
		return nil, notice.New("job %s needs a model that learnt from its train set alone, and this one was not trained",
			job.Name)
	}
	p := &Prediction{System: stored.System, Job: job.Name, kit: s.ID, sets: map[string]labelled{}}
	for _, set := range job.Tag {
		if labels, given := stored.Labels[set]; given {
			p.sets[set], err = s.fromLabels(labels, s.sets.Lengths(set))
		} else if spans, given := stored.Spans[set]; given {
			p.sets[set], err = fromSpans(spans, s.sets.Lengths(set))
		}
		if err != nil {
			n := jsonfile.InFile("", err)
			n.Cause = "in set " + set + ", " + n.Cause
			return nil, n
		}
	}
	if len(p.sets) == 0 || len(p.sets) != len(stored.Labels)+len(stored.Spans) {
		return nil, notice.New("the file's sets are not those of job %s", job.Name).
			Fix("Give labels for %s", notice.List(job.Tag))
	}
	return p, nil
}

func (s *Study) fromLabels(text json.RawMessage, set corpus.Lengths) (labelled, error) {
	var sentences [][]string
	if err := json.Unmarshal(text, &sentences); err != nil {
		return labelled{}, notice.New("the labels are not a list of strings for each sentence")
	}
	if len(sentences) != set.Len() {
		return labelled{}, wrongLength(len(sentences), set)
	}
	var labels corpus.Labels
	for at, sentence := range sentences {
		if len(sentence) != set.Length(at) {
			return labelled{}, notice.New("sentence %d has %s for %s", at+1,
				notice.Count(len(sentence), "label"), notice.Count(set.Length(at), "token"))
		}
		for _, label := range sentence {
			if _, n := labels.Add([]byte(label)); n != nil {
				n.Cause += " in sentence " + notice.Number(at+1)
				return labelled{}, n
			}
		}
	}
	entities, _ := labels.Decode(set, "", corpus.IOB2)
	return s.repair(entities)
}

func (s *Study) repair(entities corpus.Entities) (labelled, error) {
	found := entities.IllFormed()
	if len(found) > 0 && s.Recipe.Repair == corpus.NoRepair {
		return labelled{}, notice.New("the labels are ill-formed at token %d of sentence %d, and the recipe allows no repair",
			found[0].Token+1, found[0].Sentence+1)
	}
	kept := s.Recipe.Repair.Apply(entities)
	return labelled{kept, len(found)}, nil
}

func fromSpans(list spanList, set corpus.Lengths) (labelled, error) {
	if len(list.Sentences) != set.Len() {
		return labelled{}, wrongLength(len(list.Sentences), set)
	}
	var b corpus.EntitiesBuilder
	for at, numbers := range list.Sentences {
		for span := range slices.Chunk(numbers, 3) {
			if len(span) < 3 || span[0] < 0 || span[1] < span[0] || int(span[1]) > set.Length(at) ||
				span[2] < 0 || int(span[2]) >= len(list.Types) {
				return labelled{}, notice.New("sentence %d has a span that is not a start, an end and a type within it", at+1)
			}
			b.AddSpan(int(span[0]), int(span[1]), list.Types[span[2]])
		}
		b.EndSentence()
	}
	entities, err := b.Entities()
	return labelled{entities, min(max(list.Repairs, 0), maxCount)}, err
}

func wrongLength(sentences int, set corpus.Lengths) error {
	return notice.New("the predictions have %s and the set has %s", notice.Count(sentences, "sentence"),
		notice.Number(set.Len()))
}
