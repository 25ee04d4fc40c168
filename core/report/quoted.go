package report

import (
	"slices"
	"strings"

	"nerprobe/core/score"
	"nerprobe/core/study"
	"nerprobe/core/study/explain"
)

var ontoNotesTypes = strings.Fields("CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG " +
	"PERCENT PERSON PRODUCT QUANTITY TIME WORK_OF_ART")

// isOntoNotes goes by types and size. OntoNotes' test part alone has 11,257 entities.
func isOntoNotes(f study.Fingerprint) bool {
	return slices.Equal(f.Types, ontoNotesTypes) && f.Whole().Entities >= 10_000
}

// A quotation is one of the paper's tables, with Stanza, spaCy and Spark NLP in each row.
type quotation struct {
	id, title, column string
	rows              []quotedRow
	ours              ourFigure
	note              string
}

type quotedRow struct {
	name    string
	figures [3]float64
}

var quotations = []quotation{
	{"overall", "Table 2", "F1", []quotedRow{{"Obtained", [3]float64{88.71, 89.09, 88.6}}},
		fromOverall,
		"The libraries reported 88.8, 90.0 and 89.97. The paper prints Stanza's delta as 0.01; it should be 0.09."},
	{"types", "Table 3", "Type", []quotedRow{
		{"DATE", [3]float64{86.55, 85.51, 85.54}}, {"GPE", [3]float64{95.2, 95.36, 95.61}},
		{"ORG", [3]float64{87.44, 90.476, 87.53}}, {"PERSON", [3]float64{93.29, 93.51, 93.11}},
		{"LANGUAGE", [3]float64{60.61, 74.42, 60.6}}, {"LAW", [3]float64{64.79, 67.5, 64.71}},
		{"EVENT", [3]float64{64.96, 74.42, 53.22}}, {"PRODUCT", [3]float64{67.97, 71.95, 71.05}},
	}, fromSlice(byType),
		"The paper gives spaCy's GPE as 95.36 here, and as 95.61 in Table 6."},
	{"sources", "Table 4", "Source", []quotedRow{
		{"bn", [3]float64{91.82, 91.64, 90.93}}, {"mz", [3]float64{85.97, 88.72, 87.73}},
		{"nw", [3]float64{90.87, 86.14, 90.96}}, {"bc", [3]float64{88.35, 91.55, 87.59}},
		{"tc", [3]float64{76.68, 71.16, 78.38}}, {"wb", [3]float64{81.2, 82.81, 80.11}},
	}, fromSlice(bySource),
		"The paper gives spaCy's bc as 91.55 here, and as 88.72 in Table 5."},
	{"genres", "Table 5", "Genre", []quotedRow{
		{"news", [3]float64{90.41, 90.79, 90.47}}, {"bc", [3]float64{88.35, 88.72, 87.59}},
		{"tc", [3]float64{76.68, 71.16, 78.37}}, {"wb", [3]float64{81.2, 82.81, 80.11}},
	}, fromSlice(byGenre),
		"The paper's news is bn, mz and nw."},
	{"perturbations", "Table 6", "Set", []quotedRow{
		{"perturb-1: all", [3]float64{88.66, 88.29, 86.21}}, {"perturb-1: PERSON", [3]float64{93, 91.51, 82.98}},
		{"perturb-2: all", [3]float64{87.8, 88.75, 88.14}}, {"perturb-2: PERSON", [3]float64{88.18, 92.13, 90.48}},
		{"perturb-3: all", [3]float64{87.95, 88.34, 88}}, {"perturb-3: PERSON", [3]float64{90.35, 90.84, 91.22}},
		{"perturb-4: all", [3]float64{85.57, 86.74, 85.24}}, {"perturb-4: PERSON", [3]float64{80.75, 83.64, 80.61}},
		{"perturb-5: all", [3]float64{87.88, 88.42, 87.84}}, {"perturb-5: PERSON", [3]float64{90.15, 91.37, 90.26}},
		{"perturb-6: all", [3]float64{80.87, 82.48, 80.56}}, {"perturb-6: GPE", [3]float64{68.37, 73.47, 68.84}},
	}, fromPerturbations, "Not directly comparable: the paper drew from other pools of names."},
	{"splits", "Table 7", "F1", []quotedRow{
		{"Mean", [3]float64{88.34, 90.77, 90.04}}, {"Population SD", [3]float64{0.37, 1.17, 0.2}},
		{"Min", [3]float64{87.77, 87.98, 89.6}}, {"Max", [3]float64{89.09, 92.19, 90.41}},
	}, fromSplits, "Not directly comparable: the paper's published script lets test sentences into train, so its " +
		"splits may have leaked. nerprobe's are disjoint."},
	{"single-genre", "Table 8", "Tested on", []quotedRow{
		{"news", [3]float64{89.18, 82.64, 89.47}}, {"bc", [3]float64{78.55, 65.4, 78.78}},
		{"tc", [3]float64{67.19, 51.64, 63.08}}, {"wb", [3]float64{76.04, 62.57, 75.62}},
	}, fromNews, "Trained and tuned on news."},
}

// ourFigure gives a system's cell for one of the paper's rows, or a dash.
type ourFigure = func(s *study.Summary, system study.SystemSummary, row string) Cell

func fromOverall(_ *study.Summary, system study.SystemSummary, _ string) Cell {
	if system.Standard == nil {
		return number(Dash)
	}
	return percent(system.Standard.Micro.F1).errorsOf(system.Name, standardPlace)
}

func fromSlice(by slicing) ourFigure {
	return func(_ *study.Summary, system study.SystemSummary, row string) Cell {
		if system.Standard == nil {
			return number(Dash)
		}
		f := by.filter(row)
		f.System = system.Name
		return percent(by.of(*system.Standard)[row].Counts.F1()).linked(f, standardPlace)
	}
}

func fromPerturbations(_ *study.Summary, system study.SystemSummary, row string) Cell {
	set, target, _ := strings.Cut(row, ": ")
	switch r := rowOf(system, set); {
	case r != nil && target == "all":
		return percent(r.All.Perturbed.Mean).errorsOf(system.Name, Place{Set: set})
	case r != nil && slices.Equal(r.Types, []string{target}):
		return percent(r.Target.Perturbed.Mean).errorsOf(system.Name, Place{Set: set, Only: explain.Target})
	}
	return number(Dash)
}

func fromSplits(_ *study.Summary, system study.SystemSummary, row string) Cell {
	s, place := system.OverSplits, Place{Set: explain.EverySplit}
	value := map[string]score.Ratio{"Mean": s.Mean, "Population SD": s.PopulationSD, "Min": s.Min, "Max": s.Max}[row]
	at := slices.IndexFunc(system.RandomSplits, func(split study.SplitScore) bool { return split.F1 == value })
	if at >= 0 && (row == "Min" || row == "Max") {
		place.Job = system.RandomSplits[at].Name
	}
	return percent(value).errorsOf(system.Name, place)
}

func fromNews(s *study.Summary, system study.SystemSummary, row string) Cell {
	for _, model := range s.Design.CrossGenre {
		if slices.Equal(model.TrainGenres, []string{"news"}) && slices.Equal(model.DevGenres, model.TrainGenres) {
			return percent(genreF1(system, model, row)).errorsOf(system.Name, genrePlace(model, row))
		}
	}
	return number(Dash)
}

// StudyBesidePaper sets the paper's published figures beside the study's. It is empty unless the corpus is OntoNotes.
func StudyBesidePaper(s *study.Summary) Section {
	section := Section{ID: "beside-paper", Title: "Beside the paper"}
	if !isOntoNotes(s.Recipe.Corpus) {
		return section
	}
	for _, q := range quotations {
		if t := q.table(s); t != nil {
			section.Tables = append(section.Tables, t)
		}
	}
	if len(section.Tables) > 0 {
		section.Text = []string{"The corpus has the types of OntoNotes 5.0, which the paper used. The columns " +
			"marked as quoted are from Vajjala and Balasubramaniam (2022), and were not measured here. They compare with " +
			"yours only if your test set is OntoNotes' standard one, with 11,257 entities, and all its types are scored."}
	}
	return section
}

// table is nil where no system has a figure to compare.
func (q quotation) table(s *study.Summary) *Table {
	systems := thoseWith(s, func(system study.SystemSummary) bool {
		return slices.ContainsFunc(q.rows, func(row quotedRow) bool { return q.ours(s, system, row.name).Text != Dash })
	})
	if len(systems) == 0 {
		return nil
	}
	t := &Table{
		ID: "quoted-" + q.id, Title: q.title + " beside the paper's", Notes: []string{q.note},
		Columns: slices.Concat([]string{q.column}, namesOf(systems),
			[]string{"Stanza (quoted)", "spaCy (quoted)", "Spark NLP (quoted)"}),
	}
	for _, row := range q.rows {
		cells := []Cell{label(row.name)}
		for _, system := range systems {
			cells = append(cells, q.ours(s, system, row.name))
		}
		for _, figure := range row.figures {
			cells = append(cells, decimal(figure, 2))
		}
		t.Add(cells...)
	}
	return t
}
