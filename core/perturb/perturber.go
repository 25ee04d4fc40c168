package perturb

import (
	"slices"
	"strings"
	"sync"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A Perturber makes sets from one test set. It may be used from several goroutines.
type Perturber struct {
	test    *corpus.Corpus
	types   []string // that the test set has
	lists   []*List
	trained func() vocabulary // nil without a training set
}

// New prepares to perturb a test set. The training set may be nil. The lists are those that specs may name.
func New(test, train *corpus.Corpus, lists ...*List) *Perturber {
	p := &Perturber{test: test, types: presentTypes(test.Entities), lists: lists}
	if train != nil && train.Len() > 0 {
		p.trained = sync.OnceValue(func() vocabulary { return vocabularyOf(train) })
	}
	return p
}

// Resolve fills in a spec's defaults, as a recipe should store it, or says why its set cannot be made. It is cheap.
func (p *Perturber) Resolve(spec Spec) (Spec, error) {
	j, err := p.start(spec)
	if err != nil {
		return spec, err
	}
	return j.spec, nil
}

// Apply makes one set.
func (p *Perturber) Apply(spec Spec, seed uint64) (*Result, error) {
	j, err := p.start(spec)
	if err != nil {
		return nil, err
	}
	edits := j.edit(seed)
	perturbed, err := rebuild(p.test, edits)
	if err != nil {
		return nil, err
	}
	return j.result(perturbed, edits), nil
}

// A job is the making of one set.
type job struct {
	*Perturber
	set      Set
	spec     Spec
	targets  []string // the types to change
	replace  replacer
	warnings []*notice.Notice
	fitted   int // mentions whose new name had to be cut or lengthened
}

func (p *Perturber) start(spec Spec) (*job, error) {
	set, err := Find(spec.Set)
	if err != nil {
		return nil, err
	}
	j := &job{Perturber: p, set: set}
	if j.spec, err = spec.complete(set); err != nil {
		return nil, err
	}
	if j.spec.Unseen && p.trained == nil {
		return nil, notice.New("unseen names need a training set").Fix("Give one with --train, or leave out --unseen")
	}
	if j.targets, err = set.Target.choose(p.types, j.spec.Types); err != nil {
		return nil, err
	}
	j.replace, err = set.prepare(j)
	return j, err
}

func (j *job) warn(format string, args ...any) {
	j.warnings = append(j.warnings, notice.New(format, args...))
}

// A vocabulary holds a training set's tokens, and its entities with spaces between their tokens.
type vocabulary map[string]bool

func vocabularyOf(train *corpus.Corpus) vocabulary {
	v := vocabulary{}
	for sentence := range train.Len() {
		for at := range train.Length(sentence) {
			if token := train.Token(sentence, at); !v[string(token)] {
				v[string(token)] = true
			}
		}
		for _, span := range train.Entities.Of(sentence) {
			if span.Len() > 1 {
				v[corpus.Words(train.SpanKey(sentence, span))] = true
			}
		}
	}
	return v
}

// smallPool is the size below which the choice of names left by Unseen is worth a warning.
const smallPool = 10

// pool prepares names to draw from, keeping to unseen ones if the spec says so.
func (j *job) pool(what string, names []string) (*pool, error) {
	if !j.spec.Unseen {
		return newPool(names), nil
	}
	seen := j.trained()
	unseen := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return seen[name] || j.spec.Style == NaturalStyle && (seen[strings.ToLower(name)] || seen[strings.ToUpper(name)])
	})
	if len(unseen) == 0 {
		return nil, notice.New("all the %s of %s occur in the training set", what, j.spec.Set).
			Fix("Leave out --unseen, or give other names with --pool TYPE=FILE")
	}
	if len(unseen) < min(smallPool, len(names)) {
		j.warn("%s draws from few unseen %s: %d of %d", j.spec.Set, what, len(unseen), len(names))
	}
	return newPool(unseen), nil
}
