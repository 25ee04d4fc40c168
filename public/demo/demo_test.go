package demo

import (
	"slices"
	"testing"
)

func TestCorpusHasThreeParts(t *testing.T) {
	var names []string
	for _, file := range Corpus() {
		names = append(names, file.Name)
	}
	if want := []string{"train.conll", "dev.conll", "test.conll"}; !slices.Equal(names, want) {
		t.Errorf("got files %v, want %v", names, want)
	}
}
