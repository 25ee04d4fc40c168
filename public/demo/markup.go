package demo

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// entityTypes are the types of OntoNotes. Any other is a slip of the pen.
var entityTypes = []string{
	"CARDINAL", "DATE", "EVENT", "FAC", "GPE", "LANGUAGE", "LAW", "LOC", "MONEY",
	"NORP", "ORDINAL", "ORG", "PERCENT", "PERSON", "PRODUCT", "QUANTITY", "TIME", "WORK_OF_ART",
}

// writeDocuments converts one file of marked-up text to CoNLL.
func writeDocuments(out *bytes.Buffer, source, marked string) error {
	if !strings.HasPrefix(marked, "# ") {
		return errors.New(`line 1: expected "# slug" to open a document`)
	}
	for i, line := range strings.Split(strings.TrimSpace(marked), "\n") {
		if slug, ok := strings.CutPrefix(line, "# "); ok {
			fmt.Fprintf(out, "# newdoc id = %s/%s\n", source, strings.TrimSpace(slug))
		} else if err := writeSentence(out, line); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}

// writeSentence writes a line for each token, then a blank line.
func writeSentence(out *bytes.Buffer, line string) error {
	words := strings.Fields(line)
	if len(words) == 0 {
		return errors.New("empty sentence")
	}
	for len(words) > 0 {
		tokens, entityType, err := nextSpan(words)
		if err != nil {
			return err
		}
		for i, token := range tokens {
			if token == "" || strings.ContainsAny(token, "[|]") {
				return fmt.Errorf("malformed markup at %q", words[i])
			}
			fmt.Fprintf(out, "%s\t%s\n", token, tag(entityType, i))
		}
		words = words[len(tokens):]
	}
	out.WriteByte('\n')
	return nil
}

// nextSpan unwraps the entity that words start with, or else returns the first word and no type.
func nextSpan(words []string) (tokens []string, entityType string, err error) {
	if !strings.HasPrefix(words[0], "[") {
		return words[:1], "", nil
	}
	last := slices.IndexFunc(words, func(word string) bool { return strings.HasSuffix(word, "]") })
	if last < 0 {
		return nil, "", fmt.Errorf("the entity at %q is not closed", words[0])
	}
	tokens = slices.Clone(words[:last+1])
	tokens[0] = strings.TrimPrefix(tokens[0], "[")
	tokens[last], entityType, _ = strings.Cut(strings.TrimSuffix(tokens[last], "]"), "|")
	if !slices.Contains(entityTypes, entityType) {
		return nil, "", fmt.Errorf("unknown entity type in %q", words[last])
	}
	return tokens, entityType, nil
}

// tag gives the IOB2 tag of the token at an offset into a span.
func tag(entityType string, offset int) string {
	switch {
	case entityType == "":
		return "O"
	case offset == 0:
		return "B-" + entityType
	default:
		return "I-" + entityType
	}
}
