package study_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/perturb"
	"nerprobe/core/study"
)

func TestNothingSharedHoldsCorpusText(t *testing.T) {
	var inputs []format.Input
	for _, part := range []string{"train", "dev", "test"} {
		var text strings.Builder
		for _, document := range documents(2, part) {
			text.WriteString("# newdoc id = " + strings.Fields(document[0])[2] + "/plantedid" +
				document[2][len(document[2])-2:] + "\n")
			c := parse([][]string{append(document, "plantedword plantedname/I-PERSON")})
			for sentence := range c.Len() {
				for i, token := range c.Tokens(sentence) {
					text.WriteString(token + "\t" + strings.Replace(c.Labels(sentence, corpus.IOB2)[i], "B-ORG", "I-ORG", 1) + "\n")
				}
				text.WriteString("\n")
			}
		}
		inputs = append(inputs, format.Bytes("plantedfolder/plantedfile-"+part+".conll", []byte(text.String())))
	}
	s := finish(t, start(must(format.Read(inputs, format.Options{})).Corpus, small()))
	kit := kitOf(t, s)
	if len(s.Warnings) == 0 || len(s.Results().Design.CrossGenre) == 0 ||
		!bytes.Contains(kit["sentences.jsonl"].Data, []byte("plantedname")) {
		t.Fatal("the corpus lacks its repairs, its sources or its planted words")
	}
	shared := strings.ToLower(string(kit[study.RecipeFile].Data) + string(kit[study.ResultsFile].Data) +
		reports(t, s.Results()))
	for _, word := range []string{"planted", "zorvath", "velmora"} {
		if strings.Contains(shared, word) {
			t.Errorf("%q is shared", word)
		}
	}
}

func TestMerge(t *testing.T) {
	both, first, second := withLookup(t, whole(2), small()), withLookup(t, whole(2), small()),
		withLookup(t, whole(2), small())
	addLabels(t, both, "a", missing("Mira"))
	addLabels(t, both, "b", missing("Oslo"))
	addLabels(t, first, "b", missing("Oslo"))
	addLabels(t, second, "a", missing("Mira"))
	merged := must(study.Merge(reread(t, first.Results()), reread(t, second.Results()), "second.json"))
	if resultsJSON(t, merged) != resultsJSON(t, both.Results()) || len(merged.Summary().Pairs) != 3 {
		t.Error("two people's results differ from one person's")
	}

	addLabels(t, second, "b", missing("Cork"))
	clash := must(study.Merge(first.Results(), second.Results(), "second.json")).Summary()
	if clash.Systems[2].Name != "b (2)" || !strings.Contains(clash.Warnings[0], `shown as "b (2)"`) {
		t.Errorf("got %q, with warnings %v", clash.Systems[2].Name, clash.Warnings)
	}

	o := small()
	o.Seed = 2
	_, err := study.Merge(first.Results(), start(whole(2), o).Results(), "second.json")
	refused(t, err, "second.json: the results' recipe differs from that of those before, in seed.")
}

func TestOnlyCountsAreReadBack(t *testing.T) {
	text := resultsJSON(t, withLookup(t, whole(2), small()).Results())
	forged := strings.Replace(text, `"tp": `, `"tp": 9`, 1)
	if resultsJSON(t, must(study.ReadResults("r.json", strings.NewReader(forged)))) != text {
		t.Error("a stored figure was trusted")
	}
	if recipe := must(study.ReadRecipe("r.json", strings.NewReader(text))); recipe.Splits.N != 3 {
		t.Errorf("the recipe inside is %+v", recipe)
	}
	for _, c := range [][3]string{
		{`"format": 1`, `"format": 2`, "a newer nerprobe"},
		{`"design": {`, `"other": {`, "it has no counts"},
		{`"sentences": "`, `"sentences": ";`, "do not fit the set"},
		{`;0:1`, `;0:2`, "do not fit the set"},
		{`;0:1`, `;99:1`, "do not fit the set"},
		{`"documents": "0 `, `"documents": "999 `, "not described as it should be"},
		{`"sources": "0 `, `"sources": "-1 `, "this is not a study's results"},
		{`"counts": [`, `"counts": [` + strings.Repeat("{},", 60), "at most 50 systems"},
		{`"counts": [`, `"counts": [` + strings.Repeat("{},", 1<<20), "passes the limit"},
	} {
		_, err := study.ReadResults("r.json", strings.NewReader(strings.Replace(text, c[0], c[1], 1)))
		refused(t, err, c[2])
	}
}

func FuzzResults(f *testing.F) {
	o := small()
	o.Perturbations, o.Splits.N = []perturb.Spec{{Set: "1"}}, 2
	var parts struct {
		Format, Recipe, Design, Counts json.RawMessage
	}
	check(f, json.Unmarshal([]byte(resultsJSON(f, withLookup(f, whole(1), o).Results())), &parts))
	f.Add(must(json.Marshal(parts)))
	f.Fuzz(func(t *testing.T, text []byte) {
		if results, err := study.ReadResults("results.json", bytes.NewReader(text)); err == nil {
			reports(t, must(study.Merge(results, reread(t, results), "again.json")))
		}
	})
}
