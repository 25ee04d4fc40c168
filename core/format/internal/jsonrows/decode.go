package jsonrows

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/parquet-go/jsonlite"
)

// decode gives what [json.Unmarshal] would, several times sooner, and keeps what a repeated key holds: language
// models write {"PER": "Mira", "PER": "Teo"}, which becomes {"PER": ["Mira", "Teo"]}. Only in a row, at its top or
// with one value, is a repeated key a mere correction.
func (d *decoder) decode(data []byte, isRow bool) (value any, err error) {
	if value, ok := d.strictly(string(data), isRow, MaxDepth); ok {
		return value, nil
	}
	if err = json.Unmarshal(data, &value); err != nil {
		return nil, err
	}
	return fromMaps(value), nil
}

// fromMaps makes objects of the standard library's maps.
func fromMaps(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = fromMaps(value[i])
		}
	case map[string]any:
		o := ObjectOf()
		for _, key := range slices.Sorted(maps.Keys(value)) {
			o.Set(key, fromMaps(value[key]))
		}
		return o
	}
	return value
}

// strictly only says whether a text is JSON that is nested no deeper than allowed, and not what is wrong with it.
func (d *decoder) strictly(text string, isRow bool, deepest int) (value any, ok bool) {
	d.source, d.at, d.isRow, d.deepest, d.failed = text, 0, isRow, deepest, false
	value = d.value(0)
	d.peek()
	return value, !d.failed && d.at == len(text)
}

type decoder struct {
	source        string
	at            int
	deepest       int
	isRow, failed bool

	texts room[string] // that values point to
	lists room[any]
}

// A room is cut into many small slices, so that a long file takes few allocations.
type room[T any] struct {
	items []T
	row   int // where the latest row's items start
}

func (r *room[T]) take(count int) []T {
	if r.items == nil || len(r.items)+count > cap(r.items) {
		r.items, r.row = make([]T, 0, max(count, min(2*cap(r.items)+4, 512))), 0
	}
	start := len(r.items)
	r.items = r.items[:start+count]
	return r.items[start : start+count : start+count]
}

// endRow leaves the latest row's items to their holder, or takes them back.
func (r *room[T]) endRow(spent bool) {
	if spent {
		r.items = r.items[:r.row]
	}
	r.row = len(r.items)
}

// peek passes over white space, and gives the next byte, or 0 at the end.
func (d *decoder) peek() byte {
	for ; d.at < len(d.source); d.at++ {
		if c := d.source[d.at]; c > ' ' || !isBlank(int(c)) {
			return c
		}
	}
	return 0
}

// takes passes over a mark, if it is next.
func (d *decoder) takes(mark byte) bool {
	if d.peek() != mark {
		return false
	}
	d.at++
	return true
}

// another reports whether a list or an object has a further member. It is false after a fault.
func (d *decoder) another(closing byte) bool {
	if !d.failed && d.takes(',') {
		return true
	}
	d.failed = d.failed || !d.takes(closing)
	return false
}

// token is a string, a number or a constant, as it is written.
func (d *decoder) token() string {
	token, _ := jsonlite.Tokenize(d.source[d.at:]).Next()
	d.at += len(token)
	return token
}

func (d *decoder) value(depth int) any {
	switch c := d.peek(); c {
	case '"':
		return d.boxed(d.text())
	case '[', '{':
		if d.at, d.failed = d.at+1, d.failed || depth >= d.deepest; d.failed {
			return nil
		} else if c == '[' {
			return d.list(depth)
		}
		return d.object(depth)
	}
	token := d.token()
	if d.failed = d.failed || !jsonlite.Valid(token); d.failed || token == "null" {
		return nil
	} else if token[0] == 't' || token[0] == 'f' {
		return token == "true"
	}
	number, err := strconv.ParseFloat(token, 64)
	d.failed = err != nil
	return number
}

// text reads the string that comes next. Most have no escapes, and are a part of the row as they stand.
func (d *decoder) text() string {
	const ones = 0x0101010101010101
	rest := d.source[d.at:]
	for end := 1; end+8 <= len(rest); end += 8 { // eight bytes at a time, so that the processor need not guess a word's length
		word := binary.LittleEndian.Uint64([]byte(rest[end : end+8]))
		if special := (((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones) | (word - ones*' ')) &^ word & (ones * 0x80); special != 0 {
			if end += bits.TrailingZeros64(special) >> 3; rest[end] != '"' {
				break
			}
			d.at += end + 1
			return rest[1:end]
		}
	}
	text, err := jsonlite.Unquote(d.token())
	d.failed = d.failed || err != nil
	return text
}

// boxed is any(text) without an allocation, which would be a third of the time of reading tokens.
func (d *decoder) boxed(text string) (value any) {
	if text == "O" { // most labels are, and a constant needs no memory
		return "O"
	}
	kept := &d.texts.take(1)[0]
	*kept, value = text, ""
	(*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1] = unsafe.Pointer(kept) // a type, and then where its value is
	return value
}

func (d *decoder) list(depth int) []any {
	list := make([]any, 0, 48)
	for more := !d.takes(']'); more; more = d.another(']') {
		list = append(list, d.value(depth+1))
	}
	kept := d.lists.take(len(list))
	copy(kept, list)
	return kept
}

func (d *decoder) object(depth int) Object {
	o := ObjectOf()
	for more := !d.takes('}'); more; more = d.another('}') {
		if d.failed = d.failed || d.peek() != '"'; d.failed {
			break
		}
		key := d.text()
		d.failed = !d.takes(':') || d.failed
		value := d.value(depth + 1)
		if text, isText := value.(string); isText && depth == 0 {
			value = strings.Clone(text) // a corpus keeps texts and ids, which would keep the whole row in memory
		}
		if earlier := o.Get(key); earlier != nil && (!d.isRow || depth > 0 && (!IsScalar(value) || value != earlier)) {
			value = append(asList(earlier), asList(value)...)
		}
		o.Set(key, value)
	}
	return o
}

func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}
