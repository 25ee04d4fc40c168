package ui

import (
	"archive/zip"
	"bytes"
	"html"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"nerprobe/core/format"
	"nerprobe/public/demo"
)

// A browser stands in for the real one: it keeps what is shown and saved, and the events that a crash would replay.
type browser struct {
	t       rapid.TB
	app     *App
	html    string
	saved   map[string][]byte
	setup   []byte
	tasks   []string
	kept    []Event
	waiting []string
}

func openTab(t rapid.TB) *browser {
	b := &browser{t: t, saved: map[string][]byte{}}
	b.app = New(b)
	return b
}

func (b *browser) Show(region, html string) {
	if region == "app" {
		b.html = html
	}
}

func (b *browser) Copy(text string)  { b.saved["clipboard"] = []byte(text) }
func (b *browser) Waiting() []string { return b.waiting }
func (b *browser) StopJobs()         { b.tasks = nil }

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

// run is the id of the first run of a system, as its controls send it.
func (b *browser) run(name string) string {
	b.t.Helper()
	for _, r := range b.app.session().Runs() {
		if r.System == name || r.Label == name {
			return strconv.Itoa(r.ID)
		}
	}
	b.t.Fatalf("there is no system %s among %v", name, b.systems())
	return ""
}

func (b *browser) systems() (labels []string) {
	for _, r := range b.app.session().Runs() {
		labels = append(labels, r.Label)
	}
	return labels
}

func (b *browser) hasSystems(wanted ...string) {
	b.t.Helper()
	if got := b.systems(); !slices.Equal(got, wanted) {
		b.t.Fatalf("the systems are %q, want %q", got, wanted)
	}
}

// file is the id of the last file of some name.
func (b *browser) file(name string) string {
	b.t.Helper()
	for _, f := range slices.Backward(b.app.session().Kept) {
		if f.Name == name {
			return strconv.Itoa(f.ID)
		}
	}
	b.t.Fatalf("there is no file %s", name)
	return ""
}

// on turns to a screen, and checks its text.
func (b *browser) on(screen string, wanted ...string) {
	b.t.Helper()
	b.do("go", screen)
	b.shows(wanted...)
}

var screens = []string{"data", "scores", "errors", "robustness", "splits", "report"}

var tags = regexp.MustCompile(`(<[^>]*>|\s)+`)

func (b *browser) text() string { return html.UnescapeString(tags.ReplaceAllString(b.html, " ")) }

// shows checks the screen's text. A leading "!" asks for absence.
func (b *browser) shows(wanted ...string) {
	b.t.Helper()
	text := b.text()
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

// inFolder gives files as a browser does when they come several at once.
func inFolder(files ...format.Input) []format.Input {
	files = slices.Clone(files)
	for i := range files {
		files[i].Named = false
	}
	return files
}

func contents(in format.Input) []byte {
	file, _ := in.Open() // it is in memory
	text, _ := io.ReadAll(io.NewSectionReader(file, 0, in.Size))
	return text
}

// edited is a file with other contents under another name.
func edited(in format.Input, name string, edit func([]byte) []byte) format.Input {
	return format.Bytes(name, edit(contents(in)))
}

func renamed(in format.Input, name string) format.Input {
	return format.Bytes(name, contents(in))
}
