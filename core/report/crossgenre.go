package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
	"nerprobe/core/score"
	"nerprobe/core/split"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
)

// A genreDesign is the models of one cross-genre design, and the systems that have tried any.
type genreDesign struct {
	models  []study.GenreSplit
	genres  []string // that are tested on
	systems []study.SystemSummary
}

func genreDesignOf(s *study.Summary, design split.Design) genreDesign {
	g := genreDesign{models: slices.DeleteFunc(slices.Clone(s.Design.CrossGenre), func(m study.GenreSplit) bool {
		return m.Design != design
	})}
	if len(g.models) > 0 {
		g.genres = slices.Sorted(maps.Keys(g.models[0].Tests))
	}
	g.systems = thoseWith(s, func(system study.SystemSummary) bool {
		return slices.ContainsFunc(g.models, func(m study.GenreSplit) bool { return genreScores(system, m) != nil })
	})
	return g
}

func genreScores(system study.SystemSummary, model study.GenreSplit) map[string]evaluation.Scored {
	if at := slices.IndexFunc(system.CrossGenre, func(g study.GenreScores) bool { return g.Name == model.Job }); at >= 0 {
		return system.CrossGenre[at].ByGenre
	}
	return nil
}

func genreF1(system study.SystemSummary, model study.GenreSplit, genre string) score.Ratio {
	return genreScores(system, model)[genre].Counts.F1()
}

func genrePlace(model study.GenreSplit, genre string) Place {
	return Place{Job: model.Job, Set: model.Tests[genre]}
}

func genreCell(system study.SystemSummary, model study.GenreSplit, genre string) Cell {
	return heat(genreF1(system, model, genre)).errorsOf(system.Name, genrePlace(model, genre))
}

// genreCellWithin adds the interval, and marks one that resamples sentences while another genre's resamples documents.
func genreCellWithin(system study.SystemSummary, model study.GenreSplit, genre string) Cell {
	all := genreScores(system, model)
	mixed := slices.ContainsFunc(slices.Collect(maps.Values(all)), func(s evaluation.Scored) bool { return s.Unit == "document" })
	return genreCell(system, model, genre).within(all[genre].Interval).marked(DoubleDagger, mixed && all[genre].Unit == "sentence")
}

// explainUnits gives a table the note that its marks need, and a caption for a paper without the other notes.
func explainUnits(t *Table) {
	t.Paper.Caption = t.Caption
	if slices.ContainsFunc(slices.Concat(t.Rows...), func(c Cell) bool { return c.Symbol == DoubleDagger }) {
		t.Notes, t.Paper.Caption = append(t.Notes, sentenceUnitNote), t.Caption+" "+sentenceUnitNote
	}
}

// singleGenreDesign puts first the genre that is trained on, and the model that is tuned on it too.
func singleGenreDesign(s *study.Summary) genreDesign {
	g := genreDesignOf(s, split.Single)
	toFront(g.models, func(m study.GenreSplit) bool { return slices.Equal(m.TrainGenres, m.DevGenres) })
	toFront(g.genres, func(genre string) bool { return slices.Contains(g.models[0].TrainGenres, genre) })
	return g
}

func toFront[T any](items []T, is func(T) bool) {
	if at := slices.IndexFunc(items, is); at > 0 {
		item := items[at]
		copy(items[1:], items[:at])
		items[0] = item
	}
}

// StudySingleGenre is Table 8. It is empty until a model is done, unless it has to say why genres are left out.
func StudySingleGenre(s *study.Summary) Section {
	section := Section{ID: "single-genre", Title: "Training on one genre"}
	g := singleGenreDesign(s)
	if len(g.systems) == 0 {
		if section.Text = omissions(s, study.CrossGenre); len(section.Text) > 0 {
			section.Title = "Training on other genres"
		}
		return section
	}
	first := g.models[0]
	main := &Table{
		ID: "single-genre-table", Title: "Table 8: Trained on a single genre",
		Columns: append([]string{"System"}, g.genres...),
		Caption: fmt.Sprintf("F1 on each genre with its 95%% interval, trained on %s and tuned on %s.",
			notice.List(first.TrainGenres), notice.List(first.DevGenres)),
	}
	tunings := &Table{
		ID: "single-genre-tuning", Title: "Table 8 with each genre's dev part",
		Columns: append([]string{"System", "Tuned on"}, g.genres...),
		Caption: "The same training set and seed, tuned on each genre in turn.",
	}
	for _, system := range g.systems {
		for i, model := range g.models {
			if genreScores(system, model) == nil {
				continue
			}
			full, brief := []Cell{label(system.Name)}, []Cell{label(system.Name), label(notice.List(model.DevGenres))}
			for _, genre := range g.genres {
				full = append(full, genreCellWithin(system, model, genre))
				brief = append(brief, genreCell(system, model, genre))
			}
			if tunings.Add(brief...); i == 0 {
				main.Add(full...)
			}
		}
	}
	if len(main.Rows) > 0 {
		section.Tables = append(section.Tables, main)
	}
	if len(tunings.Rows) > len(main.Rows) {
		section.Tables = append(section.Tables, tunings)
	}
	section.Tables[len(section.Tables)-1].Notes = designNotes(s, study.CrossGenre)
	explainUnits(main)
	tunings.Paper.Caption = fmt.Sprintf("F1 on each genre, trained on %s with one seed and tuned on each genre in turn.",
		notice.List(first.TrainGenres))
	section.Text = g.singleFindings()
	return section
}

func (g genreDesign) singleFindings() []string {
	var findings []string
	for _, system := range g.systems {
		model, own, worst := g.models[0], g.genres[0], ""
		for _, genre := range g.genres[1:] {
			if f1 := genreF1(system, model, genre); f1.Defined() && (worst == "" || f1 < genreF1(system, model, worst)) {
				worst = genre
			}
		}
		if worst == "" || !slices.Contains(model.TrainGenres, own) || !genreF1(system, model, own).Defined() {
			continue
		}
		findings = append(findings, fmt.Sprintf(
			"Trained on %s alone, %s scores %s there; its lowest on another genre is %s, on %s.",
			own, system.Name, percent(genreF1(system, model, own)).Text, percent(genreF1(system, model, worst)).Text, worst))
	}
	return findings
}

// StudyHeldOutGenre is Figure 1, with a panel for each system. It is empty until a model is done.
func StudyHeldOutGenre(s *study.Summary) Section {
	section := Section{ID: "held-out-genre", Title: "Training on all genres but one"}
	g := genreDesignOf(s, split.LeaveOneOut)
	if len(g.systems) == 0 {
		return section
	}
	t := &Table{
		ID: "held-out-table", Title: "What holding a genre out costs",
		Caption: "F1 on a genre when it is held out, with its 95% interval, and the median of the models that " +
			"trained on it. A large genre also takes much of the training data with it.",
		Columns: []string{"System", "Genre", "Held out", "Trained on", "Difference"}, Notes: designNotes(s, study.CrossGenre),
	}
	for i, system := range g.systems {
		section.Figures = append(section.Figures, g.figure(system, i))
		for _, model := range g.models {
			if unseen, seen := g.heldOut(system, model); unseen.Defined() {
				own := genrePlace(model, model.HeldOut)
				t.Add(label(system.Name), label(model.HeldOut), genreCellWithin(system, model, model.HeldOut),
					heat(seen).errorsOf(system.Name, Place{Job: explain.TrainedOnGenre, Set: own.Set}),
					points(unseen-seen).errorsOf(system.Name, own))
			}
		}
	}
	if explainUnits(t); len(t.Rows) > 0 {
		section.Tables = []*Table{t}
	}
	section.Text = g.heldOutFindings()
	return section
}

// heldOut gives F1 on a model's held-out genre, and the median of the other models on it.
func (g genreDesign) heldOut(system study.SystemSummary, model study.GenreSplit) (unseen, seen score.Ratio) {
	var others []score.Ratio
	for _, other := range g.models {
		if f1 := genreF1(system, other, model.HeldOut); other.Job != model.Job && f1.Defined() {
			others = append(others, f1)
		}
	}
	seen = score.Undefined
	if slices.Sort(others); len(others) > 0 {
		seen = (others[len(others)/2] + others[(len(others)-1)/2]) / 2
	}
	return genreF1(system, model, model.HeldOut), seen
}

func (g genreDesign) figure(system study.SystemSummary, number int) *Figure {
	f := &Figure{
		ID: "held-out-chart-" + strconv.Itoa(number+1), Title: "Figure 1: Training on multiple genres, " + system.Name,
		Caption: "F1 on each genre for each training set. The bar whose model never trained on the genre is marked.",
		Kind:    Bars, Axis: "F1", XAxis: "Tested on", Groups: g.genres,
	}
	for series, model := range g.models {
		f.Series = append(f.Series, "without "+model.HeldOut)
		for group, genre := range g.genres {
			if f1, i := genreF1(system, model, genre), genreScores(system, model)[genre].Interval; f1.Defined() {
				f.Marks = append(f.Marks, Mark{
					Group: group, Series: series, Value: 100 * float64(f1), Strong: genre == model.HeldOut,
					Low: 100 * i[0].OrZero(), High: 100 * i[1].OrZero(),
				}.errorsOf(system.Name, genrePlace(model, genre)))
			}
		}
	}
	return f
}

func (g genreDesign) heldOutFindings() []string {
	var findings []string
	for _, system := range g.systems {
		var text string
		var largest score.Ratio
		for _, model := range g.models {
			unseen, seen := g.heldOut(system, model)
			if cost := seen - unseen; cost > largest {
				largest, text = cost, fmt.Sprintf("Leaving a genre out of training costs %s most on %s: %s, against %s with it.",
					system.Name, model.HeldOut, percent(unseen).Text, percent(seen).Text)
			} else if cost.Defined() && text == "" {
				text = fmt.Sprintf("Leaving a genre out of training costs %s nothing on that genre.", system.Name)
			}
		}
		if text != "" {
			findings = append(findings, text)
		}
	}
	return findings
}
