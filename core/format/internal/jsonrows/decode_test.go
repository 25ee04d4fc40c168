package jsonrows

import (
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"nerprobe/internal/property"
)

func (o *members) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(o.All())) }

func TestAnObjectWorksAsAMapDoes(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		o, want := ObjectOf(), map[string]any{}
		for step := range rapid.IntRange(0, 80).Draw(t, "steps") {
			key := rapid.StringMatching(`[a-eA]{0,2}`).Draw(t, "key")
			if rapid.IntRange(0, 3).Draw(t, "deletes") == 0 {
				o.Delete(key)
				delete(want, key)
			} else {
				o.Set(key, step)
				want[key] = step
			}
			if _, named := want[key]; o.Get(key) != want[key] || o.Names(key) != named || o.Len() != len(want) {
				t.Fatalf("%q gives %v of %d members, want %v of %d", key, o.Get(key), o.Len(), want[key], len(want))
			}
		}
		if got := maps.Collect(o.Clone().All()); !maps.Equal(got, want) || !slices.Equal(o.Keys(), slices.Sorted(maps.Keys(want))) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestOnlyASpentRowIsWrittenOver(t *testing.T) {
	var file strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&file, `{"words": ["token %d", "", "O"%s]}`+"\n", i+1, strings.Repeat(`, "more"`, i%700))
	}
	kept := map[int][]any{}
	err := Read(strings.NewReader(file.String()), isScalar, func(row any, line int) error {
		if line%3 == 0 || line%7 == 0 {
			kept[line] = row.(Object).Get("words").([]any)
		} else {
			row.(Object).Spend()
		}
		if line%500 == 0 {
			runtime.GC()
		}
		return nil
	})
	if err != nil || len(kept) == 0 {
		t.Fatal(err)
	}
	for line, words := range kept {
		if want := append([]any{fmt.Sprint("token ", line), "", "O"}, slices.Repeat([]any{"more"}, (line-1)%700)...); !slices.Equal(words, want) {
			t.Fatalf("got %q, want %q", words, want)
		}
	}
}

func TestARepeatedKeyKeepsEachValue(t *testing.T) {
	const text = `{"a":1,"a":2,"in":{"PER":"Mira","PER":["Teo"],"end":4,"end":4}}`
	for isRow, want := range map[bool]string{
		true:  `{"a":2,"in":{"PER":["Mira","Teo"],"end":4}}`,
		false: `{"a":[1,2],"in":{"PER":["Mira","Teo"],"end":[4,4]}}`,
	} {
		value, _ := new(decoder).decode([]byte(text), isRow)
		if got, _ := json.Marshal(value); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzDecodeAgreesWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{
		`{"a":[1,-2.5e3,true,null,{}],"b\n":"\u00e9\ud83d\ude00"}`, `"\ud83d"`, `[1 2]`, `1e999`, "\"\t\"", `[01]`, ``,
		`[1,]`, `{"a":1,}`, `{"a" 1}`, `{1:1}`, `[1}`, `[,1]`, `[1]]`, `["a`, `"\x"`, `[tru]`, `[+1]`, "\"a\\n\t\"",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want any
		if err := json.Unmarshal([]byte(text), &want); err != nil {
			if got, err := new(decoder).decode([]byte(text), true); err == nil {
				t.Fatalf("took what is not JSON as %v", got)
			}
			return
		}
		once, _ := json.Marshal(want) // with no key repeated
		if _, err := new(decoder).decode([]byte(text), true); err != nil {
			t.Fatal(err)
		}
		value, _ := new(decoder).decode(once, true)
		if got, _ := json.Marshal(value); utf8.ValidString(text) && string(got) != string(once) {
			t.Fatalf("got %s, want %s", got, once)
		}
	})
}
