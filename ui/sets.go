package ui

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/perturb"
	"nerprobe/core/report"
	"nerprobe/core/split"
	"nerprobe/core/study"
)

// perturber makes the sets to preview and download, as the study makes its own.
func (a *App) perturber() *perturb.Perturber {
	if a.studyState.perturber == nil {
		test, _ := a.study.Set(study.StandardSet) // every study has it
		var train *corpus.Corpus
		if name := a.study.Jobs[0].Train; name != nil {
			train, _ = a.study.Set(*name)
		}
		a.studyState.perturber = perturb.New(test, train, a.study.Lists()...)
	}
	return a.studyState.perturber
}

// firstDraws lists the study's perturbed sets.
func firstDraws(s *study.Study) []perturb.Spec {
	return slices.DeleteFunc(slices.Clone(s.Recipe.Perturbations), func(spec perturb.Spec) bool { return spec.Draw != 1 })
}

func (a *App) choosePreview(e Event) error {
	a.preview = e.Fields.Get("set")
	return nil
}

// previewed makes the chosen set, or else the first.
func (a *App) previewed(s *study.Study) (*perturb.Result, error) {
	specs := firstDraws(s)
	at := slices.IndexFunc(specs, func(spec perturb.Spec) bool { return spec.Name() == a.preview })
	return a.perturber().Apply(specs[max(at, 0)], s.Recipe.Seed)
}

func (a *App) genreNames() []string {
	settings, _ := a.settings() // without valid genres, the sources stand for themselves
	var names []string
	for _, source := range a.corpus.loaded.Corpus.SourceNames() {
		names = append(names, settings.Genres.Of(source))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// splitSizes gives the size and leakage of every split of the study.
func (a *App) splitSizes() []report.Section {
	s, _ := a.currentStudy()
	if s == nil {
		return nil
	}
	sections, _ := a.studyState.sizes.get(func() ([]report.Section, error) {
		c, section := a.corpus.loaded.Corpus, report.Section{ID: "split-sizes", Title: "Sizes and leakage"}
		for _, spec := range []*split.Spec{s.Recipe.Splits, s.Recipe.CrossGenre} {
			if spec == nil {
				continue
			}
			plan, err := split.Make(c, s.Recipe.Genres, *spec, s.Recipe.Seed)
			if err != nil {
				continue // this copy of the corpus cannot replay it, as the study's own sections say
			}
			audit := plan.Audit(c)
			for _, t := range []*report.Table{report.LeakageTable(audit...), report.PartTypesTable(audit...)} {
				t.ID, t.Title = t.ID+"-"+string(spec.Mode), t.Title+" ("+string(spec.Mode)+")"
				section.Tables = append(section.Tables, t)
			}
		}
		return []report.Section{section}, nil
	})
	return sections
}
