package format

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/parquet"
)

// Parquet is how the Hugging Face Hub stores data sets. Its rows are read as JSON's are, and a row counts as a line.
const Parquet Name = "parquet"

var parquetReader = reader{name: Parquet, binary: true, recognise: recogniseParquet, read: readParquet}

// huggingFaceKey is where datasets keeps its features in the footer.
const huggingFaceKey = "huggingface"

// PAR1 is also a gene, and so could be a column file's first token.
func recogniseParquet(f *file) bool {
	return bytes.HasPrefix(f.raw, []byte(parquet.Magic)) && (f.ext == ".parquet" || looksBinary(f.raw))
}

func readParquet(f *file) (*piece, error) {
	source, size, err := f.random()
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if size > maxInMemory {
		return nil, tooLargeForMemory(f.name)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(io.NewSectionReader(source, 0, size), data); err != nil {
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
	r.format = Parquet
	return r.finish()
}

// rowKeys are all that a row is read by. The Hub's OntoNotes has as much again in parse trees and semantic roles.
var rowKeys = slices.Concat(tokenKeys, textKeys, goldKeys, predictedKeys, documentKeys, sourceKeys, startKeys, endKeys,
	typeKeys, mentionKeys, sentenceKeys, []string{"sentences", "part_id", "split", "answer", "sents"})

func isRowKey(name string) bool { return slices.Contains(rowKeys, strings.ToLower(name)) }
