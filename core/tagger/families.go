package tagger

// families groups the training sentences that differ only in their names or letter case, as the copies in an augmented
// training set do. The groups keep the sentences' order.
func (l *learner) families(train []int) [][]int {
	var families [][]int
	numbers := map[uint64]int{}
	for _, sentence := range train {
		frame := l.frame(sentence)
		number, known := numbers[frame]
		if !known {
			number, numbers[frame], families = len(families), len(families), append(families, nil)
		}
		families[number] = append(families[number], sentence)
	}
	return families
}

// frame hashes a sentence's lower-cased words, with the type of each entity in the place of its name.
func (l *learner) frame(sentence int) (hash uint64) {
	tokens, _ := l.load(sentence)
	for i, want := range l.want {
		if _, first, _ := want.role.unpack(); want.role == outside {
			hash = join(hash, tokens[i].lower)
		} else if first == 1 {
			hash = join(hash, uint64(want.column))
		}
	}
	return hash
}
