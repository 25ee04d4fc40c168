package study

import (
	"slices"

	"nerprobe/core/corpus"
)

// Adopt takes over another study's predictions for each test that is the same here: the same sentences in any order
// and, unless the model was pretrained, the same training. It counts the tests whose predictions it had to drop.
func (s *Study) Adopt(old *Study) (dropped int) {
	moves := map[string][]int{}
	moved := func(set string) []int {
		if _, known := moves[set]; !known {
			moves[set] = s.positionsIn(old, set)
		}
		return moves[set]
	}
	samePart := func(ours, theirs *string) bool {
		return ours == nil && theirs == nil || ours != nil && theirs != nil && moved(*ours) != nil
	}
	for _, system := range old.Systems() {
		for _, was := range old.Jobs {
			p := old.predictions[system][was.Name]
			if p == nil {
				continue
			}
			job, err := s.job(was.Name)
			pretrained := !was.NeedsTraining && (p.System.Trained == nil || !*p.System.Trained)
			fits := err == nil && (pretrained || job.Seed == was.Seed && samePart(job.Train, was.Train) && samePart(job.Dev, was.Dev))
			kept := &Prediction{System: p.System, Job: p.Job, kit: s.ID, sets: map[string]labelled{}}
			for set, l := range p.sets {
				sameRepair := l.repairs == 0 || s.Recipe.Repair == old.Recipe.Repair
				if fits && sameRepair && slices.Contains(job.Tag, set) && moved(set) != nil {
					kept.sets[set] = labelled{l.entities.Subset(moved(set)), l.repairs}
				}
			}
			if dropped += len(p.sets); len(kept.sets) > 0 && s.Add(kept) == nil {
				dropped -= len(kept.sets)
			}
		}
	}
	return dropped
}

// positionsIn finds each sentence of a set in another study's set of that name. It is nil unless the two hold the same.
func (s *Study) positionsIn(other *Study, set string) []int {
	if len(s.sets[set]) != len(other.sets[set]) {
		return nil
	}
	free := map[corpus.Identity][]int{}
	for at, number := range other.sets[set] {
		free[other.identity(number)] = append(free[other.identity(number)], at)
	}
	var positions []int
	for _, number := range s.sets[set] {
		twins := free[s.identity(number)]
		if len(twins) == 0 {
			return nil
		}
		positions, free[s.identity(number)] = append(positions, twins[0]), twins[1:]
	}
	return positions
}

func (s *Study) identity(number int) corpus.Identity {
	from, sentence := s.locate(number)
	return from.Identities()[sentence]
}
