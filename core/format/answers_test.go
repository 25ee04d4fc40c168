package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/internal/property"
)

const (
	askedText  = "Ilka Brandt sailed to Ostrel with Teo ."
	askedSpans = "PER 0-2 LOC 4-5 PER 6-7"
	askedList  = `[["Ilka Brandt","PER"],["Ostrel","LOC"],["Teo","PER"]]`
)

func askedGold() *corpus.Corpus {
	return corpustest.Parse("Ilka/B-PER Brandt/I-PER sailed to Ostrel/B-LOC with Teo/B-PER .", "Orlu/B-LOC slept")
}

// answerRows puts an answer about the first sentence before a right one about the second.
func answerRows(answer any) string {
	row, _ := json.Marshal(map[string]any{"text": askedText, "output": answer})
	return string(row) + "\n" + `{"text":"Orlu slept","output":"LOC: Orlu"}`
}

var rightAnswers = []string{
	askedList,
	"Sure [see below]! Here's the list:\n```json\n" + askedList + "\n```\nI'd return [] if there were none (\"just so\").",
	`<think>Perhaps [["Ilka","PER"]]?</think>` + askedList,
	`Perhaps [["Ilka","PER"]]?</think><answer>` + askedList + "</answer><|im_end|>",
	`<|channel|>analysis<|message|>[["Ilka","PER"]]<|end|><|start|>assistant<|channel|>final<|message|>` + askedList,
	askedList + `<reasoning>Not [["Ilka","PER"]].</reasoning>`,
	`Write it like [["Name","TYPE"]]. So: ` + askedList + "\nInput: Ana left\nOutput: [[\"Ana\",\"PER\"]]\nInput: Bo left\nOutput: [[\"B",
	`[('Ilka Brandt', 'PER'), ('Ostrel', 'LOC'), ('Teo', 'PER'),]`,
	`("Ilka Brandt", "PER"), ("Ostrel", "LOC"), ("Teo", "PER")`,
	`[(Ilka Brandt, PER), (Ostrel, LOC), (Teo, PER)]`,
	`{"reasoning":"easy","Entities":[{"Name":"Ilka Brandt","Type":"PER"},{"entity":"Ostrel","label":"LOC"},{"word":"Teo","entity":"PER"}]}`,
	`{"text":"Ilka Brandt","type":"PER"}` + "\n" + `{"text":"Ostrel","type":"LOC"}` + "\n" + `{"text":"Teo","type":"PER"}`,
	`[{"text":"Ilka Brandt","type":"PER","start":1,"end":99},[22,28,"LOC"],["Teo","PER",3,6]]`,
	`{"PER":["Ilka Brandt","Teo"],"LOC":"Ostrel","ORG":["None"],"MISC":null}`,
	`{"text":["Ilka Brandt","Ostrel","Teo"],"type":["PER","LOC","PER"]}`,
	`[{"text":"Ilka Brandt","labels":["PER"]},{"text":"Ostrel","labels":["LOC"]},{"text":"Teo","labels":["PER"]}]`,
	`{"Ilka Brandt":"PER","Ostrel":"LOC","Teo":"PER"}`,
	`[{"Ilka Brandt":"PER"},{"Ostrel":"LOC"},{"PER":"Teo"}]`,
	"<PER>Ilka Brandt</PER> sailed to <LOC>Ostrel</LOC> with <PER>Teo</PER>.",
	"Input: " + askedText + "\nOutput: <p><entity type=\"PER\">Ilka Brandt</entity> sailed to <span class='LOC'>Ostrel</span> with <ENAMEX TYPE=PER>Teo</ENAMEX> .</p>",
	"<PER>Ilka Brandt</PER> went to <LOC>Ostrel</LOC> with <PER>Teo</PER>",
	"[PER]Ilka Brandt[/PER] sailed to [LOC]Ostrel[/LOC] with [PER]Teo[/PER] .",
	"[PER Ilka Brandt] sailed to [LOC Ostrel ] with [PER: Teo] .",
	"[Ilka Brandt](PER) sailed to [Ostrel](LOC) with [Teo](PER) .",
	"[ Ilka Brandt | PER ] sailed to [ Ostrel | LOC ] with [ Teo | PER ] .",
	"[Ilka Brandt]PER sailed to [Ostrel]_LOC with [Teo]PER .",
	"[Ilka Brandt: PER] sailed to [Ostrel/LOC] with [Teo: PER] .",
	"@@Ilka Brandt##PER sailed to @@Ostrel##LOC with @@Teo##PER .",
	"PER: Ilka Brandt, Teo\nLOC: Ostrel\nORG: None\nMISC:",
	"Here are the entities:\n\n- **PER**: \"Ilka Brandt\", \"Teo\"\n- **Location (LOC):** Ostrel.\n\nNote: Teo is a name.\nTeo: PER",
	"PER: Ilka Brandt; Teo; LOC: Ostrel",
	"Here are the entities:\n- Ilka Brandt (PER)\n- Ostrel (LOC)\n- Teo (PER)",
	"PER: ['Ilka Brandt', 'Teo']\nLOC: ['Ostrel']\nORG: []",
	"### PER\n1. Ilka Brandt\n2. Teo\n\nLOC:\n* Ostrel\nORG:\n- none\nThat is all.",
	"1. Ilka Brandt - PER\n2. Ostrel: LOC\n3. Teo -> PER",
	"Entities: Ilka Brandt (PER), Ostrel (LOC), Teo (PER).",
	"| Entity | Type |\n|---|---|\n| Ilka Brandt | PER |\n| Ostrel | LOC |\n| Teo | PER |",
	"1. Ilka Brandt - PER\n   Reason: a name\n2. Ostrel - LOC\nExplanation: near Teo\n\n3. Teo - PER\n\nSummary: Ilka Brandt, Teo",
	"| # | Entity | Type | Why |\n|--|--|--|--|\n| 1 | Ilka Brandt | PER | a name |\n| 2 | Ostrel | LOC | a port |\n| 3 | Teo | PER | a name |",
	"| Type | Entities |\n|--|--|\n| PER | Ilka Brandt, Teo |\n| LOC | Ostrel |\n| ORG | - |",
	"Entity: Ilka Brandt\nType: PER\n\n- Text: Ostrel, Label: LOC\n3. **Teo**\n   Type: PER",
	"<entity><name>Ilka Brandt</name><type>PER</type></entity><entity><name>Ostrel</name><type>LOC</type></entity>" +
		"<entity><name>Teo</name><type>PER</type></entity>",
	"PER: Ilka Brandt (a singer) and Teo\nLOC: *Ostrel* - a port\nLanguage: English",
	`{"PER":"Ilka Brandt","PER":"Teo","LOC":"Ostrel"}`,
	`{"entity":"Ilka Brandt","type":"PER","entity":"Ostrel","type":"LOC","entity":"Teo","type":"PER"}`,
	`{"PER":[["Ilka","Brandt"],["Teo"]],"other":{"LOC":["Ostrel"]},"language":"en"}`,
	`{"people":[{"name":"Ilka Brandt","type":"PER"},{"name":"Teo","type":"PER"}],"entities":[["Ostrel","LOC"],["Teo","PER"]]}`,
	`[{"navn":"Ilka Brandt","slags":"PER"},{"navn":"Ostrel","slags":"LOC"},{"navn":"Teo","slags":"PER"}]`,
	"Sailed may be an organization. I think not.\n" + askedList + "\nSailed (ORG) is not among them.",
	"B-PER I-PER O O B-LOC O B-PER O",
	`Labels: ["B-PER","E-PER","O","O","S-LOC","O","S-PER","O"]`,
	"Ilka B-PER\nBrandt\tI-PER\nsailed O\nto O\nOstrel B-LOC\nwith O\nTeo B-PER\n. O\nDone!",
	"Ilka(B-PER) Brandt(I-PER) sailed(O) to(O) Ostrel(B-LOC) with(O) Teo(B-PER) .(O)",
	"Ilka/B-PER Brandt/I-PER sailed/O to/O Ostrel/B-LOC with/O Teo/B-PER ./O",
	`[["Ilka","PER"],["Brandt","PER"],["sailed","O"],["to","O"],["Ostrel","LOC"],["with","O"],["Teo","PER"],[".","O"]]`,
	`[{"token":"Ilka","tag":"B-PER"},{"token":"Brandt","tag":"I-PER"},{"token":"Ostrel","tag":"B-LOC"},{"token":"Teo","tag":"B-PER"}]`,
}

func TestEveryFormOfAnswerGivesTheSameEntities(t *testing.T) {
	for _, answer := range rightAnswers {
		got, warnings, err := predict(askedGold(), answerRows(answer))
		if got != askedSpans+" / LOC 0-1" || warnings != "[]" || err != nil {
			t.Errorf("%s\ngot %s, %s, %v", answer, got, warnings, err)
		}
		// A corpus's own types are read without the gold too, as they are when a study is given a file.
		own := strings.NewReplacer("Location (LOC)", "HARBOUR", "PER", "SAILOR", "LOC", "HARBOUR").Replace(answerRows(answer))
		loaded, err := ReadPrediction(textInput("pred", own), nil, "", Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := listed(loaded.Corpus); got != "Ilka Brandt:SAILOR Ostrel:HARBOUR Teo:SAILOR / Orlu:HARBOUR" || !loaded.WantsGold {
			t.Errorf("%s\nwithout the gold: %s", own, got)
		}
	}
}

func TestAFaultyAnswerCostsOnlyItself(t *testing.T) {
	for _, c := range []struct {
		answer        any
		want, warning string
		counts        Answers
	}{
		{"", "", "1 blank answer", Answers{Mentions: 1}},
		{"- Teo: PER, since he sails\n- Ostrel (LOC): a port", "LOC 4-5 PER 6-7", "", Answers{Mentions: 3}},
		{"None.", "", "", Answers{Mentions: 1}},
		{"```json\n[]\n```", "", "", Answers{Mentions: 1}},
		{`{"entities": []}`, "", "", Answers{Mentions: 1}},
		{askedText, "", "", Answers{Mentions: 1}},
		{[]any{}, "", "", Answers{Mentions: 1}},
		{nil, "", "line 1: could not use 1 answer", Answers{Unusable: 1, Mentions: 1}},
		{"I am sorry: that is beyond me.", "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{`{"error": "overloaded"}`, "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{askedList[:30], "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{"{\n\"PER\": [\"Teo\"],\n\"LOC\": [\"Ost", "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{"<think>So " + askedList, "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{"The entities are: Teo, Ostrel", "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{"Persons: none\nPER entities: Teo", "PER 6-7", "", Answers{Mentions: 2}},
		{"B-PER I-PER O", "", "could not use", Answers{Unusable: 1, Mentions: 1}},
		{`[{"text":"Teo"},{"type":"PER"},"Ilka",["Ostrel","LOC"]]`, "LOC 4-5", "3 items without a type", Answers{Mentions: 2}},
		{"@@Ilka Brandt## sailed to Ostrel with Teo .", "", "1 item without a type", Answers{Mentions: 1}},
		{"PER: Teo, Ana", "PER 0-0 PER 6-7", "could not find 1", Answers{Mentions: 3, Invented: 1}},
		{"The Ostrel Group (LOC)", "LOC 0-0", "could not find 1", Answers{Mentions: 2, Invented: 1}},
		{"PER: Teo, Teo", "PER 0-0 PER 6-7", "could not find 1", Answers{Mentions: 3}},
		{[]any{[]any{"PER", "Ilka Brandt"}}, "PER 0-2", "turned round 1 item", Answers{Mentions: 2}},
		{`[["Teo","sailor"]]`, "sailor 6-7", "", Answers{Mentions: 2}},
		{`[["Teo","friend of Ilka"],["Ilka Brandt","Orlu"]]`, "UNKNOWN 0-2 UNKNOWN 6-7", "UNKNOWN to 2 items", Answers{Mentions: 3}},
	} {
		t.Run(fmt.Sprint(c.answer), func(t *testing.T) {
			got, warnings, err := predict(askedGold(), answerRows(c.answer))
			if err != nil {
				t.Fatal(err)
			}
			checkEqual(t, "spans", got, strings.TrimSpace(c.want+" / LOC 0-1"))
			if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "[]" {
				t.Errorf("warnings %s, want %q", warnings, c.warning)
			}
			loaded, _ := ReadPrediction(textInput("pred", answerRows(c.answer)), askedGold(), "", Options{})
			c.counts.Total = 2
			checkEqual(t, "counts", loaded.Answers, c.counts)
		})
	}
}

func readAnswers(gold *corpus.Corpus, name, text string, options Options) (*Loaded, error) {
	return ReadPrediction(textInput(name, text), gold, corpus.IOB2, options)
}

func TestWhatIsLeftUnreadGivesNoScore(t *testing.T) {
	for _, answer := range []string{
		"LOC: Ostrel\nTeo is a PER, I think",
		"Teo is a person.",
		`[["Ostrel","LOC"]]` + "\nAlso, Teo is a person.",
		`[["Ilka Brandt","PER"]] or rather [["Teo","PER"]]`,
		`{"entities":[["Ostrel","LOC"]],"more":[{"name":"Teo","type":"PER"}]}`,
		`{"entities":[["Ostrel","LOC"]],"folk":["Teo"]}`,
		`[{"name":"Ostrel","type":"LOC","near":{"name":"Teo","at":[34,37]}}]`,
		`[Entity(text='Teo', type='PER')]`,
		"<LOC>Ostrel</LOC> with [Teo](PER)",
		"Ilka Brandt (PER) sailed to Ostrel (LOC) with Teo (PER) .",
		"PER: Ilka Brandt - a singer, Teo - a sailor",
		"PER: Teo LOC: Ostrel",
		"1,Teo,PER",
		"Teo|PER Ostrel|LOC",
		"PER: 34-37",
		"Teo\nLOC: Ostrel",
	} {
		_, err := readAnswers(askedGold(), "pred", answerRows(answer), Options{})
		if doubt, ok := errors.AsType[*Doubt](err); !ok || doubt.Option != "unread" {
			t.Errorf("%s\ngot %v, want a doubt", answer, err)
			continue
		}
		checkRefusal(t, err, "line 1", "1 of 2 answers", "--unread unusable")
		loaded, err := readAnswers(askedGold(), "pred", answerRows(answer), Options{Unread: "unusable"})
		if err != nil || listed(loaded.Corpus) != "/ Orlu:LOC" || loaded.Answers.Unusable != 1 {
			t.Errorf("%s\nwith --unread unusable: %+v, %v", answer, loaded, err)
		}
	}
}

func TestACommaThatMayBelongToANameIsADoubt(t *testing.T) {
	const row = `{"text":"in Orlu, Kell today","output":"LOC: Orlu, Kell"}`
	_, _, err := predict(corpustest.Parse("in Orlu/B-LOC ,/I-LOC Kell/I-LOC today"), row)
	checkRefusal(t, err, "--unread unusable")
	if got, _, err := predict(corpustest.Parse("in Orlu/B-LOC , Kell/B-LOC today"), row); got != "LOC 1-2 LOC 3-4" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOffsetsInAnAnswerSayWhichPlaceIsMeant(t *testing.T) {
	gold := corpustest.Parse("Orlu left Orlu/B-LOC")
	row := func(answer any) string {
		written, _ := json.Marshal(map[string]any{"text": "Orlu left Orlu", "output": answer})
		return string(written)
	}
	for _, offsets := range []string{`"start":10,"end":13`, `"offset":10,"length":4`, `"span":[10,14]`, `"start":2,"end":3`} {
		if got, _, err := predict(gold, row(`[{"text":"Orlu","type":"LOC",`+offsets+`}]`)); got != "LOC 2-3" {
			t.Errorf("%s: got %s, %v", offsets, got, err)
		}
	}
	_, _, err := predict(gold, row(json.RawMessage(`[{"text":"Orlu","type":"LOC","interval":{"a":10,"z":14}}]`)))
	checkRefusal(t, err, "--fields")
	_, _, err = predict(gold, row(`So: [[2,3,"LOC"]]`))
	checkRefusal(t, err, "offsets tokens")
	if loaded, err := readAnswers(gold, "pred", row(`So: [[2,3,"LOC"]]`), Options{Offsets: "tokens"}); err != nil || loaded.Corpus.Entities.Of(0)[0].Start != 2 {
		t.Errorf("in tokens: %v", err)
	}
}

func TestEveryOccurrence(t *testing.T) {
	gold := corpustest.Parse("Orlu/B-LOC Bank/I-LOC and Orlu/B-LOC , Orlusk or Orlu/B-LOC Bank/I-LOC in Orlu/B-LOC")
	row := `{"text":"Orlu Bank and Orlu , Orlusk or Orlu Bank in Orlu","output":"LOC: Orlu\nORG: Orlu Bank"}`
	loaded, err := readAnswers(gold, "pred", row, Options{EveryOccurrence: true})
	if err != nil {
		t.Fatal(err)
	}
	checkEqual(t, "entities", listed(loaded.Corpus), "Orlu Bank:ORG Orlu:LOC Orlu Bank:ORG Orlu:LOC")
	checkWarnings(t, loaded)
}

func TestNamesWithoutTypes(t *testing.T) {
	const rows = `{"text":"at Orlu or Kell","output":"[\"Orlu\", \"Kell\"]"}`
	if got, _, err := predict(corpustest.Parse("at Orlu/B-LOC or Kell/B-LOC"), rows); got != "LOC 1-2 LOC 3-4" {
		t.Errorf("with one type in the gold: %s, %v", got, err)
	}
	_, _, err := predict(corpustest.Parse("at Orlu/B-LOC or Kell/B-PER"), rows)
	checkRefusal(t, err, "no name in the answers has a type")
}

func TestATypeSurvivesUnlessItQuotesTheCorpus(t *testing.T) {
	gold := corpustest.Parse("Mira/B-PER left the firm Kelda/B-ORG Holdings/I-ORG for Orsk/B-ORG Hospital/I-ORG", "岚/B-PER 溪/I-PER 去 地/B-LOC 州/I-LOC")
	for written, want := range map[string]string{
		"sted": "sted", "firm": "firm", "hospital": "hospital", "地点": "地点", "Music Group": "Music Group",
		"Kelda Holdings employee": "UNKNOWN", "KELDA_HOLDINGS": "UNKNOWN", "Kelda": "UNKNOWN", "mira": "UNKNOWN", "岚溪的朋友": "UNKNOWN",
		"left the firm": "UNKNOWN",
	} {
		rows := `{"text":"Mira left the firm Kelda Holdings for Orsk Hospital","output":[["Orsk Hospital","` + written + `"]]}` +
			`{"text":"岚溪去地州","output":[]}`
		for known, want := range map[string]string{"": want, written: written} {
			loaded, err := readAnswers(gold, "pred", rows, Options{KnownTypes: []string{known}})
			if err != nil {
				t.Fatal(err)
			}
			checkEqual(t, written, loaded.Corpus.Entities.Types, []string{want})
		}
	}
}

func TestAnswersInCSV(t *testing.T) {
	answer := "\"PER: Ilka Brandt, Teo\nLOC: Ostrel\""
	for name, text := range map[string]string{
		"a.csv": "text,output\n" + askedText + "," + answer + "\nOrlu slept,LOC: Orlu\n",
		"b.csv": "Night run;;\r\n;;\r\nid;Model answer;seconds\r\n1;LOC: Orlu;2\r\n;;\r\n0;" + answer + ";3\r\n",
		"c.tsv": "Sentence\tllama\n" + askedText + "\t" + askedList + "\nOrlu slept\tOrlu (LOC)\n",
	} {
		loaded, err := readAnswers(askedGold(), name, text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		checkEqual(t, name, listed(loaded.Corpus), "Ilka Brandt:PER Ostrel:LOC Teo:PER / Orlu:LOC")
	}
	_, err := readAnswers(askedGold(), "a.csv", "text,output\nOrlu slept,LOC: Orlu\n"+askedText+",PER: Ilka Brandt, Teo\n", Options{})
	checkRefusal(t, err, "line 3", "more cells")
}

func FuzzAnswerSheets(f *testing.F) {
	f.Add("Title\nid,text,output\n1,Orlu slept,\"LOC: Orlu\"\n")
	f.Add("prompt\tresponse\nTag: Orlu slept\t{\"choices\":[{\"text\":\"[]\",\"finish_reason\":\"stop\"}]}\n")
	gold := askedGold()
	f.Fuzz(func(t *testing.T, text string) {
		loaded, err := readAnswers(gold, "a.csv", text, Options{Format: "answers-csv"})
		checkOutcome(t, loaded, err)
	})
}

func TestANameThatOccursTwice(t *testing.T) {
	gold := corpustest.Parse("Orlu/B-PER left Orlu/B-LOC , Kell/B-LOC")
	for answer, want := range map[string][2]string{
		"Orlu left <LOC>Orlu</LOC>, Kell":             {"LOC 2-3", "[]"},
		"Orlu O\nleft O\nOrlu B-LOC\n, O\nKell O":     {"LOC 2-3", "[]"},
		"<LOC><PER>Orlu</PER> left Orlu</LOC> , Kell": {"PER 0-1 LOC 0-3", "overlapping"},
		"PER: Orlu, Orlu":                             {"PER 0-1 PER 2-3", "[]"},
		"LOC: Orlu":                                   {"LOC 0-1", "sure of the place of 1 name"},
		"Orlu, Kell: LOC":                             {"LOC 2-5", "[]"},
		"LOC: Orlu\nPER: Orlu":                        {"LOC 0-1 PER 2-3", "sure of the place of 1 name"},
		"PER: Orlu\nLOC: Orlu, Kell":                  {"PER 0-1 LOC 2-3 LOC 4-5", "sure of the place"},
	} {
		row, _ := json.Marshal(map[string]string{"text": "Orlu left Orlu , Kell", "response": answer})
		if got, warnings, err := predict(gold, string(row)); got != want[0] || !strings.Contains(warnings, want[1]) {
			t.Errorf("%s: got %s, %s, %v", answer, got, warnings, err)
		}
	}
}

func TestNamesThatLookLikeTypesAndLabels(t *testing.T) {
	gold := corpustest.Parse("B-52s/B-ORG play country/B-MISC")
	for _, answer := range []string{"B-52s: ORG\ncountry: MISC", `[["ORG","B-52s"],["MISC","country"]]`, "ORG: B-52s;\nMISC: country;"} {
		row, _ := json.Marshal(map[string]string{"text": "B-52s play country", "output": answer})
		if got, warnings, err := predict(gold, string(row)); got != "ORG 0-1 MISC 2-3" {
			t.Errorf("%s: got %s, %s, %v", answer, got, warnings, err)
		}
	}
}

func TestAnAnswersLabelsCanBeIllFormed(t *testing.T) {
	loaded, err := ReadPrediction(textInput("pred", answerRows("B-PER I-PER O O I-LOC O B-PER O")), askedGold(), corpus.IOB2, Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkEqual(t, "ill-formed", loaded.Corpus.Entities.IllFormed(), []corpus.Position{{Sentence: 0, Token: 4}})
}

func TestRecordsOfChats(t *testing.T) {
	fill := func(shape, text, answer string, number int) string {
		quoted := func(s string) string { q, _ := json.Marshal(s); return string(q) }
		return strings.NewReplacer("PROMPT", quoted("Find names, as in\nText: Ana left\nText: "+text+"\nNames:"),
			"TEXT", quoted(text), "ANSWER", quoted(answer), "NUMBER", fmt.Sprint(number)).Replace(shape) + "\n"
	}
	for shape, anyOrder := range map[string]bool{
		`{"messages":[{"role":"system","content":"Tag."},{"role":"user","content":"Ana left"},{"role":"assistant","content":"PER: Ana"},
			{"role":"user","content":PROMPT},{"role":"assistant","content":ANSWER}]}`: true,
		`{"conversations":[{"from":"human","value":TEXT},{"from":"gpt","value":ANSWER}]}`:                                                      true,
		`{"prompt":PROMPT,"predict":ANSWER,"label":"PER: Ana"}`:                                                                                true,
		`{"prompt":[{"role":"user","content":PROMPT}],"completion":[{"role":"assistant","content":ANSWER}]}`:                                   true,
		`{"sentence":TEXT,"answer":ANSWER}`:                                                                                                    true,
		`{"text":TEXT,"llm_output":ANSWER}`:                                                                                                    true,
		`{"text":TEXT,"output":[{"generated_text":ANSWER}]}`:                                                                                   true,
		`{"text":TEXT,"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"LOC: Teo","thought":true},{"text":ANSWER}]}}]}}`:  true,
		`{"custom_id":"request-NUMBER","response":{"status_code":200,"body":{"choices":[{"message":{"role":"assistant","content":ANSWER}}]}}}`: true,
		`{"custom_id":"sNUMBER","result":{"type":"succeeded","message":{"role":"assistant","content":[{"type":"text","text":ANSWER}]}}}`:       true,
		`{"choices":[{"message":{"role":"assistant","content":ANSWER}}]}`:                                                                      false,
		`{"model":"m","message":{"role":"assistant","content":ANSWER}}`:                                                                        false,
		`{"response":ANSWER}`: false,
	} {
		first, second := fill(shape, askedText, askedList, 9), fill(shape, "Orlu slept", "LOC: Orlu", 10)
		for _, text := range []string{first + second, second + first} {
			if got, warnings, err := predict(askedGold(), text); got != askedSpans+" / LOC 0-1" {
				t.Errorf("%s\ngot %s, %s, %v", text, got, warnings, err)
			}
			if !anyOrder {
				break
			}
		}
	}
}

func TestAKeyAboutTheModelHoldsNoAnswer(t *testing.T) {
	const row = `{"text":"at Orlu","entities":[[3,7,"LOC"]],"system":"bert","model":"m","generated_at":"May 1","response_id":"r1","answer":"Orlu"}`
	if got, warnings, err := predict(corpustest.Parse("at Orlu"), row); got != "LOC 1-2" || warnings != "[]" {
		t.Errorf("got %s, %s, %v", got, warnings, err)
	}
}

func TestSpansBesideAnswersAreCounted(t *testing.T) {
	text := strings.Repeat(`{"text":"at Orlu","pred":[[3,7,"LOC"]]}`, 60) +
		`{"text":"at Orlu","pred":[[3,7,"LOC"],["at","Orlu"]]}{"text":"at Orlu","pred":"Sorry."}`
	loaded, err := ReadPrediction(textInput("pred", text), nil, "", Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkEqual(t, "answers", [2]int{loaded.Answers.Total, loaded.Answers.Unusable}, [2]int{62, 1})
	checkEqual(t, "types", loaded.Corpus.Entities.Types, []string{"LOC", "UNKNOWN"})
}

func TestAnswersThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"text":"a","output":"Sorry."}` + "\n" + `{"text":"b","output":""}`:                "no usable answer among 2",
		`{"prompt":"Tag: Ana left","output":"[]"}`:                                          "no sentence of the gold",
		`{"custom_id":"a","output":"[]"}` + "\n" + `{"custom_id":"b","output":"LOC: Orlu"}`: "do not number them",
	} {
		_, _, err := predict(askedGold(), text)
		checkRefusal(t, err, want)
	}
	if _, err := Read(textInput("gold", answerRows("I cannot.")), Options{}); !errors.Is(err, ErrNeedsGold) {
		t.Errorf("gold with an unusable answer gave %v", err)
	}
	checkText(t, mustLoad(t, textInput("gold", answerRows(askedList)), Options{}), corpustest.Show(askedGold())...)
}

// Whatever stands where a type should, no word of the text becomes a type or enters a warning's shareable part.
func TestNoWordOfTheTextIsShared(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cell := rapid.SampledFrom([]string{"PER", "sailor", "Ilka Brandt", "ILKA", "Ostrel", "near Ostrel", "Orlu", "B-Teo", "Ana"})
		shape := rapid.SampledFrom([]string{`[["%s","%s"]]`, `{"%s":["%s"]}`, `{"%s":"%s"}`, "%s: %s", "%s (%s)", "<%[1]s>%[2]s</%[1]s>", "[%s](%s)",
			`[{"text":"%s","type":"%s"}]`, "%s/B-%s"})
		answer := fmt.Sprintf(shape.Draw(t, "shape"), cell.Draw(t, "first"), cell.Draw(t, "second"))
		gold := rapid.SampledFrom([]*corpus.Corpus{nil, askedGold()}).Draw(t, "gold")
		loaded, err := ReadPrediction(textInput("pred", answerRows(answer)), gold, "", Options{Unread: "unusable"})
		if err != nil {
			t.Fatal(err)
		}
		shared := fmt.Sprint(loaded.Corpus.Entities.Types, loaded.Choices)
		for _, n := range loaded.Warnings {
			shared += n.Shareable()
		}
		for _, word := range []string{"ilka", "brandt", "ostrel", "orlu", "teo"} {
			if strings.Contains(strings.ToLower(shared), word) {
				t.Fatalf("%s gives %s", answer, shared)
			}
		}
	})
}

func FuzzAnswers(f *testing.F) {
	for _, answer := range rightAnswers {
		f.Add(answer)
	}
	f.Add("0|a|") // as in PubTator
	gold := askedGold()
	f.Fuzz(func(t *testing.T, answer string) {
		loaded, err := ReadPrediction(textInput("pred", answerRows(answer)), gold, "", Options{Unread: "unusable", Offsets: "codepoints"})
		if checkOutcome(t, loaded, err); len(answer) < 1000 && (err != nil || len(loaded.Corpus.Entities.Of(1)) != 1) {
			t.Fatalf("the answer cost more than its own sentence: %v", err)
		}
	})
}
