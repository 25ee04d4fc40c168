package parquet

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"sync"

	"nerprobe/core/format/internal/jsonrows"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"

	"nerprobe/core/notice"
)

// Writers aim at pages of 1 MB.
const (
	maxPageBytes  = 64 << 20
	maxPageValues = 16 << 20 // in the current pages of all columns
	maxHeader     = 64 << 10
)

var errShort = errors.New("a page is shorter than it claims")

// A chunk reads one column of one row group, a page at a time.
type chunk struct {
	column
	codec      format.CompressionCodec
	pages      []byte
	dictionary []any
	pageValues int  // in the current page
	held       *int // the same over all columns, with their dictionaries

	// What is left of the current page.
	repetitions, definitions []int32
	values                   []any
}

// fill adds the column's values for the next row.
func (c *chunk) fill(row jsonrows.Object) error {
	f := filling{at: make([]int, c.repetition+1)}
	for count, size := 0, 0; size <= maxRowBytes; count++ {
		for len(c.definitions) == 0 && len(c.pages) > 0 {
			if err := c.readPage(); err != nil {
				return err
			}
		}
		if count > 0 && (len(c.definitions) == 0 || c.repetitions[0] == 0) {
			return nil
		}
		if len(c.definitions) == 0 {
			return errors.New("a column has too few rows")
		}
		var value any
		if c.definitions[0] == c.definition {
			value, c.values = c.values[0], c.values[1:]
		}
		text, _ := value.(string)
		size += len(text) + len(`"", `)
		f.put(row, c.steps, value, levels{c.definitions[0], c.repetitions[0]})
		c.definitions, c.repetitions = c.definitions[1:], c.repetitions[1:]
	}
	return notice.New("a row passes the limit of %d MB", maxRowBytes>>20).
		Fix("Write one sentence or document in each row")
}

func (c *chunk) readPage() error {
	var header format.PageHeader
	n, err := decodeThrift(c.pages[:min(len(c.pages), maxHeader)], &header)
	if err != nil {
		return err
	}
	body, rest, ok := cut(c.pages[n:], int(header.CompressedPageSize))
	if !ok {
		return errShort
	}
	c.pages = rest
	size := int(header.UncompressedPageSize)
	if header.Type == format.DataPageV2 {
		return c.readDataV2(header.DataPageHeaderV2.V, body, size)
	}
	if body, err = decompress(c.codec, body, size); err != nil {
		return err
	}
	switch header.Type {
	case format.DictionaryPage:
		if *c.held += len(body) / 4; *c.held > maxPageValues { // no value is shorter
			return tooLarge()
		}
		c.dictionary, err = c.decodeValues(format.Plain, body, int(header.DictionaryPageHeader.V.NumValues))
	case format.DataPage:
		err = c.readDataV1(header.DataPageHeader.V, body)
	}
	return err
}

func cut(data []byte, n int) (before, after []byte, ok bool) {
	if n < 0 || n > len(data) {
		return nil, nil, false
	}
	return data[:n], data[n:], true
}

func (c *chunk) readDataV1(header format.DataPageHeader, body []byte) error {
	var levels [2][]byte
	for i, most := range [2]int32{c.repetition, c.definition} {
		if most == 0 {
			continue
		}
		length, rest, ok := cut(body, 4)
		if ok {
			levels[i], body, ok = cut(rest, int(binary.LittleEndian.Uint32(length)))
		}
		if !ok {
			return errShort
		}
	}
	return c.readData(int(header.NumValues), levels[0], levels[1], header.Encoding, body)
}

func (c *chunk) readDataV2(header format.DataPageHeaderV2, body []byte, size int) (err error) {
	repetitions, body, whole := cut(body, int(header.RepetitionLevelsByteLength))
	definitions, body, ok := cut(body, int(header.DefinitionLevelsByteLength))
	if !whole || !ok {
		return errShort
	}
	if compressed, said := header.IsCompressed.Get(); (compressed || !said) && len(body) > 0 {
		if body, err = decompress(c.codec, body, size-len(repetitions)-len(definitions)); err != nil {
			return err
		}
	}
	return c.readData(int(header.NumValues), repetitions, definitions, header.Encoding, body)
}

func (c *chunk) readData(count int, repetitions, definitions []byte, how format.Encoding, values []byte) (err error) {
	*c.held += count - c.pageValues
	if c.pageValues = count; count < 0 || *c.held > maxPageValues {
		return tooLarge()
	}
	if c.repetitions, err = decodeRuns(repetitions, bits.Len32(uint32(c.repetition)), count); err != nil {
		return err
	}
	if c.definitions, err = decodeRuns(definitions, bits.Len32(uint32(c.definition)), count); err != nil {
		return err
	}
	present := 0
	for _, definition := range c.definitions {
		if definition == c.definition {
			present++
		}
	}
	c.values, err = c.decodeValues(how, values, present)
	return err
}

func tooLarge() error {
	return notice.New("a page of the Parquet file passes the limit of %d MB or %s",
		maxPageBytes>>20, notice.Count(maxPageValues, "value")).Fix("Write it again with pyarrow's default settings")
}

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxPageBytes))
})

func decompress(codec format.CompressionCodec, data []byte, size int) ([]byte, error) {
	if size > maxPageBytes {
		return nil, tooLarge()
	}
	switch codec {
	case format.Uncompressed:
		return data, nil
	case format.Snappy:
		if n, err := snappy.DecodedLen(data); err != nil || n != size {
			return nil, errShort
		}
		return snappy.Decode(nil, data)
	case format.Gzip:
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(io.LimitReader(r, int64(size)))
	case format.Zstd:
		decoder, err := zstdDecoder()
		if err != nil {
			return nil, err
		}
		return decoder.DecodeAll(data, nil)
	}
	return nil, unsupported("compression", codec)
}
