package stats

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"nerprobe/core/score"
	"nerprobe/internal/property"
)

func checkJSON(t *testing.T, value any, want string) {
	t.Helper()
	if got, err := json.Marshal(value); err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestSpread(t *testing.T) {
	checkJSON(t, SpreadOf([]score.Ratio{2, 4, 4, 4, score.Undefined, 5, 5, 7, 9}),
		`{"mean":5,"sd":2.13809,"sd_population":2,"min":2,"max":9}`)
	checkJSON(t, SpreadOf([]score.Ratio{3}), `{"mean":3,"sd":null,"sd_population":0,"min":3,"max":3}`)
	checkJSON(t, SpreadOf(nil), `{"mean":null,"sd":null,"sd_population":null,"min":null,"max":null}`)
}

func TestHolm(t *testing.T) {
	checkJSON(t, Holm([]P{0.04, NoP, 0.01, 0.03, 0.9}), `[0.09,null,0.04,0.09,0.9]`)
	checkJSON(t, Holm([]P{0.6, 0.7}), `[1,1]`)
}

// With two degrees of freedom, p = 1 - t/√(2+t²). The gaps 1, 2 and 3 give t² = 12, or 4.8 with the correction.
func TestTTests(t *testing.T) {
	test := CompareSplits([]Series{{"a", []score.Ratio{2, 4, 9, 6}}, {"b", []score.Ratio{1, 2, score.Undefined, 3}}},
		0.5)[0]
	checkJSON(t, test, `{"a":"a","b":"b","splits":3,"wins":3,"losses":0,"difference":2,"t":3.464102,"p":0.0741799,`+
		`"p_wilcoxon":0.25,"t_corrected":2.19089,"p_corrected":0.159832,"p_holm":0.159832}`)
}

func TestConstantDifferences(t *testing.T) {
	a, b := Series{"a", []score.Ratio{90.3, 88.5, 70.9}}, Series{"b", []score.Ratio{90.1, 88.3, 70.7}}
	tests := CompareSplits([]Series{a, a, b}, 0)
	checkJSON(t, []any{tests[0].T, tests[0].P, tests[0].Wilcoxon, tests[1].T, tests[1].P}, `[null,1,1,null,0]`)
}

func TestWilcoxonMatchesEnumeration(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		gap := rapid.Map(rapid.IntRange(-4, 4), func(n int) float64 { return float64(n) })
		all := rapid.SliceOfN(gap, 1, 9).Draw(t, "gaps")
		gaps := slices.DeleteFunc(slices.Clone(all), func(gap float64) bool { return gap == 0 })
		signedRanks := func(flips int) (total float64) {
			for i, gap := range gaps {
				rank := 0.5
				for _, other := range gaps {
					if math.Abs(other) < math.Abs(gap) {
						rank++
					} else if math.Abs(other) == math.Abs(gap) {
						rank += 0.5
					}
				}
				total += math.Copysign(rank, gap) * float64(1-2*(flips>>i&1))
			}
			return math.Abs(total)
		}
		hits := 0
		for flips := range 1 << len(gaps) {
			if signedRanks(flips) >= signedRanks(0) {
				hits++
			}
		}
		if got, want := wilcoxon(all), P(hits)/P(int(1)<<len(gaps)); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestJSONRoundTrip(t *testing.T) {
	for _, text := range []string{
		`{"difference":null,"interval":null,"p":null}`, `{"difference":-0.5,"interval":[-0.75,0],"p":9.999e-05}`,
	} {
		var d Difference
		if err := json.Unmarshal([]byte(text), &d); err != nil {
			t.Fatal(err)
		}
		checkJSON(t, d, text)
	}
}
