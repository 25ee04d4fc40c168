package parquet

import (
	"bytes"
	"errors"
	"maps"
	"testing"

	"nerprobe/core/format/internal/jsonrows"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"nerprobe/core/notice"
)

type sentence struct {
	Words []string `parquet:"words,list"`
	IDs   []int64  `parquet:"ids,dict"`
}

type document struct {
	ID        *string    `parquet:"id,optional"`
	Unwanted  string     `parquet:"unwanted"`
	Count     int32      `parquet:"count,delta"`
	Sentences []sentence `parquet:"sentences,list"`
}

func sample(t testing.TB, options ...parquet.WriterOption) []byte {
	var out bytes.Buffer
	err := parquet.Write(&out, []document{
		{new("a"), "x", -1, []sentence{{[]string{"Mira", "left"}, []int64{1, 0}}, {}, {[]string{""}, []int64{7}}}},
		{nil, "y", 2, nil},
	}, options...)
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func readRows(data []byte) (rows []any, err error) {
	f, err := Open(data)
	if err != nil {
		return nil, err
	}
	err = f.Rows(func(name string) Use { return map[bool]Use{true: Words}[name != "unwanted"] }, func(row jsonrows.Object, number int) error {
		if rows = append(rows, row); number > 100 {
			return notice.New("enough")
		}
		return nil
	})
	return rows, err
}

func TestNestedRows(t *testing.T) {
	var empty []any
	object := jsonrows.ObjectOf
	want := []any{
		object("id", "a", "count", -1.0, "sentences", []any{
			object("words", []any{"Mira", "left"}, "ids", []any{1.0, 0.0}),
			object("words", empty, "ids", empty),
			object("words", []any{""}, "ids", []any{7.0}),
		}),
		object("id", nil, "count", 2.0, "sentences", empty),
	}
	got, err := readRows(sample(t))
	asMap := cmp.Transformer("map", func(o jsonrows.Object) map[string]any { return maps.Collect(o.All()) })
	if diff := cmp.Diff(want, got, asMap); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func FuzzRows(f *testing.F) {
	f.Add(sample(f))
	f.Add(sample(f, parquet.DataPageVersion(1)))
	f.Add(sample(f, parquet.Compression(&parquet.Snappy)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := readRows(data); err != nil && !errors.As(err, new(*notice.Notice)) {
			t.Fatalf("%v is not a notice", err)
		}
	})
}
