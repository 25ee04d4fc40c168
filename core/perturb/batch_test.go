package perturb_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/format/bundle"
	"nerprobe/core/perturb"
)

// storedSpecs are as the first release wrote them. They must always rebuild the same files.
const storedSpecs = `[
	{"set": "perturb-3", "version": 1, "style": "natural", "unseen": true, "types": ["who"], "draw": 2},
	{"set": "perturb-6", "version": 1, "style": "paper", "draw": 1},
	{"set": "upper-case", "version": 1, "draw": 1}]`

func TestStoredSpecsRebuildTheirFiles(t *testing.T) {
	var specs []perturb.Spec
	if err := json.Unmarshal([]byte(storedSpecs), &specs); err != nil {
		t.Fatal(err)
	}
	c := corpustest.Parse("Mira/B-who Voss/I-who left")
	b, err := perturb.New(c, c).Batch(append(specs, specs...), 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, file := range b.Files(bundle.Columns) {
		if got.WriteString(file.Name + "\n"); strings.HasSuffix(file.Name, ".conll") {
			if err := file.Write(&got); err != nil {
				t.Fatal(err)
			}
		}
	}
	const want = "perturb-3-draw-2.conll\nNishant B-who\nBhat I-who\nleft O\n\n" +
		"upper-case.conll\nMIRA B-who\nVOSS I-who\nLEFT O\n\nREADME.txt\nmanifest.json\n"
	if got.String() != want {
		t.Errorf("got %q", got.String())
	}
	if len(b.Warnings) != 1 || !strings.HasPrefix(b.Warnings[0].Cause, "perturb-6 is left out") {
		t.Errorf("warnings: %v", b.Warnings)
	}
}

func TestBatchRefusesClashesAndCanBeCancelled(t *testing.T) {
	p := perturb.New(corpustest.Parse("Mira/B-PER left"), nil)
	if _, err := p.Batch([]perturb.Spec{{Set: "2"}, {Set: "2", Style: perturb.NaturalStyle}}, 1, nil); err == nil {
		t.Error("two styles were given one file")
	}
	cancelled := errors.New("cancelled")
	if _, err := p.Batch([]perturb.Spec{{Set: "2"}}, 1, func(int, int) error { return cancelled }); !errors.Is(err, cancelled) {
		t.Errorf("got %v", err)
	}
}
