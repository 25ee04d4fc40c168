package ui

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/a-h/templ"

	"nerprobe/core/diagnose"
	"nerprobe/core/report"
	"nerprobe/public"
)

// Write writes a report in any format. HTML is one file, without scripts or links to anything.
func Write(w io.Writer, d *report.Document, format report.Format) error {
	if format != report.HTML {
		return report.Write(w, d, format)
	}
	return standaloneReport(d, public.Style("base", "report", "chart")).Render(context.Background(), w)
}

// sourceHash lets a content security policy allow one inline script or style sheet.
func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// inline writes an element whose content is the project's own code, and so is not escaped.
func inline(tag, attributes, code string) templ.Component {
	return templ.Raw(fmt.Sprintf("<%s%s>%s</%s>", tag, attributes, code, tag))
}

// A canvas draws reports. In the page it adds controls, and remembers what they refer to.
type canvas struct {
	live    bool
	sealed  bool // no sentences are behind its numbers
	tables  map[string]*report.Table
	figures map[string]*report.Figure
}

func liveCanvas() *canvas {
	return &canvas{live: true, tables: map[string]*report.Table{}, figures: map[string]*report.Figure{}}
}

// opens gives the attributes that make an element show the sentences behind it.
func (c *canvas) opens(f *diagnose.Filter) templ.Attributes {
	if !c.live || c.sealed || f == nil {
		return nil
	}
	encoded, _ := json.Marshal(f) // a filter holds only strings and a boolean
	return does("open", string(encoded))
}

// does gives the attributes that make an element send an event.
func does(action, value string) templ.Attributes {
	return templ.Attributes{"data-action": action, "data-value": value}
}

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
