package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var entityLabel = regexp.MustCompile(`[BI]-\S+`)

// realSuite gives a folder each to WNUT-17 and CrossNER's five domains, and the flags with which score reads it. Each
// system overlooks every so many labels.
func realSuite(t *testing.T) (root string, scoreFlags map[string][]string) {
	t.Helper()
	tests, _ := filepath.Glob(filepath.Join(sharedData(t), "crossner", "*", "test.txt"))
	root, scoreFlags = t.TempDir(), map[string][]string{}
	for _, test := range append(tests, filepath.Join(sharedData(t), "wnut17", "test.conll")) {
		name := filepath.Base(filepath.Dir(test))
		gold, err := os.ReadFile(test)
		if err != nil {
			t.Fatal(err)
		}
		write := func(file string, data []byte) string {
			path := filepath.Join(root, name, file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
				t.Fatal(err)
			}
			return path
		}
		flags := []string{"--gold", write(filepath.Base(test), gold)}
		for i, run := range [][2]string{{"crf", "crf.txt"}, {"lstm", "lstm/1.txt"}, {"lstm", "lstm/2.txt"}, {"lstm", "lstm/3.txt"}} {
			labels := 0
			predicted := entityLabel.ReplaceAllFunc(gold, func(label []byte) []byte {
				if labels++; labels%(4+i) == 0 {
					return []byte("O")
				}
				return label
			})
			flags = append(flags, "--pred", fmt.Sprint(run[0], "=", write("predictions/"+run[1], predicted)))
		}
		scoreFlags[name] = flags
	}
	return root, scoreFlags
}

func TestSuiteScoresEachCorpusAsScoreDoes(t *testing.T) {
	t.Parallel()
	root, scoreFlags := realSuite(t)
	var got struct {
		Corpora []map[string]any
		Pairs   []struct{ Losses, P float64 }
	}
	if err := json.Unmarshal([]byte(mustRun(t, "suite", root, "--format", "json")), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Corpora) != 6 || got.Pairs[0].Losses != 6 || got.Pairs[0].P != 0.03125 {
		t.Fatalf("%d corpora, and %+v", len(got.Corpora), got.Pairs)
	}
	for _, corpus := range got.Corpora {
		name := corpus["name"].(string)
		want := map[string]any{"name": name}
		if err := json.Unmarshal([]byte(mustRun(t, append([]string{"score", "--format", "json"}, scoreFlags[name]...)...)), &want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, corpus); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	checkFloats(t, []string{"suite", root}, "table suite", "figure suite")
}
