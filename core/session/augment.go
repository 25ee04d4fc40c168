package session

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/core/perturb"
)

// TrainingPart is the part of the corpus that the study's standard models train on, if there is one.
func (s *Session) TrainingPart() (part corpus.Split, found bool) {
	b, err := s.built()
	if err != nil || b.Jobs[0].Train == nil {
		return part, false
	}
	for _, part = range []corpus.Split{corpus.Train, corpus.Unsplit, corpus.Dev} {
		if slices.ContainsFunc(b.from.Sentences, func(s corpus.Sentence) bool { return s.Split == part }) {
			break
		}
	}
	return part, true
}

// Augmented copies the training part with some of the study's sets, by name, as nerprobe augment does with the study's
// seed, style, types and lists. An error from progress, which may be nil, cancels.
func (s *Session) Augmented(sets []string, copies int, progress func(done, total int) error) (*perturb.Augmented, error) {
	part, found := s.TrainingPart()
	if !found {
		return nil, notice.New("there is no training set").Fix("Add the corpus's train file")
	}
	b, _ := s.built() // it has a training part
	return perturb.Augment(b.from.Part(part), perturb.AugmentOptions{
		Specs: where(b.Recipe.Perturbations, func(spec perturb.Spec) bool { return slices.Contains(sets, spec.Name()) }),
		Lists: b.Lists(), Copies: copies, Seed: b.Recipe.Seed, MaxTokens: corpus.MaxPageTokens, Progress: progress,
	})
}
