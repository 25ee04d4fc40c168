package corpus

import "slices"

// Lengths is anything that says how many tokens each of its sentences has, as a [Corpus] does.
type Lengths interface {
	Len() int
	Length(sentence int) int
}

// Runs are the entities that labels give as conlleval reads them: a label that cannot continue an entity opens one.
type Runs struct {
	distinct []Label
	entities Entities
	edges    []edges // of each span, and one to spare
}

// edges are how a run opens and closes. What lies between is Inside in any run.
type edges struct {
	first, last Role
	touches     bool // the run before, which has the same type
}

// Decode is [Labels.Runs] and then [Runs.In].
func (l *Labels) Decode(text Lengths, scheme, gold Scheme) (Entities, Scheme) {
	return l.Runs(text).In(scheme, gold)
}

// Runs needs one label for each token of the text.
func (l *Labels) Runs(text Lengths) *Runs {
	r := &Runs{distinct: l.distinct}
	e := &r.entities
	for _, label := range l.distinct {
		e.Types = append(e.Types, label.Type)
	}
	slices.Sort(e.Types)
	e.Types = slices.Compact(e.Types)
	kinds := make([]kind, 1+len(l.distinct))
	for i, label := range l.distinct {
		at, _ := slices.BinarySearch(e.Types, label.Type)
		kinds[1+i] = kind{Type(at), label.Role}
	}
	room := l.edges + l.edges/16 + 256
	e.spans, r.edges, e.ends = make([]Span, 0, room), make([]edges, 0, room), make([]int32, text.Len())
	rest := l.ids
	for sentence := range e.ends {
		length, found := text.Length(sentence), len(e.spans)
		e.spans, r.edges = roomFor(e.spans, length), roomFor(r.edges, length)
		found += findRuns(e.spans[found:found+length], r.edges[found:found+length], rest[:length], kinds)
		e.spans, r.edges, e.ends[sentence], rest = e.spans[:found], r.edges[:found], int32(found), rest[length:]
	}
	r.edges = append(r.edges, edges{})
	return r
}

// A kind is what decoding needs of a label.
type kind struct {
	Type
	role Role
}

// findRuns writes the spans of one sentence and their edges into room, and counts them.
func findRuns(spans []Span, marks []edges, ids []uint16, kinds []kind) (found int) {
	for token := 0; token < len(ids); token++ {
		if ids[token] == 0 {
			continue
		}
		first, start := kinds[ids[token]], token
		last := first
		for (last.role == Begin || last.role == Inside) && token+1 < len(ids) {
			next := kinds[ids[token+1]]
			if next.Type != first.Type || next.role != Inside && next.role != End {
				break
			}
			last, token = next, token+1
		}
		spans[found] = Span{Start: int32(start), End: int32(token + 1), Type: first.Type}
		marks[found] = edges{first.role, last.role, found > 0 && touch(spans[found-1], spans[found])}
		found++
	}
	return found
}

// In gives the entities under a scheme, which decides only which of them are marked as ill-formed. If it is empty it is
// detected, and where the labels leave doubt it is taken to be the gold's, which may be empty too.
func (r *Runs) In(scheme, gold Scheme) (Entities, Scheme) {
	if scheme == "" {
		scheme = r.detect(gold)
	}
	writer := scheme.writer()
	for i := range r.entities.spans {
		span, own := &r.entities.spans[i], r.edges[i]
		first, last := writer.edges(span.Len(), own.touches, r.edges[i+1].touches)
		span.IllFormed = own.first != roleOfLetter[first] || own.last != roleOfLetter[last]
	}
	return r.entities, scheme
}
