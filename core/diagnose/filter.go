package diagnose

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// Words of a filter that stand for several classes or for no type.
const (
	AllClasses       = "all"               // correct matches too
	Boundary         = "boundary"          // too short, too long or shifted
	WrongPredictions = "wrong-predictions" // what plain F1 counts as false positives
	NotFound         = "not-found"         // what plain F1 counts as false negatives
	NoType           = "O"                 // as GoldType or PredictedType: no entity with the same span on that side
)

// A Filter chooses matches. Its zero value chooses every error of every system.
type Filter struct {
	System        string `json:"system,omitempty"`
	Class         string `json:"class,omitempty"` // a class's code or name, or a word for several
	Type          string `json:"type,omitempty"`  // on either side
	GoldType      string `json:"gold_type,omitempty"`
	PredictedType string `json:"predicted_type,omitempty"`
	Source        string `json:"source,omitempty"`
	Genre         string `json:"genre,omitempty"`
	Mention       string `json:"mention,omitempty"` // a kind of mention, such as Seen
	Bucket        string `json:"bucket,omitempty"`  // such as "entity_length=4+"
	Text          string `json:"text,omitempty"`    // anywhere in the sentence, in any letter case
	Phrase        string `json:"phrase,omitempty"`  // the whole entity, exactly
	Right         string `json:"right,omitempty"`   // a system that does not make the error
	Unanimous     bool   `json:"unanimous,omitempty"`
}

// A test is one condition of a filter.
type test func(Match) bool

// tests turns a filter into conditions, the cheapest first. It refuses names that nothing has.
func (x *Explorer) tests(f Filter) ([]test, error) {
	var tests []test
	for _, build := range []func(Filter) (test, error){
		x.classTest, x.typeTest, x.confusionTest, x.sourceTest, x.mentionTest, x.bucketTest, x.rightTest, x.unanimousTest,
		x.phraseTest, x.textTest,
	} {
		t, err := build(f)
		if err != nil {
			return nil, err
		}
		if t != nil {
			tests = append(tests, t)
		}
	}
	return tests, nil
}

// choose finds a name among those known, in any letter case.
func choose(what, name string, known []string) (int, error) {
	if at := slices.Index(known, name); at >= 0 {
		return at, nil
	}
	if at := slices.IndexFunc(known, func(other string) bool { return strings.EqualFold(name, other) }); at >= 0 {
		return at, nil
	}
	if len(known) == 0 {
		return 0, notice.New("there is no %s %q, nor any other", what, name).Fix("Leave that filter out")
	}
	return 0, notice.New("there is no %s %q", what, name).Fix("Choose from %s", notice.List(known))
}

func (x *Explorer) classTest(f Filter) (test, error) {
	switch f.Class {
	case "":
		return func(m Match) bool { return m.Class != Correct }, nil
	case AllClasses:
		return nil, nil
	case WrongPredictions:
		return func(m Match) bool { return m.Class != Correct && m.HasPredicted() }, nil
	case NotFound:
		return func(m Match) bool { return m.Class != Correct && m.HasGold() }, nil
	case Boundary:
		return func(m Match) bool { return m.Class == TooShort || m.Class == TooLong || m.Class == Shifted }, nil
	}
	var names []string
	for _, class := range Classes {
		names = append(names, class.Code(), strings.ReplaceAll(class.String(), " ", "-"))
	}
	at, err := choose(
		"error class",
		strings.ReplaceAll(f.Class, " ", "-"),
		append(names, Boundary, WrongPredictions, NotFound, AllClasses),
	)
	return func(m Match) bool { return m.Class == Class(at/2) }, err
}

func (x *Explorer) typeTest(f Filter) (test, error) {
	if f.Type == "" {
		return nil, nil
	}
	at, err := choose("type", f.Type, x.Gold.Entities.Types)
	return func(m Match) bool {
		return m.HasGold() && m.Gold.Type == corpus.Type(at) || m.HasPredicted() && m.Predicted.Type == corpus.Type(at)
	}, err
}

// confusionTest chooses a cell of the confusion matrix or, with one side alone, its row or column.
func (x *Explorer) confusionTest(f Filter) (test, error) {
	if f.GoldType == "" && f.PredictedType == "" {
		return nil, nil
	}
	types := append(slices.Clone(x.Gold.Entities.Types), NoType, "")
	gold, err := choose("type", f.GoldType, types)
	if err != nil {
		return nil, err
	}
	predicted, err := choose("type", f.PredictedType, types)
	both := f.GoldType != "" && f.PredictedType != ""
	return func(m Match) bool {
		sameSpan := m.Class == Correct || m.Class == WrongType
		fits := func(want int, has bool, span corpus.Span) bool {
			return types[want] == "" || types[want] == NoType && !sameSpan || has && span.Type == corpus.Type(want)
		}
		return fits(gold, m.HasGold(), m.Gold) && fits(predicted, m.HasPredicted(), m.Predicted) &&
			(sameSpan || !both || types[gold] == NoType || types[predicted] == NoType)
	}, err
}

func (x *Explorer) sourceTest(f Filter) (test, error) {
	if f.Source == "" && f.Genre == "" {
		return nil, nil
	}
	kept := slices.Repeat([]bool{true}, len(x.Gold.Sources))
	for _, by := range []struct {
		what, name string
		genres     corpus.Genres
	}{{"source", f.Source, nil}, {"genre", f.Genre, x.genres}} {
		if by.name == "" {
			continue
		}
		known := x.Slices(by.genres)
		at, err := choose(by.what, by.name, known)
		if err != nil {
			return nil, err
		}
		for source, name := range x.Gold.Sources {
			kept[source] = kept[source] && by.genres.Slice(name) == known[at]
		}
	}
	return func(m Match) bool { return kept[x.Gold.Sentences[m.Sentence].Source] }, nil
}

func (x *Explorer) mentionTest(f Filter) (test, error) {
	if f.Mention == "" {
		return nil, nil
	}
	if x.memory == nil {
		return nil, notice.New("seen and unseen mentions need a training set").Fix("Give one with --train")
	}
	kinds := []string{Seen, Unseen, UnseenTokens, UnseenType, TypeConfusable}
	at, err := choose("kind of mention", strings.ReplaceAll(f.Mention, "-", "_"), kinds)
	return func(m Match) bool { return m.HasGold() && x.memory.recall(int(m.Sentence), m.Gold).is(kinds[at]) }, err
}

func (x *Explorer) bucketTest(f Filter) (test, error) {
	if f.Bucket == "" {
		return nil, nil
	}
	var names []string
	var tests []test
	for _, d := range dimensions(x.memory) {
		for bucket := range d.bounds {
			holds := func(m Match, span corpus.Span) bool {
				return d.bucket(x.Gold, x.memory, int(m.Sentence), span) == bucket
			}
			names = append(names, d.Name+"="+d.label(bucket))
			tests = append(tests, func(m Match) bool {
				return m.HasGold() && holds(m, m.Gold) || m.HasPredicted() && holds(m, m.Predicted)
			})
		}
	}
	at, err := choose("bucket", f.Bucket, names)
	return tests[at], err
}

// rightTest asks that another system found the gold entity, or did not invent the spurious one.
func (x *Explorer) rightTest(f Filter) (test, error) {
	if f.Right == "" {
		return nil, nil
	}
	runs, err := x.runsOf(f.Right)
	return func(m Match) bool {
		return !slices.ContainsFunc(runs, func(run int) bool {
			spans := x.Runs[run].Entities.Of(int(m.Sentence))
			if m.HasGold() {
				return !holds(spans, m.Gold)
			}
			return holds(spans, m.Predicted) || slices.ContainsFunc(spans, func(s corpus.Span) bool {
				return s.Shared(m.Predicted) > 0
			})
		})
	}, err
}

// unanimousTest asks that every system makes the same prediction, or that none comes near the gold entity.
func (x *Explorer) unanimousTest(f Filter) (test, error) {
	if !f.Unanimous {
		return nil, nil
	}
	if len(x.Runs) < 2 {
		return nil, notice.New("agreement against the gold needs two predictions or more").Fix("Add another system")
	}
	return func(m Match) bool {
		return !slices.ContainsFunc(x.Runs, func(run Run) bool {
			spans := run.Entities.Of(int(m.Sentence))
			if m.HasPredicted() {
				return !holds(spans, m.Predicted)
			}
			return slices.ContainsFunc(spans, func(s corpus.Span) bool { return s.Shared(m.Gold) > 0 })
		})
	}, nil
}

func holds(spans []corpus.Span, span corpus.Span) bool {
	_, found := slices.BinarySearchFunc(spans, span, corpus.Span.Compare)
	return found
}

func (x *Explorer) phraseTest(f Filter) (test, error) {
	if f.Phrase == "" {
		return nil, nil
	}
	is := func(m Match, span corpus.Span) bool {
		key := x.Gold.SpanKey(int(m.Sentence), span)
		return len(key) == len(f.Phrase) && corpus.Words(key) == f.Phrase
	}
	return func(m Match) bool { return m.HasGold() && is(m, m.Gold) || m.HasPredicted() && is(m, m.Predicted) }, nil
}

func (x *Explorer) textTest(f Filter) (test, error) {
	wanted := squeeze(f.Text)
	if wanted == "" {
		return nil, nil
	}
	last, found := int32(-1), false
	return func(m Match) bool {
		if m.Sentence != last {
			last, found = m.Sentence, strings.Contains(x.searchable(int(m.Sentence)), wanted)
		}
		return found
	}, nil
}

// squeeze drops letter case and spaces, so that a search need not know how the text was cut into tokens.
func squeeze(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
