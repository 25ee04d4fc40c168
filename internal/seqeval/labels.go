// Package seqeval finds and counts entities exactly as seqeval 1.2.2 does, quirks included, for Python's
// nerprobe.seqeval. nerprobe's own scores never come from here.
package seqeval

import (
	"bytes"
	"errors"
)

// ErrSeparator refuses a label that holds the byte which parts labels.
var ErrSeparator = errors.New("a label holds a NUL character")

// A Vocabulary numbers the labels of the texts that are compared with one another.
type Vocabulary struct {
	Names   []string
	numbers map[string]int32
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
	numbers, text := make([]int32, 0, total), make(Text, len(lengths))
	for i, length := range lengths {
		if length == 0 && len(labels) > 0 {
			labels = labels[1:]
		}
		for range length {
			if len(labels) > 1 && labels[0] == 'O' && labels[1] == 0 { // most labels, so worth sparing the map
				numbers, labels = append(numbers, outside), labels[2:]
				continue
			}
			var label []byte
			label, labels, _ = bytes.Cut(labels, []byte{0})
			numbers = append(numbers, v.number(label))
		}
		text[i] = numbers[len(numbers)-length:]
	}
	return text, nil
}

// outside is the number of O, which Read enters first.
const outside = 0

func (v *Vocabulary) number(label []byte) int32 {
	number, known := v.numbers[string(label)]
	if !known {
		if v.numbers == nil {
			v.numbers = map[string]int32{}
		}
		number = int32(len(v.Names))
		v.Names = append(v.Names, string(label))
		v.numbers[v.Names[number]] = number
	}
	return number
}

// A label is taken apart differently in each mode.
type label struct {
	letter rune // 0 for the empty label
	kind   string
}

// A Fault is the first label at which seqeval raises an exception.
type Fault struct {
	Sentence int `json:"sentence"`
	Position int `json:"position"`
}

// An Entity runs from its Start up to, but not including, its End.
type Entity struct {
	Type                 string
	Sentence, Start, End int
}

// Decoded is what one text holds. Its entities are in the order of their ends, and no two share one.
type Decoded struct {
	Entities []Entity `json:"-"`
	Fault    *Fault   `json:"fault,omitempty"`
	Odd      []string `json:"odd,omitempty"`      // in default mode, each label that seqeval warns of, in turn
	Labelled int      `json:"labelled,omitempty"` // in strict mode, the tokens whose letter is not O
	Kept     int      `json:"kept,omitempty"`     // and those of them that are in an entity
}
