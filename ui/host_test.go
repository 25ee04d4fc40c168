package ui

import (
	"archive/zip"
	"bytes"
	"html"
	"io"
	"regexp"
	"strings"
	"testing"

	"nerprobe/core/format"
	"nerprobe/public/demo"
)

// A browser stands in for the real one: it keeps what is shown and saved, and the events that a crash would replay.
type browser struct {
	t     *testing.T
	app   *App
	html  string
	saved map[string][]byte
	setup []byte
	tasks []string
	kept  []Event
}

func openTab(t *testing.T) *browser {
	b := &browser{t: t, saved: map[string][]byte{}}
	b.app = New(b)
	return b
}

func (b *browser) Show(region, html string) {
	if region == "app" {
		b.html = html
	}
}

func (b *browser) Copy(text string)   { b.saved["clipboard"] = []byte(text) }
func (b *browser) Cancelled() bool    { return false }
func (b *browser) NextAction() string { return "" }
func (b *browser) StopJobs()          { b.tasks = nil }

func (b *browser) StartJobs(setup []byte, tasks []string, _ int) { b.setup, b.tasks = setup, tasks }

func (b *browser) Save(name string, write func(io.Writer) error) error {
	var out bytes.Buffer
	err := write(&out)
	b.saved[name] = out.Bytes()
	return err
}

func (b *browser) send(e Event) {
	if b.app.Handle(e) {
		b.kept = append(b.kept, e)
	}
}

func (b *browser) do(action, value string) { b.send(Event{Action: action, Value: value}) }

func (b *browser) add(action string, files ...format.Input) {
	b.send(Event{Action: action, Files: files})
}

// fill sends a form, given as names and values in turn.
func (b *browser) fill(action, value string, pairs ...string) {
	fields := Fields{}
	for i := 0; i < len(pairs); i += 2 {
		fields[pairs[i]] = append(fields[pairs[i]], pairs[i+1])
	}
	b.send(Event{Action: action, Value: value, Fields: fields})
}

// work does up to n of the waiting jobs.
func (b *browser) work(n int) {
	b.t.Helper()
	var worker JobWorker
	worker.SetUp(b.setup)
	for _, task := range b.tasks[:min(n, len(b.tasks))] {
		result, err := worker.Run(task, func(float64) {})
		if err != nil {
			b.t.Fatal(err)
		}
		b.send(Event{Action: "job-done", Value: task, Bytes: result})
	}
}

var tags = regexp.MustCompile(`(<[^>]*>|\s)+`)

// shows checks the screen's text. A leading "!" asks for absence.
func (b *browser) shows(wanted ...string) {
	b.t.Helper()
	text := html.UnescapeString(tags.ReplaceAllString(b.html, " "))
	for _, want := range wanted {
		if want, absent := strings.CutPrefix(want, "!"); strings.Contains(text, want) == absent {
			b.t.Fatalf("%q should be shown: %v. The screen has:\n%.3000s", want, !absent, text)
		}
	}
}

// unzipped gives the files of a saved archive whose names match, under another folder.
func (b *browser) unzipped(name, pattern, folder string) []format.Input {
	b.t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(b.saved[name]), int64(len(b.saved[name])))
	if err != nil {
		b.t.Fatal(name, err)
	}
	var files []format.Input
	for _, f := range archive.File {
		if regexp.MustCompile(pattern).MatchString(f.Name) {
			r, _ := f.Open()
			data, _ := io.ReadAll(r)
			files = append(files, format.Bytes(folder+f.Name, data))
		}
	}
	return files
}

// conll makes a file from sentences such as "Mira/B-PER left".
func conll(name string, sentences ...string) format.Input {
	var text strings.Builder
	for _, sentence := range sentences {
		for word := range strings.FieldsSeq(sentence) {
			if !strings.Contains(word, "/") {
				word += "/O"
			}
			text.WriteString(strings.Replace(word, "/", "\t", 1) + "\n")
		}
		text.WriteString("\n")
	}
	return format.Bytes(name, []byte(text.String()))
}

func demoFiles() []format.Input {
	var files []format.Input
	for _, file := range demo.Corpus() {
		files = append(files, format.Bytes(file.Name, file.Data))
	}
	return files
}
