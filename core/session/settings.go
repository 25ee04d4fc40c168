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

// Scoring reads the settings. Genres that name sources which the corpus lacks wait: see [Session.CheckGenres].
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
		if settings.Genres, err = s.genres(c); err != nil {
			settings.Genres, _ = corpus.ParseGenres(c.Loaded.Corpus, nil) // the default always fits
		}
	}
	return settings, nil
}

func (s *Session) genres(c *Corpus) (corpus.Genres, error) {
	return corpus.ParseGenres(c.Loaded.Corpus, strings.FieldsFunc(s.Settings.Genres, func(r rune) bool { return r == ';' }))
}

// CheckGenres says why the chosen genres do not apply to the corpus.
func (s *Session) CheckGenres() error {
	if c := s.Corpus(); c != nil && s.Settings.Genres != "" {
		if _, err := s.genres(c); err != nil {
			return &FieldError{"genres", err}
		}
	}
	return nil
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
		if settings.Genres != s.Settings.Genres {
			err = cmp.Or(err, draft.CheckGenres())
		}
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
