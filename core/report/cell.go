package report

import (
	"math"
	"strconv"
	"strings"

	"nerprobe/core/diagnose"
	"nerprobe/core/notice"
	"nerprobe/core/score"
	"nerprobe/core/stats"
)

// A Cell is one entry of a table. Its zero value is blank.
type Cell struct {
	Text      string
	Numeric   bool
	Low, High string  // an interval around the number
	Shade     float64 // from 0 to 1, where Shaded
	Shaded    bool
	Strong    bool
	Opens     *diagnose.Filter // the sentences behind the cell

	bar float64 // per cent; where above 0, outputs without charts draw it beside the number
}

// Dash stands for a ratio over nothing.
const Dash = "–"

func label(text string) Cell { return Cell{Text: text} }

func number(text string) Cell { return Cell{Text: text, Numeric: true} }

func count(n int) Cell { return number(notice.Number(n)) }

// decimal is a dash for NaN.
func decimal(value float64, places int) Cell {
	if math.IsNaN(value) {
		return number(Dash)
	}
	text := strconv.FormatFloat(value, 'f', places, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return number(text)
}

// percent writes a fraction with two decimals and no sign, as in 63.73.
func percent(r score.Ratio) Cell { return decimal(100*float64(r), 2) }

// points writes a difference of fractions, as in +1.08.
func points(r score.Ratio) Cell {
	c := percent(r)
	if r > 0 && c.Text != "0.00" {
		c.Text = "+" + c.Text
	}
	return c
}

// heat is a percentage, shaded by its value.
func heat(r score.Ratio) Cell { return percent(r).shaded(r) }

func pValue(p stats.P) Cell {
	if p < 0.00005 {
		return number(strconv.FormatFloat(float64(p), 'e', 1, 64))
	}
	return decimal(float64(p), 4)
}

// within adds an interval of fractions, in per cent.
func (c Cell) within(i stats.Interval) Cell {
	if i[0].Defined() && c.Text != Dash {
		c.Low, c.High = decimal(100*float64(i[0]), 1).Text, decimal(100*float64(i[1]), 1).Text
	}
	return c
}

func (c Cell) shaded(r score.Ratio) Cell {
	c.Shade, c.Shaded = min(max(r.OrZero(), 0), 1), r.Defined()
	return c
}

func (c Cell) bold(strong bool) Cell {
	c.Strong = strong
	return c
}

func (c Cell) opening(f diagnose.Filter) Cell {
	c.Opens = &f
	return c
}

// Interval writes the cell's interval, or is empty.
func (c Cell) Interval() string {
	if c.Low == "" {
		return ""
	}
	return "[" + c.Low + ", " + c.High + "]"
}
