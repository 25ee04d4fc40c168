package records

import (
	"bytes"
	"slices"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/parquet"
	"nerprobe/core/format/internal/reader"
)

// Parquet is how the Hugging Face Hub stores data sets. Its rows are read as JSON's are, and a row counts as a line.
var Parquet = reader.Format{Name: "parquet", Binary: true, Recognise: recogniseParquet, Read: readParquet}

// huggingFaceKey is where datasets keeps its features in the footer.
const huggingFaceKey = "huggingface"

// PAR1 is also a gene, and so could be a column file's first token.
func recogniseParquet(f *reader.File) bool {
	return bytes.HasPrefix(f.Raw, []byte(parquet.Magic)) && (f.Ext == ".parquet" || input.LooksBinary(f.Raw))
}

func readParquet(f *reader.File) (*reader.Contents, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	table, err := parquet.Open(data)
	if err != nil {
		return nil, err
	}
	features := classLabels(jsonrows.Parse(table.Metadata(huggingFaceKey)))
	asked, _ := reader.ParseFields(f.Options.Fields) // checked already
	useOf := func(name string) parquet.Use {
		switch {
		case f.Role != reader.AsGold && (choose.NamesScores(name) && choose.NamesOtherData(name) ||
			strings.EqualFold(name, asked["confidence"][strings.LastIndex(asked["confidence"], ".")+1:])):
			return parquet.Scores
		case isRowKey(name) || mayHoldEntities(name, f):
			return parquet.Words
		}
		return parquet.Unused
	}
	rows := func(_ *reader.File, visit func(row any, line int) error) error {
		return table.Rows(useOf, func(row object, number int) error { return visit(row, number) })
	}
	contents, err := readRows(f, rows, func(f *reader.File) *rowReader {
		r := newRowReader(f)
		r.features = features
		return r
	})
	if err == nil {
		contents.Format = ""
	}
	return contents, err
}

// mayHoldEntities reports whether a column with an unusual name is worth decoding. A prediction's can have any name.
func mayHoldEntities(name string, f *reader.File) bool {
	asked := slices.ContainsFunc(f.Options.LabelColumns, func(asked string) bool { return strings.EqualFold(asked, name) })
	return asked || len(f.Options.Fields) > 0 || strings.Contains(name, responses) || !choose.NamesOtherData(name) && (f.Role != reader.AsGold || choose.NamesGold(name))
}

// rowKeys are all that a row is read by. The Hub's OntoNotes has as much again in parse trees and semantic roles.
var rowKeys = slices.Concat(tokenKeys, textKeys, goldKeys, predictedKeys, documentKeys, sourceKeys, layoutKeys(),
	sentenceKeys, []string{"sentences", "part_id", "split", "answer", "sents", nestedKey,
		promptKey, "messages", "conversations", "role", "from", "custom_id", "status"})

func isRowKey(name string) bool { return slices.Contains(rowKeys, strings.ToLower(name)) }
