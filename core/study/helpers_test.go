package study_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/evaluation"
	"nerprobe/core/predict"
	"nerprobe/core/random"
	"nerprobe/core/report"
	"nerprobe/core/split"
	"nerprobe/core/study"
	"nerprobe/core/tagger"
)

// documents makes n documents for each of the given splits and of three sources, as [corpustest.Parse] reads them.
// Every document opens with the same sentence, so that twins abound.
func documents(n int, splits ...string) [][]string {
	s := random.New(1, "documents")
	pick := func(words string) string { all := strings.Fields(words); return all[s.Below(len(all))] }
	var all [][]string
	for _, part := range splits {
		for i := range 3 * n {
			lines := []string{"# " + part + " " + []string{"bn", "nw", "wb"}[i%3], "thanks Zorvath/B-PERSON"}
			for range 2 + s.Below(3) {
				lines = append(lines, fmt.Sprintf("%s/B-PERSON %s %s/B-GPE %s w%d",
					pick("Mira Zorvath Kell Priya Sean Dana Quillon"), pick("left saw Ostrel/I-PERSON"),
					pick("Oslo Cork Velmora Dana Lima"), pick("today/B-DATE again Teva/B-ORG"), s.Below(1000)))
			}
			all = append(all, lines)
		}
	}
	return all
}

func parse(documents [][]string) *corpus.Corpus {
	return corpustest.Parse(slices.Concat(documents...)...)
}

func whole(n int) *corpus.Corpus { return parse(documents(n, "train", "dev", "test")) }

func small() study.Options {
	o := study.Options{Draws: 2, Splits: split.Spec{N: 3}}
	o.Seed, o.Genres = 1, corpus.Genres{"bn": "news", "nw": "news"}
	return o
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}

// A growing kit takes the place of itself with more predictions.
type growing struct{ *study.Kit }

func (g *growing) add(predictions ...*predict.Prediction) { g.Kit = must(g.With(predictions...)) }

func (g *growing) retype(renamed map[string]string, onlyTypes []string) error {
	s, err := g.Retyped(evaluation.Settings{Map: renamed, OnlyTypes: onlyTypes})
	if err == nil {
		g.Kit = must(s.With(g.Predictions()...))
	}
	return err
}

func opening(kit *study.Kit, err error) *growing { return &growing{must(kit, err)} }
func blank(s *study.Study, err error) *growing   { return opening(must(s, err).With()) }

func start(c *corpus.Corpus, o study.Options) *growing {
	return blank(study.New(c, must(study.NewRecipe(c, o)), nil, o.Lists...))
}

// finish does the missing tasks of the named built-in systems, or of all.
func finish(t testing.TB, s *growing, systems ...string) *growing {
	t.Helper()
	for _, task := range s.Tasks() {
		if s.Done(task.System, task.Job) == nil && (len(systems) == 0 || slices.Contains(systems, task.System)) {
			s.add(must(s.Run(task, nil))...)
		}
	}
	return s
}

func withLookup(t testing.TB, c *corpus.Corpus, o study.Options) *growing {
	t.Helper()
	return finish(t, start(c, o), tagger.Lookup)
}

func resultsJSON(t testing.TB, r *study.Results) string {
	t.Helper()
	var out strings.Builder
	check(t, r.Summary().Write(&out))
	return out.String()
}

func reread(t testing.TB, r *study.Results) *study.Results {
	t.Helper()
	return must(study.ReadResults("results.json", strings.NewReader(resultsJSON(t, r))))
}

// reports writes the report in every format of the core, and the list of shared words.
func reports(t testing.TB, r *study.Results) string {
	t.Helper()
	var out strings.Builder
	d := report.Study(r.Summary())
	d.Sections = append(d.Sections, report.StudyWords(r.Summary()))
	for _, format := range []report.Format{report.Text, report.JSON, report.Markdown, report.CSV, report.LaTeX} {
		check(t, report.Write(&out, d, format))
	}
	return out.String()
}

func kitOf(t testing.TB, s *growing) fstest.MapFS {
	t.Helper()
	kit := fstest.MapFS{}
	for _, file := range s.Files() {
		var out bytes.Buffer
		check(t, file.Write(&out))
		kit[file.Name] = &fstest.MapFile{Data: out.Bytes()}
	}
	return kit
}

func edit(t testing.TB, kit fstest.MapFS, name, old, replacement string) {
	t.Helper()
	if !bytes.Contains(kit[name].Data, []byte(old)) {
		t.Fatalf("%s has no %q", name, old)
	}
	kit[name] = &fstest.MapFile{Data: bytes.Replace(kit[name].Data, []byte(old), []byte(replacement), 1)}
}

// labelsFile is a prediction file as another tool writes it. relabel changes each sentence's gold labels in place.
func labelsFile(s *growing, system string, job study.Job, relabel func(tokens, labels []string)) []byte {
	sets := map[string][][]string{}
	for _, name := range job.Tag {
		set := must(s.Set(name))
		for sentence := range set.Len() {
			labels := set.Labels(sentence, corpus.BIOES)
			relabel(set.Tokens(sentence), labels)
			sets[name] = append(sets[name], labels)
		}
	}
	return must(json.Marshal(map[string]any{
		"format": 2, "kit": s.ID, "job": job.Name, "labels": sets,
		"system": map[string]any{"name": system, "library": "toolkit", "version": "2.1",
			"settings": map[string]any{"beam": 4}},
	}))
}

func addLabels(t testing.TB, s *growing, system string, relabel func(tokens, labels []string)) {
	t.Helper()
	s.add(must(s.ReadPredictions("p.json", bytes.NewReader(labelsFile(s, system, s.Jobs[0], relabel))))...)
}

// missing is a system that finds everything but the entities of one token with the given text.
func missing(token string) func(tokens, labels []string) {
	return func(tokens, labels []string) {
		for i := range tokens {
			if tokens[i] == token && strings.HasPrefix(labels[i], "S-") {
				labels[i] = "O"
			}
		}
	}
}
