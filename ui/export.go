package ui

import (
	"context"
	"io"
	"strings"

	"nerprobe/core/format/bundle"
	"nerprobe/core/report"
	"nerprobe/core/split"
	"nerprobe/core/study"
	"nerprobe/public"
)

func (a *App) copyTable(e Event) error {
	format, id, _ := strings.Cut(e.Value, " ")
	t := a.canvas.tables[id]
	if t == nil {
		return nil
	}
	var text strings.Builder
	if err := report.WriteTable(&text, t, report.Format(format)); err != nil {
		return err
	}
	a.host.Copy(text.String())
	a.say("Copied the table.")
	return nil
}

func (a *App) saveFigure(e Event) error {
	f := a.canvas.figures[e.Value]
	if f == nil {
		return nil
	}
	return a.save(f.ID+".svg", func(w io.Writer) error {
		return new(canvas).svg(f, public.Style("chart")).Render(context.Background(), w)
	})
}

func (a *App) save(name string, write func(io.Writer) error) error {
	err := a.host.Save(name, write)
	if err == nil {
		a.say("Saved " + name + ".")
	}
	return err
}

// holdsText is in the name of every download that quotes the corpus.
const holdsText = "-holds-corpus-text"

// export saves "WHAT" or "WHAT FORMAT".
func (a *App) export(e Event) error {
	what, format, isReport := strings.Cut(e.Value, " ")
	if !isReport {
		return a.exportFiles(what)
	}
	name, d, err := a.document(what)
	if d == nil {
		return err
	}
	if what == "study" && report.Format(format) == report.JSON {
		name = "results"
	}
	return a.save(name+"."+strings.Replace(format, "latex", "tex", 1), func(w io.Writer) error {
		return Write(w, d, report.Format(format))
	})
}

func (a *App) document(what string) (name string, d *report.Document, err error) {
	if what == "study" {
		s, err := a.currentSummary()
		if s == nil {
			return "", nil, err
		}
		return "report", report.Study(s), nil
	}
	e, err := a.evaluation()
	if e == nil {
		return "", nil, err
	}
	e.Sign(a.corpus.gold)
	switch what {
	case "errors":
		d, err = report.Examples(e, a.explore.filter, 0)
		return "errors" + holdsText, d, err
	case "faults":
		return "faults" + holdsText, a.goldFaults(e), nil
	}
	return "scores", report.Scores(&e.Result, false), nil
}

func (a *App) exportFiles(what string) error {
	if what == "recipe" {
		s, err := a.currentSummary()
		if s == nil {
			return err
		}
		return a.save(study.RecipeFile, s.Recipe.Write)
	}
	s, err := a.currentStudy()
	if s == nil {
		return err
	}
	files, err := a.bundleOf(s, what)
	if err != nil {
		return err
	}
	return a.save(
		what+holdsText+".zip",
		func(w io.Writer) error { return bundle.Zip(w, files, a.progress("Writing the zip")) },
	)
}

// bundleOf gives the files that the perturb, split and study init commands write.
func (a *App) bundleOf(s *study.Study, what string) ([]bundle.File, error) {
	r, c := s.Recipe, a.corpus.loaded.Corpus
	spec := map[string]*split.Spec{"splits": r.Splits, "cross-genre": r.CrossGenre}[what]
	switch {
	case what == "sets":
		batch, err := a.perturber().Batch(r.Perturbations, r.Seed, a.progress("Making the sets"))
		if err != nil {
			return nil, err
		}
		return batch.Files(bundle.Columns), nil
	case spec != nil:
		plan, err := split.Make(c, r.Genres, *spec, r.Seed)
		if err != nil {
			return nil, err
		}
		return plan.Files(c, plan.Manifest(c), bundle.Columns)
	}
	return s.Files(), nil
}
