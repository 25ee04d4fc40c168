package draw

import (
	"fmt"
	"math"

	"nerprobe/core/report"
)

// shading spreads a table's shaded cells over the style sheet's steps, so that differences show wherever they lie.
func shading(t *report.Table) func(report.Cell) string {
	const steps, narrowest = 8, 0.1
	low, high := 1.0, 0.0
	for _, row := range t.Rows {
		for _, c := range row {
			if c.Shaded {
				low, high = min(low, c.Shade), max(high, c.Shade)
			}
		}
	}
	low = min(low, high-narrowest)
	return func(c report.Cell) string {
		if !c.Shaded {
			return ""
		}
		return fmt.Sprintf("heat-%.0f", math.Round((c.Shade-low)/(high-low)*steps))
	}
}
