// Package parquet reads the strings and integers of a Parquet file as rows of the values that encoding/json gives.
//
// It is built on parquet-go's metadata and encoding packages. That library's own reader would add 11 MB to the
// WebAssembly module, net/http and protobuf among them, and trusts the sizes that a file declares.
package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"

	"nerprobe/core/format/internal/jsonrows"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"nerprobe/core/notice"
)

// Magic starts and ends every Parquet file.
const Magic = "PAR1"

const (
	maxFooter   = 16 << 20
	maxDepth    = 64
	maxRowBytes = 16 << 20
)

// A File is an open Parquet file. Its refusals lack the file's name.
type File struct {
	data     []byte
	metadata format.FileMetaData
}

// Open reads a file's footer.
func Open(data []byte) (*File, error) {
	tail := len(data) - 4 - len(Magic)
	if tail < len(Magic) || string(data[tail+4:]) != Magic {
		return nil, damaged(errors.New("it stops before its footer"))
	}
	size := int(binary.LittleEndian.Uint32(data[tail:]))
	if size > min(tail, maxFooter) {
		return nil, damaged(errors.New("its footer is too long"))
	}
	f := &File{data: data}
	if _, err := decodeThrift(data[tail-size:tail], &f.metadata); err != nil {
		return nil, damaged(err)
	}
	return f, nil
}

// decodeThrift reads one structure from the start of data, and says how many bytes it took.
func decodeThrift(data []byte, into any) (int, error) {
	r := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	err := thrift.NewDecoder(r).Decode(into)
	return r.BytesRead(), err
}

func damaged(err error) error {
	if refusal, ok := errors.AsType[*notice.Notice](err); ok {
		return refusal
	}
	return notice.New("the Parquet file is damaged").Quoting("%v", err).Fix("Download or write it again")
}

func unsupported(what string, which fmt.Stringer) error {
	return notice.New("the Parquet file uses the %s %s, which nerprobe does not read", what, which).
		Fix("Write it again with pyarrow's default settings, or as JSON Lines")
}

// Metadata is the footer's value for a key, or empty.
func (f *File) Metadata(key string) string {
	for _, pair := range f.metadata.KeyValueMetadata {
		if pair.Key == key {
			return pair.Value
		}
	}
	return ""
}

// Rows calls visit with each row and its number, from 1. Only the fields that have a use are read, at any depth.
func (f *File) Rows(useOf func(name string) Use, visit func(row jsonrows.Object, number int) error) error {
	columns, err := readSchema(f.metadata.Schema, useOf)
	if err != nil {
		return damaged(err)
	}
	number := 0
	for _, group := range f.metadata.RowGroups {
		chunks, err := f.chunks(group, columns)
		if err != nil {
			return damaged(err)
		}
		for range group.NumRows {
			row := jsonrows.ObjectOf()
			for _, chunk := range chunks {
				if err := chunk.fill(row); err != nil {
					return damaged(err)
				}
			}
			number++
			if err := visit(row, number); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) chunks(group format.RowGroup, columns []column) ([]*chunk, error) {
	chunks, held := make([]*chunk, len(columns)), 0
	for i, column := range columns {
		if column.index >= len(group.Columns) {
			return nil, errors.New("a column is missing")
		}
		metadata := group.Columns[column.index].MetaData
		start, size := metadata.DataPageOffset, metadata.TotalCompressedSize
		if metadata.DictionaryPageOffset > 0 {
			start = metadata.DictionaryPageOffset
		}
		if start < 0 || size < 0 || size > int64(len(f.data))-start {
			return nil, errors.New("a column lies outside the file")
		}
		chunks[i] = &chunk{column: column, codec: metadata.Codec, pages: f.data[start : start+size], held: &held}
	}
	return chunks, nil
}
