package format

import (
	"strings"
	"testing"
)

func TestPredictionsInAGoldFolderAreLeftOut(t *testing.T) {
	var text string
	for n := range 20 {
		text += strings.Repeat("word O\n", n) + "Mira B-PER\n\n"
	}
	var inputs []Input
	for _, name := range []string{"c/test.conll", "c/bert.conll", "c/predictions/test.conll", "c/predictions/deeper/a.conll"} {
		in := Bytes(name, []byte(text))
		in.Named = false
		inputs = append(inputs, in)
	}
	loaded := mustLoadAll(t, inputs)
	if loaded.Corpus.Len() != 20 || len(loaded.Skipped) != 3 || len(loaded.Corpus.SourceNames()) != 0 ||
		!strings.Contains(loaded.Warnings[0].Error(), "c/bert.conll: the file is left out") {
		t.Errorf("read %d sentences, skipped %v, warned %v", loaded.Corpus.Len(), loaded.Skipped, loaded.Warnings)
	}
	if inputs[1].Named = true; mustLoadAll(t, inputs).Corpus.Len() != 40 {
		t.Error("a file that the user named was left out")
	}
	if mustLoadAll(t, inputs[2:3]).Corpus.Len() != 20 {
		t.Error("a folder of predictions does not load alone")
	}
}

func mustLoadAll(t *testing.T, inputs []Input) *Loaded {
	t.Helper()
	loaded, err := Read(inputs, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestAFileNamedAsPredictionsDoesNotDoubleItsSplit(t *testing.T) {
	files := map[string]string{"c/test.txt": cleanColumns, "c/test_pred.txt": strings.ToLower(cleanColumns)}
	loaded := mustLoad(t, folderOf(files), Options{})
	checkText(t, loaded, firstLine, secondLine)
	checkWarnings(t, loaded, "test_pred.txt: the file is left out")
	checkEqual(t, "as a recipe of 1.0.0 has it", loaded.Whole.Len(), 4)

	files["c/test_pred.txt"] = "a B-PER\n"
	checkWarnings(t, mustLoad(t, folderOf(files), Options{}), "its name suggests predictions")
}

func TestARespeltCopyInOneSplitIsWarnedOf(t *testing.T) {
	text := strings.Repeat(cleanColumns+"\n", 10)
	files := map[string]string{"c/test.txt": text, "c/test_bert.txt": strings.ToLower(text)}
	checkWarnings(t, mustLoad(t, folderOf(files), Options{}), "seems to repeat")
}

func TestTestAIsNotJoinedToTestBInSilence(t *testing.T) {
	files := map[string]string{"c/eng.test_a": cleanColumns, "c/eng.test_b": "a B-PER\n"}
	checkWarnings(t, mustLoad(t, folderOf(files), Options{}), "eng.test_a: the file is joined with eng.test_b")
}
