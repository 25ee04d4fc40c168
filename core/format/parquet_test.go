package format

import (
	"bytes"
	"encoding/base64"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"pgregory.net/rapid"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/internal/property"
)

// hubSample is two documents in the shape of the Hub's conll2012_ontonotesv5, as datasets writes it.
// tests/interop/test_interop.py makes the same file afresh.
func hubSample(t testing.TB) []byte {
	text, err := os.ReadFile("testdata/documents.parquet.base64")
	if err != nil {
		t.Fatal(err)
	}
	data, err := base64.StdEncoding.DecodeString(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

const hubRows = `{"document_id":"bc/demo/00/demo_0001","sentences":[
	{"part_id":0,"words":["Mira","Voss","left"],"named_entities":[1,2,0]},{"part_id":1,"words":["Oslo"],"named_entities":[9]}]}
	{"document_id":"pt/nt/00/nt_0001","sentences":[{"part_id":0,"words":["Teo"],"named_entities":[0]}]}`

func TestTheHubsOntoNotes(t *testing.T) {
	names, err := ParseLabelNames("CoNLL2012")
	if err != nil {
		t.Fatal(err)
	}
	for _, loaded := range []*Loaded{
		mustLoad(t, textInput("test.jsonl", hubRows), Options{LabelNames: names}),
		mustLoad(t, []Input{Bytes("test-00000-of-00001", hubSample(t))}, Options{LabelNames: []string{"O", "B-UNUSED"}}),
	} {
		checkText(t, loaded, "Mira/B-PERSON Voss/I-PERSON left", "Oslo/B-GPE")
		checkWarnings(t, loaded, "pt is left out")
		checkEqual(t, "document", loaded.Corpus.Document(1).ID, "bc/demo/00/demo_0001#1")
		checkEqual(t, "source", loaded.Corpus.Source(0), "bc")
	}
}

func TestLabelIDsAreNeverGuessed(t *testing.T) {
	tner := textInput("test.json", `{"tags":[4,5,0,7],"tokens":["Mira","Voss","left","Oslo"]}`)
	_, err := Read(tner, Options{})
	checkRefusal(t, err, "line 1", "--labels", "tner", "conll2012", "conll2003")
	checkText(t, mustLoad(t, tner, Options{LabelNames: LabelLists[0].Labels}), "Mira/B-PERSON Voss/I-PERSON left Oslo/B-GPE")
	checkWarnings(t, mustLoad(t, tner, Options{LabelNames: LabelLists[1].Labels}), "may be another data set's")
	_, err = Read(tner, Options{LabelNames: []string{"O", "B-X"}})
	checkRefusal(t, err, "id 4 has no name")
	checkEqual(t, "the two lists of OntoNotes", slices.Sorted(slices.Values(LabelLists[0].Labels)),
		slices.Sorted(slices.Values(LabelLists[1].Labels)))
}

func TestLabelNamesInFiles(t *testing.T) {
	for _, text := range []string{
		"\uFEFFO\r\nB-X\r\nI-X\r\n", `["O", "B-X", "I-X"]`, `{"I-X": 2, "O": 0, "B-X": 1}`,
		`{"dim": 8, "id2label": {"0": "O", "1": "B-X", "2": "I-X"}}`,
		`{"features": {"pos_tags": [{"_type": "ClassLabel", "names": ["NN", "VB"]}],
			"ner_tags": {"_type": "Sequence", "feature": {"_type": "ClassLabel", "names": ["O", "B-X", "I-X"]}}}}`,
	} {
		names, err := LabelNamesIn("names", []byte(text))
		if err != nil {
			t.Fatal(text, err)
		}
		checkEqual(t, text, names, []string{"O", "B-X", "I-X"})
	}
	names, _ := LabelNamesIn("test.parquet", hubSample(t))
	checkEqual(t, "Parquet", names, LabelLists[1].Labels)
	for _, text := range []string{"", `{"O": 0, "B-X": 2}`, `{"id2label": {"0": "LABEL_0", "1": "LABEL_1"}}`, "PAR1"} {
		_, err := LabelNamesIn("names", []byte(text))
		checkRefusal(t, err, "no list of label names")
	}
	_, err := ParseLabelNames("ontonotes")
	checkRefusal(t, err, "not a list of labels", "tner")
}

type parquetRow struct {
	Score  float64  `parquet:"score"`
	Tokens []string `parquet:"tokens,list"`
	Tags   []string `parquet:"ner_tags,dict"`
}

func writeParquet(rows []parquetRow, options ...parquet.WriterOption) []byte {
	var out bytes.Buffer
	w := parquet.NewGenericWriter[parquetRow](&out, options...)
	for i := range rows {
		if _, err := w.Write(rows[i : i+1]); err != nil {
			panic(err)
		}
	}
	if err := w.Close(); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func TestParquetHoweverItIsStored(t *testing.T) {
	codecs := []compress.Codec{&parquet.Uncompressed, &parquet.Snappy, &parquet.Gzip, &parquet.Zstd}
	property.Check(t, func(t *rapid.T) {
		c := corpustest.Generate(t)
		var rows []parquetRow
		for sentence := range c.Len() {
			rows = append(rows, parquetRow{0.5, c.Tokens(sentence), c.Labels(sentence, "bioes")})
		}
		data := writeParquet(rows,
			parquet.Compression(rapid.SampledFrom(codecs).Draw(t, "codec")),
			parquet.DataPageVersion(rapid.IntRange(1, 2).Draw(t, "page version")),
			parquet.PageBufferSize(rapid.IntRange(40, 4000).Draw(t, "page size")),
			parquet.MaxRowsPerRowGroup(rapid.Int64Range(8, 40).Draw(t, "group size")))
		loaded, err := Read([]Input{Bytes("data", data)}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := corpustest.Show(loaded.Corpus), corpustest.Show(c); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestParquetThatIsRefused(t *testing.T) {
	rows := []parquetRow{{0, []string{"a"}, []string{"O"}}, {0, []string{"a"}, nil}}
	for want, data := range map[string][]byte{
		"stops before its footer": hubSample(t)[:900], "compression BROTLI": writeParquet(rows, parquet.Compression(&parquet.Brotli)),
		"line 2: the row has 1 token and 0 labels": writeParquet(rows),
	} {
		_, err := Read([]Input{Bytes("a.parquet", data)}, Options{})
		checkRefusal(t, err, "a.parquet", want)
	}
	checkText(t, mustLoad(t, textInput("genes.txt", "PAR1 B-GENE\n"+strings.Repeat("x O\n", 2)), Options{}), "PAR1/B-GENE x x")
}

func FuzzParquet(f *testing.F) {
	f.Add(hubSample(f))
	f.Add(writeParquet([]parquetRow{{0, []string{"Mira", "left"}, []string{"B-PER", "O"}}}))
	gold := corpustest.Parse("Mira/B-PER left")
	f.Fuzz(func(t *testing.T, data []byte) {
		checkReadsSoundly(t, []Input{Bytes("a.parquet", data)}, gold, Options{MaxTokens: 1000})
	})
}
