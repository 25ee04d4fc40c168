package report

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/predict"
	"nerprobe/core/score"
	"nerprobe/core/stats"
	"nerprobe/internal/latextest"
)

var hostileWords = []string{
	"=cmd()", "+1", "@sum", `\input{x}`, "a|b", "\x1b[31mred", "<img src=x onerror=alert(1)>", "[a](http://x)", "*b*", "50%_$#&~^",
	"[3pt]", "東京", "\u202eabc", "^^5c",
}

// hostileDocuments have each word as a token, a type, a source and a system.
func hostileDocuments(t *testing.T) []*Document {
	t.Helper()
	var b corpus.Builder
	var predictions []*predict.Prediction
	b.StartFile("gold.jsonl")
	for line, word := range hostileWords {
		b.StartDocument(word)
		b.Source = word
		b.AddToken([]byte(word), line+1)
		b.AddSpan(0, 1, word)
	}
	c, _ := b.Corpus()
	for i, word := range hostileWords {
		predictions = append(predictions, predict.New(word, nil, c.Entities.Filter(func(s corpus.Span) bool { return int(s.Type) > i })))
	}
	loaded := &format.Loaded{Corpus: c}
	gold, _ := evaluation.NewGold(loaded, "")
	gold.SetTrain(c)
	e, err := evaluation.Evaluate(gold, predictions, evaluation.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	examples, _ := Examples(e, diagnose.Filter{}, 0)
	return []*Document{Scores(&e.Result), examples, Verdict(&e.Result, nil), Inventory(evaluation.Inspect(loaded))}
}

func written(t *testing.T, d *Document, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, d, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUsersTextStaysText(t *testing.T) {
	for _, d := range hostileDocuments(t) {
		for format, forbidden := range map[Format][]string{
			Text: {"\x1b", "\u202e"}, JSON: {"\x1b"}, CSV: {"\x1b"}, LaTeX: {`\input`, "\x1b", "^^", "\n[3pt]"},
			Markdown: {"\x1b", "<img", "[a](", "| a|b", " *b*", "http://"},
		} {
			text := written(t, d, format)
			if format == Markdown {
				text, _, _ = strings.Cut(text, "Signature:") // which is a code block
			}
			for _, word := range forbidden {
				if strings.Contains(text, word) {
					t.Errorf("%s as %s holds %q", d.Title, format, word)
				}
			}
		}
		reader := csv.NewReader(strings.NewReader(written(t, d, CSV)))
		reader.FieldsPerRecord = -1
		rows, err := reader.ReadAll()
		formula := func(cell string) bool {
			return cell == "+1" || strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "@")
		}
		if err != nil || slices.ContainsFunc(slices.Concat(rows...), formula) {
			t.Errorf("%s as CSV has a formula, or cannot be read: %v", d.Title, err)
		}
	}
}

func TestLaTeXCompiles(t *testing.T) {
	for _, d := range hostileDocuments(t) {
		latextest.Compile(t, written(t, d, LaTeX))
	}
}

func TestOneTableInEachFormat(t *testing.T) {
	table := &Table{ID: "by-type", Title: "Scores", Caption: "In per cent.", Columns: []string{"Type", "Support", "F1"}}
	table.Add(label("WORK_OF_ART"), count(1200), percent(0.6373).within(stats.Interval{0.587, 0.684}).bold(true))
	table.AddTotal(label("-x"), points(-0.01), percent(score.Undefined))
	for format, want := range map[Format]string{
		Markdown: "**Scores.** In per cent.\n\n| Type | Support | F1 |\n| --- | --: | --: |\n" +
			"| WORK_OF_ART | 1,200 | **63.73** [58.7, 68.4] |\n| -x | -1.00 | – |\n\n",
		CSV: "Type,Support,F1,F1 low,F1 high\nWORK_OF_ART,1200,63.73,58.7,68.4\n'-x,-1.00,,,\n",
		LaTeX: `% Needs \usepackage{booktabs,graphicx}
\begin{table}[tp]
\centering
\small
\setlength{\tabcolsep}{6.0pt}
\begin{tabular}{@{}lrr@{}}
\toprule
Type & Support & \multicolumn{1}{c@{}}{F1} \\
\midrule
WORK\_OF\_ART & 1,200 & \textbf{63.73}\enspace{[58.7, 68.4]} \\
\midrule
-x & $-$1.00 & --\hspace*{5.16em} \\
\bottomrule
\end{tabular}
\caption{Scores. In per cent.}
\label{tab:by-type}
\end{table}
`,
	} {
		var got strings.Builder
		if err := WriteTable(&got, table, format); err != nil || got.String() != want {
			t.Errorf("%s: %v\n%s", format, err, &got)
		}
	}
}
