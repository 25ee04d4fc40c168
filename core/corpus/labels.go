package corpus

import (
	"encoding/binary"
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
	recent   [512]recentLabel // spares most labels the map, which is slow in WebAssembly
}

type recentLabel struct {
	key  labelKey
	id   uint16
	edge uint8 // 1 if it opens or closes an entity
}

// A labelKey is a label of up to 15 bytes and its length, so that two are compared without a loop.
type labelKey struct{ low, high uint64 }

const keySize = 16

func keyOf(padded *[keySize]byte, length int) labelKey {
	masks := &keyMasks[length]
	return labelKey{binary.LittleEndian.Uint64(padded[:8]) & masks.low, binary.LittleEndian.Uint64(padded[8:])&masks.high | uint64(length)<<56}
}

var keyMasks = func() (masks [keySize]labelKey) {
	for length := range masks {
		masks[length] = labelKey{1<<(8*length) - 1, 1<<(8*max(0, length-8)) - 1}
	}
	return masks
}()

// place is among the recent labels.
func (k labelKey) place() uint64 { return (k.low + k.high) * 0x9E3779B97F4A7C15 >> 55 }

// Reserve makes room for this many more labels.
func (l *Labels) Reserve(n int) { l.ids = roomFor(l.ids, n) }

// Len is the number of labels so far.
func (l *Labels) Len() int { return len(l.ids) }

// Add takes the next token's label and returns it taken apart. The caller adds the file and line to a refusal.
func (l *Labels) Add(text []byte) (Label, *notice.Notice) {
	var padded [keySize]byte
	key := keyOf(&padded, copy(padded[:keySize-1], text))
	recent := &l.recent[key.place()]
	own := *recent
	if own.key != key || len(text) >= keySize || len(text) == 0 {
		own = recentLabel{key: key, id: l.idOf[string(text)]}
		if own.id == 0 && string(text) != "O" && string(text) != "o" {
			if err := l.learn(string(text)); err != nil {
				return Label{}, err
			}
			own.id = uint16(len(l.distinct))
		}
		if own.id > 0 && l.distinct[own.id-1].Role != Inside {
			own.edge = 1
		}
		if string(text) == "O" || 2 < len(text) && len(text) < keySize && text[1] == '-' {
			*recent = own
		}
	}
	l.ids, l.edges = append(roomFor(l.ids, 1), own.id), l.edges+int(own.edge)
	return l.Last(), nil
}

// AddFamiliar is a short cut for labels that are given by their start and end in text. It takes them for as long as each
// is O or has a prefix, and was added lately, and says how many that was.
func (l *Labels) AddFamiliar(text []byte, labels [][2]int32) (taken int) {
	l.ids = roomFor(l.ids, len(labels))
	ids, edges := l.ids[len(l.ids):][:len(labels)], 0
	for ; taken < len(labels); taken++ {
		start, length := int(labels[taken][0]), int(labels[taken][1]-labels[taken][0])
		if length >= keySize || start+keySize > len(text) {
			break
		}
		key := keyOf((*[keySize]byte)(text[start:]), length)
		recent := &l.recent[key.place()]
		if recent.key != key {
			break
		}
		ids[taken], edges = recent.id, edges+int(recent.edge)
	}
	l.ids, l.edges = l.ids[:len(l.ids)+taken], l.edges+edges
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
