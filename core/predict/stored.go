package predict

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/parquet-go/jsonlite"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// Spans are entities as kits and saved work store them. They are smaller than labels, and may overlap.
type Spans struct {
	Types     []string    `json:"types"`
	Sentences numberLists `json:"sentences"` // the start, end and type of each entity in turn
	Repairs   int         `json:"repairs,omitempty"`

	// These are about the entities of all sentences in turn, counted from 0.
	Confidences []*float64 `json:"confidences,omitempty"` // one each, or null
	Details     []detail   `json:"details,omitempty"`     // of a few, in order
}

type numberLists [][]int32

// UnmarshalJSON takes a fifth of the time that reflection would, for what is nearly all of a kit's predictions.
func (lists *numberLists) UnmarshalJSON(text []byte) error {
	*lists = make(numberLists, 0, bytes.Count(text, []byte("[")))
	numbers := make([]int32, 0, bytes.Count(text, []byte(","))+1)
	depth, words := 0, jsonlite.Tokenize(string(text))
	for word, more := words.Next(); more; word, more = words.Next() { // the text is valid JSON
		switch {
		case word == "," || word == "null" && depth == 0:
		case word == "[" && depth < 2:
			depth++
		case word == "]" && depth == 1:
			depth--
		case word == "]" || word == "null" && depth == 1:
			*lists, numbers, depth = append(*lists, slices.Clip(numbers)), numbers[len(numbers):], 1
		default:
			number, err := strconv.ParseInt(word, 10, 32)
			if err != nil || depth < 2 {
				return &json.UnmarshalTypeError{Value: "another kind of value", Type: reflect.TypeFor[[][]int32]()}
			}
			numbers = append(numbers, int32(number))
		}
	}
	return nil
}

// A detail completes an entity that covers only a part of its tokens, or none.
type detail struct {
	Entity   int    `json:"entity"`
	CutEnd   int32  `json:"cut_end,omitempty"` // among the sentences' numbers a cut entity has no tokens, and so matches nothing
	Before   int32  `json:"before,omitempty"`
	After    int32  `json:"after,omitempty"`
	Unplaced uint64 `json:"unplaced,omitempty"`
}

// Spans gives the entities that a repair leaves.
func (p *Prediction) Spans(repair corpus.Repair) Spans {
	entities := repair.Apply(p.Entities)
	list := Spans{Types: append([]string{}, entities.Types...), Sentences: make([][]int32, entities.Len()), Repairs: p.Repairs.Count}
	numbers := make([]int32, 0, 3*entities.Count())
	var confidences []float64
	if entities.Scored() > 0 {
		confidences, list.Confidences = make([]float64, entities.Count()), make([]*float64, entities.Count())
	}
	for sentence := range list.Sentences {
		first := len(numbers)
		for i, span := range entities.Of(sentence) {
			at, d := len(numbers)/3, entities.Detail(sentence, i)
			if d.Scored {
				confidences[at], list.Confidences[at] = d.Confidence, &confidences[at]
			}
			more := detail{Entity: at, Before: d.Before, After: d.After, Unplaced: d.Unplaced}
			if span.Cut {
				more.CutEnd, span.End = span.End, span.Start
			}
			if more != (detail{Entity: at}) {
				list.Details = append(list.Details, more)
			}
			numbers = append(numbers, span.Start, span.End, int32(span.Type))
		}
		list.Sentences[sentence] = slices.Clip(numbers[first:])
	}
	return list
}

// Prediction reads stored spans, which have had a repair, as a prediction for a text.
func (list Spans) Prediction(text *Text, made corpus.Repair) (*Prediction, error) {
	const mostRepairs = 1 << 24
	if text.lengths != nil && len(list.Sentences) != text.lengths.Len() {
		return nil, WrongLength(len(list.Sentences), text.lengths.Len())
	}
	var b corpus.EntitiesBuilder
	count := 0
	for _, numbers := range list.Sentences {
		count += len(numbers) / 3
	}
	b.Reserve(len(list.Sentences), count)
	count = 0
	for at, numbers := range list.Sentences {
		for stored := range slices.Chunk(numbers, 3) {
			span, d, ok := list.take(count, stored)
			if !ok || text.lengths != nil && int(span.End) > text.lengths.Length(at) {
				return nil, notice.New("sentence %d has a span that is not a start, an end and a type within it", at+1)
			}
			b.AddPredicted(span, list.Types[stored[2]], d)
			count++
		}
		b.EndSentence()
	}
	if list.Confidences != nil && len(list.Confidences) != count {
		return nil, notice.New("there are %s for %s", notice.Count(len(list.Confidences), "confidence"), notice.Count(count, "span"))
	}
	entities, err := b.Entities()
	p := New("", text, entities)
	p.Repairs = Repairs{Count: min(max(list.Repairs, 0), mostRepairs), Made: made}
	return p, err
}

// take reads the next entity, and uses its detail up.
func (list *Spans) take(at int, stored []int32) (span corpus.Span, d corpus.Detail, ok bool) {
	if len(stored) < 3 || stored[2] < 0 || int(stored[2]) >= len(list.Types) {
		return span, d, false
	}
	span.Start, span.End = stored[0], stored[1]
	if at < len(list.Confidences) && list.Confidences[at] != nil {
		d = corpus.Confident(*list.Confidences[at])
	}
	if len(list.Details) > 0 && list.Details[0].Entity == at {
		more := list.Details[0]
		list.Details = list.Details[1:]
		if d.Before, d.After, d.Unplaced = more.Before, more.After, more.Unplaced; more.CutEnd > 0 {
			span.End, span.Cut = more.CutEnd, true
		}
	}
	within := func(bytes int32) bool { return -corpus.MaxTextBytes <= bytes && bytes <= corpus.MaxTextBytes }
	return span, d, span.Start >= 0 && span.End >= span.Start && d.Before >= 0 && within(d.Before) && within(d.After)
}

// WrongLength refuses predictions for another number of sentences than their set has.
func WrongLength(got, want int) error {
	return notice.New("the predictions have %s and the set has %s", notice.Count(got, "sentence"), notice.Number(want))
}

// stored is a prediction in saved work, which gives it its name.
type stored struct {
	Test        Test          `json:"test"`
	Description Description   `json:"description"`
	Text        string        `json:"text,omitempty"`      // the fingerprint
	WithGold    string        `json:"sentences,omitempty"` // in its place, from format 1
	Training    string        `json:"training"`
	Repair      corpus.Repair `json:"repair,omitempty"` // only where labels were repaired
	Unasked     bool          `json:"unasked,omitempty"`
	Spans       Spans         `json:"spans"`
}

// MarshalJSON writes a prediction whose repair has been made.
func (p *Prediction) MarshalJSON() ([]byte, error) {
	p = p.Detached()
	s := stored{
		Test: p.Test, Description: p.Description, Text: p.Text.Fingerprint(), Training: p.Training, Unasked: p.Unasked,
		Spans: p.Spans(p.Repairs.Made),
	}
	if p.Text.withGold {
		s.Text, s.WithGold = "", s.Text
	}
	if p.Repairs.Count > 0 {
		s.Repair = p.Repairs.Made
	}
	return json.Marshal(s)
}

// UnmarshalJSON reads a prediction that has no name yet.
func (p *Prediction) UnmarshalJSON(text []byte) error {
	var s stored
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	read, err := s.Spans.Prediction(storedText(cmp.Or(s.Text, s.WithGold), s.Text == ""), s.Repair)
	if err == nil {
		*p = *read
		p.Test, p.Description, p.Training, p.Unasked = s.Test, s.Description, s.Training, s.Unasked || s.Text == ""
	}
	return err
}

// Equal reports whether a prediction is another of the same test, once both are stored with a repair.
func (p *Prediction) Equal(other *Prediction, repair corpus.Repair) bool {
	if p.Test != other.Test || p.Training != other.Training && p.Training != "" {
		return false
	}
	if p = p.On(other.Text); p == nil {
		return false
	}
	own, others := p.Spans(repair), other.Spans(repair)
	// Earlier releases stored neither details nor confidences.
	if own.Details, others.Details = nil, nil; own.Confidences == nil || others.Confidences == nil {
		own.Confidences, others.Confidences = nil, nil
	}
	a, _ := own.Prediction(other.Text, repair) // they fit, so they can be read
	b, _ := others.Prediction(other.Text, repair)
	return reflect.DeepEqual(a.Entities, b.Entities)
}
