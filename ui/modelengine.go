package ui

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"nerprobe/core/model"
	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/ui/view"
)

// A ModelHost is a [Host] that can run one transformer at a time. It answers a request with the event "model-answer" or
// "model-failed", whose value is the request's serial number.
type ModelHost interface {
	// LoadModel is answered with a [model.Vocabulary] as JSON. "model-engine" events tell what does the arithmetic.
	LoadModel(serial int, m *model.Model) error
	UnloadModel()
	// AskPieces takes a list of words, and is answered with a list of ids for each. Both are JSON.
	AskPieces(serial int, words []byte)
	// AskLogits is answered with little-endian 32-bit floats. An urgent batch goes ahead of those that wait.
	AskLogits(serial int, b *model.Batch, urgent bool)
	// KeepTagged comes back as the event "model-tagged", for a new worker to replay after a crash.
	KeepTagged(modelID string, prediction []byte)
}

func init() {
	for _, name := range []string{"model-answer", "model-failed", "model-engine"} {
		signals[name] = (*App).hearEngine
	}
}

// A modelEngine is this tab's dealings with its [ModelHost].
type modelEngine struct {
	loaded   *session.Model // or loading
	ready    bool
	serial   int
	loading  int                        // the serial of the request to load
	awaited  map[int]func([]byte) error // what to do with each answer
	taggers  map[string]*model.Tagger   // by the ids of models, and kept while they are in the session
	sets     *modelJob
	sentence *modelJob // of Try it, which goes first
}

// A modelJob is some texts for one model to tag.
type modelJob struct {
	model  *session.Model
	key    string // tells whether it is still what is wanted
	what   string
	texts  []model.Text
	finish func(text int, t *model.Tagger) error

	*model.Job         // nil until the model's tokenizer has been loaded
	finished, underWay int
	hasPieces          bool
	started            time.Time
}

func (a *App) hearEngine(e Event) (redraw, keep bool) {
	engine := stateOf[modelEngine](a)
	serial, _ := strconv.Atoi(e.Value)
	m, take := engine.loaded, engine.awaited[serial]
	if e.Action == "model-engine" && m != nil && serial == engine.loading {
		a.useEngine(m, e.Bytes)
		return true, false
	}
	if take == nil {
		return false, false // sent just before the model was unloaded
	}
	delete(engine.awaited, serial)
	a.status.message = ""
	before, sets, sentence := a.session(), engine.sets, engine.sentence
	var err error
	if e.Action == "model-failed" {
		var cause string
		_ = json.Unmarshal(e.Bytes, &cause) // without one the message is only shorter
		err = notice.New("the engine could not run it (%.300s)", cause).
			Fix("If memory is short, close other tabs and try again; otherwise use nerprobe-run")
	} else {
		err = take(e.Bytes)
	}
	if err != nil {
		a.failModel(m, err)
	}
	a.driveModels()
	return err != nil || a.session() != before || engine.sets != sets || engine.sentence != sentence, false
}

func (a *App) useEngine(m *session.Model, report []byte) {
	state := a.modelState(m)
	hadFailed := state.Engine.GPUFailure != ""
	_ = json.Unmarshal(report, &state.Engine) // the page's own script wrote it
	if !slices.Contains(state.Engines, state.Engine.Name()) {
		state.Engines = append(state.Engines, state.Engine.Name())
	}
	if cause := state.Engine.GPUFailure; cause != "" && !hadFailed {
		a.warn(notice.New("WebGPU failed (%.200s), so %s goes on without it", cause, m.Name))
	}
}

// failModel sets a model aside until the user asks for it again.
func (a *App) failModel(m *session.Model, cause error) {
	state, engine := a.modelState(m), stateOf[modelEngine](a)
	state.Stopped, state.Fault = true, cause
	a.tell("Not done", m.Name+": "+cause.Error(), false)
	if engine.sentence != nil && engine.sentence.model == m {
		engine.sentence = nil
	}
	a.unloadModel()
}

func (a *App) unloadModel() {
	engine := stateOf[modelEngine](a)
	if engine.loaded == nil {
		return
	}
	a.host.(ModelHost).UnloadModel()
	engine.loaded, engine.ready, engine.awaited = nil, false, nil
	for _, j := range []*modelJob{engine.sets, engine.sentence} {
		if j != nil { // its batches will not be answered, so it starts again from what its tagger has
			j.Job, j.underWay, j.hasPieces = nil, 0, false
		}
	}
}

// await gives a request its serial number.
func (e *modelEngine) await(take func(answer []byte) error) int {
	if e.awaited == nil {
		e.awaited = map[int]func([]byte) error{}
	}
	e.serial++
	e.awaited[e.serial] = take
	return e.serial
}

// advance hands over a job's finished texts, and asks the engine for whatever comes next.
func (a *App) advance(j *modelJob) (done bool, err error) {
	engine := stateOf[modelEngine](a)
	tagger := engine.taggers[j.model.ID()]
	if j.Job == nil && tagger != nil {
		j.Job, j.started = tagger.Start(j.texts...), time.Time{}
	}
	for ; j.Job != nil && j.finished < j.Finished(); j.finished++ {
		if err := j.finish(j.finished, tagger); err != nil {
			return false, err
		}
	}
	host, canRun := a.host.(ModelHost)
	switch {
	case j.finished == len(j.texts):
		return true, nil
	case !canRun:
		return false, notice.New("this page has no engine for models")
	case engine.loaded == nil || engine.loaded.ID() != j.model.ID():
		return false, a.loadModel(host, j.model)
	case !engine.ready:
	case !j.hasPieces && j.underWay == 0:
		engine.askPieces(host, j, tagger)
	case j.hasPieces:
		engine.askLogits(host, j, a.modelState(j.model).Engine)
	}
	return false, nil
}

func (a *App) loadModel(host ModelHost, m *session.Model) error {
	a.unloadModel()
	engine := stateOf[modelEngine](a)
	engine.loaded, a.modelState(m).Engine = m, view.Engine{}
	engine.loading = engine.await(func(answer []byte) error {
		var vocabulary model.Vocabulary
		if err := json.Unmarshal(answer, &vocabulary); err != nil {
			return err
		}
		tagger, err := m.NewTagger(vocabulary)
		if engine.ready = err == nil; engine.ready && engine.taggers[m.ID()] == nil {
			engine.taggers[m.ID()] = tagger
		}
		return err
	})
	return host.LoadModel(engine.loading, m.Model)
}

func (e *modelEngine) askPieces(host ModelHost, j *modelJob, tagger *model.Tagger) {
	words := append([]string{}, j.Words()...)
	request, _ := json.Marshal(words) // strings
	j.underWay++
	host.AskPieces(e.await(func(answer []byte) error {
		var pieces [][]int32
		if err := json.Unmarshal(answer, &pieces); err != nil {
			return err
		}
		j.underWay, j.hasPieces = 0, true
		return tagger.Learn(words, pieces)
	}), request)
}

// askLogits keeps a batch waiting for each one under way, so that no core idles while this worker draws.
func (e *modelEngine) askLogits(host ModelHost, j *modelJob, on view.Engine) {
	// A processor gains nothing from larger batches, and Try it would wait longer behind them.
	pieces := 256 * max(1, on.Cores/max(1, on.Copies))
	if on.GPU {
		pieces = 4096
	}
	if j.started.IsZero() {
		j.started = time.Now()
	}
	for ; j.underWay < 2*max(1, on.Copies); j.underWay++ {
		b := j.Next(pieces)
		if b == nil {
			return
		}
		host.AskLogits(e.await(func(answer []byte) error {
			logits := make([]float32, len(answer)/4)
			_, _ = binary.Decode(answer, binary.LittleEndian, logits) // they are sized to fit
			j.underWay--
			return j.Take(b, logits)
		}), b, j == e.sentence)
	}
}
