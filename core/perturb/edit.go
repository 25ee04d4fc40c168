package perturb

import (
	"cmp"
	"slices"
	"strconv"

	"nerprobe/core/corpus"
	"nerprobe/core/random"
)

// A mention is the tokens that a set is asked to replace.
type mention struct {
	tokens     []string
	typeName   string
	keepLength bool
	setting

	before, after sentenceWords // the rest of the sentence, for the sets that read it
}

// An edit puts new tokens in the place of those from start up to end.
type edit struct {
	start, end int
	mention
	replacement []string
	leftAlone   Reason // empty if the edit is to be made
}

// edit decides every change, by sentence and from the left.
func (mk *maker) edit(seed uint64) [][]edit {
	edits, find := make([][]edit, mk.test.Len()), mk.set.find
	if find == nil {
		find = (*maker).mentions
	}
	for sentence := range edits {
		edits[sentence] = slices.DeleteFunc(find(mk, sentence), func(e edit) bool {
			if e.leftAlone != "" {
				mk.leftAlone[e.leftAlone]++
			}
			return e.leftAlone != ""
		})
	}
	// Each scope's draws follow from its own text and from how many twins came before it. So a copy of the corpus in
	// another order gets the same sentences, and twins still differ.
	twins := map[corpus.Identity]int{}
	for _, scope := range mk.scopes() {
		var pending []*edit
		for _, sentence := range scope.sentences {
			for i := range edits[sentence] {
				pending = append(pending, &edits[sentence][i])
			}
		}
		if len(pending) == 0 {
			continue
		}
		twins[scope.id]++
		stream := random.New(seed, mk.set.Name, strconv.Itoa(mk.spec.Draw), string(scope.id[:]), strconv.Itoa(twins[scope.id]))
		if mk.spec.Style.ByDocument() {
			mk.replaceNaturally(pending, stream)
			continue
		}
		d := &draws{Stream: stream}
		if mk.set.find != nil {
			d = remembering(stream)
		}
		for _, e := range pending {
			e.replacement = mk.replace(e.mention, d)
		}
	}
	return edits
}

// mentions finds what to replace in a sentence. Where targets overlap, it is the outer one.
func (mk *maker) mentions(sentence int) []edit {
	if mk.set.Target == AllText {
		return []edit{{end: mk.test.Length(sentence), mention: mention{tokens: mk.test.Tokens(sentence), keepLength: true}}}
	}
	spans, types := mk.test.Entities.Of(sentence), mk.test.Entities.Types
	if !slices.ContainsFunc(spans, mk.changes) {
		return nil
	}
	targets := slices.DeleteFunc(slices.Clone(spans), func(span corpus.Span) bool { return !mk.changes(span) })
	tokens := mk.test.Tokens(sentence)
	keepLength := mk.spec.Style == PaperStyle || corpus.Overlap(spans) // or other spans would lose their place
	edges := mk.edges(sentence)
	var edits []edit
	for _, span := range corpus.Flatten(targets) {
		e := edit{start: int(span.Start), end: int(span.End), mention: mention{typeName: types[span.Type], keepLength: keepLength}}
		if mk.spec.Style.ByDocument() {
			from, to := nameWithin(tokens[e.start:e.end])
			e.start, e.end = e.start+from, e.start+to
		}
		if mk.fluent() {
			mk.mindSetting(&e, tokens, edges)
		}
		e.tokens = tokens[e.start:e.end:e.end]
		edits = append(edits, e)
	}
	return edits
}

func (mk *maker) changes(span corpus.Span) bool {
	_, targeted := slices.BinarySearch(mk.targets, mk.test.Entities.Types[span.Type])
	return targeted
}

// entitiesInSentence is [maker.mentions] with the words nearby. It leaves alone an entity that holds part of another.
func (mk *maker) entitiesInSentence(sentence int) []edit {
	const nearby = 10
	edits := mk.mentions(sentence)
	if edits == nil {
		return nil
	}
	tokens := mk.test.Tokens(sentence)
	edges := mk.edges(sentence)
	for i := range edits {
		e := &edits[i]
		e.before, e.after = tokens[max(0, e.start-nearby):e.start], tokens[e.end:min(len(tokens), e.end+nearby)]
		if slices.Contains(edges[e.start+1:e.end], true) {
			e.leftAlone = holdsEntity
		}
	}
	return edits
}

// edges marks the gaps between tokens at which any entity starts or ends.
func (mk *maker) edges(sentence int) []bool {
	edges := make([]bool, mk.test.Length(sentence)+1)
	for _, span := range mk.test.Entities.Of(sentence) {
		edges[span.Start], edges[span.End] = true, true
	}
	return edges
}

// A scope is the sentences that share one stream of draws.
type scope struct {
	id        corpus.Identity
	sentences []int
}

// scopes are sentences or, in natural and fluent style, documents. All text outside any marked document counts as one.
func (mk *maker) scopes() []scope {
	var scopes []scope
	ids := mk.test.Identities()
	if !mk.spec.Style.ByDocument() {
		all := mk.test.All()
		scopes = slices.Grow(scopes, len(all))
		for sentence := range all {
			scopes = append(scopes, scope{ids[sentence], all[sentence : sentence+1]})
		}
		return scopes
	}
	for _, id := range mk.test.DocumentIdentities() {
		scopes = append(scopes, scope{id: id})
	}
	var unmarked scope
	for sentence, s := range mk.test.Sentences {
		into := &unmarked
		if mk.test.Documents[s.Document].Marked {
			into = &scopes[s.Document]
		}
		into.sentences = append(into.sentences, sentence)
	}
	slices.SortStableFunc(unmarked.sentences, func(a, b int) int { return ids[a].Compare(&ids[b]) })
	return append(scopes, unmarked)
}

// rebuild copies a corpus with its edits. A name that grows repeats the other columns of its last token.
func rebuild(c *corpus.Corpus, edits [][]edit) (*corpus.Corpus, error) {
	var b corpus.Builder
	b.ReserveFor(c, c.All())
	var moved []int // where each old token now stands
	for sentence, pending := range edits {
		if len(pending) == 0 {
			b.Copy(c, sentence)
			continue
		}
		b.Follow(c, sentence)
		moved = moved[:0]
		keepUpTo := func(end int) {
			start := len(moved)
			for at := start; at < end; at++ {
				moved = append(moved, b.Length()+at-start)
			}
			b.CopyTokens(c, sentence, start, end)
		}
		for _, e := range pending {
			keepUpTo(e.start)
			at := len(moved)
			for i := range e.tokens {
				moved = append(moved, b.Length()+i)
			}
			for i, token := range e.replacement {
				like := min(at+i, e.end-1)
				_, line := c.Place(sentence, like)
				b.AddToken([]byte(token), line)
				b.AddExtra(c.Extra(sentence, like))
			}
		}
		keepUpTo(c.Length(sentence))
		moved = append(moved, b.Length())
		for _, span := range c.Entities.Of(sentence) {
			b.AddSpan(moved[span.Start], moved[span.End], c.Entities.Types[span.Type])
		}
	}
	out, err := b.Corpus()
	if err != nil {
		return nil, err
	}
	return out.With(out.Entities.Retype(c.Entities.Types, func(name string) string { return name })), nil
}

// longerFirst orders the edits of a document so that a bare surname is met after its full name.
func longerFirst(a, b *edit) int { return cmp.Compare(min(len(b.tokens), 2), min(len(a.tokens), 2)) }
