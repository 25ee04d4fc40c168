package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/format"
	"nerprobe/internal/property"
	"nerprobe/ui"
)

// A savingHost is a browser that only keeps the last file saved.
type savingHost struct {
	ui.Host
	saved bytes.Buffer
}

func (*savingHost) Show(string, string) {}
func (*savingHost) Waiting() []string   { return nil }

func (h *savingHost) Save(_ string, write func(io.Writer) error) error {
	h.saved.Reset()
	return write(&h.saved)
}

// randomLabels writes the same few sentences with any labels, ill-formed ones too.
func randomLabels(t *rapid.T, word string) []byte {
	var text bytes.Buffer
	for sentence := range 5 {
		fmt.Fprintf(&text, "Mira\tB-PER\n%s%d\tO\n", word, sentence)
		for _, token := range []string{"Voss", "Oslo"} {
			fmt.Fprintf(&text, "%s\t%s\n", token, rapid.SampledFrom([]string{"O", "B-PER", "B-LOC", "I-LOC"}).Draw(t, "label"))
		}
		text.WriteString("\n")
	}
	return text.Bytes()
}

func TestThePagesResultsEqualTheCommands(outer *testing.T) {
	property.Check(outer, func(t *rapid.T) {
		dir, host := outer.TempDir(), new(savingHost)
		outer.Chdir(dir)
		page := ui.New(host)
		drop := func(name, word string) {
			text := randomLabels(t, word)
			if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
				t.Fatal(err)
			}
			page.Handle(ui.Event{Action: "drop", Files: []format.Input{format.Bytes(name, text)}})
		}
		same := func(export string, args ...string) {
			page.Handle(ui.Event{Action: "export", Value: export})
			if want := mustRun(outer, args...); host.saved.String() != want {
				t.Fatalf("the page saves\n%s\nand %v prints\n%s", &host.saved, args, want)
			}
		}
		settings, flags := ui.Fields{}, []string{}
		for _, choice := range [][2]string{{"repair", "discard"}, {"seed", "7"}, {"map", "LOC=GPE"}, {"only-types", "PER"}} {
			if rapid.Bool().Draw(t, choice[0]) {
				settings[choice[0]], flags = choice[1:], append(flags, "--"+choice[0], choice[1])
			}
		}
		page.Handle(ui.Event{Action: "choose", Fields: settings})
		drop("train.conll", "sang")
		drop("test.conll", "left")
		files := []string{"crf.conll", "bert.txt"}[:rapid.IntRange(1, 2).Draw(t, "systems")]
		score := []string{"score", "--format", "json", "--gold", "train.conll", "--gold", "test.conll"}
		for _, name := range files {
			drop(name, "left")
			score = append(score, "--pred", name)
		}
		same("scores json", append(score, flags...)...)
		if rapid.IntRange(0, 4).Draw(t, "with a study") == 0 {
			mustRun(outer, append([]string{"study", "init", "train.conll", "test.conll", "--out", "kit"}, flags...)...)
			mustRun(outer, append([]string{"study", "add", "kit"}, files...)...)
			same("study json", "study", "report", "kit", "--format", "json")
		}
	})
}

func TestFilesThatOnlyShareANameAreTwoSystems(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, label := range map[string]string{"gold": "B-LOC", "bert": "O", "crf": "B-PER"} {
		if err := os.Mkdir(name, 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name+"/test.conll", []byte("Mira\tB-PER\nleft\tO\nOslo\t"+label+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for prefix, want := range map[string]string{"": "2 systems", "mine=": "1 system"} {
		var out, messages strings.Builder
		run([]string{"score", "--gold", "gold/test.conll", "--pred", prefix + "bert/test.conll", "--pred", prefix + "crf/test.conll"},
			&console{out: &out, err: &messages})
		if !strings.Contains(out.String(), want) {
			t.Errorf("with %q:\n%s%s", prefix, &messages, &out)
		}
	}
}
