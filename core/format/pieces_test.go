package format

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"nerprobe/core/corpus/corpustest"
)

// pieceRows writes "Til/B-PER ##da" as a column file, with O for a piece that has no label.
func pieceRows(pieces string) string {
	var text strings.Builder
	for piece := range strings.FieldsSeq(pieces) {
		token, label, _ := strings.Cut(strings.Replace(piece, "</", "<\x01", 1), "/")
		text.WriteString(strings.Replace(token, "\x01", "/", 1) + " " + cmp.Or(label, "O") + "\n")
	}
	return text.String()
}

func TestWordPiecesJoinIntoTheGoldsWords(t *testing.T) {
	const want = "Émile/B-PER Orsk/I-PER left U.S./B-LOC 😀 東京/B-LOC"
	for name, pieces := range map[string]string{
		"WordPiece":          "É/B-PER ##mile/B-PER Or/I-PER ##sk/B-ORG left U/B-LOC . S/B-ORG . 😀 東/B-LOC 京/I-LOC",
		"uncased, unknown":   "[CLS] emile/B-PER or/I-PER ##sk left u/B-LOC . s . [UNK] [UNK]/B-LOC [UNK]/B-PER [SEP] [PAD]",
		"a gap in an entity": "É/B-PER ##mile Or/I-PER ##sk left U/B-LOC . S . 😀 東/B-LOC 京",
		"X on later pieces":  "[CLS]/[CLS] É/B-PER ##mile/X Or/I-PER ##sk/X left/X U/B-LOC ./X S/X ./X 😀 東/B-LOC 京/X",
		"ignored pieces":     "É/B-PER ##mile/-100 Orsk/I-PER left U/B-LOC ./-100 S ./-100 😀 東/B-LOC 京",
		"SentencePiece":      "<s> ▁É/B-PER mile ▁Orsk/I-PER ▁left ▁U/B-LOC .S. ▁ <0xF0>/B-PER <0x9F> <0x98> <0x80> ▁/B-LOC 東京 </s>",
		"whole words":        "▁Émile/B-PER ▁Orsk/I-PER ▁left ▁U.S./B-LOC ▁😀 ▁東京/B-LOC",
		"byte-level":         "<s> ĠÃī/B-PER mile ĠOr/I-PER sk Ġleft ĠU/B-LOC . S . ĠðŁĺ Ģ/B-PER Ġæ/B-LOC Ŀ ± äº ¬ </s>",
		"subword-nmt":        "É@@/B-PER mile Or@@/I-PER sk left U.@@/B-LOC S. 😀 東京/B-LOC",
		"end marks":          "é/B-PER mile</w> orsk</w>/I-PER left</w> u.s.</w>/B-LOC 😀</w> 東京</w>/B-LOC",
	} {
		t.Run(name, func(t *testing.T) {
			loaded := mustPredict(t, textInput("p", pieceRows(pieces)), corpustest.Parse(want), Options{})
			checkText(t, loaded, want)
			checkWarnings(t, loaded, "joined into the gold's words")
		})
	}
}

func TestWordPiecesInOtherFormatsAndOrders(t *testing.T) {
	gold := corpustest.Parse("It \u200b rained", "Tilda left")
	text := `{"tokens":["Til","##da","left"],"labels":[1,-100,0]}` + "\n" + `{"tokens":["It","rain","##ed"],"labels":[0,0,-100]}`
	loaded := mustPredict(t, textInput("p.jsonl", text), gold, Options{LabelNames: []string{"O", "B-PER"}})
	checkText(t, loaded, "Tilda/B-PER left", "It \u200b rained")
}

func TestAnInvisibleWordMayHavePieces(t *testing.T) {
	const want = "so \ufe0f Tilda/B-PER \ufe0f"
	for _, pieces := range []string{"so [UNK] Til/B-PER ##da [UNK] [SEP]", "▁so ▁ \ufe0f ▁Til/B-PER da ▁ <unk>"} {
		checkText(t, mustPredict(t, textInput("p", pieceRows(pieces)), corpustest.Parse(want), Options{}), want)
	}
}

func TestWordPiecesThatCannotBeJoined(t *testing.T) {
	inputs := textInput("p", pieceRows("Til/B-PER ##da Or/I-PER ##sk"))
	_, err := ReadPrediction(inputs, corpustest.Parse("Tilda Orsk left"), "", Options{})
	checkRefusal(t, err, "line 1", "length limit")
	if _, err = ReadPrediction(inputs, nil, "", Options{}); !errors.Is(err, ErrNeedsGold) {
		t.Errorf("without a gold: %v", err)
	}
	checkWarnings(t, mustLoad(t, inputs, Options{}), "seem to be word pieces")
	_, err = Read(textInput("a", "Mira B-PER\nleft X\nit O\n"), Options{})
	checkRefusal(t, err, "line 2", "unlabelled")
}

func TestTokensThatOnlyLookLikePiecesAreKept(t *testing.T) {
	const sentence = "see ##news and ##sport"
	loaded := mustPredict(t, textInput("p", pieceRows(sentence)), corpustest.Parse(sentence), Options{})
	checkText(t, loaded, sentence)
	checkWarnings(t, loaded)
	checkText(t, mustLoad(t, textInput("a", "a X\nb O\nc PER\n"), Options{}), "a/B-X b c/B-PER")
}

func FuzzWordPieces(f *testing.F) {
	f.Add("[CLS] Til/B-PER ##da/X [UNK] [UNK]", "Tilda 東京")
	f.Add("ĠÃī/B-PER|B-LOC mile ▁ <0xF0>", "Émile")
	f.Fuzz(func(t *testing.T, pieces, words string) {
		gold, err := Read(textInput("g", words), Options{Unlabelled: true, Format: Sentences})
		if err == nil {
			loaded, err := ReadPrediction(textInput("p", pieceRows(pieces)), gold.Corpus, "", Options{})
			checkOutcome(t, loaded, err)
		}
	})
}
