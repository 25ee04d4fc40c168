package main

import (
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/notice"
	"nerprobe/core/predict"
	"nerprobe/core/report"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
)

type studyErrorsCommand struct {
	Kit    string `arg:"" help:"The kit's folder or zip."`
	Set    string `help:"test (the default), a perturbed set with all its draws, perturbations, splits, unseen-splits, or any set that a job tags." placeholder:"SET"`
	Job    string `help:"This job's model alone, as a split or a cross-genre model." placeholder:"NAME"`
	Draw   uint   `help:"This draw of a perturbed set alone." placeholder:"N"`
	Flip   string `help:"List the changed entities that broke, were fixed, or stayed right or wrong: broke, fixed, right or wrong." enum:",broke,fixed,right,wrong" default:"" placeholder:"FLIP"`
	Became string `help:"List those that broke in one way: missed, other-type or other-span." enum:",missed,other-type,other-span" default:"" placeholder:"KIND"`
	Relies string `help:"List the named entities for which this sufficed: name, context, either, or only both." enum:",name,context,either,both" default:"" placeholder:"CUE"`
	Echoes bool   `help:"List the changed entities whose original name a language model gave."`

	Filter filterFlags `embed:"" group:"Filters"`
	Types  mapFlags    `embed:""`
	Limit  uint        `help:"List at most this many." placeholder:"N"`
	Report reportFlags `embed:""`
}

func (*studyErrorsCommand) Help() string {
	return `The output holds corpus text. For a perturbed set it shows each sentence before and after, counts what broke, and
lists the names that fail most. --system is needed unless the kit has only one.

Examples:

	nerprobe study errors kit --system perceptron --set perturb-1 --flip broke
	nerprobe study errors kit --system perceptron --set random-03 --mention unseen
	nerprobe study errors kit --system perceptron --job without-wb --set test-wb`
}

func (f *studyErrorsCommand) Run(c *console) error {
	if f.Became != "" && cmp.Or(f.Flip, string(study.Broke)) != string(study.Broke) {
		return usage("--became is about entities that broke: leave out --flip %s", f.Flip)
	}
	only := slices.DeleteFunc([]string{cmp.Or(f.Became, f.Flip), f.Relies, map[bool]string{true: explain.Echoed}[f.Echoes]},
		func(choice string) bool { return choice == "" })
	if len(only) > 1 {
		return usage("give only one of --flip, --relies and --echoes")
	}
	defer sparingMemory(14)()
	s, err := needKit(c, f.Kit, f.Types)
	if err != nil {
		return err
	}
	filter := diagnose.Filter(f.Filter)
	names := s.Labels()
	for _, label := range s.Labels() {
		if system, run := predict.ParseLabel(label); run == 1 {
			names = append(names, system)
		}
	}
	if filter.System, err = chooseSystem(names, filter.System); err != nil {
		return err
	}
	if system, _ := predict.ParseLabel(filter.System); s.Proposal.Doubts(system) {
		return s.Proposal.Doubt(system)
	}
	scope := explain.Scope{Job: f.Job, Set: f.Set, Draw: int(f.Draw), Only: cmp.Or(only...)}
	if _, _, err := explain.Resolve(s.Design(), scope); err != nil {
		return asUsage(err)
	}
	v, err := explain.Open(s, scope)
	if err != nil {
		return err
	}
	warnings, err := v.Check(filter.System)
	if err != nil {
		return err
	}
	if s.Proposal != nil {
		warnings = append(warnings, s.Proposal.Notice())
	}
	c.warn(warnings...)
	format := f.Report.Format
	if f.Report.choosesPart() {
		format = ""
	}
	d, err := report.StudyErrors(s.Recipe, v, filter, int(f.Limit), format, warnings)
	if err != nil {
		return asUsage(err)
	}
	return f.Report.print(c, d)
}

// chooseSystem finds a system in any letter case. Given no name, it takes the kit's only one.
func chooseSystem(systems []string, name string) (string, error) {
	at := slices.IndexFunc(systems, func(other string) bool { return strings.EqualFold(name, other) })
	switch {
	case len(systems) == 0:
		return "", notice.New("the kit has no predictions yet").Fix("Run nerprobe study run, or nerprobe study add")
	case slices.Contains(systems, name):
		return name, nil
	case at >= 0:
		return systems[at], nil
	case name == "" && len(systems) == 1:
		return systems[0], nil
	case name == "":
		return "", usage("choose a --system from %s", notice.List(systems))
	}
	return "", usage("the kit has no system %s: choose from %s", notice.Excerpt(name), notice.List(systems))
}
