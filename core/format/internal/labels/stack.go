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
	upper []*corpus.Labels // the layers above the column's own
}

func partsLabels(r rune) bool { return r == '|' || r == ';' || r == '+' }

// mayBeStacked is asked of every label but O, so it is short enough to be inlined.
func mayBeStacked(cell []byte) bool {
	for _, c := range cell {
		if partsLabels(rune(c)) {
			return true
		}
	}
	return false
}

// takes reports whether a cell is stacked, or may continue an entity of an upper layer.
func (s *stack) takes(cell []byte) bool {
	return len(s.upper) > 0 && len(cell) > 2 && IsPlain(cell) || mayBeStacked(cell) && len(splitStacked(cell)) > 1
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
	parts := splitStacked(cell)
	if len(parts) > corpus.MaxDepth {
		return notice.New("a cell has more than %d labels, which is the limit", corpus.MaxDepth).Fix("Keep the chosen ones")
	}
	for len(s.upper)+1 < len(parts) {
		s.upper = append(s.upper, new(corpus.Labels))
	}
	layers := s.layers(bottom)
	for i, part := range arrange(parts, layers) {
		if part == nil {
			layers[i].AddOutside(1)
		} else if _, n := layers[i].Add(part); n != nil {
			return n
		}
	}
	return nil
}

// arrange gives each layer its label, or nil.
func arrange(parts [][]byte, layers []*corpus.Labels) [][]byte {
	open, byLayer := make([]corpus.Label, len(layers)), make([][]byte, len(layers))
	for i, layer := range layers {
		open[i] = layer.Last()
	}
	var opening [][]byte
	for position, part := range parts {
		label, _ := corpus.ParseLabel(string(part))
		continues := func(last corpus.Label) bool {
			return strings.EqualFold(last.Type, label.Type) &&
				(last.Role == corpus.Begin || last.Role == corpus.Inside) && (label.Role == corpus.Inside || label.Role == corpus.End)
		}
		at := position
		if !continues(open[at]) {
			at = slices.IndexFunc(open, continues)
		}
		if at < 0 {
			opening = append(opening, part)
		} else {
			byLayer[at], open[at] = part, corpus.Label{}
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
		all = append(all, l)
	}
	return all
}
