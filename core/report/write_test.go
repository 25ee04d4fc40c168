package report

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus"
	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

var hostileWords = []string{
	"=cmd()", "+1", "@sum", `\input{x}`, "a|b", "\x1b[31mred", "<img src=x onerror=alert(1)>", "[a](http://x)", "*b*", "50%_$#&~^",
	"[3pt]", "東京", "\u202eabc", "^^5c",
}

// hostileDocuments have each word as a token, a type, a source and a system.
func hostileDocuments(t *testing.T) []*Document {
	t.Helper()
	var b corpus.Builder
	var predictions []*evaluation.Prediction
	b.StartFile("gold.jsonl")
	for line, word := range hostileWords {
		b.StartDocument(word)
		b.Source = word
		b.AddToken([]byte(word), line+1)
		b.AddSpan(0, 1, word)
	}
	c, _ := b.Corpus()
	for i, word := range hostileWords {
		predictions = append(predictions, &evaluation.Prediction{Name: word, Entities: c.Entities.Filter(func(s corpus.Span) bool { return int(s.Type) > i })})
	}
	loaded := &format.Loaded{Corpus: c}
	gold, _ := evaluation.NewGold(loaded, "")
	gold.Train = c
	e, err := evaluation.Evaluate(gold, predictions, evaluation.Settings{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	examples, _ := Examples(e, diagnose.Filter{}, 0)
	return []*Document{Scores(&e.Result, false), examples, Faults(e), Inventory(evaluation.Inspect(loaded))}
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

// compileLaTeX needs pdflatex only where NERPROBE_REQUIRE_LATEX is set, as it is in CI.
func compileLaTeX(t *testing.T, source string) {
	t.Helper()
	if _, err := exec.LookPath("pdflatex"); runtime.GOOS == "js" || err != nil && os.Getenv("NERPROBE_REQUIRE_LATEX") == "" {
		t.Skip("pdflatex is not installed")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "report.tex"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "report.tex")
	command.Dir = dir
	if log, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, log[max(0, len(log)-800):])
	}
}

func TestLaTeXCompiles(t *testing.T) {
	for _, d := range hostileDocuments(t) {
		compileLaTeX(t, written(t, d, LaTeX))
	}
}

func TestOneTableInEachFormat(t *testing.T) {
	table := &Table{Title: "Scores", Caption: "In per cent.", Columns: []string{"Type", "Support", "F1"}}
	table.Add(label("WORK_OF_ART"), count(1200), percent(0.6373).within(stats.Interval{0.587, 0.684}).bold(true))
	table.AddTotal(label("-x"), points(-0.01), percent(score.Undefined))
	for format, want := range map[Format]string{
		Markdown: "**Scores.** In per cent.\n\n| Type | Support | F1 |\n| --- | --: | --: |\n" +
			"| WORK_OF_ART | 1,200 | **63.73** [58.7, 68.4] |\n| -x | -1.00 | – |\n\n",
		CSV: "Type,Support,F1,F1 low,F1 high\nWORK_OF_ART,1200,63.73,58.7,68.4\n'-x,-1.00,,,\n",
		LaTeX: "% Needs \\usepackage{booktabs}\n\\begin{table}\n\\centering\n\\begin{tabular}{lrr}\n\\toprule\n{}Type & Support & F1 \\\\\n" +
			"\\midrule\nWORK\\_OF\\_ART & 1,200 & \\textbf{63.73} {\\scriptsize [58.7, 68.4]} \\\\\n\\midrule\n-x & $-$1.00 & -- \\\\\n" +
			"\\bottomrule\n\\end{tabular}\n\\caption{Scores. In per cent.}\n\\end{table}\n",
	} {
		var got strings.Builder
		if err := WriteTable(&got, table, format); err != nil || got.String() != want {
			t.Errorf("%s: %v\n%s", format, err, &got)
		}
	}
}
