package load

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/columns"
	"nerprobe/core/format/internal/docbin"
	"nerprobe/core/format/internal/inline"
	"nerprobe/core/format/internal/layers"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/records"
	"nerprobe/core/format/internal/standoff"
	"nerprobe/core/format/internal/tables"
	"nerprobe/core/notice"
)

// formats are asked in this order whether they recognise a file. Column files are the loosest format, and come last.
var formats = append(records.Kinds(),
	records.Parquet,
	docbin.Format,
	standoff.Brat,
	layers.WebAnno,
	layers.HIPE,
	records.JSON,
	standoff.PubTator, // whose marks JSON may quote
	records.AnswerSheet,
	ontonotes.CoNLL2012,
	ontonotes.LDCName,
	standoff.I2B2,
	standoff.BioC,
	columns.CoNLLU,
	inline.Tags,
	inline.Slashes,
	tables.Format,
	columns.Sentences,
	columns.Format,
)

// formatOf finds a file's format among the binary ones or among the others.
func formatOf(f *reader.File, binary bool) *reader.Format {
	at := slices.IndexFunc(formats, func(format reader.Format) bool {
		if f.Options.Format == standoff.BioC.Name && !binary && records.JSON.Recognise(f) { // it has both forms
			return format.Name == records.JSON.Name
		}
		if f.Options.Format != "" {
			return format.Binary == binary && format.Name == f.Options.Format
		}
		return format.Binary == binary && format.Recognise != nil && format.Recognise(f)
	})
	if at < 0 {
		return nil
	}
	return &formats[at]
}

// Names lists the formats in alphabetical order.
func Names() []reader.Name {
	var names []reader.Name
	for _, format := range formats {
		names = append(names, format.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func isSpare(name reader.Name) bool {
	return slices.ContainsFunc(formats, func(format reader.Format) bool { return format.Name == name && format.Spare })
}

// ParseName reads a format's name in any letter case.
func ParseName(text string) (reader.Name, error) {
	var known []string
	for _, name := range Names() {
		if known = append(known, string(name)); strings.EqualFold(text, string(name)) {
			return name, nil
		}
	}
	return "", notice.New("%q is not a format", text).Fix("Choose from %s", strings.Join(known, ", "))
}
