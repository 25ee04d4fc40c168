package demo

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed predictions
var predictions embed.FS

// Predictions returns what two spaCy models predict for the standard job of the demo's default study, as a kit stores it.
// "make demo-predictions" makes them again.
func Predictions() []File {
	names, _ := fs.Glob(predictions, "predictions/*.json") // the pattern is well formed
	files := make([]File, len(names))
	for i, name := range names {
		data, _ := predictions.ReadFile(name) // an embedded file that is listed can be read
		files[i] = File{Name: path.Base(name), Data: data}
	}
	return files
}
