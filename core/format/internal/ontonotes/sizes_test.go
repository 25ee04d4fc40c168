package ontonotes

import (
	"testing"

	"nerprobe/core/corpus"
)

func TestJudgingTheCounts(t *testing.T) {
	mixed := version12Sizes
	mixed[corpus.Test] = standardSizes[corpus.Test]
	for got, want := range map[string]string{
		judgeSizes(standardSizes, false): "The counts are the standard split's (CoNLL-2012 version 4) for train, dev and test.",
		judgeSizes(mixed, true): "The counts are the standard split's (CoNLL-2012 version 4) for test. " +
			"The train split has version 12's counts, not the standard split's. " +
			"The dev split has version 12's counts, not the standard split's.",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
