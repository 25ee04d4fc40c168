package evaluation_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/predict"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(path string) []format.Input {
	return []format.Input{format.Bytes(filepath.Base(path), must(os.ReadFile(path)))}
}

// The expected figures come from seqeval, FairEval and nervaluate, as ../shared/data/README.md says.
func TestRealSystemsScoreAsOtherScorersSay(t *testing.T) {
	spacyTypes := evaluation.Settings{
		Map: map[string]string{"PERSON": "PER", "GPE": "LOC", "FAC": "LOC"}, OnlyTypes: []string{"PER", "LOC", "ORG"},
	}
	for _, c := range []struct {
		folder, test, train, prefix, suffix string
		settings                            evaluation.Settings
		systems                             int
	}{
		{"wnut17", "test.conll", "dev.conll", "submissions/", ".txt", evaluation.Settings{}, 7},
		{"uner-ewt", "test.iob2", "dev.iob2", "", ".conll", spacyTypes, 2},
	} {
		dir := corpustest.Shared(t, c.folder) + "/"
		var expected map[string]map[string]any
		if err := json.Unmarshal(must(os.ReadFile(dir+"expected.json")), &expected); err != nil || len(expected) != c.systems {
			t.Fatalf("%s: %d systems, %v", c.folder, len(expected), err)
		}
		gold := must(evaluation.NewGold(must(format.Read(file(dir+c.test), format.Options{})), ""))
		gold.SetTrain(must(format.Read(file(dir+c.train), format.Options{})).Corpus)
		for name, want := range expected {
			p := must(readFor(gold, name, file(dir+c.prefix+name+c.suffix), format.Options{}))
			scored := func(repair corpus.Repair) (got map[string]any) {
				c.settings.Repair = repair
				e := must(evaluation.Evaluate(gold, []*predict.Prediction{p}, c.settings))
				if err := json.Unmarshal(must(json.Marshal(e.Systems[0])), &got); err != nil {
					t.Fatal(err)
				}
				return got
			}
			got := scored(corpus.Conlleval)
			got["micro_with_repair_discard"] = scored(corpus.Discard)["micro"]
			holds(t, name, got, want)
		}
	}
}

// holds checks that got has every figure of want, and the same slices.
func holds(t *testing.T, path string, got, want any) {
	t.Helper()
	wanted, isObject := want.(map[string]any)
	if !isObject {
		if got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
		return
	}
	object, _ := got.(map[string]any)
	if base := filepath.Base(path); (base == "by_type" || base == "by_source") && len(object) != len(wanted) {
		t.Errorf("%s has %d rows, want %d", path, len(object), len(wanted))
	}
	for key := range wanted {
		holds(t, path+"/"+key, object[key], wanted[key])
	}
}
