package draw

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a-h/templ"
	"pgregory.net/rapid"

	"nerprobe/core/diagnose"
	"nerprobe/core/report"
	"nerprobe/internal/property"
)

func htmlOf(t *testing.T, c templ.Component) string {
	t.Helper()
	var html strings.Builder
	if err := c.Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

// bySystem has a row of linked numbers, under a group of columns for each system.
func bySystem(heads []string, systems ...string) *report.Table {
	t := &report.Table{ID: "t", Columns: []string{"Set"}}
	for _, system := range systems {
		t.AddGroup(system, heads...)
	}
	cell := report.Cell{Text: "63.73", Numeric: true, Opens: &diagnose.Filter{Type: "PER"}}
	t.Add(append([]report.Cell{{Text: "Dodo"}}, slices.Repeat([]report.Cell{cell}, len(t.Columns)-1)...)...)
	return t
}

func TestColumnsStandUnderTheirSystem(t *testing.T) {
	table := bySystem([]string{"all", "target"}, "a", "a")
	var got []string
	for _, row := range headerRows(table, columnRange(0, len(table.Columns))) {
		for _, h := range row {
			got = append(got, fmt.Sprint(h.text, " ", h.columns, "x", max(h.rows, 1)))
		}
	}
	if want := "[Set 1x2 a 2x1 a 2x1 all 1x1 target 1x1 all 1x1 target 1x1]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestPrintedPartsHoldEveryColumnOnceAndKeepGroups(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		heads := rapid.SliceOfN(rapid.StringN(0, 30, -1), 1, 4).Draw(t, "heads")
		table := bySystem(heads, rapid.SliceOfN(rapid.String(), 1, 30).Draw(t, "systems")...)
		var printed []int
		for _, part := range printedParts(table) {
			width := 0
			for _, i := range part {
				width += printedWidth(table, i)
			}
			if part[0] != 0 || (len(part)-1)%len(heads) != 0 || width > pageWidth {
				t.Fatalf("columns %v are %d wide", part, width)
			}
			printed = append(printed, part[1:]...)
		}
		if !slices.Equal(printed, columnRange(1, len(table.Columns))) {
			t.Fatalf("printed %v of %d columns", printed, len(table.Columns))
		}
	})
}

func TestOnlyALiveTableHasLinksAndTabStopsAtOne(t *testing.T) {
	table := bySystem([]string{"all", "target"}, "a", "b")
	table.Rows[0][4].On = report.Place{Set: "perturb-1"}
	live := htmlOf(t, Live().Table(table))
	if links, skipped := strings.Count(live, `data-action="open"`), strings.Count(live, `"button" tabindex="-1"`); links != 4 || skipped != 3 {
		t.Errorf("%d links, of which Tab skips %d", links, skipped)
	}
	if want := templ.EscapeString(`{"type":"PER","on":{"set":"perturb-1"}}`); strings.Count(live, want) != 1 {
		t.Errorf("no single link to the set in %s", live)
	}
	if saved := htmlOf(t, new(Canvas).Table(table)); strings.Contains(saved, "<button") {
		t.Errorf("a saved table has controls: %s", saved)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = "<x-tag>"
	table := bySystem([]string{markup}, markup)
	table.Rows[0][1] = report.Cell{Text: markup, SD: markup, Symbol: markup}
	figure := &report.Figure{Groups: []string{markup}, Series: []string{markup, "b"}, Marks: []report.Mark{{Label: markup}}}
	for _, c := range []templ.Component{Live().Table(table), Live().Figure(figure), Text([]Phrase{{Text: markup, Chosen: true}})} {
		if html := htmlOf(t, c); strings.Contains(html, markup) || !strings.Contains(html, "&lt;x-tag&gt;") {
			t.Errorf("got %s", html)
		}
	}
}
