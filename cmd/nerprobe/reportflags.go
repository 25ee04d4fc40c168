package main

import (
	"nerprobe/core/report"
	"nerprobe/ui"
)

// reportFlags are for commands that report.
type reportFlags struct {
	Format report.Format `help:"Write the report as text, json, md, csv, latex or html." enum:"text,json,md,csv,latex,html" default:"text"`
}

// print writes a report to standard output. Its warnings are the caller's to put on standard error.
func (f reportFlags) print(c *console, d *report.Document) error {
	return ui.Write(c.out, d, f.Format)
}
