package chart

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/report"
	"nerprobe/internal/property"
)

func TestEveryMarkIsDrawnInside(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		f := &report.Figure{
			Kind:   rapid.SampledFrom([]report.FigureKind{report.Dots, report.Bars, report.Scatter}).Draw(t, "kind"),
			Groups: rapid.SliceOfN(rapid.StringN(0, 80, -1), 1, 30).Draw(t, "groups"),
			Series: rapid.SliceOfN(rapid.StringN(0, 80, -1), 1, 12).Draw(t, "series"),
		}
		for range rapid.IntRange(0, 20).Draw(t, "marks") {
			f.Marks = append(f.Marks, report.Mark{
				Group: rapid.IntRange(0, len(f.Groups)-1).Draw(t, "group"), Series: rapid.IntRange(0, len(f.Series)-1).Draw(t, "series"),
				Value: rapid.Float64Range(0, 100).Draw(t, "value"), X: rapid.Float64Range(1, 1e6).Draw(t, "x"),
			})
		}
		d, marks := DrawAt(f, rapid.Float64Range(300, 760).Draw(t, "width")), 0
		for _, s := range d.Shapes {
			var x, y float64
			if _, err := fmt.Sscanf(s.Path, "M%f %f", &x, &y); err != nil || strings.Contains(s.Path, "NaN") || x < 0 || x > d.Width || y < 0 || y > d.Height {
				t.Fatalf("%s is outside %v by %v: %v", s.Path, d.Width, d.Height, err)
			}
			if s.Tip != "" {
				marks++
			}
		}
		if marks != len(f.Marks) {
			t.Fatalf("%d of %d marks are drawn", marks, len(f.Marks))
		}
	})
}

func TestTicksAreRoundAndCoverTheValues(t *testing.T) {
	for want, values := range map[string][2]float64{"[0 20 40 60 80 100]": {3, 97}, "[-2 -1 0 1 2 3 4]": {-1.2, 3.1}, "[88 88.2 88.4 88.6 88.8 89 89.2]": {88.1, 89.1}} {
		var ticks []string
		roundScale(values[0], values[1], 0, 500).ticks(func(_ float64, text string) { ticks = append(ticks, text) })
		if got := fmt.Sprint(ticks); got != want {
			t.Errorf("%v: got %s, want %s", values, got, want)
		}
	}
}

func TestLongNamesOfSystemsAreWhole(t *testing.T) {
	names := []string{strings.Repeat("bert-base-", 6) + "seed-1-final", strings.Repeat("bert-base-", 6) + "seed-2-final"}
	for _, f := range []*report.Figure{{Groups: names}, {Kind: report.Bars, Series: names}} {
		for _, width := range []float64{330, 760} {
			drawn := ""
			for _, l := range DrawAt(f, width).Labels {
				if drawn += l.Text; textWidth(l.Text) > width-2*margin {
					t.Errorf("%q is too long for a width of %v", l.Text, width)
				}
			}
			if !strings.Contains(drawn, names[0]+names[1]) {
				t.Errorf("at a width of %v the labels are %q", width, drawn)
			}
		}
	}
}
