package tagger

// The perceptron's memory has a row for each training word. It counts the word's uses in each type of entity, and in
// these two columns.
const (
	smallUses   = 0
	capitalUses = maxColumns - 1 // not at the start of a sentence
)

// A history sums up a word's row: the column of its commonest type, if any, and above that how it is usually written.
// It lets one weight stand for all words that were, say, never seen without a capital.
type history uint16

func (h history) column() uint64 { return uint64(h) % maxColumns }
func (h history) usage() uint64  { return uint64(h) / maxColumns }

// count adds a sentence to the memory, or with -1 takes it out.
func (t *table) count(tokens []token, labels []label, times int64) {
	for i := range tokens {
		switch w := &tokens[i]; {
		case w.initial != capital:
			t.add(w.lower, smallUses, times)
		case i > 0:
			t.add(w.lower, capitalUses, times)
		}
		if labels[i].role != outside {
			t.add(tokens[i].lower, labels[i].column, times)
		}
	}
}

func (t *table) history(w *word) history {
	var smalls, capitals int64
	row := t.row(w.lower)
	for _, c := range row {
		switch c.column() {
		case smallUses:
			smalls = c.value()
		case capitalUses:
			capitals = c.value()
		}
	}
	usage := 0
	for _, often := range [...]int64{1, 3, 20} {
		if smalls >= often {
			usage += 2
		}
	}
	if capitals > smalls {
		usage++
	}
	return history(usage*maxColumns + commonestType(row))
}
