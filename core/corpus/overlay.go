package corpus

import "slices"

// Overlay puts layers of entities over the same sentences together. An entity that several layers have is kept once.
func Overlay(layers ...Entities) (Entities, error) {
	var b EntitiesBuilder
	var spans []Span
	for sentence := range layers[0].Len() {
		spans = spans[:0]
		for _, layer := range layers {
			for _, span := range layer.Of(sentence) {
				span.Type = b.typeID(layer.Types[span.Type])
				spans = append(spans, span)
			}
		}
		slices.SortStableFunc(spans, Span.Compare)
		for _, span := range slices.CompactFunc(spans, func(a, b Span) bool { return a.Compare(b) == 0 && a.Len() > 0 }) {
			b.add(span)
		}
		b.EndSentence()
	}
	return b.Entities()
}
