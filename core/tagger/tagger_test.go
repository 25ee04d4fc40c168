package tagger_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"nerprobe/core/corpus"
	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/random"
	"nerprobe/core/tagger"
	"nerprobe/internal/property"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func train(t failer, kind string, c *corpus.Corpus, sentences, dev []int, seed uint64) *tagger.Model {
	t.Helper()
	m, err := tagger.Prepare(c).Train(kind, sentences, dev, seed, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func saved(t failer, m *tagger.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// checkTags tags the tokens of some lines, and expects their labels.
func checkTags(t *testing.T, m *tagger.Model, lines ...string) {
	t.Helper()
	c := corpustest.Parse(lines...)
	if diff := cmp.Diff(lines, corpustest.Show(c.With(m.Tag(c, c.All())))); diff != "" {
		t.Errorf("%s (-want +got):\n%s", m.Kind.Name, diff)
	}
}

// invented makes sentences whose names hardly recur, with some wrong labels so that training never settles.
// The stored models were trained on it.
func invented(sentences int) *corpus.Corpus {
	draws := random.New(1, "invented")
	pick := func(choices string) string {
		list := strings.Split(choices, "|")
		return list[draws.Below(len(list))]
	}
	lines := make([]string, sentences)
	for i := range lines {
		name := func() string { return pick("B|D|K|M|Ż|Т") + pick("a|e|i|o|ü") + pick("l|n|r|s") + pick("|a|o|ek") }
		lines[i] = strings.NewReplacer("NAME", name(), "LAST", name(), "TOWN", name()).Replace(
			pick("Dr NAME/B-PER|NAME/B-PER LAST/I-PER|the NAME/B-ORG River/I-ORG Bank/I-ORG|nobody|Dr NAME") +
				pick(" flew to| lives in| left for") + pick(" TOWN/B-LOC| TOWN/B-LOC| work") + pick(" .| in 1998 .| again"))
	}
	return corpustest.Parse(lines...)
}

func TestEachKindLearnsItsTrainingSentences(t *testing.T) {
	lines := []string{"Mira/B-PER Voss/I-PER left Oslo/B-LOC", "we met Kell/B-PER in New/B-LOC York/I-LOC", "it rained"}
	c := corpustest.Parse(slices.Repeat(lines, 5)...)
	for _, kind := range tagger.Kinds {
		checkTags(t, train(t, kind.Name, c, c.All(), nil, 1), lines...)
	}
}

func TestThePerceptronFindsNewNames(t *testing.T) {
	c := invented(300)
	checkTags(t, train(t, tagger.Perceptron, c, c.All(), nil, 1),
		"Quentin/B-PER Yaw/I-PER flew to Zagreb/B-LOC .", "the Uxt/B-ORG River/I-ORG Bank/I-ORG left for work again")
}

func TestThePerceptronNeedsNeitherCapitalsNorLongWords(t *testing.T) {
	var lines []string
	for _, a := range "北南東西中山川" {
		for _, b := range "京海田林" {
			lines = append(lines, fmt.Sprintf("我 住 在 %c/B-LOC %c/I-LOC 。", a, b), fmt.Sprintf("%c/B-PER %c/I-PER 先 生 来 了", b, a))
		}
	}
	c := corpustest.Parse(lines...)
	checkTags(t, train(t, tagger.Perceptron, c, c.All(), nil, 1), "我 住 在 广/B-LOC 州/I-LOC 。", "王/B-PER 明/I-PER 先 生 来 了")
}

func TestTheLookupOnlyRemembers(t *testing.T) {
	c := corpustest.Parse("New/B-LOC York/I-LOC", "New/B-ORG York/I-ORG Times/I-ORG Company/I-ORG", "York/B-PER",
		"Jordan/B-PER Jordan/B-LOC Jordan/B-PER", "Kell/B-PER Kell/B-LOC")
	checkTags(t, train(t, tagger.Lookup, c, c.All(), nil, 1),
		"the New/B-ORG York/I-ORG Times/I-ORG Company/I-ORG", // the longest
		"the New/B-LOC York/I-LOC Times",                     // not a mere beginning
		"New Jordan/B-PER York/B-PER",                        // the commonest type
		"Kell/B-LOC",                                         // of equals, the first
		"new york Oslo NewYork")
}

func TestAModelDependsOnlyOnItsOwnSentencesAndSeed(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		kind, c := rapid.SampledFrom(tagger.Kinds).Draw(t, "kind").Name, corpustest.Generate(t)
		order := rapid.Permutation(c.All()).Draw(t, "order")
		size := rapid.IntRange(1, c.Len()).Draw(t, "train")
		used := rapid.IntRange(size, c.Len()).Draw(t, "train and dev")
		want := train(t, kind, c, slices.Sorted(slices.Values(order[:size])), order[size:used], 7)

		// The copy has another order, other splits, and other unused sentences with a type of their own.
		var b corpus.Builder
		b.Copy(corpustest.Parse("Mira/B-AAA left Oslo/B-AAA"), 0)
		for _, sentence := range order[:used] {
			b.Copy(c, sentence)
		}
		other, _ := b.Corpus()
		other, _ = other.Assign(func(int) (corpus.Split, string) { return corpus.Unsplit, "" })
		got := train(t, kind, other, other.All()[1:1+size], other.All()[1+size:], 7)
		if !bytes.Equal(saved(t, want), saved(t, got)) {
			t.Fatal("the models differ")
		}
	})
}

func TestDevSentencesOnlyChooseThePass(t *testing.T) {
	c := invented(400)
	byPass := map[int][]byte{}
	for dev := range slices.Chunk(c.All()[40:], 20) {
		m := train(t, tagger.Perceptron, c, c.All()[:40], dev, 1)
		if other, seen := byPass[m.Passes]; !m.Tuned || seen && !bytes.Equal(saved(t, m), other) {
			t.Fatalf("two dev sets chose pass %d, and gave different models", m.Passes)
		}
		byPass[m.Passes] = saved(t, m)
	}
	if len(byPass) < 2 {
		t.Error("every dev set chose the same pass")
	}
}

func TestADevSetWithNothingToFindIsNotUsed(t *testing.T) {
	c := corpustest.Parse("Mira/B-PER left", "it rained", "Oslo/B-LOC")
	if m := train(t, tagger.Perceptron, c, []int{0}, []int{1, 2}, 1); m.Tuned || m.Passes != 10 || len(m.Types) != 1 {
		t.Errorf("got %+v", m)
	}
}

func TestTheSeedMatters(t *testing.T) {
	c := invented(50)
	one, two := train(t, tagger.Perceptron, c, c.All(), nil, 1), train(t, tagger.Perceptron, c, c.All(), nil, 2)
	if bytes.Equal(saved(t, one), saved(t, two)) {
		t.Error("two seeds gave one model")
	}
}

func TestEachSentenceIsTaggedOnItsOwn(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c, text := corpustest.Generate(t), corpustest.Generate(t)
		m := train(t, rapid.SampledFrom(tagger.Kinds).Draw(t, "kind").Name, c, c.All(), nil, 1)
		order := rapid.Permutation(text.All()).Draw(t, "order")
		want := text.With(m.Tag(text, text.All())).Subset(order)
		got := text.Subset(order).With(m.Tag(text, order))
		if diff := cmp.Diff(corpustest.Show(want), corpustest.Show(got)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestGoroutinesShareAPreparedCorpus(t *testing.T) {
	c := invented(100)
	want, p := saved(t, train(t, tagger.Perceptron, c, c.All(), nil, 1)), tagger.Prepare(c)
	sentences := c.All()
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if m, err := p.Train(tagger.Perceptron, sentences, nil, 1, nil); err != nil || !bytes.Equal(saved(t, m), want) {
				t.Errorf("another model, or %v", err)
			}
		})
	}
	all.Wait()
	if !slices.IsSorted(sentences) {
		t.Error("the caller's list was shuffled")
	}
}

func TestProgressRisesToItsTotalAndCanCancel(t *testing.T) {
	c := invented(2000)
	p, stop := tagger.Prepare(c), errors.New("stop")
	for _, kind := range tagger.Kinds {
		var dones, totals []int
		_, err := p.Train(kind.Name, c.All()[100:], c.All()[:100], 1, func(done, total int) error {
			dones, totals = append(dones, done), append(totals, total)
			return nil
		})
		if err != nil || len(dones) < 3 || !slices.IsSorted(dones) || slices.Min(totals) != slices.Max(dones) {
			t.Errorf("%s: %v of %v, and %v", kind.Name, dones, totals, err)
		}
		for _, at := range []int{dones[0], dones[len(dones)/2]} {
			m, err := p.Train(kind.Name, c.All()[100:], c.All()[:100], 1, func(done, _ int) error {
				if done > at {
					t.Errorf("%s went on after a cancel", kind.Name)
				}
				if done == at {
					return stop
				}
				return nil
			})
			if m != nil || !errors.Is(err, stop) {
				t.Errorf("%s, cancelled at %d: %v", kind.Name, at, err)
			}
		}
	}
}

func TestOddTrainingSets(t *testing.T) {
	var b corpus.Builder
	for _, token := range []string{"Bank", "of", "Oslo", ""} {
		b.AddToken([]byte(token), 1)
	}
	b.AddSpan(0, 3, "ORG")
	b.AddSpan(2, 3, "LOC")
	b.AddSpan(1, 1, "LOST")
	nested, _ := b.Corpus()
	var lines []string
	for n := range corpus.MaxTypes {
		lines = append(lines, fmt.Sprintf("see Name%d/B-T%03[1]d", n))
	}
	empty, many := corpustest.Parse("it rained"), corpustest.Parse(slices.Repeat(lines, 2)...)
	for _, kind := range tagger.Kinds {
		if m := train(t, kind.Name, nested, nested.All(), nil, 1); !slices.Equal(m.Types, []string{"ORG"}) {
			t.Errorf("%s learnt %v from nested entities", kind.Name, m.Types)
		}
		checkTags(t, train(t, kind.Name, empty, empty.All(), nil, 1), "Mira left")
		checkTags(t, reloaded(t, train(t, kind.Name, many, many.All(), nil, 1)), lines[0], lines[500], lines[999])
		if _, err := tagger.Prepare(empty).Train(kind.Name, nil, nil, 1, nil); err == nil {
			t.Errorf("%s learnt from no sentences", kind.Name)
		}
	}
	if _, err := tagger.Prepare(empty).Train("bert", empty.All(), nil, 1, nil); err == nil {
		t.Error("an unknown kind was trained")
	}
}
