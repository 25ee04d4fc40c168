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
	noun    string   // that messages call it by
	types   []string // that the test set has
	lists   []*List
	trained func() vocabulary // nil without a training set
	writing func() writing
}

// New prepares to perturb a test set. The training set may be nil. The lists are those that specs may name.
func New(test, train *corpus.Corpus, lists ...*List) *Perturber {
	p := &Perturber{test: test, noun: "test set", types: presentTypes(test.Entities), lists: lists}
	p.writing = sync.OnceValue(func() writing { return writingOf(test) })
	if train != nil && train.Len() > 0 {
		p.trained = sync.OnceValue(func() vocabulary { return vocabularyOf(train) })
	}
	return p
}

// Resolve fills in a spec's defaults, as a recipe should store it, or says why its set cannot be made. It is cheap.
func (p *Perturber) Resolve(spec Spec) (Spec, error) {
	mk, err := p.start(spec)
	if err != nil {
		return spec, err
	}
	return mk.spec, nil
}

// Apply makes one set.
func (p *Perturber) Apply(spec Spec, seed uint64) (*Result, error) {
	mk, err := p.start(spec)
	if err != nil {
		return nil, err
	}
	edits := mk.edit(seed)
	perturbed, err := rebuild(p.test, mk.withAgreeingTitles(edits))
	if err != nil {
		return nil, err
	}
	return mk.result(perturbed, edits), nil
}

// A maker holds what the making of one set needs.
type maker struct {
	*Perturber
	set      Set
	spec     Spec
	targets  []string // the types to change
	replace  replacer
	warnings []*notice.Notice
	fitted   int // mentions whose new name had to be cut or lengthened

	leftAlone   map[Reason]int
	otherScript string // of the new names, where it is not the text's
}

func (p *Perturber) start(spec Spec) (*maker, error) {
	set, err := Find(spec.Set)
	if err != nil {
		return nil, err
	}
	mk := &maker{Perturber: p, set: set, leftAlone: map[Reason]int{}}
	if mk.spec, err = spec.complete(set); err != nil {
		return nil, err
	}
	if set.Name == ownList.Name && spec.Version == 0 && !p.writing().byCharacter {
		mk.spec.Version = 1 // which gives the same set, and which earlier releases can replay
	}
	if mk.spec.Unseen && p.trained == nil {
		return nil, notice.New("unseen names need a training set").Fix("Give one with --train, or leave out --unseen")
	}
	if mk.targets, err = p.typesFor(set.Target, mk.spec.Types); err != nil {
		return nil, err
	}
	mk.replace, err = set.prepare(mk)
	return mk, err
}

func (mk *maker) warn(format string, args ...any) {
	mk.warnings = append(mk.warnings, notice.New(format, args...))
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

// smallPool is the size below which the choice of names left by Unseen or Names is worth a warning.
const smallPool = 10

// pool prepares names to draw from, keeping to one half of them and to unseen ones if the spec says so.
func (mk *maker) pool(what string, names []string) (*pool, error) {
	mk.checkScript(names)
	kept, kind := names, ""
	if half := mk.spec.Names; half != AllNames {
		kept, kind = slices.DeleteFunc(slices.Clone(kept), func(name string) bool { return !half.allow(name) }), string(half)+" "
		if len(kept) == 0 {
			return nil, notice.New("none of the %s of %s is in the %s half", what, mk.spec.Set, half).
				Fix("Give more names with --pool TYPE=FILE")
		}
	}
	if mk.spec.Unseen {
		if kept = slices.DeleteFunc(slices.Clone(kept), mk.inTraining); len(kept) == 0 {
			return nil, notice.New("all the %s%s of %s occur in the training set", kind, what, mk.spec.Set).
				Fix("Leave out --unseen, or give other names with --pool TYPE=FILE")
		}
		kind = "unseen " + kind
	}
	if len(kept) < min(smallPool, len(names)) {
		mk.warn("%s draws from few %s%s: %d of %d", mk.spec.Set, kind, what, len(kept), len(names))
	}
	return newPool(kept), nil
}

// inTraining reports whether the training set has a name, in any case that the style may give it.
func (mk *maker) inTraining(name string) bool {
	seen := mk.trained()
	return seen[name] || mk.spec.Style.ByDocument() && (seen[strings.ToLower(name)] || seen[strings.ToUpper(name)])
}
