package chart

import (
	"fmt"
	"slices"

	"nerprobe/core/report"
)

func (d *Drawing) dots(f *report.Figure, top float64) {
	const laneHeight = 14.0
	longest := 0.0
	for _, name := range f.Groups {
		longest = max(longest, textWidth(name))
	}
	// Names that would leave the marks too little room stand above them.
	left, above := longest+2*margin, longest > d.Width/3
	if above {
		left = margin
	}
	low, high := extent(f.Marks)
	if f.Zero {
		low, high = min(low, 0), max(high, 0)
	}
	x := roundScale(low, high, left, d.Width-1.5*margin)
	lanes := lanesOf(f)
	lanesHeight := float64(slices.Max(append(lanes, 0))+1)*laneHeight + 18
	lanesTop, bottom := make([]float64, len(f.Groups)), top
	for row, name := range f.Groups {
		y := bottom
		if above {
			for _, line := range wrap(name, d.Width-2*margin) {
				bottom += lineHeight
				d.label(margin+4, bottom, "start", "name", line)
			}
		} else {
			d.label(left-margin, y+lanesHeight/2+4.5, "end", "name", name)
		}
		lanesTop[row], bottom = bottom, bottom+lanesHeight
		if row%2 == 0 {
			d.Shapes = append(d.Shapes, Shape{Path: fmt.Sprintf("M0 %.1fh%.1fv%.1fH0z", y, d.Width, bottom-y), Class: "band"})
		}
	}
	x.ticks(func(at float64, text string) {
		d.line(at, top, at, bottom, "grid")
		d.label(at, bottom+18, "middle", "tick", text)
	})
	if f.Zero {
		d.line(x.at(0), top, x.at(0), bottom, "axis")
	}
	summed := slices.ContainsFunc(f.Marks, func(m report.Mark) bool { return m.Strong })
	for i, m := range f.Marks {
		y := lanesTop[m.Group] + float64(lanes[i])*laneHeight + 16
		if m.Low < m.High {
			d.line(x.at(m.Low), y, x.at(m.High), y, "interval "+colour(m.Series))
		}
		switch {
		case m.Strong:
			d.mark(f, m, Shape{Path: fmt.Sprintf("M%.1f %.1fh3v22h-3z", x.at(m.Value)-1.5, y-11)}, "mean")
		case summed:
			d.mark(f, m, symbol(x.at(m.Value), y, m.Series), " faint")
		default:
			d.mark(f, m, symbol(x.at(m.Value), y, m.Series), "")
		}
	}
	d.label((x.from+x.to)/2, bottom+38, "middle", "title", f.Axis)
	d.Height = bottom + 48
}

// lanesOf gives each mark's line within its row: its series's, unless every row has a single series.
func lanesOf(f *report.Figure) []int {
	lanes, first, mixed := make([]int, len(f.Marks)), map[int]int{}, false
	for i, m := range f.Marks {
		if series, met := first[m.Group]; met && series != m.Series {
			mixed = true
		}
		first[m.Group], lanes[i] = m.Series, m.Series
	}
	if !mixed {
		clear(lanes)
	}
	return lanes
}
