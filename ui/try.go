package ui

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/model"
	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/core/tagger"
	"nerprobe/internal/trial"
	"nerprobe/ui/view"
)

func init() {
	maps.Copy(moves, map[string]action{
		"try-system": (*App).trySystem, "try-sentence": (*App).trySentence, "try-text": (*App).tryText, "try-names": (*App).tryNames,
		"try-edit": func(a *App, e Event) error { return a.tryWords(e.Value) },
	})
	afterSteps = append(afterSteps, (*App).dropStaleTrial)
}

// A trainedBaseline is the last that Try it used.
type trainedBaseline struct {
	study, id string
	model     *tagger.Model
}

func (a *App) openTry() {
	a.place.Tab = view.TryTab
	delete(a.place.More, "on")
	a.turnTo("errors")
}

func (a *App) trySystem(e Event) error {
	t := stateOf[view.Trying](a)
	t.System = e.Value
	a.openTry()
	return a.tryWords(t.Text)
}

// trySentence takes a sentence of Errors, with its gold entities, and prefers the system that Errors is showing.
func (a *App) trySentence(e Event) error {
	t := stateOf[view.Trying](a)
	sentence, err := view.ReadOffered(e.Value)
	if err != nil {
		return err
	}
	for _, system := range view.Triable(a.session()) {
		if system.Name == a.place.Filter.System {
			t.System = system.ID
		}
	}
	t.Words, t.Gold = sentence.Words, sentence.Gold
	t.Text = strings.Join(t.Words, " ")
	a.openTry()
	return a.tagTried()
}

func (a *App) tryText(e Event) error {
	stateOf[view.Trying](a).System = e.Fields.Get("system")
	return a.tryWords(e.Fields.Get("text"))
}

func (a *App) tryWords(text string) error {
	var test *corpus.Corpus
	if c := a.session().Corpus(); c != nil {
		test = c.Gold.Test
	}
	t := stateOf[view.Trying](a)
	if text != t.Text {
		words := trial.Words(text, test)
		t.Text, t.Words, t.Gold = text, words, trial.Follow(t.Gold, t.Words, words)
	}
	return a.tagTried()
}

func (a *App) tagTried() error {
	t := stateOf[view.Trying](a)
	words := t.Words
	stateOf[modelEngine](a).sentence, t.Working = nil, false
	if t.Names, t.Basis = nil, a.trialBasis(); len(words) == 0 || len(words) > trial.MaxWords {
		t.Tagged = nil
		a.driveModels()
		return nil
	}
	return a.tagText("Tagging the sentence", model.Text{words}, func(found corpus.Entities) {
		t.Tagged = &view.Tagged{Words: words, Found: trial.EntitiesOf(found, 0, a.typeMap()), Gold: t.Gold}
	})
}

func (a *App) tryNames(e Event) error {
	t := stateOf[view.Trying](a)
	at, _ := strconv.Atoi(e.Fields.Get("entity"))
	if t.Tagged == nil || at < 0 || at >= len(t.Tagged.Entities()) {
		return nil // the sentence has changed since the form was drawn
	}
	entity := t.Tagged.Entities()[at]
	t.Entity, t.Pool, t.Names = at, e.Fields.Get("pool"), nil
	pool := view.PoolNames(a.session(), t.Pool, entity.End-entity.Start > 1)
	if len(pool) > trial.MaxNames {
		a.warn(notice.New("the pool has %s, and only the first %s are tried", notice.Count(len(pool), "name"), notice.Number(trial.MaxNames)))
	}
	names := trial.Substitute(t.Tagged.Words, entity, pool[:min(len(pool), trial.MaxNames)])
	text := make(model.Text, len(names))
	for i, name := range names {
		text[i] = name.Words
	}
	return a.tagText("Trying "+notice.Count(len(names), "name"), text, func(found corpus.Entities) {
		t.Names, t.Missed = names, trial.Judge(names, found, a.typeMap())
	})
}

func (a *App) typeMap() map[string]string {
	settings, _ := a.session().Scoring() // settings that do not fit rename nothing
	return settings.Map
}

// tagText has the chosen system tag some sentences: a baseline at once, and a model when its engine answers.
func (a *App) tagText(what string, text model.Text, take func(corpus.Entities)) error {
	t, systems := stateOf[view.Trying](a), view.Triable(a.session())
	if len(systems) == 0 {
		return nil
	}
	system := systems[max(0, slices.IndexFunc(systems, func(s view.TriableSystem) bool { return s.ID == t.System }))]
	t.System, t.Basis = system.ID, a.trialBasis()
	if system.Model != nil {
		a.modelState(system.Model).Fault = nil
		stateOf[modelEngine](a).sentence = &modelJob{
			model: system.Model, what: what, texts: []model.Text{text},
			finish: func(_ int, tagger *model.Tagger) error { take(tagger.Entities(text)); return nil },
		}
		a.driveModels()
		return nil
	}
	baseline, err := a.baseline(system)
	if err != nil {
		t.Tagged = nil
		return err
	}
	var b corpus.Builder
	for _, words := range text {
		for _, word := range words {
			b.AddToken([]byte(word), 0)
		}
		b.EndSentence()
	}
	c, err := b.Corpus()
	if err == nil {
		take(baseline.Tag(c, c.All()))
	}
	return err
}

// baseline trains a system again, since a job worker keeps no model. Training always gives the same one.
func (a *App) baseline(system view.TriableSystem) (*tagger.Model, error) {
	s, err := a.session().Study()
	if s == nil {
		return nil, cmp.Or[error](err, notice.New("there is no corpus to train on"))
	}
	last := stateOf[trainedBaseline](a)
	if last.study != s.ID || last.id != system.ID {
		trained, err := s.Baseline(strings.TrimPrefix(system.ID, session.BuiltIn), a.progress("Training "+notice.Printable(system.Name)))
		if err != nil {
			return nil, err
		}
		*last = trainedBaseline{s.ID, system.ID, trained}
	}
	return last.model, nil
}

// trialBasis spells out what Try it's answers depend on, beside what is typed.
func (a *App) trialBasis() string {
	t := stateOf[view.Trying](a)
	if !slices.ContainsFunc(view.Triable(a.session()), func(s view.TriableSystem) bool { return s.ID == t.System }) {
		return ""
	}
	basis := t.System + a.session().Settings.Map
	if s, _ := a.session().Study(); s != nil && strings.HasPrefix(t.System, session.BuiltIn) {
		basis += s.ID
	}
	return basis
}

func (a *App) dropStaleTrial() {
	if t := stateOf[view.Trying](a); a.session().Empty() {
		*t = view.Trying{}
	} else if t.Tagged != nil && t.Basis != a.trialBasis() {
		t.Tagged, t.Names = nil, nil
	}
}
