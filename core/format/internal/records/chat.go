package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/answers"
	"nerprobe/core/format/internal/envelope"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// The keys under which [envelope.OpenRow] puts what the user and the model said last.
const (
	promptKey    = envelope.PromptKey
	assistantKey = envelope.AssistantKey
)

// matchRequests puts answers that have no text in the gold's order, by their prompts or else their ids, and gives the
// text of each. A request that has no row gets an unusable answer. inOrder has a text for each row, if their number fits.
// It gives nil where nothing says which text a row is about.
func (r *rowReader) matchRequests(gold *corpus.Corpus, inOrder []passage.Passage) ([]passage.Passage, error) {
	if r.textlessRows > gold.Len() || !slices.ContainsFunc(r.textless, func(row textlessRow) bool { return row.answered }) {
		return nil, nil
	}
	var written []textlessRow
	if inOrder != nil && hasPlainIDs(r.textless) {
		written = slices.Clone(r.textless)
	}
	numbers, numberErr := r.sortByNumber()
	if written != nil && (numberErr != nil || namesFound(written, inOrder) > namesFound(r.textless, inOrder)) {
		r.textless, numbers, numberErr = written, nil, nil // the ids are those of documents, or of another order
	}
	if promptsFit(r.textless, inOrder) {
		return inOrder, nil
	}
	texts := inOrder
	if len(texts) != gold.Len() {
		texts = goldTexts(gold, gold.Len())
	}
	places, err := r.placesByPrompt(texts)
	switch {
	case places != nil:
	case err != nil && (numbers == nil || slices.ContainsFunc(r.textless, promptHasOwnText(r.textless))):
		return nil, err
	case numberErr != nil:
		return nil, numberErr
	case inOrder != nil && (len(inOrder) == len(texts) || numbers == nil || numbers[len(numbers)-1]-numbers[0] < len(numbers)):
		r.answerReader().InOrder = true
		return inOrder, nil
	case numbers == nil:
		return nil, nil
	default:
		r.answerReader().InOrder = true
		if places, err = r.placesByNumber(numbers, texts); err != nil {
			return nil, err
		}
	}
	return texts, r.fillGaps(places, len(texts))
}

func hasPlainIDs(rows []textlessRow) bool {
	_, err := strconv.Atoi(rows[0].id)
	return err == nil
}

// namesFound counts the names that the first rows would find in these texts.
func namesFound(rows []textlessRow, texts []passage.Passage) (count int) {
	const enoughRows = 500
	for i, row := range rows[:min(len(rows), enoughRows)] {
		count += answers.Found(texts[i].Text, row.answer)
	}
	return count
}

// promptHasOwnText recognises a prompt that is more than the instruction that all rows have.
func promptHasOwnText(rows []textlessRow) func(textlessRow) bool {
	return func(row textlessRow) bool { return row.prompt != rows[0].prompt }
}

var requestNumber = lazy.Regexp(`(\d{1,12})\D*$`)

// sortByNumber sorts the results of a batch, which come back in any order, and gives their numbers.
func (r *rowReader) sortByNumber() ([]int, error) {
	if !slices.ContainsFunc(r.textless, func(row textlessRow) bool { return row.id != "" }) {
		return nil, nil
	}
	byID, taken := map[string]int{}, map[int]bool{}
	for _, row := range r.textless {
		number, err := strconv.Atoi(row.id[strings.LastIndexAny(row.id, "-_")+1:])
		if err != nil {
			if match := requestNumber().FindStringSubmatch(row.id); match != nil {
				number, err = strconv.Atoi(match[1])
			}
		}
		if err != nil || taken[number] {
			return nil, notice.At("", row.line, "the rows have no text, and their ids do not number them").
				Fix("Add each sentence to its row as text, since a batch's results come in any order")
		}
		byID[row.id], taken[number] = number, true
	}
	slices.SortFunc(r.textless, func(a, b textlessRow) int { return cmp.Compare(byID[a.id], byID[b.id]) })
	numbers := make([]int, len(r.textless))
	for i, row := range r.textless {
		numbers[i] = byID[row.id]
	}
	return numbers, nil
}

// placesByNumber serves a batch that lacks some rows. Where its numbers could count from 0 or from 1, the names decide.
func (r *rowReader) placesByNumber(numbers []int, texts []passage.Passage) ([]int, error) {
	var fitting [][]int
	var found []int
	for first := range 2 {
		if numbers[0] < first || numbers[len(numbers)-1]-first >= len(texts) {
			continue
		}
		places, asked := make([]int, len(numbers)), make([]passage.Passage, len(numbers))
		for i, number := range numbers {
			places[i], asked[i] = number-first, texts[number-first]
		}
		fitting, found = append(fitting, places), append(found, namesFound(r.textless, asked))
	}
	switch {
	case len(fitting) == 1, len(fitting) == 2 && found[0] > 2*found[1]:
		return fitting[0], nil
	case len(fitting) == 2 && found[1] > 2*found[0]:
		return fitting[1], nil
	}
	return nil, notice.New("the file has %s and the gold has %s, and the rows' ids do not say which are missing",
		notice.Count(len(numbers), "row"), notice.Count(len(texts), "sentence")).
		Fix("Add the rows of the requests that failed, or add each sentence to its row as text")
}

var missingRow = reader.Remark{
	Noun: "sentence", Cause: "found no row for %s", Remedy: "Each counts as an unusable answer",
}

// fillGaps moves each row to its place among the gold's sentences.
func (r *rowReader) fillGaps(places []int, sentences int) error {
	if missing := sentences - len(places); missing > len(places) && r.Options.Unread != reader.Unusable {
		return reader.Doubtful(notice.New("the file has answers for only %s of the gold's %s", notice.Number(len(places)),
			notice.Count(sentences, "sentence")).
			Fix("Give the part of the gold that the model saw, or --unread unusable to count the rest as unusable"), "unread", reader.Unusable)
	}
	rows := slices.Repeat([]textlessRow{{answered: true}}, sentences)
	for i, place := range places {
		rows[place] = r.textless[i]
	}
	for range sentences - len(places) {
		r.Remark(missingRow, 0, "")
	}
	r.textless, r.textlessRows = rows, sentences
	return nil
}

// promptsFit reports whether each row's prompt holds the text that the row's position would give.
func promptsFit(rows []textlessRow, texts []passage.Passage) bool {
	for i, text := range texts {
		if !strings.Contains(rows[i].prompt, text.Text) && !strings.Contains(passage.Squeeze(rows[i].prompt), passage.Squeeze(text.Text)) {
			return false
		}
	}
	return texts != nil
}

// placesByPrompt finds the sentence that each prompt asks about. It gives nil if the rows have no prompts.
func (r *rowReader) placesByPrompt(texts []passage.Passage) ([]int, error) {
	if !slices.ContainsFunc(r.textless, func(row textlessRow) bool { return row.prompt != "" }) {
		return nil, nil
	}
	free := make(map[string][]int, len(texts)) // a sentence may recur
	for place, text := range texts {
		letters := passage.Squeeze(text.Text)
		free[letters] = append(free[letters], place)
	}
	before, after := templateOf(r.textless)
	places := make([]int, len(r.textless))
	for i, row := range r.textless {
		asked := passage.Squeeze(row.prompt[before : len(row.prompt)-after])
		if _, known := free[asked]; !known {
			asked = lastSentenceIn(row.prompt, free)
		}
		if len(free[asked]) == 0 {
			cause := "no sentence of the gold is found in the prompt"
			if asked != "" {
				cause = "the prompt's sentence has been answered already"
			}
			return nil, notice.At("", row.line, "%s", cause).
				Fix("Give a row for each sentence in the gold's order, or add each sentence to its row as text")
		}
		places[i], free[asked] = free[asked][0], free[asked][1:]
	}
	return places, nil
}

// templateOf gives how many bytes all the prompts start with and end with. A full stop that all have is
// taken for the sentences' own.
func templateOf(rows []textlessRow) (before, after int) {
	first := rows[0].prompt
	before, after = len(first), len(first)
	for _, row := range rows {
		for before = min(before, len(row.prompt)); row.prompt[:before] != first[:before]; {
			before--
		}
	}
	for _, row := range rows {
		for after = min(after, len(row.prompt)-before, len(first)-before); !strings.HasSuffix(row.prompt, first[len(first)-after:]); {
			after--
		}
	}
	return before, len(strings.TrimLeft(first[len(first)-after:], " .。"))
}

// lastSentenceIn looks at each line, alone or after a heading, and at the last first: examples come before the question.
func lastSentenceIn(prompt string, sentences map[string][]int) string {
	for _, line := range slices.Backward(strings.Split(prompt, "\n")) {
		line = passage.Squeeze(line)
		_, rest, _ := strings.Cut(line, ":")
		for _, candidate := range []string{line, rest, strings.Trim(rest, `"'`), strings.Trim(line, `"'`)} {
			if _, found := sentences[candidate]; found && candidate != "" {
				return candidate
			}
		}
	}
	return ""
}
