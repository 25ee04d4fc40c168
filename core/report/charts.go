package report

import "nerprobe/core/diagnose"

// The figures here take ranked systems.

// rankingFigure shows each system's F1 with its interval.
func rankingFigure(systems []standing) *Figure {
	f := &Figure{
		ID: "ranking-chart", Title: "Systems with their intervals", Caption: "Micro F1 and its 95% interval.",
		Kind: Dots, Axis: "F1", Groups: systemNames(systems), Series: []string{"F1"},
	}
	for i, s := range systems {
		if e := s.overall(); e.f1.Defined() {
			f.Marks = append(f.Marks, e.mark(Mark{Group: i, Opens: &diagnose.Filter{System: s.Name}}))
		}
	}
	return f
}

// supportFigure shows each type's F1 against its number of gold entities.
func supportFigure(systems []standing) *Figure {
	f := &Figure{
		ID: "support-chart", Title: "F1 against support", Kind: Scatter, Axis: "F1", XAxis: "Gold entities of the type",
		Caption: "One mark for each type and system. Lines are the best system's 95% intervals: rare types have long ones.",
		Series:  systemNames(systems),
	}
	types, support := byType.supports(systems)
	for i, s := range systems {
		for _, name := range types {
			if support[name] == 0 {
				continue
			}
			m := byType.estimate(s, name).mark(Mark{Series: i, X: float64(support[name]), Label: name, Opens: new(byType.opens(s, name))})
			if i > 0 {
				m.Low, m.High = 0, 0
			}
			f.Marks = append(f.Marks, m)
		}
	}
	return f
}

// mostDots is how many a dot plot of slices can show before its table is the easier to read.
const mostDots = 30

// figure shows each slice's F1 with its interval.
func (by slicing) figure(systems []standing) *Figure {
	names, _ := by.supports(systems)
	f := &Figure{
		ID: by.id + "-chart", Title: "F1 by " + by.noun + ", with intervals", Caption: "Micro F1 and its 95% interval.",
		Kind: Dots, Axis: "F1", Groups: names, Series: systemNames(systems),
	}
	for i, s := range systems {
		for group, name := range names {
			if by.of(s.Breakdown)[name].Support() > 0 {
				f.Marks = append(f.Marks, by.estimate(s, name).mark(Mark{Group: group, Series: i, Opens: new(by.opens(s, name))}))
			}
		}
	}
	return f
}
