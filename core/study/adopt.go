package study

import (
	"slices"

	"nerprobe/core/corpus"
)

// Adopt takes over another study's predictions for each test that is the same here: the same sentences in any order
// and, unless the model was pretrained, the same training. It counts the tests whose predictions it had to drop.
func (s *Study) Adopt(old *Study) (dropped int) {
	a := adoption{s, old, map[string][]int{}}
	for _, system := range old.Systems() {
		for _, was := range old.Jobs {
			if p := old.predictions[system][was.Name]; p != nil {
				dropped += len(p.sets)
				if kept := a.keep(p, was); len(kept.sets) > 0 && s.Add(kept) == nil {
					dropped -= len(kept.sets)
				}
			}
		}
	}
	return dropped
}

type adoption struct {
	into, from *Study
	positions  map[string][]int // by set
}

func (a adoption) moved(set string) []int {
	if _, known := a.positions[set]; !known {
		a.positions[set] = a.into.positionsIn(a.from, set)
	}
	return a.positions[set]
}

func (a adoption) sameTraining(job, was Job) bool {
	return job.Seed == was.Seed && a.samePart(job.Train, was.Train) && a.samePart(job.Dev, was.Dev)
}

func (a adoption) samePart(ours, theirs *string) bool {
	return ours == nil && theirs == nil || ours != nil && theirs != nil && a.moved(*ours) != nil
}

// keep gives as much of a prediction as still holds.
func (a adoption) keep(p *Prediction, was Job) *Prediction {
	kept := &Prediction{System: p.System, Job: p.Job, kit: a.into.ID, sets: map[string]labelled{}}
	job, err := a.into.job(was.Name)
	pretrained := !was.NeedsTraining && (p.System.Trained == nil || !*p.System.Trained)
	if err != nil || !pretrained && !a.sameTraining(job, was) {
		return kept
	}
	for set, l := range p.sets {
		sameRepair := l.repairs == 0 || a.into.Recipe.Repair == a.from.Recipe.Repair
		if sameRepair && slices.Contains(job.Tag, set) && a.moved(set) != nil {
			kept.sets[set] = labelled{l.entities.Subset(a.moved(set)), l.repairs}
		}
	}
	return kept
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
