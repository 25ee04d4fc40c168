package records

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/notice"
)

// The keys under which [openChat] puts what the user and the model said last.
const (
	promptKey    = "prompt"
	assistantKey = "assistant"
)

// openChat takes the last exchange out of a conversation, and the model's words out of an API's response.
func openChat(o object) {
	for _, key := range []string{"messages", "conversations", "conversation", promptKey} {
		if turns, ok := o[key].([]any); ok {
			if asked, answered := lastExchange(turns); asked != nil {
				if o[promptKey] = asked; answered != nil {
					o[assistantKey] = answered
				}
			}
		}
	}
	for _, key := range []string{"response", "output", "completion", "generated_text"} {
		if words, ok := wordsOf(o[key]); ok {
			o[key] = words
		}
	}
	if o.Has("choices", "candidates", "message") || o.Has("custom_id") && o.Has("result") {
		if words, ok := wordsOf(map[string]any(o)); ok {
			o[assistantKey] = words
		}
	}
}

func lastExchange(turns []any) (asked, answered any) {
	for _, element := range turns {
		turn, _ := jsonrows.AsObject(element)
		_, content := turn.Find("content", "value", "parts")
		switch turn.Name("role", "from") {
		case "user", "human":
			asked, answered = joinParts(content), nil
		case "assistant", "gpt", "model":
			answered = joinParts(content)
		}
	}
	return asked, answered
}

// wordsOf knows the responses of OpenAI, Anthropic, Gemini, Ollama and a transformers pipeline. A response in which
// the model said nothing gives nil.
func wordsOf(value any) (words any, ok bool) {
	if list, _ := value.([]any); len(list) > 0 {
		value = list[len(list)-1]
	}
	o, _ := value.(map[string]any)
	choices, _ := o["choices"].([]any)
	candidates, _ := o["candidates"].([]any)
	switch choices = append(choices, candidates...); {
	case o == nil:
		return nil, false
	case o["role"] != nil:
		_, content := object(o).Find("content", "parts")
		return joinParts(content), true
	case len(choices) > 0:
		if first, _ := choices[0].(map[string]any); first["text"] != nil {
			return first["text"], true
		}
		return wordsOf(choices[0])
	case jsonrows.IsScalar(o["generated_text"]):
		return o["generated_text"], true
	}
	for _, key := range []string{"body", "result", "message", "content", "output", "generated_text"} {
		if words, ok := wordsOf(o[key]); ok {
			return words, true
		}
	}
	return nil, o["status_code"] != nil
}

// joinParts leaves out the parts that are reasoning, images or calls of tools.
func joinParts(content any) any {
	parts, ok := content.([]any)
	if !ok {
		return content
	}
	var words strings.Builder
	for _, element := range parts {
		if part, _ := jsonrows.AsObject(element); part["thought"] != true {
			words.WriteString(part.Name("text"))
		}
	}
	return words.String()
}

var requestNumber = regexp.MustCompile(`(\d{1,9})\D*$`)

// inOrderOfRequests sorts the results of a batch, which come back in any order and without their prompts.
func (r *rowReader) inOrderOfRequests() error {
	if !slices.ContainsFunc(r.textless, func(row textlessRow) bool { return row.id != "" && row.prompt == "" }) {
		return nil
	}
	numbers, taken := map[string]int{}, map[int]bool{}
	for _, row := range r.textless {
		match := requestNumber.FindStringSubmatch(row.id)
		if match != nil {
			numbers[row.id], _ = strconv.Atoi(match[1])
		}
		if match == nil || taken[numbers[row.id]] {
			return notice.At("", row.line, "the rows have no text, and their custom_id does not number them").
				Fix("Add each sentence to its row as text, since a batch's results come in any order")
		}
		taken[numbers[row.id]] = true
	}
	slices.SortFunc(r.textless, func(a, b textlessRow) int { return cmp.Compare(numbers[a.id], numbers[b.id]) })
	r.Warn(notice.At(r.Name, 0, "the rows have no text, and are matched with the gold in the order of the numbers in custom_id").
		Fix("If the requests were numbered in another order, add each sentence to its row as text"))
	return nil
}

// textsAskedAbout gives the gold's text that each prompt holds. inOrder has those that the rows' positions would give.
func (r *rowReader) textsAskedAbout(gold *corpus.Corpus, inOrder []passage.Passage) ([]passage.Passage, error) {
	fits := inOrder != nil
	for i, text := range inOrder {
		fits = fits && strings.Contains(passage.Squeeze(r.textless[i].prompt), passage.Squeeze(text.Text))
	}
	if fits {
		return inOrder, nil
	}
	sentences := make(map[string]int, gold.Len())
	for sentence := range gold.Len() {
		sentences[passage.Squeeze(corpus.Words(gold.SentenceKey(sentence)))] = sentence
	}
	texts := make([]passage.Passage, len(r.textless))
	for i, row := range r.textless {
		sentence, found := lastSentenceIn(row.prompt, sentences)
		if !found {
			return nil, notice.At("", row.line, "no sentence of the gold is found in the prompt").
				Fix("Give a row for each sentence in the gold's order, or add each sentence to its row as text")
		}
		texts[i] = passage.Of(gold, sentence)
	}
	return texts, nil
}

// lastSentenceIn looks at each line, alone or after a heading, and at the last first: examples come before the question.
func lastSentenceIn(prompt string, sentences map[string]int) (int, bool) {
	for _, line := range slices.Backward(strings.Split(prompt, "\n")) {
		line = passage.Squeeze(line)
		_, rest, _ := strings.Cut(line, ":")
		for _, candidate := range []string{line, rest, strings.Trim(rest, `"'`), strings.Trim(line, `"'`)} {
			if sentence, found := sentences[candidate]; found && candidate != "" {
				return sentence, true
			}
		}
	}
	return 0, false
}
