package tagger

import "slices"

// reach is how many tokens the features see on each side.
const reach = 2

// A sentence is what the features are drawn from.
type sentence struct {
	padded []token // with reach empty tokens at each end
	style  uint64  // of its capitals
}

type token struct {
	word
	history           history
	runFirst, runLast uint64 // the words at the ends of its run of capitalised tokens
}

func (s *sentence) tokens() []token { return s.padded[reach : len(s.padded)-reach] }

// resize makes room for another sentence. Give each token its word and history, and then call survey.
func (s *sentence) resize(length int) []token {
	s.padded = slices.Grow(s.padded[:0], length+2*reach)[:length+2*reach]
	clear(s.padded[reach+length:])
	return s.tokens()
}

// How a sentence uses capitals, which says how much one of them means.
const (
	ordinary = iota
	noCapitals
	headline
)

// survey works out what needs the whole sentence.
func (s *sentence) survey() {
	tokens, words, capitals := s.tokens(), 0, 0
	for start := 0; start < len(tokens); start++ {
		end := start
		for end < len(tokens) && tokens[end].initial == capital {
			end++
		}
		for i := start; i < end; i++ {
			tokens[i].runFirst, tokens[i].runLast = tokens[start].lower, tokens[end-1].lower
		}
		capitals, start = capitals+end-start, end
		if end < len(tokens) && tokens[end].initial == small {
			words++
		}
	}
	switch words += capitals; {
	case capitals == 0:
		s.style = noCapitals
	case 10*capitals > 7*words:
		s.style = headline
	default:
		s.style = ordinary
	}
}

const (
	commonFeatures = 14 // those that every token has
	runFeatures    = 2
	featureCount   = commonFeatures + runFeatures + 2*affixCount
)

// features are the keys of what is true of one token.
type features struct {
	version int // of the perceptron
	keys    [featureCount]uint64
	on      uint64 // a bit for each key that counts
}

// of finds the features of a sentence's token.
func (f *features) of(s *sentence, i int) {
	near := (*[2*reach + 1]token)(s.padded[i:])
	before, t, after := &near[reach-1], &near[reach], &near[reach+1]
	f.set(0, t.lower)
	f.set(1, before.lower)
	f.set(2, after.lower)
	f.set(3, near[reach-2].lower)
	f.set(4, near[reach+2].lower)
	f.set(5, join(before.lower, t.lower))
	f.set(6, join(t.lower, after.lower))
	f.set(7, before.shape)
	f.set(8, after.shape)
	f.set(9, join(join(before.shape, t.shape), after.shape))
	f.set(10, join(before.lower, t.shape))
	f.set(11, join(t.shape, after.lower))
	f.set(12, join(join(t.shape, s.style), t.history.usage()))
	if f.version == 1 {
		f.set(13, join(t.shape, t.history.column()))
	} else { // a type says more of a word that is never written small
		f.set(13, join(t.shape, uint64(t.history)))
	}
	f.on = 1<<commonFeatures - 1
	if t.initial == capital {
		f.set(commonFeatures, t.runFirst)
		f.set(commonFeatures+1, t.runLast)
		f.on = 1<<(commonFeatures+runFeatures) - 1
	}
	for n := range int(t.affixes) {
		at := commonFeatures + runFeatures + 2*n
		f.set(at, t.prefixes[n])
		f.set(at+1, t.suffixes[n])
		f.on |= 0b11 << at
	}
}

func (f *features) set(at int, hash uint64) { f.keys[at] = (hash + uint64(at+1)*hashPrime) * golden }
