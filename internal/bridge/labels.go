package bridge

import (
	"encoding/binary"
	"fmt"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
	"nerprobe/internal/seqeval"
)

// decode does one of seqeval's tasks. Each text comes as two parts: its labels, and its sentences' lengths in 4 bytes each.
func (r request) decode(parts [][]byte) (any, error) {
	var v seqeval.Vocabulary
	texts := make([]seqeval.Text, len(parts)/2)
	for i := range texts {
		lengths := make([]int, len(parts[2*i+1])/4)
		for j := range lengths {
			lengths[j] = int(binary.LittleEndian.Uint32(parts[2*i+1][4*j:]))
		}
		var err error
		if texts[i], err = v.Read(parts[2*i], lengths); err != nil {
			return nil, err
		}
	}
	scheme, strict := seqeval.Schemes[r.Scheme]
	if !strict && r.Scheme != "" {
		return nil, fmt.Errorf("there is no scheme %q", r.Scheme)
	}
	decoded := func(text seqeval.Text) seqeval.Decoded {
		if strict {
			return v.Strict(text, scheme, r.Suffix, r.Delimiter)
		}
		return v.Lenient(text, r.Suffix)
	}
	switch {
	case r.Do == "between" && strict && len(r.Letters) == 2:
		return scheme.Between(rune(r.Letters[0]), rune(r.Letters[1]), r.Same), nil
	case r.Do == "detect" && len(texts) == 1:
		return v.Detect(texts[0], r.Suffix), nil
	case r.Do == "entities" && len(texts) == 1:
		return listed(&v, decoded(texts[0])), nil
	case r.Do == "tokens" && len(texts) == 2:
		return seqeval.CompareTokens(texts[0], texts[1]), nil
	case r.Do == "count" && len(texts) == 2:
		gold, predicted := decoded(texts[0]), decoded(texts[1])
		return counted{v.Count(gold.Entities, predicted.Entities), [2]seqeval.Decoded{gold, predicted}}, nil
	}
	return nil, fmt.Errorf("there is no task %q for %s", r.Do, notice.Count(len(texts), "text"))
}

type counted struct {
	seqeval.Counts
	Texts [2]seqeval.Decoded `json:"texts"`
}

func listed(v *seqeval.Vocabulary, d seqeval.Decoded) any {
	rows := make([][4]any, len(d.Entities))
	for i, e := range d.Entities {
		rows[i] = [4]any{v.Types[e.Type], e.Sentence, e.Start, e.End}
	}
	return struct {
		seqeval.Decoded
		Rows [][4]any `json:"entities"`
	}{d, rows}
}

// spell writes labels of any scheme in the letters that seqeval's default mode knows.
func spell(names []string) (any, error) {
	spelt := make([]string, len(names))
	for i, name := range names {
		label, ok := corpus.ParseLabel(name)
		switch {
		case !ok:
			return nil, notice.New("label %d cannot be read", i).Quoting("%s", notice.Excerpt(name)).
				Fix("Give names such as O, B-PER and I-PER")
		case label.Role == corpus.Outside:
			spelt[i] = "O"
		default:
			spelt[i] = string(rune(label.Role)) + "-" + label.Type
		}
	}
	return map[string]any{"labels": spelt}, nil
}
