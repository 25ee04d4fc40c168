package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/diagnose"
	"nerprobe/core/perturb"
	"nerprobe/core/predict"
	"nerprobe/core/random"
	"nerprobe/core/score"
	"nerprobe/core/split"
	"nerprobe/core/stats"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
)

// wholeStudy has both baselines do every job, on sentences mixed enough that few figures are alike.
func wholeStudy(t *testing.T) *study.Kit {
	t.Helper()
	r := random.New(1, "links")
	pick := func(words string) string { all := strings.Split(words, ","); return all[r.Below(len(all))] }
	var lines []string
	for _, part := range []string{"train", "dev", "test"} {
		for _, source := range []string{"bn", "nw", "wb"} {
			lines = append(lines, "# "+part+" "+source)
			for range 25 {
				person := fmt.Sprintf("%s%d/B-PERSON%s", pick("Mira,Kell,Dana"), r.Below(9), pick(",, Voss/I-PERSON, Voss"))
				place := fmt.Sprintf("%s%d/B-%s", pick("Oslo,Lima,Dana"), r.Below(9), pick("GPE,GPE,ORG"))
				lines = append(lines, fmt.Sprintf(pick("%s left %s,in %[2]s we met %[1]s,%[2]s and %[1]s,%s and %s"), person, place))
			}
		}
	}
	c := corpustest.Parse(lines...)
	recipe, err := study.NewRecipe(c, study.Options{
		Perturbations: []perturb.Spec{{Set: "2"}, {Set: "6"}, {Set: "typos"}}, Draws: 2, Splits: split.Spec{N: 3},
	})
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.New(c, recipe, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all []*predict.Prediction
	for _, task := range s.Tasks() {
		predictions, err := s.Run(task, nil)
		if all = append(all, predictions...); err != nil {
			t.Fatal(err)
		}
	}
	kit, err := s.With(all...)
	if err != nil {
		t.Fatal(err)
	}
	return kit
}

// A linkChecker works figures out again from nothing but the sentences that a link opens.
type linkChecker struct {
	study *study.Kit
	views map[Place]*explain.View
}

func (k linkChecker) find(f diagnose.Filter, p Place) []explain.Finding {
	if k.views[p] == nil {
		k.views[p], _ = explain.Open(k.study, explain.Scope(p))
	}
	if k.views[p] == nil {
		return nil
	}
	found, _ := k.views[p].Find(f.Counted())
	return found
}

// counts has one for each test behind a link.
func (k linkChecker) counts(f diagnose.Filter, p Place) map[predict.Test]score.Counts {
	f.Type, f.GoldType, f.PredictedType, f.Right = f.Type+f.GoldType+f.PredictedType, "", "", ""
	byTest := map[predict.Test]score.Counts{}
	for class, one := range map[string]score.Counts{"tp": {TP: 1}, diagnose.WrongPredictions: {FP: 1}, diagnose.NotFound: {FN: 1}} {
		f.Class = class
		for _, found := range k.find(f, p) {
			span := found.Gold
			if one.FP > 0 {
				span = found.Predicted
			}
			if set := found.Part.Perturbation; p.Only != explain.Target || len(set.Types) == 0 ||
				slices.Contains(set.Types, found.Part.Gold.Entities.Types[span.Type]) {
				byTest[found.Part.Test] = byTest[found.Part.Test].Plus(one)
			}
		}
	}
	return byTest
}

func (k linkChecker) spread(f diagnose.Filter, p Place, of func(score.Counts) score.Ratio) stats.Spread {
	var values []score.Ratio
	for _, c := range k.counts(f, p) {
		values = append(values, of(c))
	}
	slices.Sort(values) // so that rounding does not depend on a map's order
	return stats.SpreadOf(values)
}

func (k linkChecker) f1(f diagnose.Filter, p Place) score.Ratio {
	return k.spread(f, p, score.Counts.F1).Mean
}

func (k linkChecker) drop(f diagnose.Filter, p Place) score.Ratio {
	original := p
	original.Original = true
	return k.f1(f, original) - k.f1(f, p)
}

// want gives what a column must show for a link. It is false for a statistic that is no function of one link's
// sentences, which must have the link of its row's first number.
func (k linkChecker) want(t *Table, column int, f diagnose.Filter, p Place) (Cell, bool) {
	other, changed, broke := diagnose.Filter{System: f.Right}, p, p
	changed.Only, broke.Only = explain.Changed, string(study.Broke)
	opened := len(k.find(f, p))
	group, head := t.Header(column)
	switch {
	case t.ID == "confidence-drops":
		return Cell{}, false
	case group == "Recall":
		return percent(1 - score.Share(opened, len(k.find(f, changed)))), true
	case head == "Survive":
		lost := map[study.GoldEntity]bool{}
		for _, found := range k.find(f, broke) {
			lost[found.Change.GoldEntity] = true
		}
		return percent(score.Share(opened, opened+len(lost))), true
	case strings.HasPrefix(t.ID, "flips"), slices.Contains([]string{"TP", "FP", "FN", "Support", "Tried", "Missed"}, head):
		return count(opened), true
	case head == "Share":
		return percent(score.Share(opened, len(k.find(f, changed)))), true
	case head == "Draws" || head == "Splits":
		return count(len(k.counts(f, p))), true
	case head == "Ahead on":
		behind, ahead, wins := k.counts(f, p), k.counts(other, p), 0
		for test, c := range ahead {
			if c.F1() > behind[test].F1() {
				wins++
			}
		}
		return number(fmt.Sprintf("%d of %d", wins, len(ahead))), true
	case head == "Precision":
		return percent(k.spread(f, p, score.Counts.Precision).Mean), true
	case head == "Recall":
		return percent(k.spread(f, p, score.Counts.Recall).Mean), true
	case strings.HasPrefix(head, "SD"):
		return percent(k.spread(f, p, score.Counts.F1).SD), true
	case head == "Population SD":
		return percent(k.spread(f, p, score.Counts.F1).PopulationSD), true
	case strings.HasPrefix(head, "Drop"):
		return percent(k.drop(f, p)), true
	case head == "Difference" && t.ID == "drop-tests":
		return percent(k.drop(f, p) - k.drop(other, p)), true
	case head == "Difference" && t.ID == "held-out-table":
		return points(k.f1(f, p) - k.f1(f, Place{Job: explain.TrainedOnGenre, Set: p.Set})), true // the median of two
	case head == "Difference":
		return percent(k.f1(other, p) - k.f1(f, p)), true
	case head == "t" || head == "p" || strings.HasSuffix(head, " p") ||
		slices.Contains([]string{"Macro F1", "Weighted F1", "Rank", "Detectable"}, head):
		return Cell{}, false
	}
	return percent(k.f1(f, p)), true
}

func hasLink(c Cell) bool { return c.Opens != nil }

// faults lists the numbers that lack a link, or whose link gives another number.
func (k linkChecker) faults(d *Document) (faults []string) {
	same := func(a, b Cell) bool { return strings.TrimPrefix(a.Text, "+") == strings.TrimPrefix(b.Text, "+") }
	for _, t := range d.Tables() {
		for _, row := range t.Rows {
			for column, c := range row {
				where := fmt.Sprintf("%s, %s, %s: %s", t.ID, row[0].Text, t.Columns[column], c.Text)
				if !c.Numeric || c.Text == Dash {
					continue
				}
				if first := row[max(0, slices.IndexFunc(row, hasLink))]; c.Opens == nil || c.On == (Place{}) {
					faults = append(faults, where+" has no link")
				} else if want, derived := k.want(t, column, *c.Opens, c.On); derived && !same(c, want) {
					faults = append(faults, fmt.Sprintf("%s opens %+v %+v, which give %s", where, *c.Opens, c.On, want.Text))
				} else if !derived && (first.On != c.On || *first.Opens != *c.Opens) {
					faults = append(faults, where+" opens other sentences than its row")
				}
			}
		}
	}
	for _, f := range d.Figures() {
		value := k.f1
		if f.Zero {
			value = k.drop
		}
		for _, m := range f.Marks {
			if m.Opens == nil || m.On == (Place{}) || !same(percent(value(*m.Opens, m.On)), decimal(m.Value, 2)) {
				faults = append(faults, fmt.Sprintf("%s: the mark %+v lacks its link, or has another's", f.ID, m))
			}
		}
	}
	return faults
}

func TestEveryNumberOfAStudyOpensWhatItCounts(t *testing.T) {
	s := wholeStudy(t)
	k, d := linkChecker{s, map[Place]*explain.View{}}, Study(s.Results().Summary())
	v, err := explain.Open(s, explain.Scope{Set: "perturb-6"})
	if err != nil {
		t.Fatal(err)
	}
	d.Sections = append(d.Sections, Section{Tables: []*Table{FlipTable(v, ""), NameTable(v, "perceptron")}})
	for _, fault := range k.faults(d) {
		t.Error(fault)
	}

	// The check itself must notice, in every table, a link that is gone and one that leads elsewhere.
	var checked []string
	for _, table := range d.Tables() {
		row := table.Rows[0]
		at := slices.IndexFunc(row, hasLink)
		if at < 0 {
			continue
		}
		checked = append(checked, table.ID)
		sound, alone := row[at], &Document{Sections: []Section{{Tables: []*Table{table}}}}
		elsewhere := Place{Set: explain.EveryPerturbation}
		if strings.HasPrefix(sound.On.Set, "perturb-") {
			elsewhere = Place{Job: "random-03"}
		}
		for _, spoilt := range []Cell{number(sound.Text), sound.on(elsewhere)} {
			if row[at] = spoilt; len(k.faults(alone)) == 0 {
				t.Errorf("%s passes with the cell %+v", table.ID, spoilt)
			}
		}
		row[at] = sound
	}
	for id := range strings.FieldsSeq("ranking pairs by-type by-source perturbations drops-1 flips-2 drop-tests over-splits " +
		"split-tests each-split single-genre-table single-genre-tuning held-out-table flips names") {
		if !slices.Contains(checked, id) {
			t.Errorf("the table %s was not checked, only %v", id, checked)
		}
	}
}
