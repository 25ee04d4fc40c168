package tagger

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"unicode/utf8"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A model file holds, in order: the signature; the format; the kind and its version; the number of passes; the types;
// two tables, of memory and weights; and a CRC-32. A table is a count of rows, each an 8-byte hash, a count and that many
// cells. Numbers are varints, signed for cells, whose low 10 bits are a column. Hashes and the checksum are big-endian,
// and a name is its length and then UTF-8.
const (
	signature    = "nerprobe model\n"
	fileFormat   = 1
	maxFileBytes = 256 << 20
)

// Save writes the model. The file holds hashes of the training text's words, and anyone can test a guess against them.
func (m *Model) Save(w io.Writer) error {
	data := binary.AppendUvarint([]byte(signature), fileFormat)
	data = binary.AppendUvarint(appendName(data, m.Kind.Name), uint64(m.Kind.Version))
	data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(m.Passes)), uint64(len(m.Types)))
	for _, name := range m.Types {
		data = appendName(data, name)
	}
	data = appendTable(appendTable(data, m.memory), m.weights)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	if len(data) > maxFileBytes {
		return tooLarge("").Fix("Train on a part of the corpus")
	}
	_, err := w.Write(data)
	return err
}

func appendName(data []byte, name string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(name))), name...)
}

func appendTable(data []byte, t *table) []byte {
	data = binary.AppendUvarint(data, uint64(t.rows))
	for _, key := range t.keys() {
		row := t.row(key)
		data = binary.AppendUvarint(binary.BigEndian.AppendUint64(data, key), uint64(len(row)))
		for _, c := range row {
			data = binary.AppendVarint(data, int64(c))
		}
	}
	return data
}

func tooLarge(file string) *notice.Notice {
	return notice.At(file, 0, "the model passes the limit of %d MB", maxFileBytes>>20)
}

const giveAModel = "Give a file that nerprobe train wrote"

// Load reads what [Model.Save] wrote, in this release or an earlier one. The file's name is for messages.
func Load(file string, r io.Reader) (*Model, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(r, int64(len(signature)))); err != nil {
		return nil, unreadable(file, err)
	}
	if data.String() != signature {
		return nil, notice.At(file, 0, "this is not a nerprobe model").Fix(giveAModel)
	}
	if _, err := data.ReadFrom(io.LimitReader(r, maxFileBytes)); err != nil {
		return nil, unreadable(file, err)
	}
	if data.Len() > maxFileBytes {
		return nil, tooLarge(file).Fix(giveAModel)
	}
	m, refusal := parse(data.Bytes())
	if refusal != nil {
		refusal.File = file
		return nil, refusal
	}
	return m, nil
}

func unreadable(file string, err error) error {
	return notice.At(file, 0, "the model cannot be read: %v", cmp.Or(errors.Unwrap(err), err)).Fix(giveAModel)
}

func parse(data []byte) (*Model, *notice.Notice) {
	const upgrade = "Use a newer nerprobe, or train the model again with this one"
	damaged := notice.New("the model is damaged or cut short").Fix("Copy it again, or train it again")
	f := &fields{rest: data[len(signature):]}
	if format := f.number(0, math.MaxInt32); format > fileFormat {
		return nil, notice.New("the model has format %d, and this nerprobe reads up to %d", format, fileFormat).Fix(upgrade)
	}
	body := len(data) - crc32.Size
	if len(f.rest) < crc32.Size || crc32.ChecksumIEEE(data[:body]) != binary.BigEndian.Uint32(data[body:]) {
		return nil, damaged
	}
	f.rest = f.rest[:len(f.rest)-crc32.Size]
	name, version := f.name(), f.number(1, math.MaxInt32)
	kind, known := KindAt(name, version)
	if !f.failed && !known {
		return nil, notice.New("the model needs version %d of the tagger %s, which this nerprobe lacks",
			version, notice.Excerpt(name)).Fix(upgrade)
	}
	m := &Model{Kind: kind, Passes: f.number(1, math.MaxInt32), Types: f.types()}
	m.memory, m.weights = f.table(len(m.Types)), f.table(len(m.Types))
	if f.failed || len(f.rest) > 0 {
		return nil, damaged
	}
	return m, nil
}

// fields reads a model file from the front. After a fault it gives zeros.
type fields struct {
	rest   []byte
	failed bool
}

func (f *fields) require(ok bool) bool {
	if !ok {
		f.rest, f.failed = nil, true
	}
	return ok
}

func (f *fields) number(least, most int) int {
	n, size := binary.Uvarint(f.rest)
	if !f.require(size > 0 && n >= uint64(least) && n <= uint64(most)) {
		return 0
	}
	f.rest = f.rest[size:]
	return int(n)
}

func (f *fields) cell() cell {
	n, size := binary.Varint(f.rest)
	if !f.require(size > 0) {
		return 0
	}
	f.rest = f.rest[size:]
	return cell(n)
}

func (f *fields) key() uint64 {
	if !f.require(len(f.rest) >= 8) {
		return 0
	}
	key := binary.BigEndian.Uint64(f.rest)
	f.rest = f.rest[8:]
	return key
}

func (f *fields) name() string {
	size := f.number(0, maxFileBytes)
	if !f.require(size <= len(f.rest) && utf8.Valid(f.rest[:size])) {
		return ""
	}
	name := string(f.rest[:size])
	f.rest = f.rest[size:]
	return name
}

func (f *fields) types() []string {
	var types []string
	for i := range f.number(0, corpus.MaxTypes) {
		types = append(types, f.name())
		f.require(i == 0 || types[i-1] < types[i])
	}
	return types
}

// table makes its slots at once, because keys in order would crowd one end of a table that grew.
func (f *fields) table(types int) *table {
	const smallestRow, longestRun = 10, 1000
	rows := f.number(0, len(f.rest)/smallestRow)
	t := newTableFor(rows)
	for next, run := uint64(0), 0; t.rows < rows && !f.failed; t.rows++ {
		s := slot{key: f.key(), count: uint32(f.number(1, maxColumns))}
		s.first = t.extend(s.count)
		for i := range s.count {
			c := f.cell()
			f.require(c.column() <= types || c.column() == capitalUses)
			*t.cells.item(s.first + i) = c
		}
		// Hashes never fill so many slots in a row, and other keys that did would make every search slow.
		if home := s.key >> t.shift; home > next {
			next, run = home, 0
		}
		next, run = next+1, run+1
		free := t.find(s.key)
		f.require(free.count == 0 && run <= longestRun)
		*free = s
	}
	return t
}
