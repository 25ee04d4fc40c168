// Package public holds the style sheets, which the page and the HTML report share.
package public

import (
	"embed"
	"strings"
)

//go:embed style/*.css
var sheets embed.FS

// Style joins the named style sheets.
func Style(names ...string) string {
	var style strings.Builder
	for _, name := range names {
		sheet, err := sheets.ReadFile("style/" + name + ".css")
		if err != nil {
			panic(err) // the names are constants of the program
		}
		style.Write(sheet)
	}
	// A checkout with CRLF line ends would otherwise break the policy's hash, which browsers take after dropping them.
	return strings.ReplaceAll(style.String(), "\r\n", "\n")
}
