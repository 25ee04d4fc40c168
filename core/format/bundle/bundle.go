// Package bundle describes files that are made together, so that a folder and a zip of them hold the same bytes.
package bundle

import (
	"archive/zip"
	"compress/flate"
	"encoding/json"
	"io"
	"time"
)

// A File is content that has yet to be written. Those of one bundle may be written in any order, or at once.
type File struct {
	Name  string // a relative path, with slashes
	Write func(io.Writer) error
}

// Readme marks a bundle as holding corpus text, and says what is in it.
func Readme(contents string) File {
	return File{"README.txt", func(w io.Writer) error {
		_, err := io.WriteString(w, "THIS FOLDER HOLDS CORPUS TEXT.\n"+
			"Pass it only to people whom the corpus's licence covers.\n\n"+contents+"\n"+
			"manifest.json says how nerprobe made these files. It holds no corpus text, and may be shared.\n")
		return err
	}}
}

// Manifest records how a bundle was made.
func Manifest(record any) File {
	return File{"manifest.json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(record)
	}}
}

// Zip writes files as an archive that does not depend on the time. An error from progress, which may be nil, cancels.
func Zip(w io.Writer, files []File, progress func(done, total int) error) error {
	return zipWith(zip.Deflate, w, files, progress)
}

// Pack is [Zip] without compression, for an archive that never leaves memory.
func Pack(w io.Writer, files []File) error { return zipWith(zip.Store, w, files, nil) }

func zipWith(method uint16, w io.Writer, files []File, progress func(done, total int) error) error {
	archive := zip.NewWriter(w)
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		packer.Reset(w)
		return packer, nil
	})
	earliest := time.Date(1980, time.January, 2, 0, 0, 0, 0, time.UTC)
	for i, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: method, Modified: earliest})
		if err == nil {
			err = file.Write(entry)
		}
		if err == nil && progress != nil {
			err = progress(i+1, len(files))
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
