package align

import (
	"bytes"
	"path"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// wellAttested is how many tokens a type needs before a change in most of them rules out chance.
const wellAttested = 10

// occurrences counts tokens that differ, and remembers the first.
type occurrences struct {
	count int
	first corpus.Position
}

func (t *occurrences) add(sentence, token int) {
	if t.count == 0 {
		t.first = corpus.Position{Sentence: sentence, Token: token}
	}
	t.count++
}

// differences holds the tokens that differ between two corpora of one shape.
type differences struct {
	occurrences
	replaced       occurrences // those that are plainly another word
	replacedByType []occurrences
}

func (p pair) differences() differences {
	found := differences{replacedByType: make([]occurrences, len(p.gold.Entities.Types))}
	for sentence := range p.gold.Len() {
		if p.equal(sentence, sentence) {
			continue
		}
		for token := range p.gold.Length(sentence) {
			if !bytes.Equal(p.gold.Token(sentence, token), p.predicted.Token(sentence, token)) {
				found.add(sentence, token)
			}
			if p.replaced(sentence, token) {
				found.replaced.add(sentence, token)
			}
		}
		for _, span := range p.gold.Entities.Of(sentence) {
			for token := int(span.Start); token < int(span.End); token++ {
				if p.replaced(sentence, token) {
					found.replacedByType[span.Type].add(sentence, token)
				}
			}
		}
	}
	return found
}

var unknownWords = []string{"<unk>", "<UNK>", "[UNK]", "UNK", "_UNK_", "$UNK$"}

// replaced reports whether a token differs by more than what taggers do to their input: change its letter case, turn
// its digits into zeros, or mark it as unknown. Each of those can touch most tokens of a type.
func (p pair) replaced(sentence, token int) bool {
	gold, predicted := p.gold.Token(sentence, token), p.predicted.Token(sentence, token)
	return !bytes.EqualFold(gold, predicted) && !slices.Contains(unknownWords, string(predicted)) &&
		!bytes.EqualFold(bytes.Map(zeroDigit, gold), predicted)
}

func zeroDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return '0'
	}
	return r
}

// otherText refuses predictions whose sentences have the gold's lengths but not its words.
func (p pair) otherText(found differences) *notice.Notice {
	if total := p.gold.TokenCount(); 2*found.replaced.count > total {
		return p.at(found.replaced.first, "the predictions are for other text: %s of %s differ, the first from %s",
			notice.Number(found.replaced.count), notice.Count(total, "token"), p.goldPlace(found.replaced.first)).
			Fix("Give the gold that these predictions were made for")
	}
	totals := make([]int, len(p.gold.Entities.Types))
	for sentence := range p.gold.Len() {
		for _, span := range p.gold.Entities.Of(sentence) {
			totals[span.Type] += span.Len()
		}
	}
	for id, replaced := range found.replacedByType {
		if totals[id] >= wellAttested && 2*replaced.count > totals[id] {
			return p.at(replaced.first, "the predictions are for other text, such as a perturbed set: "+
				"%s of the %s %s tokens differ, the first from %s", notice.Number(replaced.count),
				notice.Number(totals[id]), p.gold.Entities.Types[id], p.goldPlace(replaced.first)).
				Fix("Give the set that these predictions were made for as the gold")
		}
	}
	return nil
}

func (p pair) respelt(found differences) *notice.Notice {
	return p.at(found.first, "%s spelt differently from the gold and scored by position, the first against %s",
		notice.Count(found.count, "token"), p.goldPlace(found.first))
}

// at starts a notice about a position, which may lie past the end of either side, and quotes both tokens.
func (p pair) at(position corpus.Position, format string, args ...any) *notice.Notice {
	file, line := place(p.predicted, position)
	n := notice.At(file, line, format, args...)
	if p.labelsOnly {
		return n.Quoting("the gold has %s", quote(p.gold, position))
	}
	return n.Quoting("%s in the gold against %s", quote(p.gold, position), quote(p.predicted, position))
}

// goldPlace leaves out folders, because a notice's cause may be shared.
func (p pair) goldPlace(position corpus.Position) string {
	file, line := place(p.gold, position)
	return notice.Place(path.Base(file), line)
}

// place is that of the token at a position, or of the last one before it.
func place(c *corpus.Corpus, at corpus.Position) (file string, line int) {
	if at.Sentence >= c.Len() {
		return c.Place(c.Len()-1, c.Length(c.Len()-1)-1)
	}
	return c.Place(at.Sentence, min(at.Token, c.Length(at.Sentence)-1))
}

func quote(c *corpus.Corpus, at corpus.Position) string {
	switch {
	case at.Sentence >= c.Len():
		return "the end of the file"
	case at.Token >= c.Length(at.Sentence):
		return "the end of the sentence"
	}
	return notice.Excerpt(c.Token(at.Sentence, at.Token))
}
