package records

import (
	"errors"
	"strings"
	"unicode"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// A bareRow is a list of spans without their text, as a transformers pipeline gives. The text is the gold's.
type bareRow struct {
	spans []collect.Span
	line  int
}

// addBare keeps a row until their number shows whether each stands for a sentence or for a document.
func (r *rowReader) addBare(list []any) error {
	spans, err := r.parseSpans(list)
	if err != nil {
		return err
	}
	switch {
	case r.Tokens > 0 && len(spans) > 0:
		return lacksText(r.line)
	case r.Tokens > 0:
		r.Remark(collect.EmptyRow, r.line, "")
		return nil
	case len(spans) > 0:
		if r.rows++; r.Gold() == nil {
			return r.needsGold()
		}
	}
	// More rows than the gold could use need only be counted.
	if r.bareRows++; r.bareRows == 1 || r.Gold() != nil && r.bareRows <= r.Gold().Len() {
		r.bare, r.Spans = append(r.bare, bareRow{spans, r.line}), r.Spans+len(spans)
	}
	return r.CheckLimits(r.line)
}

func lacksText(line int) error {
	return notice.At("", line, "the row lacks the text or tokens that others have").Fix("Write every row in one way")
}

func (r *rowReader) needsGold() error {
	return reader.Marked(r.refuse("the row has entities without their text, so it can be read only beside its gold").
		Fix("Give it as a prediction, or add the text to each row"), errors.Join(reader.ErrNeedsGold, reader.ErrNotData))
}

func (r *rowReader) placeBareRows() error {
	if len(r.bare) == 0 {
		return nil
	}
	if r.Tokens > 0 {
		return r.skipEmptyRows()
	}
	if r.Gold() == nil {
		if r.bareRows == 1 {
			return r.unknownRow()
		}
		return r.needsGold()
	}
	texts := goldTexts(r.Gold(), r.bareRows)
	if texts == nil {
		return notice.New("the file has %s, and the gold has %s in %s", notice.Count(r.bareRows, "row"),
			notice.Count(r.Gold().Len(), "sentence"), notice.Count(len(r.Gold().Documents), "document")).
			Fix("Write one list for each sentence, empty where nothing was found, or add the text to each row")
	}
	if err := r.checkWords(texts); err != nil {
		return err
	}
	for i, row := range r.bare {
		entities, _, err := r.PlaceSpans(texts[i], row.spans, false, row.line)
		if err != nil {
			return err
		}
		p := passage.Passage{Text: texts[i], Entities: entities}
		if err := r.AddPassage(p, func(int) int { return row.line }); err != nil {
			return err
		}
	}
	return nil
}

// skipEmptyRows serves a file whose later rows have tokens or text, where [] is a sentence with nothing in it.
func (r *rowReader) skipEmptyRows() error {
	for _, row := range r.bare {
		if len(row.spans) > 0 {
			return lacksText(row.line)
		}
		r.Remark(collect.EmptyRow, row.line, "")
	}
	return nil
}

// goldTexts gives the text of each sentence or else of each document, whichever there are so many of.
func goldTexts(gold *corpus.Corpus, rows int) []string {
	if rows != gold.Len() && rows != len(gold.Documents) {
		return nil
	}
	parts := make([][]string, rows)
	for sentence, s := range gold.Sentences {
		row := sentence
		if rows != gold.Len() {
			row = int(s.Document)
		}
		if len(parts[row]) > 0 && gold.Original(sentence) == nil {
			parts[row] = append(parts[row], " ")
		}
		parts[row] = append(parts[row], passage.Of(gold, sentence).Text)
	}
	texts := make([]string, rows)
	for row := range texts {
		texts[row] = strings.Join(parts[row], "")
	}
	return texts
}

var strayWord = reader.Remark{
	Noun: "span", Cause: "found %s whose word is not what the gold has at its offsets",
	Remedy: addTheText,
}

const addTheText = "Run the pipeline on this gold's tokens with one space between each two, or write rows such as " +
	`{"text": text, "entities": output}`

// checkWords refuses a pipeline's offsets if they were counted in other text, such as the same before it was tokenised.
func (r *rowReader) checkWords(texts []string) error {
	const fewest, forEachStray, longestWord = 3, 20, 400
	var strays reader.Remarks
	checked, count := 0, 0
	for i, row := range r.bare {
		ruler := passage.CodePoints.Ruler(texts[i])
		for _, span := range row.spans {
			extent, _ := ruler.Extent(span.Start, span.End)
			word, plain := plainLetters(span.Word)
			found, plainToo := plainLetters(texts[i][extent.Start:min(extent.End, extent.Start+longestWord)])
			if word == "" || len(span.Word) > longestWord/2 || !plain || !plainToo || strings.Contains(word, "unk") {
				continue
			}
			if checked++; word != found {
				count++
				strays.Add(strayWord, r.Name, row.line, span.Word)
			}
		}
	}
	if count >= fewest && forEachStray*count > checked {
		return strays.Notices()[0]
	}
	r.Warn(strays.Notices()...)
	return nil
}

// plainLetters gives a word's letters and digits in lower case, if they are ASCII: tokenisers respell any others.
func plainLetters(word string) (letters string, plain bool) {
	plain = true
	letters = strings.Map(func(r rune) rune {
		switch {
		case r == '▁' || r == 'Ġ': // marks of a word's first piece
		case r > unicode.MaxASCII:
			plain = false
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, word)
	return letters, plain
}
