package corpus

import (
	"math"
	"strings"

	"nerprobe/core/notice"
)

// Labels collects one label for each token of a file, because their scheme is known only when all have been seen.
// Its zero value is ready to use.
type Labels struct {
	ids      []uint16 // 0 is O; n is distinct[n-1]
	distinct []Label
	idOf     map[string]uint16
	spelling map[string]string // of each type, by its lower case
	edges    int               // labels that open or close an entity: about as many as there will be spans
	respelt  int
	recent   [256]recentLabel // spares most labels the map, which is slow in WebAssembly
}

type recentLabel struct {
	text string
	id   uint16
}

// Reserve makes room for this many more labels.
func (l *Labels) Reserve(n int) { l.ids = roomFor(l.ids, n) }

// Len is the number of labels so far.
func (l *Labels) Len() int { return len(l.ids) }

// Add takes the next token's label and returns it taken apart. The caller adds the file and line to a refusal.
func (l *Labels) Add(text []byte) (Label, *notice.Notice) {
	if len(text) == 1 && (text[0] == 'O' || text[0] == 'o') {
		l.ids = append(roomFor(l.ids, 1), 0)
		return Label{Role: Outside, Letter: 'O'}, nil
	}
	recent := &l.recent[placeOf(text)]
	if recent.id == 0 || recent.text != string(text) {
		if _, known := l.idOf[string(text)]; !known {
			if err := l.learn(string(text)); err != nil {
				return Label{}, err
			}
		}
		recent.text, recent.id = string(text), l.idOf[string(text)]
	}
	l.ids = append(roomFor(l.ids, 1), recent.id)
	label := &l.distinct[recent.id-1]
	if label.Role != Inside {
		l.edges++
	}
	return *label, nil
}

// placeOf is a label's place among the recent ones.
func placeOf(label []byte) uint8 {
	n := len(label)
	if n == 0 {
		return 0
	}
	return uint8(n)*37 + label[0] + label[n/2]*11 + label[n-1]*101
}

// AddFamiliar is a short cut for labels that are given by their start and end in text. It takes them for as long as each
// is O, or has a prefix and was added lately, and says how many that was.
func (l *Labels) AddFamiliar(text []byte, labels [][2]int32) (taken int) {
	l.ids = roomFor(l.ids, len(labels))
	ids := l.ids[len(l.ids):][:len(labels)]
familiar:
	for ; taken < len(labels); taken++ {
		start, end := labels[taken][0], labels[taken][1]
		if end-start == 1 && text[start] == 'O' {
			continue // the room is zero
		}
		label := text[start:end]
		recent := &l.recent[placeOf(label)]
		if len(label) < 3 || label[1] != '-' || len(label) != len(recent.text) {
			break
		}
		for i, c := range label { // in WebAssembly, a call to compare them would cost more
			if c != recent.text[i] {
				break familiar
			}
		}
		if ids[taken] = recent.id; l.distinct[recent.id-1].Role != Inside {
			l.edges++
		}
	}
	l.ids = l.ids[:len(l.ids)+taken]
	return taken
}

// Last is the latest label, or O if there is none.
func (l *Labels) Last() Label {
	if n := len(l.ids); n > 0 && l.ids[n-1] > 0 {
		return l.distinct[l.ids[n-1]-1]
	}
	return Label{Role: Outside, Letter: 'O'}
}

// IsOutside reports whether a token's label is O.
func (l *Labels) IsOutside(token int) bool { return l.ids[token] == 0 }

// AddOutside takes the label O for the next n tokens.
func (l *Labels) AddOutside(n int) {
	l.ids = roomFor(l.ids, n)[:len(l.ids)+n] // nothing is ever written past the end, so the room is zero
}

func (l *Labels) learn(text string) *notice.Notice {
	label, ok := ParseLabel(text)
	if !ok {
		return notice.New("a label cannot be read").Quoting("%s", notice.Excerpt(text)).
			Fix("Give each token one label, such as O, B-PER or I-PER")
	}
	if l.idOf == nil {
		l.idOf, l.spelling = map[string]uint16{}, map[string]string{}
	}
	folded := strings.ToLower(label.Type)
	if first, known := l.spelling[folded]; !known {
		l.spelling[folded] = label.Type
	} else if first != label.Type {
		label.Type = first
		l.respelt++
	}
	if len(l.spelling) > MaxTypes || len(l.distinct) == math.MaxUint16 {
		return tooManyTypes()
	}
	l.distinct = append(l.distinct, label)
	l.idOf[text] = uint16(len(l.distinct))
	return nil
}

// Notes warns of the liberties taken in reading the labels of a file.
func (l *Labels) Notes(file string) []*notice.Notice {
	var notes []*notice.Notice
	for _, label := range l.distinct {
		if label.Bare() {
			notes = append(notes, notice.At(file, 0, "bare labels are read as IO, so neighbouring entities of one type merge"))
			break
		}
	}
	if l.respelt > 0 {
		notes = append(notes, notice.At(file, 0, "types that differ only in letter case are read as one"))
	}
	return notes
}

// Pick gives the labels of some tokens. A negative number, and a label that is not kept, give O.
func (l *Labels) Pick(tokens []int, keep func(Label) bool) *Labels {
	picked := &Labels{ids: make([]uint16, len(tokens)), respelt: l.respelt}
	moved := make([]uint16, len(l.distinct)+1)
	for i, token := range tokens {
		if token < 0 || l.ids[token] == 0 {
			continue
		}
		id := l.ids[token]
		if label := l.distinct[id-1]; moved[id] == 0 && keep(label) {
			picked.distinct = append(picked.distinct, label)
			moved[id] = uint16(len(picked.distinct))
		}
		picked.ids[i] = moved[id]
	}
	return picked
}
