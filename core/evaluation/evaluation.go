package evaluation

import (
	"maps"
	"slices"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/diagnose"
	"nerprobe/core/format"
	"nerprobe/core/notice"
	"nerprobe/core/score"
)

// A Result is everything that scoring finds, as the JSON output has it. It holds no corpus text.
type Result struct {
	Format    int                         `json:"format"`
	Signature string                      `json:"signature"`
	Warnings  []string                    `json:"warnings"`
	TestSet   TestSet                     `json:"test_set"`
	Systems   []System                    `json:"systems"`
	Pairs     []Pair                      `json:"pairs"`
	Overlap   map[string]diagnose.Overlap `json:"overlap,omitempty"` // with the training set, by type
	Choices   []format.Choice             `json:"choices"`           // that were made in reading
}

// A TestSet is the size of what was scored.
type TestSet struct {
	Size
	Repairs Repairs `json:"repairs"`
}

// A System is one system's part of a result. The counts of several runs are added up.
type System struct {
	Name string `json:"name"`
	Breakdown
	Reported *score.Ratio `json:"reported,omitempty"`
	Delta    *score.Ratio `json:"delta,omitempty"` // reported less obtained
	Runs     *Runs        `json:"runs,omitempty"`
	diagnose.Diagnosis
	Conventions []Convention `json:"conventions"`
	Repairs     Repairs      `json:"repairs"`
	Answers     *Answers     `json:"answers,omitempty"`
}

// An Evaluation is a result, with what is needed to look behind it.
type Evaluation struct {
	Result
	Notices  []*notice.Notice // the warnings in full; they may quote the corpus
	Proposal *Proposal        // nil where the type names agree
	Settings Settings

	test     *corpus.Corpus // with prepared entities
	runs     []diagnose.Run
	memory   *diagnose.Memory
	explorer *diagnose.Explorer
}

// Evaluate scores predictions. Those with one name are runs of one system. reported gives published F1s by name.
func Evaluate(gold *Gold, predictions []*Prediction, s Settings, reported map[string]score.Ratio) (*Evaluation, error) {
	gold.HashAhead()
	e, err := EvaluateUnsigned(gold, predictions, s, reported)
	if err == nil {
		e.Sign(gold)
	}
	return e, err
}

// Sign adds the signature, which hashes the whole test set.
func (e *Evaluation) Sign(gold *Gold) {
	e.Signature = e.Settings.Signature(gold.fingerprint(), gold.Scheme)
}

// EvaluateUnsigned is [Evaluate] for a caller with one thread, who can show the scores first and sign them after.
func EvaluateUnsigned(gold *Gold, predictions []*Prediction, s Settings, reported map[string]score.Ratio) (*Evaluation, error) {
	e := &Evaluation{Settings: s}
	if err := e.check(gold, predictions, reported); err != nil {
		return nil, err
	}
	e.prepare(gold, predictions)
	frame := score.FrameOf(e.test)
	var entrants []Entrant
	for _, name := range Names(predictions) {
		system, tally := e.system(name, gold, predictions, frame)
		if f1, given := reported[name]; given {
			system.Reported, system.Delta = &f1, new(f1-system.Micro.F1)
		}
		e.Systems, entrants = append(e.Systems, system), append(entrants, tally)
	}
	e.Pairs = Pairs(entrants, frame, s.Seed)
	e.Format, e.Warnings, e.Choices = 1, shareable(e.Notices), choicesOf(gold, predictions)
	return e, nil
}

// Names lists the systems in the order given.
func Names(predictions []*Prediction) []string {
	var names []string
	for _, p := range predictions {
		if !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// check gathers the warnings, and refuses what the settings forbid.
func (e *Evaluation) check(gold *Gold, predictions []*Prediction, reported map[string]score.Ratio) error {
	names := Names(predictions)
	if len(names) > MaxSystems {
		return tooManySystems(len(names))
	}
	for _, name := range slices.Sorted(maps.Keys(reported)) {
		if !slices.Contains(names, name) {
			return notice.New("an F1 is reported for %q, but no system has that name", name).
				Fix("Choose from %s", notice.List(names))
		}
	}
	e.Notices = slices.Clone(gold.Warnings)
	if err := e.checkRepairs(gold.repairs); err != nil {
		return err
	}
	var predictedTypes []string
	for _, p := range predictions {
		e.Notices, predictedTypes = append(e.Notices, p.Warnings...), append(predictedTypes, p.Entities.Types...)
		if err := e.checkRepairs(p.repairs); err != nil {
			return err
		}
	}
	// A type that only training has is the corpus's own, and no sign of other names.
	goldTypes := gold.Test.Entities.Types
	if gold.Train != nil {
		goldTypes = slices.Concat(gold.Train.Entities.Types, goldTypes)
	}
	warnings, err := e.Settings.CheckTypes(goldTypes, predictedTypes)
	e.Notices, e.Proposal = append(e.Notices, warnings...), e.Settings.Propose(goldTypes, predictedTypes)
	return err
}

func tooManySystems(n int) error {
	return notice.New("there are %d systems, and the limit is %d", n, MaxSystems).Fix("Compare fewer at once")
}

func (e *Evaluation) checkRepairs(r Repairs) error {
	warning, err := r.check(e.Settings.Repair)
	if warning != nil {
		e.Notices = append(e.Notices, warning)
	}
	return err
}

func (e *Evaluation) prepare(gold *Gold, predictions []*Prediction) {
	entities, predicted := e.Settings.Prepare(gold.Test.Entities, entitiesOf(predictions)...)
	e.test = gold.Test.With(entities)
	e.TestSet = TestSet{Size{len(e.test.Documents), e.test.Len(), e.test.TokenCount(), entities.Count()}, gold.repairs}
	for i, label := range RunLabels(predictions) {
		e.runs = append(e.runs, diagnose.Run{System: predictions[i].Name, Label: label, Entities: predicted[i]})
	}
	if gold.Train != nil {
		// Dropping a type must not turn its training mentions into unseen ones.
		everyType := e.Settings
		everyType.OnlyTypes = nil
		_, train := everyType.Prepare(gold.Test.Entities, gold.Train.Entities)
		e.memory = diagnose.Remember(gold.Train.With(train[0]), e.test)
		e.Overlap = e.memory.Overlaps()
	}
	e.Notices = append(e.Notices, warnOfEmptySources(gold.Test)...)
}

func entitiesOf(predictions []*Prediction) []corpus.Entities {
	all := make([]corpus.Entities, len(predictions))
	for i, p := range predictions {
		all[i] = p.Entities
	}
	return all
}

func (e *Evaluation) system(name string, gold *Gold, predictions []*Prediction, frame score.Frame) (System, Entrant) {
	var own []*Prediction
	var runs []corpus.Entities
	for i, p := range predictions {
		if p.Name == name {
			own, runs = append(own, p), append(runs, e.runs[i].Entities)
		}
	}
	tallies := make([]score.Tally, len(runs))
	var pooled score.Tally
	system := e.diagnosed(gold, own, runs, func() Breakdown {
		for i, run := range runs {
			tallies[i] = score.Count(e.test.Entities, run)
		}
		pooled = score.Pool(tallies...)
		return Break(pooled, frame, e.Settings.Genres, e.Settings.Seed)
	})
	if len(runs) > 1 {
		system.Runs = runsOf(tallies, frame, e.Settings.Genres, e.Settings.Seed)
		for i, t := range tallies {
			system.Runs.Systems = append(system.Runs.Systems, e.diagnosed(gold, own[i:i+1], runs[i:i+1], func() Breakdown {
				return breakWith(t, frame, e.Settings.Genres, slice.withoutInterval)
			}))
		}
	}
	return system, Entrant{Name: name, Tally: pooled, Runs: len(runs), Each: tallies}
}

// diagnosed sums up some runs of one system. It classes their errors while breakdown counts them.
func (e *Evaluation) diagnosed(gold *Gold, own []*Prediction, runs []corpus.Entities, breakdown func() Breakdown) System {
	system := System{Name: own[0].Name}
	for _, p := range own {
		system.Repairs = system.Repairs.plus(p.repairs)
	}
	system.Answers = answersOf(own)
	var diagnosing sync.WaitGroup
	diagnosing.Go(func() { system.Diagnosis = diagnose.Diagnose(e.test, runs, e.memory) })
	system.Breakdown = breakdown()
	diagnosing.Wait()
	system.Conventions = e.conventions(&system, gold, own, runs)
	return system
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
