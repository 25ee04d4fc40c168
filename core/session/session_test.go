package session

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
	"nerprobe/core/format/bundle"
	"nerprobe/core/study"
)

// labelled is a file of a few sentences about a word, in which Oslo has some label.
func labelled(name, word, label string) format.Input {
	var text strings.Builder
	for i := range 6 {
		fmt.Fprintf(&text, "Mira\tB-PER\n%s%d\tO\nOslo\t%s\n\n", word, i, label)
	}
	return format.Bytes(name, []byte(text.String()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func scoredSession(watcher Watcher) *Session {
	return must(New(watcher).Add([]format.Input{
		labelled("train.conll", "sang", "B-LOC"), labelled("test.conll", "left", "B-LOC"), labelled("mine.conll", "left", "O"),
	}, ""))
}

func savedWorkOf(s *Session) *zip.Reader {
	var saved bytes.Buffer
	if err := s.SaveWork(&saved); err != nil {
		panic(err)
	}
	return must(zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len())))
}

// rezipped changes the files of an archive, and adds others.
func rezipped(archive *zip.Reader, edit func(name string, data []byte) []byte, more ...bundle.File) []format.Input {
	for _, f := range archive.File {
		data := edit(f.Name, must(io.ReadAll(must(f.Open()))))
		if data != nil {
			more = append(more, copyOf(f.Name, format.Bytes("", data)))
		}
	}
	var out bytes.Buffer
	if err := bundle.Pack(&out, more); err != nil {
		panic(err)
	}
	return []format.Input{format.Bytes("work.zip", out.Bytes())}
}

func TestScoresAndTheStudyTestOnOnePart(t *testing.T) {
	names := []string{"train", "dev", "test", "gold"}
	for chosen := 1; chosen < 1<<len(names); chosen++ {
		var inputs []format.Input
		for i, name := range names {
			if chosen>>i&1 == 1 {
				inputs = append(inputs, labelled(name+".conll", name, "B-LOC"))
			}
		}
		if s := must(New(nil).Add(inputs, Gold)); !s.SharesTest() || s.Corpus().Gold.Test.Len() != 6 {
			t.Errorf("%s: the %s part is scored, and the study tests on another", describe(inputs), s.Corpus().Part)
		}
	}
}

func TestARenameScoresNothingAgain(t *testing.T) {
	s := scoredSession(nil)
	before := must(s.Evaluation())
	after := must(must(s.Describe(s.Store().Runs[0].ID, "ours", "70")).Evaluation())
	if own := after.Systems[0]; own.Name != "ours" || *own.Reported != 0.7 || after.Explorer().Runs[0].Label != "ours" ||
		&own.Conventions[0] != &before.Systems[0].Conventions[0] || before.Systems[0].Name != "mine" {
		t.Errorf("%s has become %s, or was scored again", before.Systems[0].Name, own.Name)
	}
}

type cancelling struct{ on bool }

var errStop = errors.New("stop")

func (*cancelling) Announce(string) {}

func (c *cancelling) Progress(string) func(int, int) error {
	return func(int, int) error { return map[bool]error{true: errStop}[c.on] }
}

func TestACancelledStepLeavesNoTrace(t *testing.T) {
	watcher := new(cancelling)
	s, more := scoredSession(watcher), []format.Input{labelled("theirs.conll", "left", "B-PER")}
	watcher.on = true
	if _, err := s.Add(more, ""); !errors.Is(err, errStop) {
		t.Fatalf("the step gave %v", err)
	}
	if e := must(s.Evaluation()); len(e.Systems) != 1 {
		t.Errorf("there are %d systems", len(e.Systems))
	}
	watcher.on = false
	if e := must(must(s.Add(more, "")).Evaluation()); len(e.Systems) != 2 {
		t.Errorf("there are %d systems", len(e.Systems))
	}
}

func TestHistoryIsBoundedByStepsAndByMemory(t *testing.T) {
	undoable := func(h *History) (steps int) {
		for ; h.Undoes() != ""; steps++ {
			h.Undo()
		}
		return steps
	}
	for size, want := range map[int64]int{0: MaxSteps, MaxHeldBytes: MaxHistoryBytes / MaxHeldBytes} {
		h := NewHistory(New(nil))
		for range MaxSteps + 10 {
			next := h.Present().Clear()
			next.Kept = []*File{next.newFile(Unused, 1, format.Input{Name: "large", Size: size})}
			h.Push("add a file", next)
		}
		if got := undoable(h); got != want {
			t.Errorf("with files of %d bytes, %d steps can be undone, want %d", size, got, want)
		}
	}
}

func TestSavedWorkIsAKitThatOthersCanFill(t *testing.T) {
	saved := savedWorkOf(scoredSession(nil))
	kit := must(study.Open("work.zip", saved, 0))
	if !slices.Equal(kit.Systems(), []string{"mine"}) || len(kit.Warnings) > 0 {
		t.Fatalf("the kit has %v, and warns of %v", kit.Systems(), kit.Warnings)
	}
	task := kit.Tasks()[0]
	if err := kit.Add(must(kit.Run(task, nil))); err != nil {
		t.Fatal(err)
	}
	added := kit.PredictionFile(task.System, task.Job)
	s := must(New(nil).Add(rezipped(saved, func(_ string, data []byte) []byte { return data }, added), ""))
	if got := must(s.Study()).Systems(); !slices.Equal(got, kit.Systems()) || len(s.Store().Runs[0].Files) != 1 {
		t.Errorf("the work opens with %v, want %v", got, kit.Systems())
	}
}

func TestDamagedOrNewerWorkIsRefused(t *testing.T) {
	saved := savedWorkOf(scoredSession(nil))
	for _, c := range []struct{ file, old, replacement, want string }{
		{workFile, `"format":1`, `"format":2`, "Use a newer nerprobe"},
		{workFile, `"files":[`, `"files":[null,`, "damaged"},
		{workFile, `"runs":[`, `"runs":[{"id":1000},`, "damaged"},
		{workFile, `"recorded":null`, `"recorded":[{"run":1}]`, "damaged"},
		{workFile, `}`, ``, "damaged"},
		{"-0", "", "", "damaged"},
	} {
		_, err := New(nil).Add(rezipped(saved, func(name string, data []byte) []byte {
			switch {
			case !strings.HasSuffix(name, c.file):
				return data
			case c.old == "":
				return nil
			}
			return bytes.Replace(data, []byte(c.old), []byte(c.replacement), 1)
		}), "")
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func FuzzSavedWork(f *testing.F) {
	saved := savedWorkOf(scoredSession(nil))
	f.Add(must(io.ReadAll(must(saved.Open(workFolder + "/" + workFile)))))
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := New(nil).Add(rezipped(saved, func(name string, data []byte) []byte {
			return map[bool][]byte{true: append([]byte{}, text...), false: data}[strings.HasSuffix(name, workFile)]
		}), "")
		if err != nil {
			return
		}
		s.Waiting()
		if e, _ := s.Evaluation(); e != nil && len(e.Systems) > len(s.Store().Runs) {
			t.Errorf("%d runs give %d systems", len(s.Store().Runs), len(e.Systems))
		}
	})
}

func TestARecipeFromTheCommandLineFitsACorpusWithoutATestPart(t *testing.T) {
	inputs := []format.Input{labelled("train.conll", "sang", "B-LOC"), labelled("gold.conll", "left", "B-LOC")}
	var text bytes.Buffer
	if err := must(study.NewRecipe(must(format.Read(inputs, format.Options{})).Corpus, study.Options{})).Write(&text); err != nil {
		t.Fatal(err)
	}
	s := must(New(nil).Add(append(inputs, format.Bytes("recipe.json", text.Bytes())), Gold))
	if s.Followed() == nil || len(s.Corpus().Loaded.Corpus.In(corpus.Test)) != 6 {
		t.Errorf("the recipe waits: %v", s.Waiting())
	}
}
