// Package seqeval finds and counts entities exactly as seqeval 1.2.2 does, quirks included, for Python's
// nerprobe.seqeval. nerprobe's own scores never come from here.
package seqeval

import (
	"bytes"
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"
)

// ErrSeparator refuses a label that holds the byte which parts labels.
var ErrSeparator = errors.New("a label holds a NUL character")

// A Vocabulary numbers the labels of the texts that are compared with one another.
type Vocabulary struct {
	Names   []string
	Types   []string // by the numbers that entities have
	numbers map[string]int32
	types   map[string]int32
}

// A Text is the numbers of some sentences' labels, sentence by sentence.
type Text [][]int32

// Read takes labels that are parted by NUL, where an empty sentence stands as one empty label.
func (v *Vocabulary) Read(labels []byte, lengths []int) (Text, error) {
	total, fields := 0, 0
	for _, length := range lengths {
		total, fields = total+length, fields+max(length, 1)
	}
	if bytes.Count(labels, []byte{0}) != max(fields-1, 0) {
		return nil, ErrSeparator
	}
	v.number([]byte("O"))
	numbers, text := make([]int32, total), make(Text, len(lengths))
	at := 0
	for i, length := range lengths {
		if length == 0 {
			at++
		}
		text[i], numbers = numbers[:length], numbers[length:]
		for position := range length {
			if at+1 < len(labels) && labels[at] == 'O' && labels[at+1] == 0 { // most labels, and numbered already
				at += 2
				continue
			}
			label, _, _ := bytes.Cut(labels[at:], []byte{0})
			text[i][position], at = v.number(label), at+len(label)+1
		}
	}
	return text, nil
}

// outside is the number of O, which Read enters first.
const outside = 0

func (v *Vocabulary) number(label []byte) int32 {
	if number, known := v.numbers[string(label)]; known {
		return number
	}
	return enter(&v.Names, &v.numbers, string(label))
}

func enter(names *[]string, numbers *map[string]int32, name string) int32 {
	if *numbers == nil {
		*numbers = map[string]int32{}
	}
	number, known := (*numbers)[name]
	if !known {
		number, *names = int32(len(*names)), append(*names, name)
		(*numbers)[name] = number
	}
	return number
}

// A label is taken apart differently in each mode.
type label struct {
	letter letters
	kind   int32
}

// untyped is the type of O, and of B and I alone.
const untyped = "_"

func (v *Vocabulary) label(letter rune, kind string) label {
	return label{letterOf(letter), enter(&v.Types, &v.types, cmp.Or(kind, untyped))}
}

// letters is a set of the letters that labels open with. Any other character is the empty set.
type letters uint8

const (
	letterI letters = 1 << iota
	letterO
	letterB
	letterE
	letterS
	letterU
	letterL
	fullStop // which the default mode takes for a kind of O

	ofSomeScheme = fullStop - 1
)

func letterOf(character rune) letters {
	if at := strings.IndexRune("IOBESUL.", character); at >= 0 {
		return 1 << at
	}
	return 0
}

func (l letters) in(set letters) bool { return l&set != 0 }

// cutLetter parts a label's first character, or its last, from the rest.
func cutLetter(name string, suffix bool) (letter rune, rest string) {
	if suffix {
		letter, size := utf8.DecodeLastRuneInString(name)
		return letter, name[:len(name)-size]
	}
	letter, size := utf8.DecodeRuneInString(name)
	return letter, name[size:]
}

// A Fault is the first label at which seqeval raises an exception.
type Fault struct {
	Sentence int `json:"sentence"`
	Position int `json:"position"`
}

// An Entity runs from its Start up to, but not including, its End.
type Entity struct {
	Type, Sentence, Start, End int32
}

// Decoded is what one text holds. Its entities are in the order of their ends, and no two share one.
type Decoded struct {
	Entities []Entity `json:"-"`
	Fault    *Fault   `json:"fault,omitempty"`
	Odd      []string `json:"odd,omitempty"`      // in default mode, each label that seqeval warns of, in turn
	Labelled int      `json:"labelled,omitempty"` // in strict mode, the tokens whose letter is not O
	Kept     int      `json:"kept,omitempty"`     // and those of them that are in an entity
}
