package corpus

import (
	"cmp"
	"strings"

	"nerprobe/core/notice"
)

// A Scheme is a way to write entities as one label a token. The empty scheme is unknown, or does not apply.
type Scheme string

// The schemes.
const (
	IO    Scheme = "io"
	IOB1  Scheme = "iob1"
	IOB2  Scheme = "iob2"
	IOE1  Scheme = "ioe1"
	IOE2  Scheme = "ioe2"
	BIOES Scheme = "bioes"
	BILOU Scheme = "bilou"
	BMES  Scheme = "bmes"
	BMEOW Scheme = "bmeow"
)

// Schemes lists every scheme.
var Schemes = []Scheme{IOB2, IOB1, IO, IOE1, IOE2, BIOES, BILOU, BMES, BMEOW}

// letters gives the letters of an entity's first, middle and last tokens, and of an entity of one token.
// It is empty for an unknown scheme.
func (s Scheme) letters() string {
	switch s {
	case IOB2:
		return "BIIB"
	case IO, IOB1, IOE1:
		return "IIII"
	case IOE2:
		return "IIEE"
	case BIOES:
		return "BIES"
	case BILOU:
		return "BILU"
	case BMES:
		return "BMES"
	case BMEOW:
		return "BMEW"
	}
	return ""
}

// ParseScheme reads a scheme's name, or another name in common use for it, in any letter case.
func ParseScheme(name string) (Scheme, error) {
	scheme := Scheme(strings.ToLower(name))
	if usual, other := map[Scheme]Scheme{"bio": IOB2, "iobes": BIOES, "biluo": BILOU}[scheme]; other {
		scheme = usual
	}
	if scheme.letters() == "" {
		return "", notice.New("%q is not a label scheme", name).Fix("Choose from %s", strings.Join(schemeNames(), ", "))
	}
	return scheme, nil
}

func schemeNames() []string {
	names := make([]string, len(Schemes))
	for i, scheme := range Schemes {
		names[i] = string(scheme)
	}
	return names
}

// A writer is a scheme, looked up once for many entities.
type writer struct {
	first, middle, last, single byte
	marksStart, marksEnd        bool // where an entity touches one of its own type
}

func (s Scheme) writer() writer {
	letters := cmp.Or(s.letters(), IO.letters())
	return writer{letters[0], letters[1], letters[2], letters[3], s == IOB1, s == IOE1}
}

// edges gives the letters of the first and last token of an entity, which may touch the one before or after it.
func (w *writer) edges(length int, before, after bool) (first, last byte) {
	first, last, single := w.first, w.last, w.single
	switch {
	case w.marksStart && before:
		first, single = 'B', 'B'
	case w.marksEnd && after:
		last, single = 'E', 'E'
	}
	if length == 1 {
		return single, single
	}
	return first, last
}

// touch reports whether only a label's letter keeps two entities apart.
func touch(left, right Span) bool { return left.End == right.Start && left.Type == right.Type }

// Letters writes the letter of each token's label into letters, which is as long as the sentence.
// The spans must not overlap: see [Flatten].
func (s Scheme) Letters(spans []Span, letters []byte) {
	for token := range letters {
		letters[token] = 'O'
	}
	writer := s.writer()
	for i, span := range spans {
		for token := span.Start; token < span.End; token++ {
			letters[token] = writer.middle
		}
		if span.Len() > 0 {
			before, after := i > 0 && touch(spans[i-1], span), i+1 < len(spans) && touch(span, spans[i+1])
			letters[span.Start], letters[span.End-1] = writer.edges(span.Len(), before, after)
		}
	}
}

// Labels writes a sentence's entities as labels. Overlapping spans are flattened first.
func (c *Corpus) Labels(sentence int, scheme Scheme) []string {
	labels := make([]string, c.Length(sentence))
	for token := range labels {
		labels[token] = "O"
	}
	spans, letters := Flatten(c.Entities.Of(sentence)), make([]byte, len(labels))
	scheme.Letters(spans, letters)
	for _, span := range spans {
		for token := span.Start; token < span.End; token++ {
			labels[token] = string(rune(letters[token])) + "-" + c.Entities.Types[span.Type]
		}
	}
	return labels
}
