package ui

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"nerprobe/core/format"
	"nerprobe/ui/view"
)

// studied has done the whole study on a corpus of two genres.
func studied(t *testing.T) *browser {
	var files []format.Input
	for _, part := range []string{"train", "dev", "test"} {
		files = append(files,
			conll("corpus/news/"+part+".conll", "Mira/B-PER left Oslo/B-LOC", "in Lima/B-LOC we met Kell/B-PER", part+"/B-PER saw Oslo/B-LOC"),
			conll("corpus/web/"+part+".conll", "omg Kell/B-PER", "so who else is off to "+part+"/B-LOC with Runa/B-PER"))
	}
	b := openTab(t)
	b.add("drop", inFolder(files...)...)
	b.do("run", "")
	b.work(len(b.tasks))
	b.on("splits", "Table 7", "Table 8", "Figure 1")
	return b
}

var (
	tableCell = regexp.MustCompile(`(?s)<td[^>]*>.*?</td>`)
	linkValue = regexp.MustCompile(`data-action="open" data-value="([^"]*)"`)
	isNumber  = regexp.MustCompile(`^ ?[-+]?\d[\d.,e-]*( of \d+)?[ †‡]`)
)

// cells gives the HTML of a table's cells.
func (b *browser) cells(id string) []string {
	b.t.Helper()
	_, rest, found := strings.Cut(b.html, `id="table-`+id+`"`)
	if !found {
		b.t.Fatalf("there is no table %s", id)
	}
	body, _, _ := strings.Cut(rest, "</table>")
	return tableCell.FindAllString(body, -1)
}

func (b *browser) click(cell string) {
	b.t.Helper()
	link := linkValue.FindStringSubmatch(cell)
	if link == nil {
		b.t.Fatalf("there is no link in %s", cell)
	}
	b.do("open", html.UnescapeString(link[1]))
}

func cellText(cell string) string { return tags.ReplaceAllString(cell, " ") }

// The tests of core/report check that each link gives its number. This one checks that the page has them all.
func TestEveryNumberOnTheStudysScreensIsALink(t *testing.T) {
	b := studied(t)
	for _, screen := range []string{"robustness", "splits", "report"} {
		b.do("go", screen)
		canvas, page, numbers := b.app.canvas, b.html, 0
		for id := range canvas.Tables {
			if id == "jobs" || strings.HasPrefix(id, "leakage") || strings.HasPrefix(id, "part-types") {
				continue // they count jobs and sentences to train on, and no predictions
			}
			b.html = page
			for i, cell := range b.cells(id) {
				if !isNumber.MatchString(cellText(cell)) || !strings.Contains(cell, `class="number`) {
					continue
				}
				if numbers++; !linkValue.MatchString(cell) {
					t.Errorf("%s, table %s: %s is not a link", screen, id, cell)
				} else if i < 5 && screen != "report" {
					b.click(cell)
					b.shows("What went wrong", "!Not done", "!A condition is left out")
				}
			}
		}
		for id, figure := range canvas.Figures {
			_, svg, _ := strings.Cut(page, `id="figure-`+id+`"`)
			svg, _, _ = strings.Cut(svg, "</figure>")
			if got := len(linkValue.FindAllString(svg, -1)); got != 2*len(figure.Marks) { // it is drawn wide and narrow
				t.Errorf("%s, figure %s: %d links for %d marks", screen, id, got, len(figure.Marks))
			}
		}
		if len(canvas.Figures) == 0 || numbers < 50 {
			t.Errorf("%s has nothing to check", screen)
		}
	}
}

func TestACountOfFlipsOpensSoManyPairs(t *testing.T) {
	b := studied(t)
	b.do("go", "robustness")
	cells := b.cells("flips-1")
	if !strings.Contains(cells[0], "lookup") { // which fails on every new name
		cells = b.cells("flips-2")
	}
	row := cells[9:18] // the second set has three draws
	for _, cell := range row[:8] {
		b.click(cell)
		b.shows(" " + strings.TrimSpace(cellText(cell)) + " changed entit")
	}
	b.click(row[0])
	b.shows("over 3 draws of perturb-2", "Before", "After", "Mira left Oslo", "fails on most")
	b.do("errors-tab", view.TryTab)
	b.shows("!over 3 draws")
	b.do("errors-tab", "")
	b.fill("scope", "", "set", "perturb-2", "draw", "2", "only", "changed")
	b.shows("of perturb-2-draw-2")
	b.do("export", "study-errors csv")
	if saved := string(b.saved["errors-holds-corpus-text.csv"]); !strings.Contains(saved, "Text before") || !strings.Contains(saved, "Mira left Oslo") {
		t.Errorf("the export has %q", saved)
	}
	b.fill("scope", "", "set", "splits", "draw", "2", "only", "changed")
	b.shows("over 10 tagged sets", "!Before")
	b.fill("scope", "", "set", "splits", "job", "random-03")
	b.shows("of random-03.test")
	b.fill("scope", "", "set", "")
	b.shows("Error classes and confusion matrix")
}

func TestANumberFromResultsSaysThatItHasNoSentences(t *testing.T) {
	b := studied(t)
	b.do("export", "study json")
	b.add("drop", format.Bytes("results.json", []byte(strings.ReplaceAll(string(b.saved["results.json"]), `"name": "lookup"`, `"name": "theirs"`))))
	b.do("go", "robustness")
	for _, cell := range b.cells("perturbations") {
		if linkValue.MatchString(cell) {
			b.do("dismiss", "")
			b.click(cell)
			b.shows(map[bool]string{false: "!"}[strings.Contains(cell, "theirs")] + "hold counts and no sentences")
		}
	}
}
