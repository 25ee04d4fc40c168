package diagnose

import (
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/score"
)

// The kinds of test mention (Tu and Lignos 2021). The first three exclude each other.
const (
	Seen           = "seen"            // in training, with this type
	UnseenTokens   = "unseen_tokens"   // never a training mention
	UnseenType     = "unseen_type"     // in training, but only with other types
	TypeConfusable = "type_confusable" // has several types in the test set
	Unseen         = "unseen"          // UnseenTokens or UnseenType
)

// Mentions says how many test mentions there are of each kind, and how many a system found.
type Mentions struct {
	Seen           score.Found `json:"seen"`
	UnseenTokens   score.Found `json:"unseen_tokens"`
	UnseenType     score.Found `json:"unseen_type"`
	TypeConfusable score.Found `json:"type_confusable"`
}

// Of points to the counts of one kind.
func (m *Mentions) Of(kind string) *score.Found {
	switch kind {
	case Seen:
		return &m.Seen
	case UnseenTokens:
		return &m.UnseenTokens
	case UnseenType:
		return &m.UnseenType
	}
	return &m.TypeConfusable
}

// A Memory is what a system could have memorised of a test set's entities in training.
type Memory struct {
	train, test *corpus.Corpus
	inTrain     map[string]map[string]int // by a mention's tokens, and then by type
	testTypes   func() map[string]string  // by a mention's tokens; empty where it has several
}

// Remember indexes the mentions of a training set and a test set. Their types are compared by name.
func Remember(train, test *corpus.Corpus) *Memory {
	m := &Memory{train: train, inTrain: map[string]map[string]int{}}
	eachMention(train, func(key []byte, typeName string) {
		if m.inTrain[string(key)] == nil {
			m.inTrain[string(key)] = map[string]int{}
		}
		m.inTrain[string(key)][typeName]++
	})
	return m.Of(test)
}

// Of is the memory of the same training, for another test set.
func (m *Memory) Of(test *corpus.Corpus) *Memory {
	return &Memory{m.train, test, m.inTrain, sync.OnceValue(func() map[string]string {
		types := map[string]string{}
		eachMention(test, func(key []byte, typeName string) {
			if known, met := types[string(key)]; !met {
				types[string(key)] = typeName
			} else if known != typeName {
				types[string(key)] = ""
			}
		})
		return types
	})}
}

func eachMention(c *corpus.Corpus, visit func(key []byte, typeName string)) {
	for sentence := range c.Len() {
		for _, span := range c.Entities.Of(sentence) {
			visit(c.SpanKey(sentence, span), c.Entities.Types[span.Type])
		}
	}
}

// A mention is what memory knows of one span of the test set.
type mention struct {
	kind      string
	frequency int // in training, with this type
	key       []byte
	memory    *Memory
}

func (m *Memory) recall(sentence int, span corpus.Span) mention {
	key := m.test.SpanKey(sentence, span)
	inTrain := m.inTrain[string(key)]
	found := mention{Seen, inTrain[m.test.Entities.Types[span.Type]], key, m}
	switch {
	case len(inTrain) == 0:
		found.kind = UnseenTokens
	case found.frequency == 0:
		found.kind = UnseenType
	}
	return found
}

func (m mention) is(kind string) bool {
	return kind == m.kind || kind == Unseen && m.kind != Seen || kind == TypeConfusable && m.confusable()
}

func (m mention) confusable() bool {
	testType, inTest := m.memory.testTypes()[string(m.key)]
	return inTest && testType == ""
}

func (m *Memory) mentions(gold *corpus.Corpus, runs []corpus.Entities) *Mentions {
	var all Mentions
	eachSpan(gold, runs, func(sentence int, span corpus.Span, c score.Counts) {
		add := func(f *score.Found) { f.Gold, f.Found = f.Gold+c.Support(), f.Found+c.TP }
		found := m.recall(sentence, span)
		if add(all.Of(found.kind)); found.confusable() {
			add(&all.TypeConfusable)
		}
	})
	return &all
}

// eachSpan visits every gold entity and false positive of every run.
func eachSpan(gold *corpus.Corpus, runs []corpus.Entities, visit func(sentence int, span corpus.Span, c score.Counts)) {
	for _, predicted := range runs {
		for sentence := range gold.Len() {
			score.Match(gold.Entities.Of(sentence), predicted.Of(sentence), func(span corpus.Span, c score.Counts) {
				visit(sentence, span, c)
			})
		}
	}
}

// An Overlap is the figures of the paper's section 4.3 for one type.
type Overlap struct {
	Tokens   score.Ratio `json:"tokens"`          // test entity tokens that occur in training entities of the type
	Distinct score.Ratio `json:"distinct_tokens"` // the same, counting each token once
	Variety  score.Ratio `json:"train_variety"`   // distinct tokens among the type's training tokens
}

// Overlaps gives the figures of each type that the test set has.
func (m *Memory) Overlaps() map[string]Overlap {
	train, overlaps := entityTokens(m.train), map[string]Overlap{}
	for name, test := range entityTokens(m.test) {
		var shared, sharedOnce int
		for token, count := range test {
			if train[name][token] != nil {
				shared, sharedOnce = shared+*count, sharedOnce+1
			}
		}
		overlaps[name] = Overlap{
			score.Share(shared, occurrences(test)), score.Share(sharedOnce, len(test)),
			score.Share(len(train[name]), occurrences(train[name])),
		}
	}
	return overlaps
}

// entityTokens counts the tokens inside entities, by type. The counts are pointers so that adding one copies no key.
func entityTokens(c *corpus.Corpus) map[string]map[string]*int {
	byType := map[string]map[string]*int{}
	for sentence := range c.Len() {
		for _, span := range c.Entities.Of(sentence) {
			name := c.Entities.Types[span.Type]
			if byType[name] == nil {
				byType[name] = map[string]*int{}
			}
			for at := span.Start; at < span.End; at++ {
				token := c.Token(sentence, int(at))
				if count := byType[name][string(token)]; count != nil {
					*count++
				} else {
					byType[name][string(token)] = new(1)
				}
			}
		}
	}
	return byType
}

func occurrences(counts map[string]*int) int {
	total := 0
	for _, count := range counts {
		total += *count
	}
	return total
}
