package report

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/diagnose"
	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/predict"
	"nerprobe/internal/property"
)

// Every cell's filter must be one that the explorer takes, and a count of confused, broken or exposed entities must open just so many.
func TestCellsOpenTheirSentences(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := corpustest.Generate(t)
		gold, _ := evaluation.NewGold(&format.Loaded{Corpus: c}, evaluation.WholeCorpus)
		gold.SetTrain(corpustest.Generate(t))
		var predictions []*predict.Prediction
		for _, name := range []string{"a", "b"}[:rapid.IntRange(1, 2).Draw(t, "systems")] {
			predictions = append(predictions, predict.New(name, nil, corpustest.GenerateEntities(t, c)))
		}
		e, err := evaluation.Evaluate(gold, predictions, evaluation.Settings{Genres: corpus.Genres{"bc": "talk"}})
		if err != nil {
			t.Fatal(err)
		}
		e.Judge(evaluation.Gate{})
		for _, section := range Scores(&e.Result).Sections {
			for _, table := range section.Tables {
				for _, row := range table.Rows {
					checkRow(t, e.Explorer(), table, row)
				}
			}
		}
	})
}

func checkRow(t *rapid.T, x *diagnose.Explorer, table *Table, row []Cell) {
	if len(row) != len(table.Columns) {
		t.Fatalf("%s has a row of %d cells under %d columns", table.ID, len(row), len(table.Columns))
	}
	for column, cell := range row {
		if cell.Opens == nil {
			continue
		}
		found, err := x.Find(*cell.Opens)
		entities := map[[2]any]bool{}
		for _, f := range found {
			if cell.Opens.GoldType == diagnose.NoType {
				entities[[2]any{f.Sentence, f.Predicted}] = true
			} else {
				entities[[2]any{f.Sentence, f.Gold}] = true
			}
		}
		counts := strings.HasPrefix(table.ID, "confusion") || cell.Opens.Right != "" && cell.Opens.Class == diagnose.NotFound ||
			cell.Opens.Class == diagnose.Exposed && table.Columns[column] == "Exposed"
		if err != nil || counts && strconv.Itoa(len(entities)) != cell.Text {
			t.Fatalf("%s: %s opens %d entities with %+v: %v", table.ID, cell.Text, len(entities), *cell.Opens, err)
		}
	}
}
