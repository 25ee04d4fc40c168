package report

import (
	"fmt"
	"strings"
	"testing"

	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/stats"
	"nerprobe/internal/latextest"
)

func tableAs(t *testing.T, table *Table, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := WriteTable(&out, table, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// anyTable has any shape, and names of any length.
func anyTable(s *random.Stream) *Table {
	words := append([]string{"WORK_OF_ART", "bert-base-cased", "Łódź", "(x)", "F1", "a b c", strings.Repeat("W", 70)}, hostileWords...)
	name := func() string {
		if s.Below(4) > 0 {
			return words[s.Below(6)]
		}
		return words[s.Below(len(words))] + " " + words[s.Below(len(words))]
	}
	t := &Table{Title: name(), Caption: strings.Repeat(name()+" ", s.Below(20)), Columns: []string{name()}}
	grouped, withSD, withInterval := s.Below(3) == 0, s.Below(3) == 0, s.Below(3) == 0
	for i := range s.Below(1 + s.Below(30)) {
		if grouped {
			t.AddGroup(fmt.Sprint(name(), i), name(), name())
		} else {
			t.Columns = append(t.Columns, name())
		}
	}
	for range s.Below(1 + s.Below(90)) {
		row := []Cell{label(name())}
		for range t.Columns[1:] {
			c := points(score.Ratio(s.Float()-0.2)).bold(s.Below(5) == 0).marked(Dagger, s.Below(5) == 0)
			if withSD {
				c = c.plusMinus(score.Ratio(s.Float() / 5))
			}
			if withInterval {
				c = c.within(stats.Interval{score.Ratio(s.Float() - 0.5), 1})
			}
			row = append(row, c)
		}
		t.Add(row...)
	}
	return t
}

func TestAnyTableFitsThePage(t *testing.T) {
	var floats []string
	for seed := range uint64(40) {
		floats = append(floats, tableAs(t, anyTable(random.New(seed)), LaTeX), `\clearpage`)
	}
	for _, d := range hostileDocuments(t) {
		for _, table := range d.Tables()[:min(6, len(d.Tables()))] {
			floats = append(floats, tableAs(t, table, LaTeX))
		}
	}
	latextest.CheckFit(t, floats...)
}

func grouped() *Table {
	t := &Table{ID: "perturbations", Title: "Table 6: Other names", Columns: []string{"Set", "Target"}}
	t.AddGroup("BERT+", "all", "target")
	t.AddGroup("BERT-", "all", "target")
	t.Add(label("Dodo"), label("PER"), percent(0.1), percent(0.2).plusMinus(0.01).marked(Dagger, true), percent(0.3), percent(0.4))
	return t
}

func TestChoosingColumns(t *testing.T) {
	for columns, want := range map[string]string{
		"BERT-: all":                            "Set,Target,BERT-: all Dodo,PER,30.00",
		"ALL":                                   "Set,Target,BERT+: all,BERT-: all Dodo,PER,10.00,30.00",
		"BERT-":                                 "Set,Target,BERT-: all,BERT-: target Dodo,PER,30.00,40.00",
		"target":                                "Set,Target,BERT+: target,BERT+: target SD,BERT+: target mark,BERT-: target Dodo,PER,20.00,1.00,significant,40.00",
		"bert-target-6,set,bert_all,BERT-: all": "Set,Target,BERT-: target,BERT-: all,BERT+: all Dodo,PER,40.00,30.00,10.00",
	} {
		chosen, err := grouped().Choose(strings.Split(columns, ","))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(strings.Fields(tableAs(t, chosen, CSV)), " "); got != want {
			t.Errorf("%s: got %s", columns, got)
		}
	}
	if _, err := grouped().Choose([]string{"f1"}); err == nil || !strings.Contains(err.Error(), "set, target, bert-all,") {
		t.Errorf("got %v", err)
	}
}

func TestAFloatGroupsItsHeaders(t *testing.T) {
	checkHolds(t, tableAs(t, grouped(), LaTeX), `& & \multicolumn{2}{c}{BERT+} & \multicolumn{2}{c@{}}{BERT-} \\ \cmidrule(lr){3-4}`,
		`20.00 $\pm$ 1.00\rlap{$^\dagger$}`, `\caption{Other names.} \label{tab:robustness}`)
}
