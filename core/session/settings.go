package session

import (
	"cmp"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
)

// Settings are the choices about scoring, as the user typed them. The zero value is the default.
type Settings struct {
	Map       string `json:"map,omitempty"`
	OnlyTypes string `json:"only_types,omitempty"`
	Genres    string `json:"genres,omitempty"` // with semicolons between them
	Repair    string `json:"repair,omitempty"`
	Seed      string `json:"seed,omitempty"`
}

// A FieldError refuses one field of a form, named as the command line's flag is.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Err.Error() }

func (e *FieldError) Unwrap() error { return e.Err }

// SettingsOf writes settings as a user would type them.
func SettingsOf(s evaluation.Settings) Settings {
	return Settings{
		Map: strings.Join(evaluation.MapItems(s.Map), ", "), OnlyTypes: strings.Join(s.OnlyTypes, ", "),
		Genres: strings.Join(evaluation.GenreItems(s.Genres), "; "), Repair: string(s.Repair),
		Seed: strconv.FormatUint(s.Seed, 10),
	}
}

// Scoring reads the settings. They may have stopped fitting since they were chosen, with a change of corpus.
func (s *Session) Scoring() (evaluation.Settings, error) {
	typed := s.Settings
	settings := evaluation.Settings{
		Repair: cmp.Or(corpus.Repair(typed.Repair), corpus.Conlleval), Seed: evaluation.DefaultSeed,
		OnlyTypes: evaluation.ParseList([]string{typed.OnlyTypes}),
	}
	var err error
	if typed.Seed != "" {
		if settings.Seed, err = strconv.ParseUint(typed.Seed, 10, 64); err != nil {
			return settings, &FieldError{"seed", notice.New("%q is not a seed", typed.Seed).Fix("Write a whole number, such as 1")}
		}
	}
	if settings.Map, err = evaluation.ParseMap([]string{typed.Map}); err != nil {
		return settings, &FieldError{"map", err}
	}
	if c := s.Corpus(); c != nil {
		groups := strings.FieldsFunc(typed.Genres, func(r rune) bool { return r == ';' })
		if settings.Genres, err = corpus.ParseGenres(c.Loaded.Corpus, groups); err != nil {
			return settings, &FieldError{"genres", err}
		}
	}
	return settings, nil
}

// setsKey spells out the settings that the study's sets depend on.
func setsKey(s evaluation.Settings) string {
	return keyOf(s.Repair, s.Seed, evaluation.GenreItems(s.Genres))
}

// Choose changes the settings. A plan that names a genre follows it into its new group.
func (s *Session) Choose(settings Settings) (*Session, error) {
	return s.step(func(draft *Session) error {
		draft.Settings = settings
		now, err := draft.Scoring()
		if before, _ := s.Scoring(); err == nil && setsKey(before) != setsKey(now) {
			draft.leaveRecipe()
			draft.Plan.CrossGenre.TrainGenre = regrouped(s.Plan.CrossGenre.TrainGenre, before.Genres, now.Genres)
		}
		return err
	})
}

// regrouped gives the genre that now holds the first source of one that was.
func regrouped(genre string, before, now corpus.Genres) string {
	source := ""
	for grouped, of := range before {
		if of == genre && (source == "" || grouped < source) {
			source = grouped
		}
	}
	return now.Of(cmp.Or(source, genre))
}

// Accept takes a proposed type map.
func (s *Session) Accept(p *evaluation.Proposal) (*Session, error) {
	settings, proposed := s.Settings, SettingsOf(evaluation.Settings{Map: p.Map, OnlyTypes: p.OnlyTypes})
	settings.Map, settings.OnlyTypes = proposed.Map, proposed.OnlyTypes
	return s.Choose(settings)
}
