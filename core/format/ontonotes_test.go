package format

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
)

// goldConll writes a document whose parts are given as "Mira/(PERSON* Voss/*) left | next sentence".
func goldConll(id string, parts ...string) string {
	var out strings.Builder
	for part, text := range parts {
		fmt.Fprintf(&out, "#begin document (%s); part %03d\n", id, part)
		for n, sentence := range strings.Split(text, " | ") {
			for i, item := range strings.Fields(sentence) {
				word, cell, found := strings.Cut(item, "/")
				if !found {
					cell = "*"
				}
				fmt.Fprintf(&out, "%s %3d %3d %10s  NN  (TOP*)  -  -  -  spk1 %12s %s -\n", id, part, i, word, cell,
					strings.Repeat("(ARG0*) ", n))
			}
			out.WriteString("\n")
		}
		out.WriteString("#end document\n")
	}
	return out.String()
}

const (
	talk         = "bc/demo/00/demo_0001"
	talkPath     = "data/english/annotations/" + talk
	releaseTrees = "ontonotes-release-5.0/data/files/" + talkPath + ".parse"
	talkTrees    = `;; a comment
(TOP (S (EDITED (NP (NNP Mi-) (EDITED (UH um))))
        (NP-SBJ (NNP Mira)
                (NNP Voss))
        (VP (VBD left) (NP (-NONE- *T*-1)))))

(TOP (EDITED (UH er)))

(TOP (NP (NNP Oslo) (-RRB- -RRB-)))
`
)

var (
	talkFilled   = goldConll(talk, "Mira/(PERSON* Voss/*) left | nullp", "Oslo/(GPE) -RRB-")
	talkSkeleton = strings.NewReplacer("Mira", "[WORD]", "Voss", "[WORD]", "left", "[WORD]", "nullp", "[WORD]",
		"Oslo", "[WORD]", "-RRB-", "[WORD]").Replace(talkFilled)
	talkOutline = []string{"test bc: Mira/B-PERSON Voss/I-PERSON left", "test bc: nullp", "test bc: Oslo/B-GPE -RRB-"}
)

func TestCoNLL2012File(t *testing.T) {
	bible := goldConll("pt/nt/40/nt_4001", "Amen")
	for name, text := range map[string]string{
		"test.v4_gold_conll": talkFilled, "test": strings.ReplaceAll(talkFilled, "\n", "\r\n"),
		"test.txt": bible + talkFilled + bible,
	} {
		loaded := mustLoad(t, textInput(name, text), Options{})
		checkEqual(t, name, outline(loaded.Corpus), talkOutline)
		checkEqual(t, "format", loaded.Format, CoNLL2012)
		checkEqual(t, "a document for each part", len(loaded.Corpus.Documents), 2)
		checkEqual(t, "a note on pt", len(loaded.Warnings) == 1, strings.Contains(text, "Amen"))
	}
}

func TestCoNLL2012Trees(t *testing.T) {
	other := goldConll("nw/demo/00/demo_0002", "Wrong")
	v4 := map[string]string{
		"v4/data/test/" + talkPath + ".v4_gold_conll":                              talkFilled,
		"v4/data/test/" + talkPath + ".v4_gold_skel":                               talkSkeleton,
		"v4/data/test/" + talkPath + ".v4_auto_conll":                              other,
		"v9/data/test/" + talkPath + ".v9_gold_parse_conll":                        other,
		"v4/data/test/data/chinese/annotations/bc/demo/00/demo_0001.v4_gold_conll": other,
		"v4/data/test/data/arabic/annotations/nw/demo/00/demo_0001.v4_gold_skel":   other,
		"v4/data/test/data/english/annotations/pt/nt/40/nt_4001.v4_gold_conll":     goldConll("pt/nt/40/nt_4001", "Amen"),
		"v3/scripts/skeleton2conll.py":                                             "",
	}
	v12 := map[string]string{
		"data/conll-2012-test/" + talkPath + ".gold_conll":                   talkFilled,
		"data/test/" + talkPath + ".gold_conll":                              talkFilled,
		"data/test/data/english/annotations/nw/demo/00/demo_0002.gold_conll": other,
	}
	both := maps.Clone(v4)
	maps.Copy(both, v12)
	for name, files := range map[string]map[string]string{"v4": v4, "v12": v12, "both": both} {
		for _, inputs := range [][]Input{folderOf(files), textInput("onto.tgz", gzipOf(tarOf(files)))} {
			loaded := mustLoad(t, inputs, Options{})
			checkEqual(t, name, outline(loaded.Corpus), talkOutline)
			checkEqual(t, name+" skipped", len(loaded.Skipped), len(files)-1)
			const want = "it has 3 sentences, 6 tokens and 2 entities, and the standard has 8,262"
			if !strings.Contains(loaded.OntoNotes, want) {
				t.Errorf("%s: %q lacks %q", name, loaded.OntoNotes, want)
			}
		}
	}
}

const talkNames = `<DOC DOCNO="bc/demo/00/demo_0001@0001@demo@bc@en@on">
<ENAMEX TYPE="ORG">Voss -AMP- <ENAMEX TYPE="PERSON">Kell</ENAMEX></ENAMEX> is *T*-1 <ENAMEX TYPE="GPE" E_OFF="6">Oslo-based</ENAMEX> .
anti-<ENAMEX TYPE="NORP">Ostrel</ENAMEX> <TIMEX TYPE="DATE">May</TIMEX>'s -LAB- *
</DOC>
`

func release() map[string]string {
	files := map[string]string{
		releaseTrees: talkTrees,
		strings.Replace(releaseTrees, ".parse", ".name", 1):    talkNames,
		strings.Replace(releaseTrees, "english", "chinese", 1): "(TOP (NN x))",
		"ontonotes-release-5.0/docs/corpus-notes.txt":          "Notes",
		"ontonotes-release-5.0/tools/db-tool.tar.gz":           "never opened",
	}
	for i := range 30 {
		files[fmt.Sprintf("ontonotes-release-5.0/data/files/data/english/metadata/frames/%d-v.xml", i)] = "<frameset/>"
	}
	return files
}

func TestSkeletonsTakeTheirWordsFromTheRelease(t *testing.T) {
	skeletons := map[string]string{"v4/data/test/" + talkPath + ".v4_gold_skel": talkSkeleton}
	packed := Bytes("LDC2013T19.tgz", []byte(gzipOf(tarOf(release()))))
	for _, inputs := range [][]Input{
		append(folderOf(skeletons), folderOf(release())...),
		{packed, Bytes("skeletons.zip", []byte(zipOf(skeletons)))},
		{Bytes("test/demo_0001.gold_skel", []byte(talkSkeleton)), Bytes("demo_0001.parse", []byte(talkTrees))},
	} {
		loaded := mustLoad(t, inputs, Options{})
		checkEqual(t, "sentences", outline(loaded.Corpus), talkOutline)
		checkWarnings(t, loaded)
		if len(loaded.Skipped) > 3 {
			t.Errorf("skipped files are not grouped: %v", loaded.Skipped)
		}
	}
}

func TestHalvesThatDoNotJoinAreRefused(t *testing.T) {
	const skeleton = "test/" + talkPath + ".gold_skel"
	withTrees := func(trees string) map[string]string {
		return map[string]string{skeleton: talkSkeleton, releaseTrees: trees}
	}
	for cause, files := range map[string]map[string]string{
		"LDC2013T19":               {skeleton: talkSkeleton},
		"Add the public CoNLL":     {releaseTrees: talkTrees},
		"file for it is missing":   {skeleton: talkSkeleton, "other.parse": talkTrees},
		"line 2: the sentence has": withTrees(strings.Replace(talkTrees, "(NNP Voss)", "", 1)),
		"more sentences than":      withTrees(strings.Replace(talkTrees, "(TOP (NP (NNP Oslo)", "; ", 1)),
		"1 sentence fewer":         withTrees(talkTrees + "(TOP (NN more))"),
		"line 9: the brackets":     withTrees(talkTrees[:len(talkTrees)-3]),
	} {
		_, err := Read(folderOf(files), Options{})
		checkRefusal(t, err, cause)
		checkEqual(t, cause, errors.Is(err, ErrOtherHalf), files[skeleton] == "" || files[releaseTrees] == "")
	}
}

func TestNameFiles(t *testing.T) {
	loaded := mustLoad(t, folderOf(release()), Options{})
	checkEqual(t, "sentences", outline(loaded.Corpus), []string{
		"unsplit bc: Voss/B-ORG &/I-ORG Kell/I-ORG is Oslo-based/B-GPE .", "unsplit bc: anti-Ostrel/B-NORP May's/B-DATE < *",
	})
	checkEqual(t, "document", loaded.Corpus.Document(0).ID, talk)
	checkWarnings(t, loaded, "pretrained models have trained")
}

func TestThePapersFiles(t *testing.T) {
	loaded := mustLoad(t, folderOf(map[string]string{
		"bio/test/onto.bc.ner":        "\nMira\tNNP\t(TOP(S(NP*\tB-PERSON\n\n\n",
		"bio/development/onto.nw.ner": "\n#\t#\t*\tO\n\n",
		"bio/test/onto.pt.ner":        "\nAmen\tUH\t(TOP*)\tO\n\n",
	}), Options{})
	checkEqual(t, "sentences", outline(loaded.Corpus), []string{"dev nw: #", "test bc: Mira/B-PERSON"})
	checkWarnings(t, loaded, "pt is left out")
}

func TestFaultyOntoNotesIsRefused(t *testing.T) {
	for _, test := range []struct{ name, text, cause string }{
		{"a.gold_conll", goldConll(talk, "a/(ORG* b"), "line 2: an entity opens here"},
		{"a.gold_conll", goldConll(talk, "a b/*)"), "line 3: column 11"},
		{"a.gold_conll", goldConll(talk, "a/(ORG* b/(GPE) c/*)"), "line 3: column 11"},
		{"a.gold_conll", goldConll(talk, "a b/ORG"), "line 3: column 11"},
		{"a.gold_conll", strings.TrimSuffix(talkFilled, "#end document\n"), "truncated"},
		{"a.gold_conll", talkFilled[:100], "truncated"},
		{"a.name", strings.TrimSuffix(talkNames, "</DOC>\n"), "truncated"},
		{"a.name", strings.Replace(talkNames, "</TIMEX>", "", 1), "line 3: the line's entity tags"},
		{"a.name", strings.Replace(talkNames, ` TYPE="GPE"`, "", 1), "line 2: the line's entity tags"},
	} {
		_, err := Read(textInput(test.name, test.text), Options{})
		checkRefusal(t, err, test.name, test.cause)
	}
}

func TestAnotherCorpusIsNotComparedWithOntoNotes(t *testing.T) {
	checkEqual(t, "verdict", mustLoad(t, textInput("test.txt", cleanColumns), Options{}).OntoNotes, "")
}
