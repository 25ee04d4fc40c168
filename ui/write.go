package ui

import (
	"io"

	"nerprobe/core/report"
)

// Write writes a report in any format.
func Write(w io.Writer, d *report.Document, format report.Format) error {
	return report.Write(w, d, format)
}
