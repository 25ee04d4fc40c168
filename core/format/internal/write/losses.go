package write

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

var (
	lostOverlap = reader.Remark{
		Noun: "entity", Cause: "left out %s, since the format cannot hold spans that overlap",
		Remedy: "The leftmost of each group is kept, and the longest where several start together; jsonl keeps all",
	}
	lostBoundary = reader.Remark{
		Noun: "entity", Cause: "joined %s to a neighbour of its type, which the IO scheme cannot tell apart",
		Remedy: "Choose another --scheme to keep them",
	}
	lostSpacing = reader.Remark{
		Noun: "sentence", Cause: "wrote the tokens of %s without their original spacing",
		Remedy: "Write spacy to keep the text",
	}
	lostExtras = reader.Remark{
		Noun: "sentence", Cause: "left out the columns between token and label of %s",
		Remedy: "Write conll to keep them",
	}
	lostBlanks = reader.Remark{
		Noun: "sentence", Cause: "wrote the empty or blank tokens of %s as white space",
		Remedy: "Write jsonl to keep them",
	}
)

// losses says what of these sentences a format cannot hold.
func losses(c *corpus.Corpus, sentences []int, to reader.Name, scheme corpus.Scheme) []*notice.Notice {
	var found reader.Remarks
	for _, sentence := range sentences {
		lose := func(kind reader.Remark, token int32) {
			file, line := c.Place(sentence, int(token))
			found.Add(kind, file, line, "")
		}
		spans := c.Entities.Of(sentence)
		flat := corpus.Flatten(spans)
		kept := len(flat)
		if to == JSON {
			kept = len(placed(c, sentence))
		}
		for range len(spans) - kept {
			lose(lostOverlap, 0)
		}
		for i := 1; i < len(flat) && scheme == corpus.IO && to != SpaCy; i++ {
			if flat[i-1].End == flat[i].Start && flat[i-1].Type == flat[i].Type {
				lose(lostBoundary, flat[i].Start)
			}
		}
		original := c.Original(sentence)
		if to != SpaCy && original != nil && strings.TrimSpace(original.Text) != corpus.Words(c.SentenceKey(sentence)) {
			lose(lostSpacing, 0)
		}
		if to != Columns && len(c.Extra(sentence, 0)) > 0 {
			lose(lostExtras, 0)
		}
		if to == SpaCy && slices.ContainsFunc(c.Tokens(sentence), isBlank) {
			lose(lostBlanks, 0)
		}
	}
	if to == Columns {
		return append(found.Notices(), lostOrigins(c, sentences)...)
	}
	return found.Notices()
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func lostOrigins(c *corpus.Corpus, sentences []int) []*notice.Notice {
	var lost []string
	if slices.ContainsFunc(sentences, func(s int) bool { return c.Document(s).ID != "" }) {
		lost = append(lost, "document ids")
	}
	if slices.ContainsFunc(sentences, func(s int) bool { return c.Source(s) != c.Source(sentences[0]) }) {
		lost = append(lost, "sources")
	}
	if mixesSplits(c, sentences) {
		lost = append(lost, "splits")
	}
	if lost == nil {
		return nil
	}
	n := notice.New("a column file cannot hold the corpus's %s", notice.List(lost)).Fix("Write jsonl to keep them")
	return []*notice.Notice{n}
}
