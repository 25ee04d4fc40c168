package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/format"
	"nerprobe/internal/property"
	"nerprobe/ui"
)

// A tab is the page without a browser.
type tab struct {
	app   *ui.App
	html  string
	saved []byte
}

func openTab() *tab {
	t := &tab{}
	t.app = ui.New(t)
	return t
}

func (t *tab) Show(region, html string) {
	if region == "app" {
		t.html = html
	}
}

func (t *tab) Save(_ string, write func(io.Writer) error) error {
	var out bytes.Buffer
	err := write(&out)
	t.saved = out.Bytes()
	return err
}

func (*tab) Copy(string)                       {}
func (*tab) Waiting() []string                 { return nil }
func (*tab) StartJobs([]byte, []string, int)   {}
func (*tab) StopJobs()                         {}
func (t *tab) do(action, value string)         { t.app.Handle(ui.Event{Action: action, Value: value}) }
func (t *tab) fill(action string, f ui.Fields) { t.app.Handle(ui.Event{Action: action, Fields: f}) }

func (t *tab) export(what string) []byte {
	t.saved = nil
	t.do("export", what+" json")
	return t.saved
}

// A workload is a corpus, some systems' files for it, and the choices for scoring them.
type workload struct {
	files         map[string][]byte
	parts, tagged []string
	choices       map[string]string // by flag
}

// anyWorkload gives corpora of different numbers no sentence in common, and some other types.
func anyWorkload(t *rapid.T, number int) workload {
	types := []string{"PER", "LOC", "ORG", "group", "product"}[number : number+3]
	w := workload{files: map[string][]byte{}}
	write := func(name, text string, labels []string) string {
		var out bytes.Buffer
		asJSON := rapid.Bool().Draw(t, "JSON")
		for i := 0; i < len(labels); i += 2 {
			name, place := fmt.Sprint([]string{"Mira", "Teo", "Ines"}[number], i%6), fmt.Sprint(text, number, "-", i)
			if asJSON {
				fmt.Fprintf(&out, `{"tokens": [%q, "left", %q], "ner_tags": [%q, "O", %q]}`+"\n", name, place, labels[i], labels[i+1])
			} else {
				fmt.Fprintf(&out, "%s\t%s\nleft\tO\n%s\t%s\n\n", name, labels[i], place, labels[i+1])
			}
		}
		name += map[bool]string{true: ".jsonl", false: ".conll"}[asJSON]
		w.files[name] = out.Bytes()
		return name
	}
	gold := make([]string, 2*rapid.IntRange(6, 15).Draw(t, "sentences"))
	for i := range gold {
		gold[i] = "B-" + types[i%3]
	}
	tested := rapid.SampledFrom([]string{"test", "gold"}).Draw(t, "tested")
	for _, part := range append([]string{tested}, rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"train", "dev"}), 0, 2, rapid.ID).Draw(t, "parts")...) {
		w.parts = append(w.parts, write(part, part, gold))
	}
	for _, system := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"bert", "crf", "flair"}), 1, 3, rapid.ID).Draw(t, "systems") {
		labels := slices.Clone(gold)
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, len(gold)-1), 1, 12).Draw(t, "errors") {
			labels[at] = rapid.SampledFrom([]string{"O", "B-" + types[(at+1)%3], "I-" + types[(at+2)%3]}).Draw(t, "label")
		}
		w.tagged = append(w.tagged, write(fmt.Sprint(system, number, "-pred"), tested, labels))
	}
	w.choices = map[string]string{"seed": "7", "repair": "discard", "map": types[1] + "=" + types[2], "only-types": types[0] + "," + types[2]}
	for _, name := range slices.Sorted(maps.Keys(w.choices)) {
		if !rapid.Bool().Draw(t, name) {
			delete(w.choices, name)
		}
	}
	return w
}

// give hands a workload to the page, in any order and with steps that are taken back.
func (w workload) give(t *rapid.T, page *tab, corpusFirst bool) {
	names := rapid.Permutation(slices.Concat(w.parts, w.tagged)).Draw(t, "order")
	drop := func(names ...string) {
		var files []format.Input
		for _, name := range names {
			files = append(files, format.Bytes(name, w.files[name]))
		}
		page.app.Handle(ui.Event{Action: "drop", Files: files})
	}
	if corpusFirst {
		drop(w.parts...)
		names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(w.parts, name) })
	}
	for len(names) > 0 {
		n := rapid.IntRange(1, len(names)).Draw(t, "together")
		drop(names[:n]...)
		switch rapid.IntRange(0, 5).Draw(t, "detour") {
		case 1:
			drop(names[:n]...)
		case 2:
			page.do("undo", "")
			page.do("redo", "")
		case 3:
			page.app.Handle(ui.Event{Action: "add-corpus", Files: []format.Input{format.Bytes("test.conll", []byte("Orsk\tB-wrong\n"))}})
			page.do("undo", "")
		case 4:
			page.do("go", "report")
		}
		names = names[n:]
	}
	if fields := (ui.Fields{}); len(w.choices) > 0 {
		for name, value := range w.choices {
			fields[name] = []string{value}
		}
		page.fill("choose", fields)
	}
}

func (w workload) flags() (flags []string) {
	for _, name := range slices.Sorted(maps.Keys(w.choices)) {
		flags = append(flags, "--"+name, w.choices[name])
	}
	return flags
}

func (w workload) scoreArgs(t *rapid.T, folder string) []string {
	args := append([]string{"score", "--format", "json"}, w.flags()...)
	for _, name := range rapid.Permutation(slices.Concat(w.parts, w.tagged)).Draw(t, "arguments") {
		args = append(args, map[bool]string{true: "--gold", false: "--pred"}[slices.Contains(w.parts, name)], filepath.Join(folder, name))
	}
	return args
}

func outputOf(t *rapid.T, in io.Reader, args ...string) []byte {
	var out, said bytes.Buffer
	if status := run(args, &console{in: in, out: &out, err: &said}); status != 0 {
		t.Fatalf("nerprobe %s: %s", strings.Join(args, " "), &said)
	}
	return out.Bytes()
}

// overBridge asks as the Python package does, with the files in memory.
func (w workload) overBridge(t *rapid.T) []byte {
	names := slices.Sorted(maps.Keys(w.files))
	request, _ := json.Marshal(map[string]any{"do": "run", "args": w.scoreArgs(t, ""), "files": names})
	message := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(1+len(names))), uint64(len(request)))
	for _, name := range names {
		message, request = binary.LittleEndian.AppendUint64(message, uint64(len(w.files[name]))), append(request, w.files[name]...)
	}
	reply := outputOf(t, bytes.NewReader(append(message, request...)), "bridge")
	return reply[3*8+binary.LittleEndian.Uint64(reply[8:]):]
}

type scored struct {
	Micro  map[string]any
	ByType any `json:"by_type"`
}

// figures spells out the scores and paired tests in the JSON of scores or of a study, in an order of its own.
func figures(t *rapid.T, text []byte) string {
	var r struct {
		Systems []struct {
			Name string
			scored
			Standard *scored
		}
		Pairs []struct {
			A, B          string
			Difference, P float64
			Holm          float64 `json:"p_holm"`
		}
	}
	if err := json.Unmarshal(text, &r); err != nil || len(r.Systems) == 0 {
		t.Fatalf("there are no scores in %q: %v", text, err)
	}
	var all []string
	for _, s := range r.Systems {
		if s.Standard != nil {
			s.scored = *s.Standard
		}
		all = append(all, fmt.Sprint(s.Name, s.scored))
	}
	for _, p := range r.Pairs {
		if p.A > p.B {
			p.A, p.B, p.Difference = p.B, p.A, 0-p.Difference
		}
		all = append(all, fmt.Sprint(p))
	}
	return strings.Join(slices.Sorted(slices.Values(all)), "\n")
}

func TestEveryFigureHasOneSource(t *testing.T) {
	scratch := t.TempDir()
	property.CheckFew(t, func(t *rapid.T) {
		w := anyWorkload(t, 0)
		folder, err := os.MkdirTemp(scratch, "")
		for name, data := range w.files {
			err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o666))
		}
		if err != nil {
			t.Fatal(err)
		}
		want := figures(t, outputOf(t, nil, w.scoreArgs(t, folder)...))

		kit := filepath.Join(folder, "kit")
		args := append([]string{"study", "init", "--out", kit, "--skip", "splits,cross-genre", "--set", "1"}, w.flags()...)
		for _, name := range w.parts {
			args = append(args, filepath.Join(folder, name))
		}
		outputOf(t, nil, args...)
		for _, name := range rapid.Permutation(w.tagged).Draw(t, "added") {
			outputOf(t, nil, "study", "add", kit, strings.TrimSuffix(name, filepath.Ext(name))+"="+filepath.Join(folder, name))
		}
		page := openTab()
		w.give(t, page, false)
		for source, text := range map[string][]byte{
			"the bridge": w.overBridge(t), "study report": outputOf(t, nil, "study", "report", kit, "--format", "json"),
			"the page's scores": page.export("scores"), "the page's study": page.export("study"),
		} {
			if got := figures(t, text); got != want {
				t.Fatalf("%s has\n%s\nand score has\n%s", source, got, want)
			}
		}
		table := outputOf(t, nil, append(w.scoreArgs(t, folder), "--format", "csv")...)
		for _, screen := range []string{"scores", "report"} {
			page.do("go", screen)
			for _, row := range regexp.MustCompile(`(?m)^\w+-pred,(\d+\.\d\d),`).FindAllSubmatch(table, -1)[:len(w.tagged)] {
				if !strings.Contains(page.html, string(row[1])) {
					t.Fatalf("the %s screen lacks %s", screen, row[0])
				}
			}
		}
	})
}

func TestAfterAnotherCorpusTheScoresAreAFreshPages(t *testing.T) {
	property.CheckFew(t, func(t *rapid.T) {
		first, second := anyWorkload(t, 0), anyWorkload(t, rapid.IntRange(1, 2).Draw(t, "corpus"))
		used, fresh := openTab(), openTab()
		first.give(t, used, false)
		used.fill("plan-splits", ui.Fields{"n": {"2"}})
		second.give(t, used, true)
		second.give(t, fresh, true)
		for _, what := range []string{"scores", "study"} {
			got := figures(t, used.export(what))
			if want := figures(t, fresh.export(what)); got != want {
				t.Fatalf("the %s are\n%s\nand a fresh page has\n%s", what, got, want)
			}
		}
	})
}
