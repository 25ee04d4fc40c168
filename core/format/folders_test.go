package format

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
)

// These write to memory, which cannot fail.

func zipOf(files map[string]string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		w, _ := archive.Create(name)
		_, _ = io.WriteString(w, files[name])
	}
	archive.Close()
	return out.String()
}

func tarOf(files map[string]string) string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		_ = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))})
		_, _ = io.WriteString(archive, files[name])
	}
	archive.Close()
	return out.String()
}

func gzipOf(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func renamed(files map[string]string, prefix, suffix string, pack func(string) string) map[string]string {
	out := map[string]string{}
	for name, text := range files {
		out[prefix+name+suffix] = pack(text)
	}
	return out
}

// outline gives each sentence with its split and source.
func outline(c *corpus.Corpus) []string {
	lines := corpustest.Show(c)
	for i := range lines {
		lines[i] = fmt.Sprintf("%s %s: %s", c.Sentences[i].Split, c.Source(i), lines[i])
	}
	return lines
}

var cluttered = map[string]string{
	"mail/train.txt": "a B-PER\n", "mail/test.txt": "b O\n", "blog/train.txt": "c O\n", "blog/dev.txt": "d O\n",
	"README": "Read me O\n", "LICENSE.txt": "MIT", "mail/.DS_Store": "\x00\x01", "__MACOSX/mail/._test.txt": "\x00\x05",
	"expected.json": `{"a": {"f1": 0.5}}`, "convert.py": "print(1)", "paper.pdf": "%PDF",
}

func TestPackagingDoesNotMatter(t *testing.T) {
	reversed := folderOf(cluttered)
	slices.Reverse(reversed)
	for name, inputs := range map[string][]Input{
		"loose":           folderOf(cluttered),
		"reversed":        reversed,
		"folder":          folderOf(renamed(cluttered, "/home/dev/test_run/corpus/", "", strings.Clone)),
		"each gzipped":    folderOf(renamed(cluttered, "c/", ".gz", gzipOf)),
		"zip":             textInput("c.zip", zipOf(cluttered)),
		"zip of a folder": textInput("c.ZIP", zipOf(renamed(cluttered, `c\`, "", strings.Clone))),
		"zip by content":  textInput("download", zipOf(cluttered)),
		"tar":             textInput("c.tar", tarOf(renamed(cluttered, "./", "", strings.Clone))),
		"tar.gz":          textInput("c.tar.gz", gzipOf(tarOf(cluttered))),
		"tgz by content":  textInput("-", gzipOf(tarOf(cluttered))),
		"tgz in a zip":    textInput("c.zip", zipOf(map[string]string{"c.tgz": gzipOf(tarOf(cluttered))})),
		"zip in a tgz":    textInput("c.tgz", gzipOf(tarOf(map[string]string{"c.zip": zipOf(cluttered)}))),
	} {
		t.Run(name, func(t *testing.T) {
			loaded := mustLoad(t, inputs, Options{})
			checkEqual(t, "sentences", outline(loaded.Corpus),
				[]string{"train blog: c", "train mail: a/B-PER", "dev blog: d", "test mail: b"})
			checkEqual(t, "skipped", len(loaded.Skipped), 7)
			checkWarnings(t, loaded)

			unpacked, err := Unpack(inputs, nil)
			if err != nil {
				t.Fatal(err)
			}
			checkEqual(t, "unpacked files", len(unpacked), 5)
			checkEqual(t, "unpacked", outline(mustLoad(t, unpacked, Options{}).Corpus), outline(loaded.Corpus))
		})
	}
}

func TestPredictionsComeInTheGoldsOrder(t *testing.T) {
	gold := mustLoad(t, folderOf(map[string]string{"g/a.txt": "1 O\n", "g/a-b.txt": "2 O\n", "g/a.b.txt": "3 O\n"}),
		Options{})
	files := map[string]string{"p/a.conll": "1 O\n", "p/a-b.conll": "2 O\n", "p/a.b.conll.gz": gzipOf("3 O\n")}
	predicted, err := ReadPrediction(textInput("p.zip", zipOf(files)), gold.Corpus, gold.Scheme, Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkText(t, predicted, corpustest.Show(gold.Corpus)...)
}

func TestSplitOfAPath(t *testing.T) {
	for want, names := range map[corpus.Split]string{
		corpus.Train: "train.txt eng.train fold1_train.ner wnut17train.conll TRAIN/a.txt test/train.txt Training.zip/a.txt " +
			"data/train-00000-of-00001.txt nerTrain.txt",
		corpus.Dev: "dev.conll eng.testa esp.testA valid.txt validation/a.txt development/bio/onto.bc.ner c/dev/a.txt dev/a.txt",
		corpus.Test: "eng.testb en_ewt-ud-test.iob2 Test.txt.gz ner_test/a.txt test/news/a.txt test.pred.conll " +
			"conll-2012-test/data/english/annotations/nw/dev_09_c2e/00/dev_09_c2e_0001.conll",
		corpus.Unsplit: "latest.txt contest/a.txt device.txt trains.txt /dev/stdin /dev/fd/63 /home/a/dev/corpus/a.txt " +
			"/tmp/test_run/a.txt /tmp/TestScore123/001/a.txt train_test.txt",
	} {
		for name := range strings.FieldsSeq(names) {
			checkEqual(t, name, SplitOf(name).String(), want.String())
		}
	}
}

func TestSourcesOfPaths(t *testing.T) {
	for names, want := range map[string]string{
		"c/train.txt c/test.txt":                                    ",",
		"eng.train eng.testa eng.testb":                             ",,",
		"train/a.txt test/a.conll":                                  ",",
		"train/news.txt test/news.txt test/web.txt":                 "news,news,web",
		"train/news/1.txt test/news/2.txt test/web/3.txt":           "news,news,web",
		"ud/en_ewt-ud-test.iob2 ud/en_pud-ud-test.iob2":             "ewt,pud",
		"wiki_fine-art_train.txt wiki_sport_dev.txt":                "fine-art,sport",
		"news_train.txt news_test.txt":                              ",",
		"train-00000-of-00002.txt train-00001-of-00002.txt":         ",",
		"news.zip/test.txt web.tar.gz/test.txt":                     "news,web",
		"wnut17train.conll wnut17test.conll":                        ",",
		"bio/train/onto.bc.ner bio/test/onto.bc.ner onto.wb.ner.gz": "bc,bc,wb",
		"onto.bc.ner": "bc",
	} {
		files := map[string]string{}
		for name := range strings.FieldsSeq(names) {
			files[name] = "x O\n"
		}
		sources := map[string]string{}
		for _, file := range mustLoad(t, folderOf(files), Options{}).Files {
			sources[file.Name] = file.Source
		}
		var got []string
		for name := range strings.FieldsSeq(names) {
			got = append(got, sources[name])
		}
		checkEqual(t, names, strings.Join(got, ","), want)
	}
}

func TestManyDocumentsAreNotSources(t *testing.T) {
	files := map[string]string{}
	for i := range 30 + 1 {
		files[fmt.Sprintf("c/doc%d.txt", i)] = fmt.Sprintf("# newdoc id = d%d-a\nw%d PER\n", i, i)
	}
	loaded := mustLoad(t, folderOf(files), Options{})
	checkEqual(t, "sources", loaded.Corpus.Sources, []string{""})
	checkWarnings(t, loaded, "likewise in 30 other files")
}

func TestDataThatFailsIsNeverSkipped(t *testing.T) {
	for name, text := range map[string]string{
		"extra.txt":   "a O\nb\nc O\n",
		"latin.txt":   "caf\xe9 O\n",
		"test.txt":    "no labels here\n",
		"more.conll":  "\x00\x00\x00",
		"more.txt.gz": gzipOf(cleanColumns)[:30],
		"more.zip":    zipOf(cluttered)[:200],
	} {
		_, err := Read(folderOf(map[string]string{"train.txt": cleanColumns, name: text}), Options{})
		checkRefusal(t, err, name)
	}
	loaded := mustLoad(t, folderOf(map[string]string{"train.txt": cleanColumns, "notes.txt": "Ask Teo about this.\n"}),
		Options{})
	checkWarnings(t, loaded, "notes.txt: the file is in no known format")

	checkText(t, mustLoad(t, textInput("README.md", cleanColumns), Options{}), firstLine, secondLine)
	_, err := Read(folderOf(map[string]string{"README.md": cleanColumns}), Options{})
	checkRefusal(t, err, "no sentences")
	_, err = Read(nil, Options{})
	checkRefusal(t, err, "no files")
}

func TestListsOfLabelsBesideACorpusAreNotPartOfIt(t *testing.T) {
	files := map[string]string{"train.txt": cleanColumns, "labels.txt": "O\nB-PER\nI-PER\n"}
	loaded := mustLoad(t, folderOf(files), Options{})
	checkText(t, loaded, firstLine, secondLine)
	checkEqual(t, "skipped", loaded.Skipped, []Skipped{{Name: "labels.txt", Why: "labels without tokens"}})
}

func TestBadArchivesAreRefused(t *testing.T) {
	files := map[string]string{"test.txt": strings.Repeat(cleanColumns+"\n", 100)}
	claim := func(size, packed uint64) string {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		_, _ = archive.CreateRaw(
			&zip.FileHeader{Name: "a.txt", Method: zip.Deflate, UncompressedSize64: size, CompressedSize64: packed},
		)
		archive.Close()
		return out.String()
	}
	var huge bytes.Buffer
	_ = tar.NewWriter(&huge).WriteHeader(&tar.Header{Name: "a.txt", Size: 5 << 30})
	nested := zipOf(files)
	for range 3 {
		nested = zipOf(map[string]string{"a.zip": nested})
	}
	packed := gzipOf(tarOf(files))
	for _, test := range []struct{ name, content, cause string }{
		{"a.zip", zipOf(map[string]string{"../a.txt": cleanColumns}), "outside the archive"},
		{"a.zip", zipOf(map[string]string{`C:\a.txt`: cleanColumns}), "outside the archive"},
		{"a.tar", tarOf(map[string]string{"a/../../a.txt": cleanColumns}), "outside the archive"},
		{"a.tar", tarOf(map[string]string{"/tmp/a.txt": cleanColumns}), "outside the archive"},
		{"a.zip", claim(5<<30, 0), "limit of 4 GB"},
		{"a.zip", claim(1<<30, 1<<20), "200 times its size"},
		{"a.tgz", gzipOf(huge.String()), "limit of 4 GB"},
		{"a.zip", nested, "3 deep"},
		{"a.zip", zipOf(files)[:100], "truncated"},
		{"a.tar", tarOf(files)[:1000], "truncated"},
		{"a.tar", tarOf(cluttered)[:2048], "truncated"},
		{"a.tgz", packed[:len(packed)/2], "truncated"},
		{"a.tgz", packed[:len(packed)-8] + "12345678", "damaged"},
		{"a.gz", gzipOf(cleanColumns)[:30], "truncated"},
		{"a.zip", zipOf(nil), "no files"},
		{"a.xlsx", zipOf(files), "Save it as CSV"},
	} {
		t.Run(test.name+" "+test.cause, func(t *testing.T) {
			_, err := Read(textInput(test.name, test.content), Options{})
			checkRefusal(t, err, test.cause)
		})
	}
}

func TestLargeFilesOfATarAreFetchedAgain(t *testing.T) {
	padding := strings.Repeat("# "+strings.Repeat("x", 1021)+"\n", 8<<10)
	files := map[string]string{"a.txt": "a O\n\n" + padding, "b.txt": "b O\n", "c.txt": "c O\n\n" + padding}
	checkText(t, mustLoad(t, textInput("a.tar", tarOf(files)), Options{}), "a", "b", "c")
}

func TestUnreadableInput(t *testing.T) {
	open := func() (File, error) { return nil, &fs.PathError{Op: "open", Path: "a", Err: fs.ErrPermission} }
	_, err := Read([]Input{{Name: "a", Size: 1, Open: open}}, Options{})
	checkRefusal(t, err, "a: the file cannot be read: permission denied")
}

func TestProgressRisesAndCancels(t *testing.T) {
	text := strings.Repeat(cleanColumns+"\n", 30_000)
	files := map[string]string{"train.txt": text, "test.txt": text}
	for _, inputs := range [][]Input{folderOf(files), textInput("a.tar", tarOf(files)), textInput("a.zip", zipOf(files))} {
		var seen []int
		mustLoad(t, inputs, Options{Progress: func(done, total int) error {
			seen = append(seen, 100*done/total)
			return nil
		}})
		if len(seen) < 3 || !slices.IsSorted(seen) || seen[len(seen)-1] != 100 {
			t.Errorf("%s: progress went %v", inputs[0].Name, seen)
		}
		stop := errors.New("stop")
		if _, err := Read(inputs, Options{Progress: func(int, int) error { return stop }}); !errors.Is(err, stop) {
			t.Errorf("%s: got %v after cancelling", inputs[0].Name, err)
		}
	}
}
