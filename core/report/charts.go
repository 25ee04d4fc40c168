package report

import "nerprobe/core/diagnose"

// rankingFigure shows each system's F1 with its interval.
func rankingFigure(systems []standing) *Figure {
	systems = ranked(systems)
	f := &Figure{
		ID: "ranking-chart", Title: "Systems with their intervals", Caption: "Micro F1 and its 95% interval.",
		Kind: Dots, Axis: "F1", Groups: systemNames(systems), Series: []string{"F1"},
	}
	for i, s := range systems {
		if s.Micro.F1.Defined() {
			f.Marks = append(f.Marks, Mark{
				Group: i, Value: 100 * float64(s.Micro.F1), Opens: &diagnose.Filter{System: s.Name},
				Low: 100 * s.Micro.Interval[0].OrZero(), High: 100 * s.Micro.Interval[1].OrZero(),
			})
		}
	}
	return f
}

// supportFigure shows each type's F1 against its number of gold entities.
func supportFigure(systems []standing) *Figure {
	systems = ranked(systems)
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
			slice := s.ByType[name]
			m := Mark{
				Series: i, X: float64(support[name]), Value: 100 * slice.F1.OrZero(), Label: name,
				Opens: &diagnose.Filter{System: s.Name, Type: name},
			}
			if i == 0 {
				m.Low, m.High = 100*slice.Interval[0].OrZero(), 100*slice.Interval[1].OrZero()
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
	systems = ranked(systems)
	names, _ := by.supports(systems)
	f := &Figure{
		ID: by.id + "-chart", Title: "F1 by " + by.noun + ", with intervals", Caption: "Micro F1 and its 95% interval.",
		Kind: Dots, Axis: "F1", Groups: names, Series: systemNames(systems),
	}
	for i, s := range systems {
		for group, name := range names {
			if slice := by.of(s.Breakdown)[name]; slice.Support() > 0 {
				f.Marks = append(f.Marks, Mark{
					Group: group, Series: i, Value: 100 * float64(slice.F1), Opens: by.plain(s, name).Opens,
					Low: 100 * slice.Interval[0].OrZero(), High: 100 * slice.Interval[1].OrZero(),
				})
			}
		}
	}
	return f
}
