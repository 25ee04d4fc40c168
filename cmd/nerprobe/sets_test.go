package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// writeTwoCopies saves one corpus, in which many sentences have twins, as a CoNLL-2012 tree and as BIOES columns.
func writeTwoCopies(t *testing.T) (tree, columns string) {
	tree, columns = t.TempDir(), t.TempDir()
	texts := map[string]string{}
	for n, part := range []string{"train", "development", "test"} {
		for _, source := range []string{"bc", "nw"} {
			id := fmt.Sprintf("%s/demo/00/demo_000%d", source, n)
			text := "#begin document (" + id + "); part 000\n"
			for i := range 8 {
				rows := [][3]string{
					{"Mira", "(PERSON*", "B-PERSON"}, {"Voss", "*)", "E-PERSON"}, {"saw", "*", "O"},
					{fmt.Sprint("Town", i%3), "(GPE)", "S-GPE"},
				}
				for at, row := range rows {
					text += fmt.Sprintf("%s 0 %d %s NN * - - - spk1 %s -\n", id, at, row[0], row[1])
					texts[filepath.Join(columns, part+".conll")] += row[0] + "\t" + row[2] + "\n"
				}
				text += "\n"
				texts[filepath.Join(columns, part+".conll")] += "\n"
			}
			texts[filepath.Join(tree, part, "data/english/annotations", id+".v4_gold_conll")] = text + "#end document\n"
		}
	}
	for path, text := range texts {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return tree, columns
}

func TestCopiesInOtherFormatsGetTheSameTokensAndLabels(t *testing.T) {
	tree, columns := writeTwoCopies(t)
	for pattern, args := range map[string][]string{
		"*.conll":   {"perturb", "--set", "all", "--gold"},
		"*/*.conll": {"split", "--mode", "random"},
		"0?/*.con*": {"split", "--mode", "kfold"},
	} {
		var made [2][]string
		for i, path := range []string{tree, columns} {
			var messages strings.Builder
			out := t.TempDir()
			if run(slices.Concat(args, []string{path, "--seed", "5", "--out", out}), &console{out: io.Discard, err: &messages}) != 0 {
				t.Fatal(messages.String())
			}
			files, _ := filepath.Glob(filepath.Join(out, pattern))
			for _, file := range files {
				text, err := os.ReadFile(file)
				if err != nil {
					t.Fatal(err)
				}
				made[i] = append(made[i], strings.ReplaceAll(string(text), "-DOCSTART- -X- O O\n\n", ""))
			}
		}
		if diff := cmp.Diff(made[0], made[1]); diff != "" || len(made[0]) < 6 {
			t.Errorf("%s made %d files:\n%s", args, len(made[0]), diff)
		}
	}
}
