package labels

import (
	"bytes"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A stack reads cells such as I-ORG|B-LOC, which give a token several labels, into layers that have one each.
// A label that continues an entity goes to the layer where that is open, wherever in the cell it stands.
type stack struct {
	bottom placed // the column's own last label
	upper  []*layer
	reach  int // the labels there were when an upper layer last had one
}

// placed is a label, and how many there were with it.
type placed struct {
	corpus.Label
	count int
}

type layer struct {
	corpus.Labels
	last placed
}

func partsLabels(r rune) bool { return r == '|' || r == ';' || r == '+' }

// takes reports whether a cell is stacked, or may continue an entity of an upper layer. before counts the earlier cells.
func (s *stack) takes(cell []byte, before int) bool {
	if s.reach == before && before > 0 && len(cell) > 2 && IsPlain(cell) {
		return true
	}
	for at := 1; at < len(cell); at++ {
		if partsLabels(rune(cell[at])) {
			return len(splitStacked(cell)) > 1
		}
	}
	return false
}

// splitStacked leaves alone a cell such as B-C++, of which some part is no label.
func splitStacked(cell []byte) [][]byte {
	parts := bytes.FieldsFunc(cell, partsLabels)
	if len(parts) < 2 || slices.ContainsFunc(parts, func(part []byte) bool { return !IsPlain(part) }) {
		return [][]byte{cell}
	}
	return parts
}

func (s *stack) add(bottom *corpus.Labels, cell []byte) *notice.Notice {
	parts, before := splitStacked(cell), bottom.Len()
	if len(parts) > corpus.MaxDepth {
		return notice.New("a cell has more than %d labels, which is the limit", corpus.MaxDepth).Fix("Keep the chosen ones")
	}
	for len(s.upper)+1 < len(parts) {
		s.upper = append(s.upper, new(layer))
	}
	for i, part := range s.arrange(parts, before) {
		labels, last := bottom, &s.bottom
		if i > 0 {
			labels, last = &s.upper[i-1].Labels, &s.upper[i-1].last
		}
		if part == nil {
			labels.AddOutside(before + 1 - labels.Len())
			continue
		}
		labels.AddOutside(before - labels.Len())
		label, n := labels.Add(part)
		if n != nil {
			return n
		}
		if *last = (placed{label, before + 1}); i > 0 {
			s.reach = before + 1
		}
	}
	return nil
}

// arrange gives each layer its label, or nil.
func (s *stack) arrange(parts [][]byte, before int) [][]byte {
	open := []placed{s.bottom}
	for _, l := range s.upper {
		open = append(open, l.last)
	}
	byLayer := make([][]byte, len(open))
	var opening [][]byte
	for position, part := range parts {
		label, _ := corpus.ParseLabel(string(part))
		continues := func(last placed) bool {
			return last.count == before && strings.EqualFold(last.Type, label.Type) &&
				(last.Role == corpus.Begin || last.Role == corpus.Inside) && (label.Role == corpus.Inside || label.Role == corpus.End)
		}
		at := position
		if !continues(open[at]) {
			at = slices.IndexFunc(open, continues)
		}
		if at < 0 {
			opening = append(opening, part)
		} else {
			byLayer[at], open[at] = part, placed{}
		}
	}
	for _, part := range opening {
		byLayer[slices.IndexFunc(byLayer, func(taken []byte) bool { return taken == nil })] = part
	}
	return byLayer
}

// layers gives every layer, with a label for each token.
func (s *stack) layers(bottom *corpus.Labels) []*corpus.Labels {
	all := []*corpus.Labels{bottom}
	for _, l := range s.upper {
		l.AddOutside(bottom.Len() - l.Len())
		all = append(all, &l.Labels)
	}
	return all
}
