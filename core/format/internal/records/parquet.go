package records

import (
	"bytes"
	"slices"
	"strings"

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
	r := newRowReader(f)
	r.features = classLabels(jsonrows.Parse(table.Metadata(huggingFaceKey)))
	err = table.Rows(isRowKey, func(row map[string]any, number int) error { return r.add(row, number) })
	if err != nil {
		return nil, err
	}
	r.format = ""
	return r.finish()
}

// rowKeys are all that a row is read by. The Hub's OntoNotes has as much again in parse trees and semantic roles.
var rowKeys = slices.Concat(tokenKeys, textKeys, goldKeys, predictedKeys, documentKeys, sourceKeys, startKeys, endKeys,
	typeKeys, mentionKeys, sentenceKeys, []string{"sentences", "part_id", "split", "answer", "sents"})

func isRowKey(name string) bool { return slices.Contains(rowKeys, strings.ToLower(name)) }
