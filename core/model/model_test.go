package model

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nerprobe/core/format"
)

// shapes are those of a BERT with one layer, four wide.
func shapes() map[string][]int64 {
	all := map[string][]int64{
		"bert.embeddings.word_embeddings.weight": {8, 4}, "bert.embeddings.position_embeddings.weight": {18, 4},
		"bert.embeddings.token_type_embeddings.weight": {2, 4}, "classifier.weight": {3, 4}, "classifier.bias": {3},
		"bert.embeddings.LayerNorm.gamma": {4}, "bert.embeddings.LayerNorm.beta": {4}, "bert.pooler.dense.bias": {4},
	}
	l := bertLayer
	for _, name := range []string{l.query, l.key, l.value, l.attended, l.widen, l.narrow, l.attendedNorm, l.narrowNorm} {
		name = "bert.encoder.layer.0." + name
		if all[name+".weight"], all[name+".bias"] = []int64{4, 4}, []int64{4}; strings.HasSuffix(name, "Norm") {
			all[name+".weight"] = []int64{4}
		}
	}
	return all
}

func header(shapes map[string][]int64, valueType string) (text string, dataBytes int64) {
	entries := object{"__metadata__": object{"format": "pt"}}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		t := tensor{Type: valueType, Shape: shapes[name]}
		t.Offsets = [2]int64{dataBytes, dataBytes + 4*t.count()}
		entries[name], dataBytes = t, t.Offsets[1]
	}
	encoded, _ := json.Marshal(entries)
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(encoded)))) + string(encoded), dataBytes
}

func safetensors(shapes map[string][]int64, valueType string) string {
	text, dataBytes := header(shapes, valueType)
	return text + strings.Repeat("\x00", int(dataBytes))
}

const tinyConfig = `{"model_type": "bert", "architectures": ["BertForTokenClassification"],
"num_attention_heads": 2, "num_hidden_layers": 1,
"id2label": {"0": "O", "1": "B-PER", "2": "I-PER"}}`

type files map[string]string

func tinyFiles() files {
	return files{
		"config.json": tinyConfig, "model.safetensors": safetensors(shapes(), "F32"),
		"vocab.txt": "[PAD]\n[UNK]\n[CLS]\n[SEP]\nAnn\nleft\n##s\n.\n", "tokenizer_config.json": `{"do_lower_case": false}`,
	}
}

func (f files) in(dir string) (inputs []format.Input) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		inputs = append(inputs, format.Bytes(path.Join(dir, name), []byte(f[name])))
	}
	return inputs
}

func (f files) open(t testing.TB) *Model {
	t.Helper()
	m, err := Open(f.in("mine"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func names(inputs []format.Input) (all []string) {
	for _, in := range inputs {
		all = append(all, in.Name)
	}
	return all
}

var tinyONNX = string(new(graph).file("x"))

func TestRefusals(t *testing.T) {
	configure := func(old, changed string) func(files) {
		return func(f files) { f["config.json"] = strings.Replace(tinyConfig, old, changed, 1) }
	}
	reshape := func(change func(map[string][]int64)) func(files) {
		return func(f files) {
			all := shapes()
			change(all)
			f["model.safetensors"] = safetensors(all, "F32")
		}
	}
	weightsIn := func(name, content string) func(files) {
		return func(f files) { delete(f, "model.safetensors"); f[name] = content }
	}
	whole := tinyFiles()["model.safetensors"]
	for want, change := range map[string]func(files){
		"mine: the model has no config.json":                 func(f files) { delete(f, "config.json") },
		"no weights. Add its model.safetensors":              func(f files) { delete(f, "model.safetensors") },
		"no tokenizer.json or vocab.txt":                     func(f files) { delete(f, "vocab.txt") },
		"pytorch_model.bin: the page reads weights only":     weightsIn("pytorch_model.bin", "PK"),
		"model.safetensors: the file is cut short":           weightsIn("model.safetensors", whole[:len(whole)-1]),
		"model.onnx: the file is cut short":                  weightsIn("model.onnx", tinyONNX[:len(tinyONNX)-1]),
		"git lfs pull":                                       weightsIn("model.safetensors", "version https://git-lfs.example/spec/v1\n"),
		`no "b.safetensors", which holds part`:               weightsIn("model.safetensors.index.json", `{"weight_map": {"x": "b.safetensors"}}`),
		`numbers of the type "I32"`:                          weightsIn("model.safetensors", safetensors(shapes(), "I32")),
		"config.json: the file is cut short":                 func(f files) { f["config.json"] = tinyConfig[:40] },
		"tokenizer.json: the file is cut short":              func(f files) { f["tokenizer.json"] = `{"model": {"vo` },
		`vocab.txt: the vocabulary lacks "[CLS]"`:            func(f files) { f["vocab.txt"] = "[PAD]\n[UNK]\n" },
		`vocabulary of a "BertJapaneseTokenizer"`:            func(f files) { f["tokenizer_config.json"] = `{"tokenizer_class": "BertJapaneseTokenizer"}` },
		"fewer than 8 word pieces":                           func(f files) { f["tokenizer_config.json"] = `{"model_max_length": 3}` },
		"line 3: the JSON is broken":                         configure(`"O",`, `"O"`),
		`line 2: "num_attention_heads" has a value`:          configure(": 2", `: "2"`),
		`"BertForMaskedLM", which has no classification`:     configure("TokenClassification", "MaskedLM"),
		"names like LABEL_0":                                 configure(`"O"`, `"LABEL_0"`),
		"labels have no names":                               configure("id2label", "labels"),
		"label 2 has no name":                                configure(`"2":`, `"3":`),
		"names 4 labels, and the weights have 3":             configure(`"I-PER"`, `"I-PER", "3": "B-LOC"`),
		`type "deberta" from its weights. Add its .onnx`:     configure(`"bert"`, `"deberta"`),
		"a quantised model":                                  configure("{", `{"quantization_config": {},`),
		"code of its own":                                    configure("{", `{"auto_map": {},`),
		`positions of the kind "relative_key"`:               configure("{", `{"position_embedding_type": "relative_key",`),
		"3 heads cannot share":                               configure(": 2", ": 3"),
		"they lack bert.encoder.layer.1.":                    configure(": 1,", ": 2000000000,"),
		"the weights have no classification head":            reshape(func(s map[string][]int64) { delete(s, "classifier.weight") }),
		"bert.embeddings.LayerNorm.bias has the wrong shape": reshape(func(s map[string][]int64) { s["bert.embeddings.LayerNorm.beta"] = []int64{5} }),
	} {
		f := tinyFiles()
		change(f)
		if _, err := Open(f.in("mine")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAHugeModelIsRefusedByItsHeader(t *testing.T) {
	f, all := tinyFiles(), shapes()
	all["bert.embeddings.word_embeddings.weight"] = []int64{MaxParameters / 2, 4}
	text, dataBytes := header(all, "F32")
	delete(f, "model.safetensors")
	for name, want := range map[string]string{"model.safetensors": "has 1200 million parameters", "model.onnx": "room for 1,200 MB"} {
		huge := format.Bytes(name, []byte(text))
		huge.Size += dataBytes
		if _, err := Open(append(f.in(""), huge)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestChoicesAreNoted(t *testing.T) {
	if notes := tinyFiles().open(t).Notes; notes != nil {
		t.Errorf("a plain model has the notes %v", notes)
	}
	withCRF := shapes()
	withCRF["crf.transitions"] = []int64{3, 3}
	for want, change := range map[string]files{
		`such as "crf.transitions"`: {"model.safetensors": safetensors(withCRF, "F32")},
		"so they are kept":          {"tokenizer_config.json": "{}"},
		"onnx/model.onnx: the folder has 2 ONNX files": {
			"config.json": strings.Replace(tinyConfig, `"bert"`, `"albert"`, 1), "a.onnx": "", "onnx/model.onnx": tinyONNX,
		},
	} {
		f := tinyFiles()
		maps.Copy(f, change)
		if notes := fmt.Sprint(f.open(t).Notes); !strings.Contains(notes, want) {
			t.Errorf("got %s, want %s", notes, want)
		}
	}
}

func TestAVocabularySavedOnWindowsIsTheSame(t *testing.T) {
	f := tinyFiles()
	f["vocab.txt"] = "\uFEFF" + strings.ReplaceAll(f["vocab.txt"], "\n", "\r\n")
	if diff := cmp.Diff(tinyFiles().open(t).Tokenizer, f.open(t).Tokenizer); diff != "" {
		t.Error(diff)
	}
}

func TestDigest(t *testing.T) {
	digest := func(f files) Digest {
		d, err := f.open(t).Digest(nil)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	f := tinyFiles()
	first := digest(f)
	if want := fmt.Sprintf("%x", sha256.Sum256([]byte(f["model.safetensors"]))); first.Weights != want {
		t.Errorf("got %s, want %s", first.Weights, want)
	}
	f["tokenizer_config.json"] = `{"do_lower_case": true}`
	if second := digest(f); second.Weights != first.Weights || second.Whole == first.Whole {
		t.Errorf("another tokenizer gives %v after %v", second, first)
	}
	stop := errors.New("stop")
	if _, err := f.open(t).Digest(func(int, int) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("cancelling gives %v", err)
	}
}

func TestNames(t *testing.T) {
	commit := strings.Repeat("d1", 20)
	for dir, want := range map[string]string{
		"": "bert", "work/my-ner": "my-ner", commit: "bert", "models--dslim--bert-base-NER/snapshots/" + commit: "bert-base-NER",
	} {
		if m, err := Open(tinyFiles().in(dir)); err != nil || m.Name != want {
			t.Errorf("%q: got %v, %v; want %s", dir, m, err, want)
		}
	}
}

func TestFindLeavesTheCorpus(t *testing.T) {
	for drop, want := range map[string][][]string{
		"data/test.conll data/config.json vocab.txt":            nil,
		"config.json model.safetensors gold.txt vocab.txt":      {{"config.json", "model.safetensors", "vocab.txt"}},
		"m/pytorch_model.bin m/.git/HEAD m/eng.testb other.txt": {{"m/pytorch_model.bin", "m/.git/HEAD"}},
		"w/a/onnx/model.onnx w/a/vocab.txt w/b/tokenizer.json":  {{"w/a/onnx/model.onnx", "w/a/vocab.txt"}, {"w/b/tokenizer.json"}},
		"m/model.safetensors m/checkpoint-5/model.safetensors ": {{"m/model.safetensors", "m/checkpoint-5/model.safetensors"}},
	} {
		var inputs []format.Input
		for name := range strings.FieldsSeq(drop) {
			inputs = append(inputs, format.Bytes(name, []byte("{}")))
		}
		var got [][]string
		for _, group := range Find(inputs, false) {
			got = append(got, names(group))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", drop, diff)
		}
	}
}

func TestJoin(t *testing.T) {
	config, weights := files{"config.json": ""}, files{"model.safetensors": ""}
	joined, ok := Join(files{"config.json": "old", "vocab.txt": ""}.in("m"), config.in(""), false)
	if !ok || !slices.Equal(names(joined), []string{"m/config.json", "m/vocab.txt"}) || joined[0].Size != 0 {
		t.Errorf("a corrected config gives %v", joined)
	}
	if _, ok := Join(config.in(""), weights.in(""), false); !ok {
		t.Error("weights do not join their config")
	}
	for _, later := range [][]format.Input{config.in(""), weights.in(""), files{"merges.txt": ""}.in("other")} {
		if _, ok := Join(tinyFiles().in("m"), later, true); ok {
			t.Errorf("%v joins a whole model", names(later))
		}
	}
}

func FuzzOpen(f *testing.F) {
	order := []string{"config.json", "model.safetensors", "vocab.txt", "tokenizer_config.json", "tokenizer.json", "model.onnx"}
	seeds := tinyFiles()
	seeds["tokenizer.json"], seeds["model.onnx"] = `{"model": {}}`, tinyONNX
	for i, name := range order {
		f.Add(uint8(i), seeds[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		given, name := tinyFiles(), order[int(which)%len(order)]
		if given[name] = content; name == "model.onnx" {
			delete(given, "model.safetensors")
		}
		m, err := Open(given.in("mine"))
		if err != nil {
			return
		}
		for _, w := range m.Weights {
			if w.Start < 0 || w.Start > w.End || w.End > w.File.Size {
				t.Errorf("weights from %d to %d of %d bytes", w.Start, w.End, w.File.Size)
			}
		}
	})
}
