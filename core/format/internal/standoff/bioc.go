package standoff

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// BioC is NCBI's format for biomedical text. This reads its XML; its JSON is read as rows, and given to [AddBioC].
var BioC = reader.Format{
	Name: "bioc", Spare: true, Read: readBioC,
	Recognise: func(f *reader.File) bool { return isXMLWith(f, "<document>", "<passage>") },
}

func readBioC(f *reader.File) (*reader.Contents, error) {
	s := collect.New(f)
	err := readXML(f, func(e *element) (bool, error) {
		if e.name != "document" {
			return false, nil
		}
		return true, AddBioC(s, asJSON(e), e.line)
	})
	if err != nil {
		return nil, err
	}
	return s.Finish()
}

// asJSON gives an element as BioC's JSON has it.
func asJSON(e *element) jsonrows.Object {
	o, infons := jsonrows.ObjectOf("id", e.textOf("id"), "text", e.textOf("text"), lineKey, e.line), jsonrows.ObjectOf()
	o.Set("offset", strings.TrimSpace(cmp.Or(e.attributes["offset"], e.textOf("offset"))))
	o.Set("length", e.attributes["length"])
	for _, child := range e.children {
		switch child.name {
		case "infon":
			infons.Set(child.attributes["key"], strings.TrimSpace(string(child.text)))
		case "passage", "sentence", "annotation", "location":
			list, _ := o.Get(child.name + "s").([]any)
			o.Set(child.name+"s", append(list, asJSON(child)))
		}
	}
	o.Set("infons", infons)
	return o
}

const lineKey = "\x00line"

// IsBioC recognises a document of BioC's JSON.
func IsBioC(o jsonrows.Object) bool {
	passages := objectsOf(o.Get("passages"))
	return len(passages) > 0 && passages[0].Has("offset") && passages[0].Has("infons", "annotations")
}

func objectsOf(value any) (objects []jsonrows.Object) {
	list, _ := value.([]any)
	for _, element := range list {
		o, _ := jsonrows.AsObject(element)
		objects = append(objects, o)
	}
	return objects
}

// A piece is a passage or a sentence that has text. Its offset counts through the document.
type piece struct {
	text         string
	offset, line int
	spans        []collect.Span
}

// A biocDocument gathers pieces, and the spans that were written above them.
type biocDocument struct {
	*collect.Collector
	pieces []piece
	above  []collect.Span
}

// AddBioC adds a document, with a sentence for each of its sentences, or else passages.
func AddBioC(s *collect.Collector, document jsonrows.Object, line int) error {
	d := &biocDocument{Collector: s}
	if err := d.gather(document, line); err != nil {
		return err
	}
	for _, span := range d.above {
		at := sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].offset > span.Start }) - 1
		if at < 0 {
			return notice.At("", span.Line, "the annotation lies in no passage that has text").Fix("Export the documents with their text")
		}
		d.pieces[at].spans = append(d.pieces[at].spans, span)
	}
	s.Corpus.StartDocument(document.Name("id"))
	for _, piece := range d.pieces {
		for i := range piece.spans {
			piece.spans[i].Start -= piece.offset
			piece.spans[i].End -= piece.offset
		}
		entities, _, refusal := s.Measure(piece.text, piece.spans, piece.line)
		if refusal != nil {
			return refusal
		}
		if err := s.AddPassage(passage.Passage{Text: piece.text, Entities: entities}, func(int) int { return piece.line }); err != nil {
			return err
		}
	}
	return nil
}

func (d *biocDocument) gather(o jsonrows.Object, line int) error {
	if own, ok := o.Get(lineKey).(int); ok {
		line = own
	}
	spans, err := d.annotations(o, line)
	if err != nil {
		return err
	}
	parts := slices.Concat(objectsOf(o.Get("passages")), objectsOf(o.Get("sentences")))
	if text := o.Name("text"); text != "" && parts == nil {
		offset, _ := jsonrows.WholeNumber(o.Get("offset"))
		d.pieces = append(d.pieces, piece{text, offset, line, spans})
		return nil
	}
	d.above = append(d.above, spans...)
	for _, part := range parts {
		if err := d.gather(part, line); err != nil {
			return err
		}
	}
	return nil
}

// annotations passes over those that index the whole document, and the parts that a composite mention is analysed into.
func (d *biocDocument) annotations(o jsonrows.Object, line int) (spans []collect.Span, err error) {
	for _, annotation := range objectsOf(o.Get("annotations")) {
		infons, _ := jsonrows.AsObject(annotation.Get("infons"))
		span := collect.Span{Placed: true, Type: infons.Name("type", "entity_type", "entitytype"), Quote: annotation.Name("text"), Line: line}
		if own, ok := annotation.Get(lineKey).(int); ok {
			span.Line = own
		}
		var edges []int
		for _, location := range objectsOf(annotation.Get("locations")) {
			offset, hasOffset := jsonrows.WholeNumber(location.Get("offset"))
			length, hasLength := jsonrows.WholeNumber(location.Get("length"))
			if !hasOffset || !hasLength {
				return nil, notice.At("", span.Line, "an annotation's location has no offset and length").Fix("Give it both, as whole numbers")
			}
			edges = append(edges, offset, offset+length)
		}
		if edges == nil || slices.Min(edges) == slices.Max(edges) || infons.Name("compositerole") == "IndividualMention" || d.Options.Unlabelled {
			continue
		}
		if span.Start, span.End = slices.Min(edges), slices.Max(edges); len(edges) > 2 {
			d.Remark(discontinuous, span.Line, span.Quote)
			span.Quote = ""
		}
		spans = append(spans, span)
	}
	return spans, nil
}
