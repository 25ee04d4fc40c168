package records

import (
	"cmp"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// glinerTokens is GLiNER's key for tokens. Its spans are [first token, last token, type].
const glinerTokens = "tokenized_text"

// countsTokens reports whether a row's spans count tokens. It records that, and makes their ends exclusive.
func (r *rowReader) countsTokens(o object, spans []collect.Span) bool {
	switch {
	case r.Options.Offsets == reader.Tokens:
		r.ChooseUnit(endLeftOut, reader.Asked)
	case len(spans) > 0 && spans[0].InTokens:
		r.format = spanMarker
		r.ChooseUnit(endLeftOut, "SpanMarker's word indices count so")
	case o.Has(glinerTokens) && (len(spans) == 0 || spans[0].Placed && spans[0].Quote == ""):
		r.format = gliner
		r.includeEnds(spans, "GLiNER counts so")
	default:
		return false
	}
	return true
}

const endLeftOut = "tokens, end left out"

func (r *rowReader) includeEnds(spans []collect.Span, why string) {
	r.ChooseUnit("tokens, end included", why)
	r.endsIncluded = true
	for i := range spans {
		spans[i].End++
	}
}

// addTokenSpans takes the words of a row that has only a text to be those between its spaces.
func (r *rowReader) addTokenSpans(o object, spans []collect.Span) error {
	r.rows++
	_, tokens := o.Find(tokenKeys...)
	words, ok := jsonrows.Scalars(tokens)
	if list, _ := tokens.([]any); !ok && list != nil {
		for i, token := range list {
			inner, _ := jsonrows.AsObject(token)
			if words = append(words[:i], inner.Name("text")); words[i] == "" {
				return r.refuse("token %d has no text", i+1).Fix("Write the tokens as a list of strings, or count characters")
			}
		}
	} else if !ok {
		text, _ := o.Text(textKeys...)
		words = strings.Fields(text)
	}
	return r.AddTokenSpans(words, spans, r.line)
}

// isDyGIE recognises a document whose sentences are lists of tokens, with a list of spans for each.
func isDyGIE(o object) bool {
	sentences, _ := o.Get("sentences").([]any)
	if len(sentences) == 0 || !o.Has("doc_key", "ner", "predicted_ner") {
		return false
	}
	_, ok := jsonrows.Scalars(sentences[0])
	return ok
}

// addDyGIE reads offsets that count tokens through the whole document.
func (r *rowReader) addDyGIE(o object) error {
	r.format = dygie
	key, value, err := r.findEntities(o)
	if err != nil {
		return err
	}
	sentences, _ := o.Get("sentences").([]any)
	lists, _ := value.([]any)
	if r.Options.Unlabelled {
		lists = make([]any, len(sentences))
	}
	if len(lists) != len(sentences) {
		return r.refuse("the document does not have a list of entities for each of its sentences").
			Fix("Give it the key %s, with an empty list for a sentence without entities", cmp.Or(key, "ner"))
	}
	if r.enter(o); r.Document == "" {
		r.Corpus.StartDocument("")
	}
	before := 0
	for i, sentence := range sentences {
		words, ok := jsonrows.Scalars(sentence)
		list, isList := lists[i].([]any)
		if !ok || !isList && lists[i] != nil {
			return r.unknownRow()
		}
		r.rows++
		spans, err := r.parseSpans(list)
		if err != nil {
			return err
		}
		for i := range spans {
			spans[i].Start, spans[i].End = spans[i].Start-before, spans[i].End-before
		}
		if !r.countsTokens(nil, spans) {
			r.includeEnds(spans, "DyGIE counts so, through each document")
		}
		if err := r.AddTokenSpans(words, spans, r.line); err != nil {
			return err
		}
		before += len(words)
	}
	return nil
}

// checkEnds doubts predicted spans that were read with their ends included, if they fit the gold far better without.
func (r *rowReader) checkEnds(contents *reader.Contents) error {
	c := contents.Corpus
	if !r.endsIncluded || r.Role != reader.AsPrediction || r.Gold() == nil {
		return nil
	}
	var b corpus.EntitiesBuilder
	for sentence := range c.Len() {
		for _, span := range c.Entities.Of(sentence) {
			if span.Len() < 2 {
				return nil
			}
			b.AddSpan(int(span.Start), int(span.End)-1, c.Entities.Types[span.Type])
		}
		b.EndSentence()
	}
	shorter, err := b.Entities()
	if err != nil {
		return err
	}
	asRead, _ := r.Agreement(contents)
	if otherwise, _ := r.Agreement(&reader.Contents{Corpus: c.With(shorter)}); otherwise <= 2*asRead {
		return nil
	}
	return reader.Doubtful(notice.New("every span seems one token too long, as if its end were left out, which this format includes").
		Fix("If so, give --offsets tokens; if not, --fields start=0,last=1,type=2 --offsets tokens"), "offsets", reader.Tokens)
}
