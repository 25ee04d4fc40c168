package ui

import (
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format"
)

var (
	predictedName = regexp.MustCompile(`(?i)(^|[^\pL])(preds?|predict(ed|ions?)|submissions?|outputs?|hyp)([^\pL]|$)`)
	goldName      = regexp.MustCompile(`(?i)(^|[^\pL])(gold|reference|truth)([^\pL]|$)`)
	// OntoNotes comes as trees and archives whose names say nothing of splits.
	ontoNotesName = regexp.MustCompile(`(?i)ontonotes-release|ldc20\d\d|conll-?2012|conll-formatted|/annotations/`)
)

// drop sorts files into corpus and predictions by their names. The Data screen shows the outcome, and corrects it.
func (a *App) drop(e Event) error {
	inputs, err := a.takeStudyFiles(e.Files)
	if err != nil || len(inputs) == 0 {
		return err
	}
	if a.corpus != nil && (a.screen == "robustness" || a.screen == "splits") {
		return a.addPredictions(Event{Value: "study", Files: inputs})
	}
	gold, predicted := sortFiles(inputs, a.corpus != nil && !a.isDemo)
	if len(gold) > 0 {
		if err := a.addCorpus(Event{Files: gold}); err != nil {
			a.refuse(err)
		}
	}
	return a.addPredictions(Event{Files: predicted})
}

// inFolder reports whether a file came with a folder or archive, so that it may be there by chance.
func inFolder(in format.Input) bool { return strings.Contains(in.Name, "/") }

// sortFiles takes files for gold if they are named so, or else by a split. With no such file, they are predictions if
// there is a corpus already, and otherwise the corpus.
func sortFiles(inputs []format.Input, haveCorpus bool) (gold, predicted []format.Input) {
	// Beside a corpus, files that say only "test" are more likely a system's output for it.
	splitsTell := !haveCorpus || slices.ContainsFunc(inputs, func(in format.Input) bool {
		split := format.SplitOf(in.Name)
		return split == corpus.Train || split == corpus.Dev
	})
	isGold := func(in format.Input) bool {
		return !predictedName.MatchString(in.Name) && (goldName.MatchString(in.Name) || ontoNotesName.MatchString(in.Name) ||
			splitsTell && format.SplitOf(in.Name) != corpus.Unsplit)
	}
	named := slices.ContainsFunc(inputs, isGold)
	for _, in := range inputs {
		if isGold(in) || !named && !haveCorpus && !predictedName.MatchString(in.Name) {
			gold = append(gold, in)
		} else {
			predicted = append(predicted, in)
		}
	}
	return gold, predicted
}
