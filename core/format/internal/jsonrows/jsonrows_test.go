package jsonrows

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/notice"
	"nerprobe/internal/property"
)

func isScalar(element any) bool {
	switch element.(type) {
	case []any, Object:
		return false
	}
	return true
}

// read gives each row as its line and its JSON.
func read(text string) (string, error) {
	var rows []string
	err := Read(strings.NewReader(text), isScalar, func(row any, line int) error {
		encoded, err := json.Marshal(row)
		rows = append(rows, fmt.Sprintf("%d:%s", line, encoded))
		return err
	})
	return strings.Join(rows, " "), err
}

func TestRows(t *testing.T) {
	for text, want := range map[string]string{
		"{\"a\":1}\r\n\r\n{\"a\":2}":                    `1:{"a":1} 3:{"a":2}`,
		"[\n {\"a\":\n 1},\n {\"a\":\"]\"}\n]\n":        `2:{"a":1} 4:{"a":"]"}`,
		"[\"O\"]\n[\"B-X\"]\n":                          `1:["O"] 2:["B-X"]`,
		"```json\n// rows\n[{\"a\":1}, # one\n{}]\n```": `3:{"a":1} 4:{}`,
		`["O","O"]`:       `1:["O","O"]`,
		`[["O"],[]]`:      `1:["O"] 1:[]`,
		"[]\n[{\"a\":1}]": `1:[] 2:[{"a":1}]`,
		"DATA = [\n('it\\'s \"x\"', {'e': [(0, 1, 'X'),]}),]": `2:["it's \"x\"",{"e":[[0,1,"X"]]}]`,
		`{'a': None, 'b': True, 'c': np.float32(0.5)}`:        `1:{"a":null,"b":true,"c":[0.5]}`,
		`{'a': '\xe9\U0001F600'}`:                             `1:{"a":"é😀"}`,
	} {
		if got, err := read(text); got != want || err != nil || !Opens([]byte(text)) {
			t.Errorf("%s: got %s, %v, opens %v; want %s", text, got, err, Opens([]byte(text)), want)
		}
	}
}

func TestColumnFilesDoNotOpenAsJSON(t *testing.T) {
	for _, text := range []string{"[ O\n\" O\n\" O\n", "{ O\n", "[\tO\n1\tO\n]\tO\n", "[1] O\n", "( O\n", "[] O\n", "x = O\n"} {
		if Opens([]byte(text)) {
			t.Errorf("%q", text)
		}
	}
}

func TestRefusals(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	if _, err := read(nested(MaxDepth)); err != nil {
		t.Error(err)
	}
	for _, c := range []struct {
		text, want string
		line       int
	}{
		{"\n" + nested(MaxDepth+1), "more than 64 deep", 2},
		{"{}\n{\"a\":\n1 2}", "not valid JSON", 3},
		{"{}\n{\"a\":[1,", "never closed", 2},
		{"[{},\n{}", "never closed", 2},
		{"{}\n{\"a\":\"b\n{}", "not closed on its line", 2},
		{"{}\n{\"a\":\"" + strings.Repeat("x", MaxBytes), "16 MB", 2},
	} {
		_, err := read(c.text)
		if n, ok := errors.AsType[*notice.Notice](err); !ok || n.Line != c.line || !strings.Contains(n.Cause, c.want) {
			t.Errorf("got %#v, want %s on line %d", err, c.want, c.line)
		}
	}
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.MapOf(rapid.String(), rapid.SliceOf(rapid.String())), 1, 4).Draw(t, "rows")
		text, _ := json.MarshalIndent(want, "", " ")
		rows := []any{}
		if err := Read(strings.NewReader(string(text)), isScalar, func(row any, _ int) error {
			rows = append(rows, row)
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		got, _ := json.MarshalIndent(rows, "", " ")
		if diff := cmp.Diff(string(text), string(got)); diff != "" {
			t.Fatal(diff)
		}
	})
}

// FuzzParse wants valid JSON to be read as the standard library reads it, and anything else not to panic.
func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1.5e3, null, true, "it's \"\u00e9\\"], "b": {}}`)
	f.Add(`DATA = [('\x41\U0001F600', {'e': [(0, 1, None),]}), np.float32(1)]`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = read(text)
		var want any
		if !utf8.ValidString(text) || json.Unmarshal([]byte(text), &want) != nil || strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth {
			return
		}
		if diff := cmp.Diff(fromMaps(want), Parse(text), cmp.Transformer("map", func(o Object) map[string]any { return maps.Collect(o.All()) })); diff != "" {
			t.Fatal(diff)
		}
	})
}
