// Package envelope takes a language model's answer, and the request for it, out of what an API wraps them in.
// Each API is a row of paths in apis.go.
package envelope

import (
	"slices"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
)

// A Reply is what a model gave for one request.
type Reply struct {
	Words  string
	Calls  []any // the arguments of each call of a tool, parsed or not
	Failed bool  // it was refused, blocked or cut short, or never came
}

type shape struct{ signs, words, calls, ending, failure paths }

var shapes, batchShapes = func() (shapes []shape, batchShapes [][2]paths) {
	for _, a := range apis {
		shapes = append(shapes, shape{pathsOf(a.signs), pathsOf(a.words), pathsOf(a.calls), pathsOf(a.ending), pathsOf(a.failure)})
	}
	for _, b := range batches {
		batchShapes = append(batchShapes, [2]paths{pathsOf(b.signs), pathsOf(b.response)})
	}
	return shapes, batchShapes
}()

// Most rows are no envelope, and their keys show that at once. Bit i stands for shapes[i].
const (
	ofBatch = 1 << (28 + iota)
	ofRequest
	ofID
)

var hints, listHints = func() (byKey map[string]uint32, ofLists uint32) {
	byKey = map[string]uint32{}
	add := func(bit uint32, signs paths) {
		for _, sign := range signs {
			if sign.steps[0].keys == nil {
				ofLists |= bit
			}
			for _, key := range sign.steps[0].keys {
				byKey[key] |= bit
			}
		}
	}
	for i, s := range shapes {
		add(1<<i, s.signs)
	}
	for _, b := range batchShapes {
		add(ofBatch, b[0])
	}
	add(ofRequest, slices.Concat(requests, prompts))
	add(ofID, ids)
	return byKey, ofLists
}()

func hintsOf(value any) (bits uint32) {
	switch value := value.(type) {
	case jsonrows.Object:
		for key := range value.All() {
			bits |= hints[key]
		}
	case []any:
		if len(value) > 0 && !jsonrows.IsScalar(value[0]) {
			return listHints
		}
	}
	return bits
}

func shapeOf(value any, hinted uint32) *shape {
	for i := range shapes {
		if hinted&(1<<i) != 0 && shapes[i].signs.first(value) != nil {
			return &shapes[i]
		}
	}
	return nil
}

// Open gives the reply in a response, or nil if the value is none.
func Open(response any) *Reply {
	if s := shapeOf(response, hintsOf(response)); s != nil {
		return s.open(response)
	}
	return nil
}

func (s *shape) open(response any) *Reply {
	words, wrote := joinWords(s.words.all(response))
	r := &Reply{Words: words, Calls: s.calls.all(response)}
	r.Failed = !wrote && r.Calls == nil || endedBadly(s.ending.first(response)) ||
		s.failure.first(response) != nil || failures.first(response) != nil
	return r
}

func joinWords(parts []any) (words string, wrote bool) {
	var texts []string
	for _, part := range parts {
		if text, ok := part.(string); ok {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ""), texts != nil
}

// endedBadly also reads an enum as Python prints it: FinishReason.STOP.
func endedBadly(ending any) bool {
	reason, _ := ending.(string)
	reason = strings.ToLower(reason[strings.LastIndex(reason, ".")+1:])
	return reason != "" && !strings.Contains(normalEndings, " "+reason+" ")
}

// Failed reports whether a row says, beside its answer or in place of one, that the request went wrong.
func Failed(row jsonrows.Object) bool {
	return failures.first(row) != nil || endedBadly(endings.first(row))
}

// The keys under which [OpenRow] leaves what it finds.
const (
	PromptKey    = "prompt"
	IDKey        = "custom_id"
	AssistantKey = "assistant" // for a row that is itself a response or a conversation
	responseKey  = "response"  // for a batch's row
)

// OpenRow puts a *[Reply] in the place of each response in a row, and leaves nothing else of the envelope.
func OpenRow(row jsonrows.Object) {
	hinted := hintsOf(row)
	if hinted&ofBatch == 0 || !slices.ContainsFunc(batchShapes, func(b [2]paths) bool { return openBatch(row, b[0], b[1]) }) {
		openResponses(row, hinted)
	}
	switch {
	case hinted&ofRequest == 0:
	case openPrompt(row, requests.first(row)):
		requests.remove(row)
	default:
		openPrompt(row, row)
	}
	if hinted&ofID == 0 {
		return
	}
	id := append(ids.all(row), nil)[0]
	if _, replied := row.Get(responseKey).(*Reply); jsonrows.IsScalar(id) && (replied || row.Get(responseKey) == nil && Failed(row)) {
		if row.Set(IDKey, id); !replied {
			row.Set(responseKey, &Reply{Failed: true})
		}
	}
}

func openBatch(row jsonrows.Object, signs, response paths) bool {
	if signs.first(row) == nil {
		return false
	}
	value := response.first(row)
	reply := Open(value)
	switch words, isText := value.(string); {
	case reply != nil:
	case isText:
		reply = &Reply{Words: words}
	default:
		reply = &Reply{Failed: true}
	}
	response.remove(row)
	row.Set(responseKey, reply)
	return true
}

func openResponses(row jsonrows.Object, hinted uint32) {
	if s := shapeOf(row, hinted); s != nil {
		reply, key := s.open(row), AssistantKey
		if first := s.words[0].steps; len(first) == 1 && first[0].keys[0] != "content" {
			key = first[0].keys[0]
		}
		for _, used := range []paths{s.words, s.calls, bulk} {
			used.remove(row)
		}
		row.Set(key, reply)
	}
	for key, value := range row.All() {
		if reply := Open(value); reply != nil && hints[key]&ofRequest == 0 {
			row.Set(key, reply)
		}
	}
}

var (
	turnWords = pathsOf("content content.*.text value parts.*.text")
	turnCalls = pathsOf("toolCalls.*.function.arguments content.*.input parts.*.functionCall.args")
)

// openPrompt takes what the user said last, and what the model said to that if the row has no other reply.
func openPrompt(row jsonrows.Object, request any) bool {
	for i := range prompts {
		switch prompt := prompts[i : i+1].first(request).(type) {
		case string:
			if requests.first(row) != nil && prompts[i:i+1].first(row) != prompt {
				row.Set(PromptKey, prompt)
				return true
			}
		case []any:
			if asked, reply := lastExchange(prompt); asked != "" {
				prompts[i : i+1].remove(row)
				if row.Set(PromptKey, asked); reply != nil && !hasReply(row) {
					row.Set(AssistantKey, reply)
				}
				return true
			}
		}
	}
	return false
}

func hasReply(row jsonrows.Object) bool {
	for _, value := range row.All() {
		if _, ok := value.(*Reply); ok {
			return true
		}
	}
	return false
}

func lastExchange(turns []any) (asked string, reply *Reply) {
	for _, element := range turns {
		turn, _ := jsonrows.AsObject(element)
		role := turn.Name("role", "from")
		if role == "" && turn.Has("parts") { // Gemini needs none
			role = "user"
		}
		switch words, wrote := joinWords(turnWords.all(turn)); {
		case (role == "user" || role == "human") && wrote:
			asked, reply = words, nil
		case role == "assistant" || role == "gpt" || role == "model":
			calls := turnCalls.all(turn)
			reply = &Reply{Words: words, Calls: calls, Failed: !wrote && calls == nil}
		}
	}
	return asked, reply
}

// textSigns spare most answers from being parsed twice.
var textSigns = []string{"assistant", "_reason", "Reason\""}

// OpenText is [Open] for a response that was saved as a string, as in a cell of CSV.
func OpenText(text string) *Reply {
	if strings.HasPrefix(text, "{") && slices.ContainsFunc(textSigns, func(sign string) bool { return strings.Contains(text, sign) }) {
		return Open(jsonrows.Parse(text))
	}
	return nil
}
