package evaluation

import (
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/diagnose"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/predict"
	"nerprobe/core/score"
)

// A Result is everything that scoring finds, as the JSON output has it. It holds no corpus text.
type Result struct {
	Format     int                         `json:"format"`
	Signature  string                      `json:"signature"`
	Warnings   []string                    `json:"warnings"`
	TestSet    TestSet                     `json:"test_set"`
	Systems    []System                    `json:"systems"`
	Pairs      []Pair                      `json:"pairs"`
	Findings   []Finding                   `json:"findings"` // by system, the costliest first
	Changes    []Comparison                `json:"changes"`  // from the gate's reference to each other system, or between the only two
	Gate       *Judgement                  `json:"gate"`
	Patch      *Effect                     `json:"patch,omitempty"`      // what corrections did to the scores
	Thresholds []string                    `json:"thresholds,omitempty"` // that were applied
	Overlap    map[string]diagnose.Overlap `json:"overlap,omitempty"`    // with the training set, by type
	Choices    []format.Choice             `json:"choices"`              // that were made in reading
}

// A TestSet is the size of what was scored.
type TestSet struct {
	Size
	Repairs predict.Repairs `json:"repairs"`
}

// A System is one system's part of a result. The counts of several runs are added up.
type System struct {
	Name string `json:"name"`
	Breakdown
	Reported *score.Ratio `json:"reported,omitempty"`
	Delta    *score.Ratio `json:"delta,omitempty"` // reported less obtained
	Runs     *Runs        `json:"runs,omitempty"`
	diagnose.Diagnosis
	Conventions []Convention    `json:"conventions"`
	Repairs     predict.Repairs `json:"repairs"`
	Answers     *Answers        `json:"answers,omitempty"`
	Confidence  *Confidence     `json:"confidence"`
	Exposure    Exposure        `json:"exposure"`
}

// An Evaluation is a result, with what is needed to look behind it.
type Evaluation struct {
	Result
	Notices  []*notice.Notice // the warnings in full; they may quote the corpus
	Settings Settings
	Unjudged error // why the gate was left out

	gold       *Gold
	test       *corpus.Corpus // with prepared entities
	units      score.Units
	runs       []diagnose.Run
	unfiltered []corpus.Entities // the runs' entities before any threshold
	entrants   []Entrant         // by system
	memory     *diagnose.Memory

	explorer, wholeExplorer *diagnose.Explorer
}

// Sign adds the signature, which hashes the whole test set and so is worth leaving until the scores are shown.
func (e *Evaluation) Sign() {
	e.Signature = e.Settings.Signature(e.gold.fingerprint(), e.gold.Scheme) + e.Patch.Signature()
}

// Evaluate scores predictions, with their types as the settings have them. Those of one system are its runs.
func Evaluate(gold *Gold, predictions []*predict.Prediction, s Settings) (*Evaluation, error) {
	e := &Evaluation{Settings: s, gold: gold}
	if err := e.check(predictions); err != nil {
		return nil, err
	}
	e.prepare(gold, predictions)
	if err := e.checkConfidences(predictions); err != nil {
		return nil, err
	}
	frame := score.FrameOf(e.test)
	e.units, e.Systems, e.Findings, e.Changes = frame.Units(), []System{}, []Finding{}, []Comparison{}
	search := sync.OnceValue(func() *diagnose.Search { return diagnose.NewSearch(e.test, e.units, e.memory) })
	for _, name := range systemsOf(predictions) {
		e.addSystem(name, predictions, frame, search)
	}
	if e.Thresholds = s.Thresholds.Items(); !s.Glance || len(e.Systems) <= MostToTellApart {
		e.Pairs = Pairs(e.entrants, frame, s.Seed)
	}
	e.Format, e.Warnings, e.Choices = 1, shareable(e.Notices), choicesOf(gold, predictions)
	return e, nil
}

// Warn adds warnings.
func (e *Evaluation) Warn(warnings ...*notice.Notice) {
	e.Notices = slices.Concat(e.Notices, warnings)
	e.Warnings = shareable(e.Notices)
}

// systemsOf lists the systems in the order given.
func systemsOf(predictions []*predict.Prediction) []string {
	var names []string
	for _, p := range predictions {
		if !slices.Contains(names, p.System) {
			names = append(names, p.System)
		}
	}
	return names
}

// check gathers the warnings, and refuses what the settings forbid.
func (e *Evaluation) check(predictions []*predict.Prediction) error {
	if n := len(systemsOf(predictions)); n > MaxSystems {
		return tooManySystems(n)
	}
	e.Notices = slices.Clone(e.gold.Warnings)
	if err := e.checkRepairs(e.gold.repairs); err != nil {
		return err
	}
	var predictedTypes []string
	for _, p := range predictions {
		e.Notices, predictedTypes = append(e.Notices, p.Warnings...), append(predictedTypes, p.Entities.Types...)
		if err := e.checkRepairs(p.Repairs); err != nil {
			return err
		}
	}
	warnings, err := e.Settings.CheckTypes(e.gold.Types, predictedTypes)
	e.Notices = append(e.Notices, warnings...)
	return err
}

func tooManySystems(n int) error {
	return notice.New("there are %d systems, and the limit is %d", n, MaxSystems).Fix("Compare fewer at once")
}

func (e *Evaluation) checkRepairs(r predict.Repairs) error {
	warning, err := r.Check(e.Settings.Repair)
	if warning != nil {
		e.Notices = append(e.Notices, warning)
	}
	return err
}

func (e *Evaluation) prepare(gold *Gold, predictions []*predict.Prediction) {
	keepAll := e.Settings
	keepAll.Thresholds = nil
	entities, predicted := keepAll.Prepare(gold.Test.Entities, entitiesOf(predictions)...)
	e.test, e.unfiltered = gold.Test.With(entities), predicted
	e.TestSet = TestSet{Size{len(e.test.Documents), e.test.Len(), e.test.TokenCount(), entities.Count()}, gold.repairs}
	for i, p := range predictions {
		e.runs = append(e.runs, diagnose.Run{System: p.System, Label: p.Label(), Entities: e.Settings.Thresholds.Apply(predicted[i])})
	}
	if gold.Train() != nil {
		// Dropping a type must not turn its training mentions into unseen ones.
		keepAll.OnlyTypes = nil
		_, train := keepAll.Prepare(gold.Test.Entities, gold.Train().Entities)
		e.memory = diagnose.Remember(gold.Train().With(train[0]), e.test)
		if !e.Settings.Glance {
			e.Overlap = e.memory.Overlaps()
		}
	}
	e.Notices = append(e.Notices, warnOfEmptySources(gold.Test)...)
}

func entitiesOf(predictions []*predict.Prediction) []corpus.Entities {
	all := make([]corpus.Entities, len(predictions))
	for i, p := range predictions {
		all[i] = p.Entities
	}
	return all
}

func (e *Evaluation) addSystem(name string, predictions []*predict.Prediction, frame score.Frame, search func() *diagnose.Search) {
	var own []*predict.Prediction
	var runs, unfiltered []corpus.Entities
	var places []int
	for i, p := range predictions {
		if p.System == name {
			own, runs, unfiltered = append(own, p), append(runs, e.runs[i].Entities), append(unfiltered, e.unfiltered[i])
			places = append(places, i)
		}
	}
	system, entrant := System{Name: name}, Entrant{Name: name}
	cut := Entrant.Break
	if e.Settings.Glance {
		cut = Entrant.glance
	}
	var work sync.WaitGroup
	work.Go(func() {
		counted := Entrant{Name: name}
		for _, run := range runs {
			counted.Runs = append(counted.Runs, score.Count(e.test.Entities, run))
		}
		system.Breakdown, system.Runs = cut(counted, frame, e.Settings.Genres, e.Settings.Seed)
		entrant.Runs = counted.Runs
	})
	work.Go(func() {
		if system.Confidence = e.confidenceOf(unfiltered); !e.Settings.Glance {
			system.Exposure = e.exposureOf(places, system.Confidence)
		}
	})
	entrant.fates = diagnose.FatesOf(e.test.Entities, runs)
	for _, weakness := range search().Weaknesses(entrant.fates) {
		e.Findings = append(e.Findings, Finding{name, weakness})
	}
	work.Wait()
	e.describe(&system, own, runs)
	for i := 0; len(runs) > 1 && i < len(runs); i++ {
		e.describe(&system.Runs.Systems[i], own[i:i+1], runs[i:i+1])
	}
	e.Systems, e.entrants = append(e.Systems, system), append(e.entrants, entrant)
}

// describe adds the diagnosis of some runs, and what follows from their counts and their files.
func (e *Evaluation) describe(system *System, own []*predict.Prediction, runs []corpus.Entities) {
	for _, p := range own {
		system.Repairs = system.Repairs.Plus(p.Repairs)
	}
	if system.Answers = answersOf(own); !e.Settings.Glance {
		system.Diagnosis = diagnose.Diagnose(e.test, runs, e.memory)
		system.Conventions = e.conventions(system, e.gold, own, runs)
	}
}

// Explorer finds the sentences behind the result.
func (e *Evaluation) Explorer() *diagnose.Explorer {
	if e.explorer == nil {
		e.explorer = diagnose.Explore(e.test, e.runs, e.Settings.Genres, e.memory)
	}
	return e.explorer
}

func sourcesWithoutEntities(c *corpus.Corpus) []string {
	annotated := make([]bool, len(c.Sources))
	for at, s := range c.Sentences {
		annotated[s.Source] = annotated[s.Source] || len(c.Entities.Of(at)) > 0
	}
	return slices.DeleteFunc(c.SourceNames(), func(name string) bool { return annotated[slices.Index(c.Sources, name)] })
}

func warnOfEmptySources(c *corpus.Corpus) []*notice.Notice {
	empty := sourcesWithoutEntities(c)
	if len(empty) == 0 {
		return nil
	}
	return []*notice.Notice{
		notice.New("there is no gold entity in %s: %s", notice.Count(len(empty), "source"), notice.List(empty)).
			Fix("If that text was never annotated, leave it out: every prediction in it counts as an error"),
	}
}

// Totals gives each prediction's counts over all types in a fraction of [Evaluate]'s time, or nil where that would refuse.
func Totals(gold *Gold, predictions []*predict.Prediction, s Settings) (totals []score.Counts) {
	e := &Evaluation{Settings: s, gold: gold}
	if e.check(predictions) != nil {
		return nil
	}
	if e.prepare(&Gold{Test: gold.Test}, predictions); e.checkConfidences(predictions) != nil {
		return nil
	}
	for _, run := range e.runs {
		totals = append(totals, score.Count(e.test.Entities, run.Entities).Total())
	}
	return totals
}
