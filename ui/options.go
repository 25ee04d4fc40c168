package ui

import "strings"

// The logo is a probe's lens over an underlined span.
const (
	logoPath = "M14 6.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 0 0 0-15zM19.5 19.5l6 6M10.8 14h6.4"
	icon     = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'%3E%3Crect width='32' height='32' " +
		"rx='7' fill='%231259b3'/%3E%3Cpath d='" + logoPath + "' fill='none' stroke='white' stroke-width='2.6' stroke-linecap='round'/%3E%3C/svg%3E"
)

// An option is one entry of a select box.
type option struct{ value, text string }

// optionsOf lists values under their own names, after the empty one.
func optionsOf[Name ~string](empty string, values []Name) []option {
	options := []option{{"", empty}}
	for _, value := range values {
		options = append(options, option{string(value), printable(string(value))})
	}
	return options
}

func titled(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
