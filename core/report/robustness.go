package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/notice"
	"nerprobe/core/perturb"
	"nerprobe/core/score"
	"nerprobe/core/study"
)

func hasPerturbations(system study.SystemSummary) bool { return len(system.Perturbations) > 0 }

// StudyRobustness is Table 6, a plot of the drops and each system's details. It is empty until a set is tagged, unless
// it has to say why sets are left out.
func StudyRobustness(s *study.Summary) Section {
	section := Section{ID: "robustness", Title: "Other names in the same sentences"}
	if systems := thoseWith(s, hasPerturbations); len(systems) > 0 {
		sets := slices.DeleteFunc(slices.Clone(s.Design.Perturbations), func(p study.Perturbation) bool {
			return !slices.ContainsFunc(systems, func(system study.SystemSummary) bool { return rowOf(system, p.Name) != nil })
		})
		section.Text = dropFindings(s)
		section.Tables = []*Table{perturbationTable(s, sets, systems)}
		if f := dropFigure(sets, systems); len(f.Marks) > 0 {
			section.Figures = []*Figure{f}
		}
		for i, system := range systems {
			section.Tables = append(section.Tables, dropTable(sets, system, i))
		}
	}
	section.Text = append(section.Text, omissions(s, study.Perturbations)...)
	return section
}

func rowOf(system study.SystemSummary, set string) *study.Robustness {
	if at := slices.IndexFunc(system.Perturbations, func(r study.Robustness) bool { return r.Name == set }); at >= 0 {
		return &system.Perturbations[at]
	}
	return nil
}

// targetName names the types that a set changes.
func targetName(types []string) string {
	switch {
	case len(types) == 0:
		return Dash
	case len(types) > 2:
		return notice.Count(len(types), "type")
	}
	return strings.Join(types, ", ")
}

// aimed is the drop on the types that a set changes, or on all where it changes the whole text.
func aimed(r *study.Robustness) study.Drop {
	if len(r.Types) == 0 {
		return r.All
	}
	return r.Target
}

func perturbationTable(s *study.Summary, sets []study.Perturbation, systems []study.SystemSummary) *Table {
	t := &Table{
		ID: "perturbations", Title: "Table 6: F1 on adversarial test sets", Columns: []string{"Set", "Target"},
		Caption: "Micro F1 on all types and on the target type alone, as the mean of a set's draws.",
		Notes:   designNotes(s, study.Perturbations),
	}
	for _, system := range systems {
		t.Columns = append(t.Columns, system.Name+": all", system.Name+": target")
	}
	type finder func(study.SystemSummary) *study.Robustness
	add := func(name string, types []string, find finder, f1 func(study.Drop) score.Ratio) {
		row := []Cell{label(name), label(targetName(types))}
		for _, system := range systems {
			all, target := score.Undefined, score.Undefined
			if r := find(system); r != nil {
				all, target = f1(r.All), f1(r.Target)
			}
			row = append(row, heat(all), heat(target))
		}
		t.Add(row...)
	}
	for i, p := range sets {
		if i == 0 || len(p.Types) > 0 && !slices.Equal(p.Types, sets[i-1].Types) {
			add("None", p.Types, func(system study.SystemSummary) *study.Robustness { return rowAiming(system, p.Types) },
				func(d study.Drop) score.Ratio { return d.Original })
		}
		add(setLabel(p), p.Types, func(system study.SystemSummary) *study.Robustness { return rowOf(system, p.Name) },
			func(d study.Drop) score.Ratio { return d.Perturbed.Mean })
	}
	t.Notes = append(t.Notes, setNotes(sets, systems)...)
	return t
}

func rowAiming(system study.SystemSummary, types []string) *study.Robustness {
	aims := func(r study.Robustness) bool { return slices.Equal(r.Types, types) }
	if at := slices.IndexFunc(system.Perturbations, aims); at >= 0 {
		return &system.Perturbations[at]
	}
	return nil
}

func setLabel(p study.Perturbation) string { return p.Name + " (" + p.Title + ")" }

// setNotes say how the sets were drawn, and how many of their names the systems met in training.
func setNotes(sets []study.Perturbation, systems []study.SystemSummary) []string {
	var heldOut, open, seen, notes []string
	byStyle := map[perturb.Style][]string{}
	for _, p := range sets {
		byStyle[p.Style] = append(byStyle[p.Style], p.Name)
		if p.Names != perturb.HeldOutNames {
			open = append(open, p.Name)
		} else if p.HasPool {
			heldOut = append(heldOut, p.Name)
		}
		if p.Seen != nil && p.Replacements > 0 {
			seen = append(seen, decimal(100*float64(score.Share(*p.Seen, p.Replacements)), 0).Text+"% in "+p.Name)
		}
	}
	for _, style := range []perturb.Style{perturb.NaturalStyle, perturb.FluentStyle} {
		if byStyle[style] != nil {
			notes = append(notes, "In the "+string(style)+" style: "+notice.List(byStyle[style])+".")
		}
	}
	if heldOut != nil {
		notes = append(notes, "Names are held out in "+notice.List(heldOut)+": nerprobe augment never draws them.")
	}
	if open != nil {
		where := "in " + notice.List(open)
		if len(open) == len(sets) {
			where = "in this study"
		}
		notes = append(notes, "Names are not held out "+where+", so a system that trained on augmented or perturbed "+
			"text may have seen them. To test such a system, plan the study with --names held-out.")
	}
	trained := slices.DeleteFunc(slices.Clone(systems), func(s study.SystemSummary) bool { return !trainedOnStandard(s) })
	if seen != nil && len(trained) > 0 {
		notes = append(notes,
			"Replacements that the training set of "+notice.List(namesOf(trained))+" has: "+notice.List(seen)+".")
	}
	return notes
}

// trainedOnStandard reports whether a system is known to have learnt from the study's own training set.
func trainedOnStandard(system study.SystemSummary) bool {
	return slices.ContainsFunc(system.Setups, func(s study.Setup) bool {
		return slices.Contains(s.Jobs, study.StandardJob) && s.Trained != nil && *s.Trained
	})
}

func dropTable(sets []study.Perturbation, system study.SystemSummary, number int) *Table {
	t := &Table{
		ID: "drops-" + strconv.Itoa(number+1), Title: "Table 6 in detail: " + system.Name, Minor: number > 0,
		Caption: "Points of F1 lost, with a paired 95% interval that includes the variation between draws; the SD of F1 " +
			"between draws; and recall on the entities that were changed and on those that were not.",
		Columns: []string{
			"Set", "Draws", "Drop: all", "SD: all", "Drop: target", "SD: target", "Recall: changed", "Recall: unchanged",
		},
	}
	drop := func(d study.Drop) Cell { return percent(d.Value).within(d.Interval).bold(d.Interval.ExcludesZero()) }
	for _, p := range sets {
		r := rowOf(system, p.Name)
		if r == nil {
			continue
		}
		t.Add(label(setLabel(p)), count(len(r.Draws)), drop(r.All), percent(r.All.Perturbed.SD), drop(r.Target),
			percent(r.Target.Perturbed.SD), heat(r.Changed.Recall()), heat(r.Unchanged.Recall()))
	}
	if system.Standard == nil {
		t.Notes = []string{"The drops need this system's predictions on the standard test set too."}
	}
	return t
}

func dropFigure(sets []study.Perturbation, systems []study.SystemSummary) *Figure {
	f := &Figure{
		ID: "drops-chart", Title: "What each set costs", Kind: Dots, Zero: true, Axis: "Points of F1 lost",
		Caption: "The drop on the type that a set changes, with its paired 95% interval.", Series: namesOf(systems),
	}
	for group, p := range sets {
		f.Groups = append(f.Groups, p.Title)
		for series, system := range systems {
			if r := rowOf(system, p.Name); r != nil && aimed(r).Value.Defined() {
				d := aimed(r)
				f.Marks = append(f.Marks, Mark{
					Group: group, Series: series, Label: p.Name, Value: 100 * float64(d.Value),
					Low: 100 * d.Interval[0].OrZero(), High: 100 * d.Interval[1].OrZero(),
				})
			}
		}
	}
	return f
}

// dropFindings gives each system's largest drop.
func dropFindings(s *study.Summary) []string {
	var findings []string
	for _, system := range thoseWith(s, hasPerturbations) {
		var worst *study.Robustness
		var title string
		var measured, beyond int
		for _, p := range s.Design.Perturbations {
			r := rowOf(system, p.Name)
			if r == nil || !aimed(r).Value.Defined() {
				continue
			}
			if measured++; aimed(r).Interval[0] > 0 {
				beyond++
			}
			if worst == nil || aimed(r).Value > aimed(worst).Value {
				worst, title = r, p.Title
			}
		}
		switch {
		case worst == nil:
		case aimed(worst).Value <= 0:
			findings = append(
				findings,
				fmt.Sprintf("%s loses no F1 on the changed type in any set that it has tagged.", system.Name),
			)
		case beyond == 0:
			findings = append(findings, fmt.Sprintf("%s loses most on %s (%s): %s. On no set is its drop beyond chance.",
				system.Name, worst.Name, title, fall(worst)))
		default:
			findings = append(findings, fmt.Sprintf(
				"%s loses most on %s (%s): %s. Its drop is beyond chance on %d of %s.",
				system.Name, worst.Name, title, fall(worst), beyond, notice.Count(measured, "set")))
		}
	}
	return findings
}

func fall(r *study.Robustness) string {
	d := aimed(r)
	text := fmt.Sprintf("falls from %s to %s", percent(d.Original).Text, percent(d.Perturbed.Mean).Text)
	if len(r.Types) == 0 {
		return "F1 " + text
	}
	return fmt.Sprintf("F1 on %s %s, while overall F1 moves by %s", targetName(r.Types), text, points(-r.All.Value).Text)
}
