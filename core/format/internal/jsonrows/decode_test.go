package jsonrows

import (
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"
)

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
		if got, _ := new(decoder).decode(once, true); utf8.ValidString(text) && !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
