package records

import (
	"slices"

	"nerprobe/core/format/internal/jsonrows"
)

// isStanzaToken recognises what Document.to_dict gives for a token.
func isStanzaToken(value any) bool {
	o, _ := value.(object)
	return o.Get("id") != nil && jsonrows.IsScalar(o.Get("text")) && jsonrows.IsScalar(o.Get("ner"))
}

// isStanzaDocument recognises a list of sentences, each a list of tokens.
func isStanzaDocument(list []any) bool {
	first, _ := list[0].([]any)
	return len(first) > 0 && isStanzaToken(first[0])
}

// addStanzaSentence reads tokens. One of several words has their ids and the label, and the words follow it.
func (r *rowReader) addStanzaSentence(entries []any) error {
	r.format = stanza
	for len(entries) > 0 {
		if !isStanzaToken(entries[0]) {
			return r.refuse("a token has no ner").Fix("Run Stanza with its ner processor")
		}
		token, _ := jsonrows.AsObject(entries[0])
		var words []string
		if ids, _ := token.Get("id").([]any); len(ids) == 2 {
			first, _ := jsonrows.WholeNumber(ids[0])
			last, _ := jsonrows.WholeNumber(ids[1])
			for entry := range slices.Values(entries[1:min(max(last-first+2, 1), len(entries))]) {
				word, _ := jsonrows.AsObject(entry)
				words = append(words, word.Name("text"))
			}
		}
		if err := r.AddMultiword(r.rows, token.Name("text"), words, r.line, token.Name("ner")); err != nil {
			return err
		}
		entries = entries[1+len(words):]
	}
	r.rows++
	r.Corpus.EndSentence()
	return nil
}
