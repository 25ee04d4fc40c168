package split

import (
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/core/random"
)

// unseen makes splits in which no test entity, in any letter case, is an entity of train or dev. It carves the smaller
// side out of the corpus, and leaves out the sentences that then hold a name of each side.
func (p *Plan) unseen(c *corpus.Corpus) error {
	pool, sizes, err := p.proportioned(c)
	if err != nil {
		return err
	}
	testSize := max(1, portion(c.Len(), sizes.test, sizes.train+sizes.dev+sizes.test))
	size := max(1, min(testSize, c.Len()-testSize))
	w, reading := newWeb(c, pool, size), readingOrder(c)
	for n := 1; n <= p.Spec.N; n++ {
		stream := random.New(p.Seed, string(Unseen), strconv.Itoa(n))
		test, rest := w.carve(size, stream)
		if size < testSize {
			test, rest = rest, test
		}
		if len(rest) < 2 || !hasEntity(c, test) || !hasEntity(c, rest) {
			return notice.New("the corpus's names tie too many of its %ss together for a test part of unseen names", p.Spec.Unit).
				Fix("Load more of the corpus%s", map[Unit]string{Document: ", or split it by sentence"}[p.Spec.Unit])
		}
		dev, train := rest.shuffled(stream).take(portion(rest.sentences(), sizes.dev, sizes.train+sizes.dev), 1)
		parts := make([]corpus.Split, c.Len())
		train.put(parts, corpus.Train)
		dev.put(parts, corpus.Dev)
		test.put(parts, corpus.Test)
		s := numbered(n, reading, parts)
		s.LeftOut = c.Len() - test.sentences() - rest.sentences()
		p.Splits = append(p.Splits, s)
	}
	p.noteLeftOut(c)
	p.noteMix(c, testSize)
	return nil
}

func hasEntity(c *corpus.Corpus, u units) bool {
	return slices.ContainsFunc(slices.Concat(u...), func(sentence int) bool { return len(c.Entities.Of(sentence)) > 0 })
}

// nameKey is the same for two entities that differ only in letter case or in where their tokens part.
func nameKey(c *corpus.Corpus, sentence int, span corpus.Span) string {
	return foldName.Replace(strings.ToLower(strings.ToUpper(corpus.Words(c.SpanKey(sentence, span)))))
}

var foldName = strings.NewReplacer(" ", "", "ß", "ss")

// A web is a corpus's units, and the names that tie them.
type web struct {
	knots   []knot
	holders [][]int // the knots that hold each name
	totals  []int   // of entities, by type
	size    int     // in sentences
}

// A knot is units that move together: one, or a small group that shares its names with no other.
type knot struct {
	units
	size  int
	names []int
	types []typeCount
}

type typeCount struct {
	id       corpus.Type
	entities int
}

func newWeb(c *corpus.Corpus, pool units, partSize int) *web {
	numbers, names := map[string]int{}, make([][]int, len(pool))
	var first []int                // the first unit that holds each name
	root := make([]int, len(pool)) // of each unit's group
	find := func(at int) int {
		for ; root[at] != at; at = root[at] {
			root[at] = root[root[at]]
		}
		return at
	}
	for at, unit := range pool {
		root[at] = at
		for _, sentence := range unit {
			for _, span := range c.Entities.Of(sentence) {
				key := nameKey(c, sentence, span)
				if _, known := numbers[key]; !known {
					numbers[key], first = len(first), append(first, at)
				}
				names[at], root[find(at)] = append(names[at], numbers[key]), find(first[numbers[key]])
			}
		}
	}
	sizes := make([]int, len(pool))
	for at, unit := range pool {
		sizes[find(at)] += len(unit)
	}
	w := &web{holders: make([][]int, len(first)), totals: c.Entities.CountByType(), size: c.Len()}
	small := map[int]int{} // the knot of each small group
	for at, unit := range pool {
		place, tied := small[find(at)]
		if !tied {
			place, w.knots = len(w.knots), append(w.knots, knot{})
		}
		if 20*sizes[find(at)] <= partSize {
			small[find(at)] = place
		}
		w.knots[place].add(c, unit, names[at])
	}
	for place := range w.knots {
		k := &w.knots[place]
		slices.Sort(k.names)
		k.names = slices.Compact(k.names)
		for _, name := range k.names {
			w.holders[name] = append(w.holders[name], place)
		}
	}
	return w
}

func (k *knot) add(c *corpus.Corpus, unit, names []int) {
	k.units, k.size, k.names = append(k.units, unit), k.size+len(unit), append(k.names, names...)
	for _, sentence := range unit {
		for _, span := range c.Entities.Of(sentence) {
			at := slices.IndexFunc(k.types, func(t typeCount) bool { return t.id == span.Type })
			if at < 0 {
				at, k.types = len(k.types), append(k.types, typeCount{id: span.Type})
			}
			k.types[at].entities++
		}
	}
}

// A carving is one side of a split, as it grows.
type carving struct {
	*web
	room    int    // in sentences
	spare   int    // the sentences that may yet be left out
	types   []int  // entities so far
	claimed []bool // by name
	taken   []bool // by knot
	barred  []bool // by knot: it holds a claimed name, and so cannot be on the other side
}

// carve fills a side of some size in stages, so that every type grows at the same pace. Each stage takes first the knots
// that leave out fewest sentences. Knots without entities fill what room is left, and then any that can.
func (w *web) carve(size int, stream *random.Stream) (side, rest units) {
	const stages = 16
	cv := &carving{
		web: w, room: size, spare: (w.size - size) / 3, types: make([]int, len(w.totals)),
		claimed: make([]bool, len(w.holders)), taken: make([]bool, len(w.knots)), barred: make([]bool, len(w.knots)),
	}
	order := make([]int, len(w.knots))
	for at := range order {
		order[at] = at
	}
	random.Shuffle(stream, order)
	shuffled := make([]knot, len(order)) // a copy, so that a hundred sweeps go straight through memory
	for i, at := range order {
		shuffled[i] = w.knots[at]
		shuffled[i].types = slices.Clone(shuffled[i].types)
	}
	sweep := func(costs []int, wanted func(*knot) bool) {
		for _, cost := range costs {
			for i, at := range order {
				if k := &shuffled[i]; !cv.taken[at] && (k.size <= cv.room || cv.room == size) && wanted(k) {
					cv.try(at, cost*k.size)
				}
			}
		}
	}
	costs := []int{0, 1, 2, 4, 8, 16, 0}
	for stage := 1; stage <= stages; stage++ {
		sweep(costs, func(k *knot) bool { return cv.improvesMix(k, size*stage, w.size*stages) })
	}
	if cv.room == size {
		sweep(costs, func(k *knot) bool { return k.names != nil && cv.room == size })
	}
	sweep(costs[:1], func(k *knot) bool { return k.names == nil })
	sweep(costs, func(*knot) bool { return true })
	for at, k := range w.knots {
		if cv.taken[at] {
			side = append(side, k.units...)
		} else if !cv.barred[at] {
			rest = append(rest, k.units...)
		}
	}
	return side, rest
}

// improvesMix reports whether a knot brings the counts of types nearer, in chi-square, to a share of the corpus's.
func (cv *carving) improvesMix(k *knot, part, whole int) bool {
	var change int64 // in whole numbers, so that every processor agrees
	for _, t := range k.types {
		const scale = 1 << 10
		want, more := max(1, scale*int64(cv.totals[t.id])*int64(part)/int64(whole)), int64(t.entities)
		change += (2*(scale*int64(cv.types[t.id])-want) + scale*more) * more * scale / want
	}
	return change < 0
}

// try takes a knot unless that leaves out more than so many further sentences.
func (cv *carving) try(at, most int) {
	k, lost := &cv.knots[at], 0
	if cv.barred[at] {
		lost = -k.size
	}
	var newly []int
	for _, name := range k.names {
		if cv.claimed[name] {
			continue
		}
		if len(cv.holders[name]) > 4*most+8 { // a common name costs too much, and would take long to count
			return
		}
		newly = append(newly, cv.holders[name]...)
	}
	slices.Sort(newly)
	newly = slices.DeleteFunc(slices.Compact(newly), func(other int) bool { return other == at || cv.barred[other] })
	for _, other := range newly {
		lost += cv.knots[other].size
	}
	if lost > min(most, cv.spare) {
		return
	}
	cv.taken[at], cv.barred[at], cv.room, cv.spare = true, true, cv.room-k.size, cv.spare-lost
	for _, other := range newly {
		cv.barred[other] = true
	}
	for _, name := range k.names {
		cv.claimed[name] = true
	}
	for _, t := range k.types {
		cv.types[t.id] += t.entities
	}
}

func (p *Plan) noteLeftOut(c *corpus.Corpus) {
	most := slices.MaxFunc(p.Splits, func(a, b Split) int { return a.LeftOut - b.LeftOut }).LeftOut
	if most > 0 {
		p.note(notice.New("an unseen split leaves out up to %s of %s, which hold a name of the test part and would put it in train",
			notice.Number(most), notice.Count(c.Len(), "sentence")))
	}
}

// noteMix says where the test parts fall short of the usual size, and names the type whose share they keep worst.
func (p *Plan) noteMix(c *corpus.Corpus, usualSize int) {
	counts, sentences, entities := make([]int, len(c.Entities.Types)), 0, 0
	for _, s := range p.Splits {
		sentences += len(s.Tests[0].Sentences)
		for _, sentence := range s.Tests[0].Sentences {
			for _, span := range c.Entities.Of(sentence) {
				counts[span.Type]++
				entities++
			}
		}
	}
	if mean := sentences / len(p.Splits); 20*mean < 19*usualSize {
		p.note(notice.New("the unseen test parts have about %s, not the usual %s, since common names tie the others to train",
			notice.Count(mean, "sentence"), notice.Number(usualSize)))
	}
	var worst, here, there int
	for id, total := range c.Entities.CountByType() {
		if a, b := portion(100, counts[id], entities), portion(100, total, c.Entities.Count()); max(a-b, b-a) > max(here-there, there-here) {
			worst, here, there = id, a, b
		}
	}
	if max(here-there, there-here) >= 3 {
		p.note(notice.New("the mix of types could not be kept in the unseen test parts: %s is %d%% of their entities, and %d%% of the corpus's",
			c.Entities.Types[worst], here, there))
	}
}
