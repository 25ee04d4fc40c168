package report

import (
	"cmp"
	"slices"

	"nerprobe/core/evaluation"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// A standing is one system's scores on the standard test set: all that the paper's Tables 2 to 5 need.
type standing struct {
	Name string
	evaluation.Breakdown
	Reported *score.Ratio
	Runs     *evaluation.Runs // nil for one run

	summed bool // its figures come from its runs' summed counts, and are not their means
}

func standingsOf(r *evaluation.Result) []standing {
	var systems []standing
	for _, s := range r.Systems {
		systems = append(systems, standing{Name: s.Name, Breakdown: s.Breakdown, Reported: s.Reported, Runs: s.Runs})
	}
	return systems
}

// summed gives the systems as the CSV of a whole report has them.
func summed(systems []standing) []standing {
	systems = slices.Clone(systems)
	for i := range systems {
		systems[i].summed = true
	}
	return systems
}

// averaged gives the runs whose means are shown, or nil.
func (s standing) averaged() *evaluation.Runs {
	if s.summed {
		return nil
	}
	return s.Runs
}

func anyAveraged(systems []standing) bool {
	return slices.ContainsFunc(systems, func(s standing) bool { return s.averaged() != nil })
}

// support is a slice's number of gold entities, which pooled runs count several times.
func (s standing) support(slice evaluation.Scored) int { return s.Runs.Each(slice.Support()) }

// mean gives a figure of the system, or its mean over the runs.
func (s standing) mean(figure func(evaluation.Breakdown) score.Ratio) score.Ratio {
	system := evaluation.System{Breakdown: s.Breakdown, Runs: s.averaged()}
	return system.OverRuns(func(run evaluation.System) score.Ratio { return figure(run.Breakdown) }).Mean
}

// An estimate is an F1 with its interval. Over several runs it is their mean, and has an SD.
type estimate struct {
	f1, sd   score.Ratio
	interval stats.Interval
}

// estimateOf takes nil for a single run.
func estimateOf(slice evaluation.Scored, runs *evaluation.Runs) estimate {
	if runs != nil {
		return estimate{runs.Mean, runs.SD, runs.Interval}
	}
	return estimate{slice.Counts.F1(), score.Undefined, slice.Interval}
}

func (s standing) overall() estimate { return estimateOf(s.Micro, s.averaged()) }

func (e estimate) cell() Cell { return percent(e.f1).plusMinus(e.sd).within(e.interval) }

func (e estimate) mark(m Mark) Mark {
	m.Value, m.Low, m.High = 100*e.f1.OrZero(), 100*e.interval[0].OrZero(), 100*e.interval[1].OrZero()
	return m
}

// meanOverRuns is a system's figure in per cent: the mean and SD over its runs, where it has several.
func meanOverRuns(s evaluation.System, figure func(run evaluation.System) score.Ratio) Cell {
	if s.Runs == nil {
		return percent(figure(s))
	}
	spread := s.OverRuns(figure)
	return percent(spread.Mean).plusMinus(spread.SD).inCSV(percent(figure(s)))
}

func ranked(systems []standing) []standing {
	sorted := slices.Clone(systems)
	slices.SortStableFunc(sorted, func(a, b standing) int { return cmp.Compare(b.overall().f1, a.overall().f1) })
	return sorted
}

func systemNames(systems []standing) []string {
	names := make([]string, len(systems))
	for i, s := range systems {
		names[i] = s.Name
	}
	return names
}

// boldBest sets the highest of several scores in bold, with any that are printed alike. Noughts lead nothing.
func boldBest(cells []Cell, scores []score.Ratio) {
	best := slices.MaxFunc(scores, cmp.Compare)
	for i := range cells {
		cells[i].Strong = len(cells) > 1 && best > 0 && cells[i].Text == percent(best).Text
	}
}
