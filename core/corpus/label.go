package corpus

import (
	"strings"
	"unicode"
)

// A Role is what a label says of its token's place in an entity. Schemes spell the roles with different letters.
type Role byte

// The roles.
const (
	Outside Role = 'O'
	Begin   Role = 'B'
	Inside  Role = 'I'
	End     Role = 'E'
	Single  Role = 'S'
)

var roleOfLetter = [256]Role{
	'B': Begin, 'I': Inside, 'M': Inside, 'E': End, 'L': End, 'S': Single, 'U': Single, 'W': Single,
}

// untyped is the type of entities whose labels are B and I alone.
const untyped = "ENTITY"

// A Label is one token's label, taken apart.
type Label struct {
	Role   Role
	Type   string
	Letter byte // as written, in upper case; 0 for a bare type such as PER, whose role is Inside
}

// Bare reports whether the label is a type alone. Most words would parse as one, so it is weak evidence of a label.
func (l Label) Bare() bool { return l.Letter == 0 }

// ParseLabel reads O, B-PER, B_PER, PER-B, B or PER, with the letter in either case.
func ParseLabel(text string) (Label, bool) {
	if text == "O" || text == "o" {
		return Label{Role: Outside, Letter: 'O'}, true
	}
	letter, typeName := byte(0), text
	switch n := len(text); {
	case n == 0:
		return Label{}, false
	case n == 1 && isRoleLetter(text[0]):
		letter, typeName = text[0], untyped
	case n > 1 && (text[1] == '-' || text[1] == '_') && isRoleLetter(text[0]):
		letter, typeName = text[0], text[2:]
	case n > 2 && text[n-2] == '-' && isRoleLetter(text[n-1]):
		letter, typeName = text[n-1], text[:n-2]
	case strings.ContainsFunc(text[:1], func(r rune) bool { return r < 0x80 && !unicode.IsLetter(r) }):
		return Label{}, false
	}
	if typeName == "" || joinsLabels(typeName) {
		return Label{}, false
	}
	if letter == 0 {
		return Label{Role: Inside, Type: typeName}, true
	}
	return Label{Role: roleOfLetter[upper(letter)], Type: typeName, Letter: upper(letter)}, true
}

func upper(letter byte) byte { return letter &^ 0x20 }

func isRoleLetter(letter byte) bool { return roleOfLetter[upper(letter)] != 0 }

// joinsLabels recognises several annotators' labels in one cell, as in "B-group,B-person" and "B-group,O".
func joinsLabels(typeName string) bool {
	_, rest, found := strings.Cut(typeName, ",")
	next, _, _ := strings.Cut(rest, ",")
	return found && (next == "O" || len(next) > 2 && next[1] == '-' && isRoleLetter(next[0]))
}
