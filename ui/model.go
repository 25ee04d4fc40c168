package ui

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"nerprobe/core/model"
	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/core/study"
	"nerprobe/ui/view"
)

func init() {
	engines = append(engines, engine{
		run:    func(a *App) { a.askModels("", true) },
		stop:   (*App).stopModels,
		busy:   func(a *App) bool { return stateOf[modelEngine](a).current() != nil },
		status: (*App).modelStatus,
	})
	moves["tag-test"] = func(a *App, e Event) error { a.askModels(e.Value, false); return nil }
	moves["tag-sets"] = func(a *App, e Event) error { a.askModels(e.Value, true); return nil }
	signals["model-tagged"] = (*App).replayTagged
	afterSteps = append(afterSteps, (*App).followModels)
}

func (a *App) modelState(m *session.Model) *view.ModelState { return stateOf[view.Models](a).Of(m) }

// askModels starts the model with an id, or else all of them, even if they were stopped.
func (a *App) askModels(id string, sets bool) {
	for _, m := range a.session().Models() {
		if state := a.modelState(m); id == "" || id == m.ID() {
			if state.Fault != nil {
				a.messages = nil
			}
			state.Stopped, state.Fault, state.SetsWanted = false, nil, sets
		}
	}
	a.followModels()
}

func (a *App) stopModels() {
	engine := stateOf[modelEngine](a)
	for _, m := range a.session().Models() {
		a.modelState(m).Stopped = true
	}
	if engine.sets, engine.sentence = nil, nil; !engine.ready {
		a.unloadModel()
	}
	a.driveModels()
}

// followModels forgets the models that have gone. With another study, a model starts afresh on the test set alone.
func (a *App) followModels() {
	engine, states := stateOf[modelEngine](a), stateOf[view.Models](a)
	present := map[string]bool{}
	for _, m := range a.session().Models() {
		present[m.ID()] = true
		s, _ := a.session().Study()
		if state := states.Of(m); s != nil && state.Study != s.ID {
			state.SetsWanted = state.SetsWanted && state.Study == ""
			state.Study, state.Stopped = s.ID, state.Fault != nil
		}
	}
	maps.DeleteFunc(*states, func(id string, _ *view.ModelState) bool { return !present[id] })
	maps.DeleteFunc(engine.taggers, func(id string, _ *model.Tagger) bool { return !present[id] })
	if engine.sentence != nil && !present[engine.sentence.model.ID()] {
		engine.sentence = nil
	}
	if engine.loaded != nil && !present[engine.loaded.ID()] {
		a.unloadModel()
	}
	engine.sets = a.wantedSets(engine.sets)
	a.driveModels()
}

func (e *modelEngine) current() *modelJob {
	if e.sentence != nil {
		return e.sentence
	}
	return e.sets
}

// driveModels takes the jobs in turn, until one has to wait for the engine.
func (a *App) driveModels() {
	engine := stateOf[modelEngine](a)
	if engine.taggers == nil {
		engine.taggers = map[string]*model.Tagger{}
	}
	for j := engine.current(); j != nil; j = engine.current() {
		if j == engine.sets && a.modelState(j.model).Stopped {
			engine.sets = a.wantedSets(nil)
			continue
		}
		done, err := a.advance(j)
		if err == nil && !done {
			break
		}
		switch {
		case err != nil:
			a.failModel(j.model, err)
		case j == engine.sentence:
			engine.sentence = nil
		default:
			engine.sets = a.wantedSets(nil)
		}
	}
	for id, state := range *stateOf[view.Models](a) {
		state.Working = engine.sets != nil && engine.sets.model.ID() == id
	}
	stateOf[view.Trying](a).Working = engine.sentence != nil
}

// wantedSets gives the next job: any model's test set, and then the perturbed sets that were asked for. A job under way
// is kept if it is that one.
func (a *App) wantedSets(underWay *modelJob) *modelJob {
	for _, onlyTest := range []bool{true, false} {
		for _, m := range a.session().Models() {
			state, sets := a.modelState(m), a.session().Untagged(m)
			if onlyTest {
				sets = slices.DeleteFunc(sets, func(set string) bool { return set != study.StandardSet })
			}
			if state.Stopped || len(sets) == 0 || !onlyTest && !state.SetsWanted {
				continue
			}
			key := fmt.Sprint(m.ID(), state.Study, onlyTest)
			if underWay != nil && underWay.key == key && len(underWay.texts)-underWay.finished == len(sets) {
				return underWay
			}
			if s, _ := a.session().Study(); s != nil {
				return a.setsJob(key, m, s, sets)
			}
		}
	}
	return nil
}

func (a *App) setsJob(key string, m *session.Model, s *study.Study, sets []string) *modelJob {
	j, visit := &modelJob{model: m, key: key, what: "Tagging the test set"}, a.visit
	if sets[0] != study.StandardSet {
		j.what = "Tagging " + notice.Count(len(sets), "perturbed set")
	}
	for _, name := range sets {
		set, _ := s.Set(name) // the study named it
		j.texts = append(j.texts, model.TextOf(set))
	}
	j.finish = func(at int, tagger *model.Tagger) error {
		p, err := s.Aligned(m.Name, study.Test{Job: study.StandardJob, Set: sets[at]}, tagger.Entities(j.texts[at]))
		if err != nil {
			return err
		}
		p.System.Description = describeModel(m, a.modelState(m))
		if err := a.keepTagged(m.ID(), p); err != nil {
			return err
		}
		if !j.started.IsZero() && at == len(sets)-1 {
			a.announceTagged(m, sets, a.visit == visit)
		}
		var stored bytes.Buffer
		err = p.Write(&stored)
		a.host.(ModelHost).KeepTagged(m.ID(), stored.Bytes())
		return err
	}
	return j
}

// announceTagged shows the test set's F1, unless the user has gone to look at something else meanwhile.
func (a *App) announceTagged(m *session.Model, sets []string, stayed bool) {
	if sets[0] != study.StandardSet {
		a.say(m.Name + " has tagged the perturbed sets.")
		return
	}
	a.say(m.Name + " has tagged the test set.")
	screen := a.place.Screen
	if screen == "data" || stayed && (screen == "splits" || screen == "errors" && a.place.Tab != view.TryTab) {
		a.turnTo("scores")
	}
}

func describeModel(m *session.Model, state *view.ModelState) study.Description {
	settings := map[string]any{"weights_sha256": m.Digest.Weights, "engine": strings.Join(state.Engines, " and ")}
	for i, n := range m.Notes {
		settings[fmt.Sprint("caution_", i+1)] = n.Shareable()
	}
	return study.Description{Library: "onnxruntime-web", Version: state.Engine.Version, Model: m.Name, Trained: new(false), Settings: settings}
}

func (a *App) keepTagged(modelID string, p *study.Prediction) error {
	next, err := a.session().Record(modelID, p)
	if err == nil {
		a.history.Amend(next)
	}
	return err
}

func (a *App) replayTagged(e Event) (redraw, keep bool) {
	if !e.Replayed {
		return false, true
	}
	s, _ := a.session().Study()
	if s == nil {
		return false, false
	}
	p, err := s.ReadPrediction("a model's labels", bytes.NewReader(e.Bytes))
	return false, err == nil && a.keepTagged(e.Value, p) == nil
}

func (a *App) modelStatus() templ.Component {
	j := stateOf[modelEngine](a).current()
	if j.Job == nil || j.started.IsZero() {
		return view.Working("Loading "+notice.Printable(j.model.Name), 0)
	}
	done, total := j.Progress()
	share := float64(done) / float64(max(total, 1))
	return view.Working(fmt.Sprintf("%s with %s, on %s%s", j.what, notice.Printable(j.model.Name), a.modelState(j.model).Engine,
		timeLeft(j.started, share)), share)
}
